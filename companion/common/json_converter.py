"""Turns dataclasses to JSON and back, for all that is stored or sent.

A field's annotation is its check. Nothing is coerced, so "3" is no number and 1 is not true. A
field that is missing or null has its default, and a field that the class lacks is ignored. For a
rule about several fields, raise a `Refusal` in `__post_init__`.

    @dataclass(frozen=True)
    class Queue:
        size: Annotated[int, between(2, 20)]
        is_open: Annotated[bool, override(rename="open")] = True
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import is_dataclass
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from cattrs import BaseValidationError, Converter
from cattrs import override as override
from cattrs.errors import AttributeValidationNote
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from companion.common.errors import Refusal, Unreadable
from companion.common.text import excerpt

JsonObject = dict[str, Any]
T = TypeVar("T")
Form = TypeVar("Form")

# In `Annotated`: the field's own fields stand among its parent's, with no object around them.
INLINE = "inline"

_KINDS = {str: "text", int: "integer", bool: "boolean", list: "list", dict: "object"}
_TOO_LONG_TO_SHOW: dict[type, str] = {list: "[…]", dict: "{…}"}
_converter = Converter(unstruct_collection_overrides={Sequence: list, Set: sorted})


def to_json(value: object) -> Any:
    return _converter.unstructure(value)


def from_json(kind: type[T], value: object) -> T:
    """Raises the `Refusal` of the first field that is wrong, with its name as `rule`."""
    if not isinstance(value, dict):
        raise Unreadable("not-json")
    try:
        return _converter.structure(value, kind)
    except BaseValidationError as errors:
        raise _first_error(errors, name="") from None


def read_json(kind: type[T], data: bytes | str) -> T:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        raise Unreadable("not-json") from None
    return from_json(kind, value)


def between(low: int, high: int = 2**53 - 1) -> Callable[[int], int]:
    """For `Annotated`, where any function may stand that returns the value or refuses it."""

    def check(number: int) -> int:
        if not low <= number <= high:
            raise Unreadable("bad-number", text=excerpt(number), low=low, high=high)
        return number

    return check


def travels_as(
    kind: type[T], form: type[Form], write: Callable[[T], Form], read: Callable[[Form], T]
) -> None:
    """For a class whose JSON has another shape than the class itself."""
    _converter.register_unstructure_hook(kind, lambda value: to_json(write(value)))
    _converter.register_structure_hook(kind, lambda json, _: read(_converter.structure(json, form)))


def _first_error(error: Exception, name: str) -> Exception:
    for note in getattr(error, "__notes__", ()):
        name = _json_name(note) if isinstance(note, AttributeValidationNote) else name
    if isinstance(error, BaseValidationError):
        return _first_error(error.exceptions[0], name)
    if isinstance(error, Refusal) and name:
        error.details.setdefault("rule", name)
    return error


def _json_name(field: AttributeValidationNote) -> str:
    renamed = (getattr(one, "rename", None) for one in getattr(field.type, "__metadata__", ()))
    return next(filter(None, renamed), field.name)


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        shown = _TOO_LONG_TO_SHOW.get(type(value)) or excerpt(json.dumps(value))
        raise Unreadable(f"needs-{_KINDS[kind]}", text=shown)
    # JSON can carry half of a surrogate pair, which SQLite cannot.
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def _read_choice(value: Any, kind: Any) -> Any:
    if _exactly(value, str) not in get_args(kind):
        raise Unreadable("bad-rule", text=excerpt(value), choices=", ".join(get_args(kind)))
    return value


def _read_list(value: Any, kind: Any) -> Any:
    """Stops at the first wrong item, where cattrs would gather an error for each."""
    items, origin, kinds = _exactly(value, list), get_origin(kind), get_args(kind)
    if origin is not tuple or kinds[-1] is ...:
        kinds = kinds[:1] * len(items)
    elif len(items) != len(kinds):
        raise Unreadable("bad-document")
    return (tuple if origin is Sequence else origin)(map(_converter.structure, items, kinds))


def _read_mapping(value: Any, kind: Any) -> JsonObject:
    item = get_args(kind)[1]
    return {key: _converter.structure(one, item) for key, one in _exactly(value, dict).items()}


def _read_annotated(value: Any, kind: Any) -> Any:
    plain, *notes = get_args(kind)
    value = _converter.structure(value, plain)
    for check in filter(callable, notes):
        value = check(value)
    return value


def _inline_fields(kind: type) -> list[str]:
    hints = get_type_hints(kind, include_extras=True)
    return [name for name, hint in hints.items() if INLINE in getattr(hint, "__metadata__", ())]


def _class_reader(kind: type[T]) -> Callable[[Any, Any], T]:
    read, inline = make_dict_structure_fn(kind, _converter), _inline_fields(kind)

    def read_object(value: Any, _: Any) -> T:
        given = {name: one for name, one in _exactly(value, dict).items() if one is not None}
        return read(defaultdict(lambda: None, given | dict.fromkeys(inline, value)), kind)

    return read_object


def _class_writer(kind: type[T]) -> Callable[[T], JsonObject]:
    write, inline = make_dict_unstructure_fn(kind, _converter), _inline_fields(kind)

    def write_object(value: T) -> JsonObject:
        written = write(value)
        for name in inline:
            written.update(written.pop(name))
        return written

    return write_object


def _is(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


for _kind in (str, int, bool):
    _converter.register_structure_hook(_kind, _exactly)
_converter.register_structure_hook_factory(is_dataclass, _class_reader)
_converter.register_unstructure_hook_factory(is_dataclass, _class_writer)
_converter.register_structure_hook_func(_is(Literal), _read_choice)
_converter.register_structure_hook_func(_is(list, tuple, frozenset, Sequence), _read_list)
_converter.register_structure_hook_func(_is(dict, Mapping), _read_mapping)
_converter.register_structure_hook_func(_is(Annotated), _read_annotated)
