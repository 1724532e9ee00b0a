"""Turns as text that can be stored, and moves from what a button posts.

A stored turn names its classes and their fields, so renaming one is a change of format. Fields at
their default are left out, so a new field with a default is not.
"""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache, partial
from typing import Any, get_args, get_type_hints

import numpy as np
from pydantic import TypeAdapter, ValidationError

from arguendo.dialogue.answers import Answer
from arguendo.dialogue.dialogue import Turn
from arguendo.dialogue.moves import Kind, Move
from arguendo.dialogue.plain import without_nulls
from arguendo.errors import InputError
from arguendo.schema import unknown

VERSION = 1

_TAG = "$"
_JSON = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False)
_PLAIN = frozenset({str, int, bool, type(None)})
_BUILT_IN = {"map": dict, "set": frozenset, "float": float}
# What only the engine or a reviewer may put in a move.
_NOT_POSTED = {"readings", "problem"}
_RULINGS = (Kind.UPHOLD, Kind.REJECT)


def dumps(turn: Turn) -> str:
    return _JSON.encode([VERSION, _encode(turn)])


def loads(text: str) -> Turn:
    try:
        version, turn = json.loads(text, object_hook=_decode)
    except (ValueError, TypeError, LookupError) as error:
        raise InputError(
            f"A stored turn is damaged, or is from a newer Arguendo ({error!r})."
        ) from None
    if version != VERSION or not isinstance(turn, Turn):
        raise InputError(f"A stored turn is of version {version}. Upgrade Arguendo.")
    return turn


def move(posted: Mapping[str, Any]) -> Move:
    """A person's move, from the fields that `Reply.json` shows. It is never a reviewer's ruling."""
    known = [each.name for each in fields(Move) if each.name not in _NOT_POSTED]
    given = {name: each for name, each in posted.items() if each or name not in _NOT_POSTED}
    if strays := [name for name in given if name not in known]:
        raise unknown("field of a move", strays[0], known)
    given |= {n: without_nulls(given[n]) for n in ("ranges", "cohort", "selection") if n in given}
    try:
        read = _moves().validate_python(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"The move's {first['loc'][0]} is wrong: {first['msg']}.") from None
    if read.kind in _RULINGS:
        raise InputError("Only a reviewer can rule on a point.")
    return read


@cache
def _moves() -> TypeAdapter[Move]:
    return TypeAdapter(Move)


def _encode(value: Any) -> Any:
    kind: Any = type(value)
    return value if kind in _PLAIN else _encoder(kind)(value)


@cache
def _encoder(kind: Any) -> Callable[[Any], Any]:
    if kind is tuple:
        return lambda value: [*map(_encode, value)]
    if issubclass(kind, float):
        return lambda value: value if math.isfinite(value) else {_TAG: "float", "of": str(value)}
    if issubclass(kind, Enum):
        return {each: {_TAG: kind.__name__, "of": each.value} for each in kind}.__getitem__
    if issubclass(kind, np.generic):
        return lambda value: _encode(value.item())
    if issubclass(kind, frozenset):
        return lambda value: {_TAG: "set", "of": sorted(map(_encode, value), key=repr)}
    if issubclass(kind, Mapping):
        return lambda value: {_TAG: "map", "of": [*map(_encode, value.items())]}
    return partial(_record, kind.__name__, _defaults(kind))


def _record(tag: str, defaults: tuple[tuple[str, Any], ...], value: Any) -> dict[str, Any]:
    encoded = {_TAG: tag}
    for name, default in defaults:
        each = getattr(value, name)
        if each is not default and (type(each) is not type(default) or each != default):
            encoded[name] = _encode(each)
    return encoded


def _decode(encoded: dict[str, Any]) -> Any:
    kind = _classes()[encoded.pop(_TAG)]
    if kind in (dict, frozenset, float) or issubclass(kind, Enum):
        return kind(_frozen(encoded["of"]))
    return kind(**{name: _frozen(each) for name, each in encoded.items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value


def _defaults(kind: Any) -> tuple[tuple[str, Any], ...]:
    """Each field of a dataclass or a named tuple, with its default."""
    if not is_dataclass(kind):
        return tuple((name, kind._field_defaults.get(name, MISSING)) for name in kind._fields)
    return tuple(
        (each.name, each.default if each.default_factory is MISSING else each.default_factory())
        for each in fields(kind)
    )


@cache
def _classes() -> dict[str, Any]:
    """Only what a turn can hold is ever built from stored text."""
    found: dict[str, Any] = dict(_BUILT_IN)
    pending: list[Any] = [Turn]
    for kind in pending:
        if kind.__name__ not in found:
            found[kind.__name__] = kind
            pending += _within(*get_type_hints(kind).values())
            pending += kind.__subclasses__() if issubclass(kind, Answer) else ()
        assert found[kind.__name__] is kind, f"two stored classes are named {kind.__name__}"
    return found


def _within(*hints: Any) -> Iterator[type]:
    for hint in hints:
        if isinstance(hint, type) and hint.__module__.startswith("arguendo."):
            yield hint
        yield from _within(*get_args(hint))
