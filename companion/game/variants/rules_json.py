"""Rules as fields of a JSON object: in requests, seatings, plans and saved house rules."""

from dataclasses import dataclass

from companion.common.json_converter import JsonObject, travels_as
from companion.common.json_fields import Fields
from companion.game.rules import Rules
from companion.game.variants.loader import FIRST_RELEASE_VARIANT, find_variant, read_rules


@dataclass(frozen=True)
class RequestedRules:
    """Rules for something new, which gets its variant's latest revision."""

    variant: str | None = None
    rules: JsonObject | None = None

    @property
    def chosen(self) -> Rules:
        return read_rules(find_variant(self.variant), self.rules)


@dataclass(frozen=True, kw_only=True)
class _StoredRules:
    variant: str = FIRST_RELEASE_VARIANT
    variant_revision: int = 1
    rules: JsonObject


travels_as(
    Rules,
    _StoredRules,
    lambda rules: _StoredRules(
        variant=rules.variant.name, variant_revision=rules.variant.revision, rules={**rules.options}
    ),
    lambda stored: read_rules(find_variant(stored.variant, stored.variant_revision), stored.rules),
)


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
