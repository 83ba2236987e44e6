"""Rules as fields of a JSON object: in requests, seatings, plans and saved house rules."""

from companion.common.json_fields import Fields, JsonObject
from companion.game.rules import Rules
from companion.game.variants.loader import find_variant, read_rules


def rules_to_json(rules: Rules) -> JsonObject:
    variant = rules.variant
    return {
        "variant": variant.name,
        "variant_revision": variant.revision,
        "rules": dict(rules.options),
    }


def rules_from_json(fields: Fields, unnamed: str) -> Rules:
    """Rules that were stored or sent. `unnamed` is the variant that they mean if they name none."""
    revision = fields.optional("variant_revision", int) or 1
    variant = find_variant(fields.defaulted("variant", unnamed), revision)
    return read_rules(variant, fields.required("rules", dict))


def requested_rules(fields: Fields) -> Rules:
    """Rules for something new, which gets its variant's latest revision."""
    return read_rules(find_variant(fields.optional("variant", str)), fields.optional("rules", dict))
