"""Variants from their data files, and rules from a variant and its house rules, or from JSON.

`NAME.toml` is a variant's first revision. A correction is a new file, `NAME.2.toml`, because
stored games go on by the revision that they began with.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any

from companion.common.errors import Unreadable
from companion.common.json_converter import JsonObject, override, travels_as
from companion.common.text import excerpt, keyword
from companion.game import rules as kinds
from companion.game.cards import ANY_LANGUAGE, Card, Effect, Pack, Translated
from companion.game.rules import Option, Rules, Variant

FOLDER = Path(__file__).parent
DEFAULT_VARIANT = "campli"  # what is played when no variant is named
# The first release had only this one, so whatever a release stored without a variant means it.
FIRST_RELEASE_VARIANT = "basic"
MOST_COUNTERS = 9
MIN_PLAYERS, MAX_PLAYERS = 2, 20

Data = Mapping[str, Any]


@dataclass(frozen=True)
class RequestedRules:
    """Rules for something new, which gets its variant's latest revision."""

    variant: str | None = None
    rules: JsonObject | None = None

    @property
    def chosen(self) -> Rules:
        return read_rules(find_variant(self.variant), self.rules)


@dataclass(frozen=True)
class _RulesJson:
    variant: str | None
    rules: JsonObject
    variant_revision: int = 1
    format: Annotated[int, override(omit_if_default=True)] = 1  # of the document that they are in


@cache
def editions() -> dict[str, tuple[str, int]]:
    """The name and revision of every data file, by its `Variant.edition`."""
    parts = {file.stem: file.stem.partition(".") for file in sorted(FOLDER.glob("*.toml"))}
    return {stem: (name, int(number or 1)) for stem, (name, _, number) in parts.items()}


def all_variants() -> list[Variant]:
    """The latest revision of each, in the order that a table is shown them."""
    names = {name for name, _ in editions().values()}
    return sorted(map(find_variant, names), key=lambda variant: variant.place)


def offered_variants() -> list[Variant]:
    """Those that a page or a menu lets people choose."""
    return [variant for variant in all_variants() if variant.offered]


def find_variant(typed: str | None = None, revision: int | None = None) -> Variant:
    """With no `revision`, the latest."""
    name = DEFAULT_VARIANT if typed is None else keyword(typed).rstrip("'’`")
    known = {number: stem for stem, (other, number) in editions().items() if other == name}
    if not known:
        raise _unknown(typed)
    if revision is not None and revision not in known:
        raise Unreadable("unknown-revision", text=name, number=revision, high=max(known))
    return _variant(known[revision or max(known)])


def find_offered_variant(typed: str | None) -> Variant:
    if not (variant := find_variant(typed)).offered:
        raise _unknown(typed)
    return variant


def read_rules(variant: Variant, options: Mapping[str, object] | None = None) -> Rules:
    """`options` are house rules as they were typed. Any that is left out has its default."""
    chosen = {name: values[0] for name, values in variant.house_rules.items()}
    for typed, value in (options or {}).items():
        name = keyword(typed)
        if name not in chosen:
            choices = ", ".join(chosen)
            raise Unreadable(
                "unknown-rule", text=excerpt(typed), variant=variant.name, choices=choices
            )
        chosen[name] = _read_value(name, value, variant.house_rules[name])
    return _rules(variant, tuple(chosen.items()))


def default_rules() -> Rules:
    return read_rules(find_variant())


def latest_revision(rules: Rules) -> Rules:
    """The same house rules, for a new game."""
    return read_rules(find_variant(rules.variant.name), rules.changed_options)


def _unknown(typed: str | None) -> Unreadable:
    choices = ", ".join(variant.name for variant in offered_variants())
    return Unreadable("unknown-variant", text=excerpt(typed), choices=choices)


def _read_value(name: str, typed: object, values: tuple[Option, ...]) -> Option:
    if isinstance(typed, bool):
        typed = "yes" if typed else "no"
    choices = {str(value): value for value in values}
    if (word := keyword(str(typed))) not in choices:
        listed = ", ".join(sorted(choices))
        raise Unreadable("bad-rule", rule=name, text=excerpt(typed), choices=listed)
    return choices[word]


@cache
def _read_file(name: str) -> Data:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _variant(edition: str) -> Variant:
    data, (name, revision) = _read_file(edition), editions()[edition]
    if "extends" in data:
        base = _read_file(f"bases/{data['extends']}")
        # A house rule of its own replaces the base's whole, and an empty one takes it away.
        offered = {**base["house-rules"], **data.get("house-rules", {})}
        data = {**_merged(base, data), "house-rules": {k: v for k, v in offered.items() if v}}
    said = data.get("words")
    fewest, most = data.get("players", (MIN_PLAYERS, MAX_PLAYERS))
    counters = dict.fromkeys([data["counters"], *range(1, MOST_COUNTERS + 1)])
    house_rules: dict[str, tuple[Option, ...]] = {"counters": tuple(counters)}
    for option, values in data["house-rules"].items():
        house_rules[option] = tuple(int(value) if value.isdigit() else value for value in values)
    return Variant(
        name=name,
        revision=revision,
        title=_translated(data["title"]),
        about=_translated(data["about"]),
        note=data.get("note", {}),
        pack_title=_translated(_read_file(f"packs/{data['pack']}")["title"]),
        clockwise=data.get("clockwise", False),
        players=range(fewest, most + 1),
        sides=data.get("sides", 0),
        words=kinds.Words(said["sto"], said["passo"], said["sto"]) if said else kinds.Words(),
        place=data["place"],
        offered=data.get("offered", True),
        house_rules=house_rules,
        pack=_pack(data),
        demo=data.get("demo", ""),
        data=data,
    )


@lru_cache(maxsize=128)
def _rules(variant: Variant, chosen: tuple[tuple[str, Option], ...]) -> Rules:
    data, options = variant.data, dict(chosen)
    for name, changes in variant.data["house-rules"].items():
        data = _merged(data, changes[str(options[name])])
    showdown, buy_back = data["showdown"], data["buy-back"]
    return Rules(
        variant=variant,
        options=options,
        pack=_pack(data),
        counters=int(options["counters"]),
        dealt_from=data.get("dealt-from"),
        pack_card=kinds.PackCard(data["pack-card"]),
        lone_showdown=data["lone-showdown"],
        adjust_is_a_fine=data["adjust-is-a-fine"],
        winner_deals=data["winner-deals"],
        showdown=kinds.ShowdownRule(
            kinds.Ties(showdown["ties"]),
            kinds.TopCardPays(showdown["top-card-pays"]),
            kinds.TwoFools(showdown["two-fools"]),
            kinds.AllOut(showdown["all-out"]),
        ),
        buy_back=kinds.BuyBackRule(
            kinds.MayReturn(buy_back["who"]),
            kinds.ReturnWhile(buy_back["while"]),
            kinds.Price(buy_back["price"]),
            buy_back.get("first-price", 1),
            buy_back.get("shared-fee", False),
        ),
        agreement_keeps=data.get("agreement", {}).get("pass-below"),
    )


def _pack(variant: Data) -> Pack:
    printed = _read_file(f"packs/{variant['pack']}")
    cards, names = [], dict[str, str]()
    for rank, (token, common) in enumerate(reversed(printed["cards"].items())):
        own = variant["cards"].get(token, {})
        card = _card(rank, token, {"copies": printed["copies"], **common, **own}, common)
        names |= dict.fromkeys(_spellings(card, common.get("also", [])), token)
        if card.copies:
            cards.append(card)
    return Pack(variant["pack"], tuple(reversed(cards)), names)


def _card(rank: int, token: str, data: Data, common: Data) -> Card:
    words = {form: _translated(data.get(form, {})) for form in ("plural", "call", "reply", "note")}
    words["name"] = _translated(data.get("name", token))
    words["common"] = _translated(common.get("name", token))
    return Card(
        rank=rank,
        token=token,
        copies=data["copies"],
        copy_of=data.get("copy-of", token),
        effect=Effect(data["effect"]) if "effect" in data else None,
        fine=data.get("fine", 0),
        costs=data.get("costs", 1),
        half_points=int(2 * data.get("points", 0)),
        recount=data.get("recount", 0),
        wild=data.get("wild", False),
        covers=data.get("covers"),
        number=data.get("number"),
        picture=data.get("picture"),
        sound=data.get("sound"),
        feats=data.get("feats", {}),
        words=words,
    )


def _spellings(card: Card, others: list[str]) -> Iterator[str]:
    named = [*card.words["name"].values(), *card.words["common"].values()]
    for name in (card.token, str(card.number or card.token), *others, *named):
        spelling = keyword(re.sub(r"^\(.*?\) *", "", name))
        yield from (spelling, spelling.replace("-", ""))


def _translated(text: str | Translated) -> Translated:
    return {ANY_LANGUAGE: text} if isinstance(text, str) else text


def _merged(data: Data, changes: Data) -> Data:
    merged = dict(data)
    for key, value in changes.items():
        merged[key] = _merged(data.get(key, {}), value) if isinstance(value, dict) else value
    return merged


def _from_json(json: _RulesJson) -> Rules:
    unnamed = FIRST_RELEASE_VARIANT if json.format == 1 else DEFAULT_VARIANT
    name = unnamed if json.variant is None else json.variant
    return read_rules(find_variant(name, json.variant_revision), json.rules)


def _to_json(rules: Rules) -> _RulesJson:
    return _RulesJson(rules.variant.name, {**rules.options}, rules.variant.revision)


travels_as(Rules, _RulesJson, _to_json, _from_json)
