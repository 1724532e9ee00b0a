"""Stand-ins for two of the standard library's helpers for immutable objects."""

import dataclasses
import functools
import sys
from typing import TYPE_CHECKING, Any

__all__ = ["cached_property", "replace"]


class _Unlocked(functools.cached_property[Any]):
    """As in Python 3.12.

    Before that, all instances share one lock, so one person's search would hold up the others'.
    """

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        return vars(instance).setdefault(self.attrname, self.func(instance))


def _replace(original: Any, /, **changes: Any) -> Any:
    """`dataclasses.replace`, which sets each field in turn. A turn makes a dozen such copies."""
    kind: Any = type(original)
    if not changes.keys() <= (names := _plain_fields(kind)) or not names:
        return dataclasses.replace(original, **changes)
    copy = object.__new__(kind)
    object.__setattr__(copy, "__dict__", vars(original) | changes)
    return copy


@functools.cache
def _plain_fields(kind: Any) -> frozenset[str]:
    """Empty where an instance may hold more than it was given, or has no `__dict__`."""
    members = (each for base in kind.__mro__ for each in vars(base).values())
    caches = any(isinstance(each, functools.cached_property) for each in members)
    fields = dataclasses.fields(kind)
    made = hasattr(kind, "__post_init__") or not all(each.init for each in fields)
    slotted = any(vars(base).get("__slots__") for base in kind.__mro__)
    return frozenset(() if caches or made or slotted else (each.name for each in fields))


if TYPE_CHECKING:  # mypy knows the originals, and checks the names of the fields
    from dataclasses import replace
    from functools import cached_property
else:
    replace = _replace
    cached_property = functools.cached_property if sys.version_info >= (3, 12) else _Unlocked
