"""House rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.common.errors import Unreadable
from companion.common.text import excerpt, keyword

# The first value of each option is its default.
OPTIONS: Mapping[str, tuple[int | str, ...]] = {
    "counters": (3, 1, 2, 4, 5, 6, 7, 8, 9),
    "pack": ("masenghini", "bologna"),
    "two-fools": ("second-highest", "gain"),
    "cat": ("send-back", "stay"),
    "tavern-pays-nulla": ("no", "yes"),
    "pack-cards": ("answer", "plain"),
    "all-out": ("play-on", "split", "all-return"),
    "buy-back": ("no", "doubling", "flat"),
}
DEFAULT_RULE_SET = "campli"


@dataclass(frozen=True)
class Rules:
    counters: int = 3
    pack: str = "masenghini"
    two_fools: str = "second-highest"
    cat: str = "send-back"
    tavern_pays_nulla: str = "no"
    pack_cards: str = "answer"
    all_out: str = "play-on"
    buy_back: str = "no"

    def as_options(self) -> dict[str, int | str]:
        return {option: getattr(self, option.replace("-", "_")) for option in OPTIONS}

    def with_option(self, name: str, value: object) -> "Rules":
        option = keyword(name)
        if option not in OPTIONS:
            raise Unreadable("unknown-rule", text=excerpt(name), choices=", ".join(OPTIONS))
        if isinstance(value, bool):
            value = "yes" if value else "no"
        choices: dict[str, Any] = {str(choice): choice for choice in OPTIONS[option]}
        chosen = keyword(str(value))
        if chosen not in choices:
            listed = ", ".join(sorted(choices))
            raise Unreadable("bad-rule", rule=option, text=excerpt(value), choices=listed)
        return replace(self, **{option.replace("-", "_"): choices[chosen]})


def read_rules(options: Mapping[str, object]) -> Rules:
    rules = Rules()
    for name, value in options.items():
        rules = rules.with_option(name, value)
    return rules
