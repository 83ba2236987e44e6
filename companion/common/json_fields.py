"""The fields of a JSON object that came from outside, checked."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from companion.common.errors import Unreadable
from companion.common.text import excerpt

JsonObject = dict[str, Any]  # on its way out; whatever comes in is read through `Fields`

T = TypeVar("T")
_KINDS = {str: "text", int: "integer", bool: "boolean", list: "list", dict: "object"}


class Fields:
    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise Unreadable("not-json")
        self.values: Mapping[str, Any] = values

    @classmethod
    def read(cls, data: bytes) -> "Fields":
        try:
            return cls(json.loads(data))
        except (ValueError, RecursionError):
            raise Unreadable("not-json") from None

    def required(self, name: str, kind: type[T]) -> T:
        return _checked(name, self.values.get(name), kind)

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self.values.get(name) is None else self.required(name, kind)

    def defaulted(self, name: str, default: T) -> T:
        return default if self.values.get(name) is None else self.required(name, type(default))

    def number(self, name: str, low: int, high: int = 2**53 - 1) -> int:
        value = self.required(name, int)
        if not low <= value <= high:
            raise Unreadable("bad-number", rule=name, text=excerpt(value), low=low, high=high)
        return value

    def nested(self, name: str, read: Callable[["Fields"], T]) -> T | None:
        """An object that may be missing or null."""
        return None if self.values.get(name) is None else read(Fields(self.required(name, dict)))

    def list_of(self, name: str, kind: type[T]) -> list[T]:
        return [_checked(name, value, kind) for value in self.required(name, list)]


def _checked(name: str, value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        shown = (
            "[…]"
            if type(value) is list
            else "{…}"
            if type(value) is dict
            else excerpt(json.dumps(value))
        )
        raise Unreadable(f"needs-{_KINDS[kind]}", rule=name, text=shown)
    if isinstance(value, str) and not value.isascii():
        # JSON can carry half of a surrogate pair, which SQLite cannot.
        value = value.encode(errors="backslashreplace").decode()
    return value  # type: ignore[no-any-return]
