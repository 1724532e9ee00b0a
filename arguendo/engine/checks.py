"""Checks the arguments of questions, for cases and cohorts alike."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from arguendo.errors import InputError
from arguendo.schema import Extent, Feature, Interval, OneHot, Schema, Value

Names: TypeAlias = str | Iterable[str]


def checked_names(schema: Schema, names: Names) -> frozenset[str]:
    listed = [names] if isinstance(names, str) else names
    return frozenset([schema[name].name for name in listed])


def checked_values(schema: Schema, values: Mapping[str, Any]) -> dict[str, Value]:
    """A plain value for every feature. Other keys are ignored."""
    try:
        return {each.name: _plain(each, values[each.name]) for each in schema.features}
    except KeyError:
        absent = ", ".join(name for name in schema.names if name not in values)
        raise InputError(f"The case lacks {absent}. Give a value, or None.") from None


def _plain(feature: Feature, value: Any) -> Value:
    """`feature.check`, with a short cut for the usual values, which it would leave as they are."""
    kind, limits = type(value), feature.limits
    if feature.categories:
        usual = kind is str and value in feature.values
    else:
        usual = (kind is int or (kind is float and not feature.whole)) and (
            limits.low < value < limits.high
        )
    return value if usual else feature.check(value)


def checked_changes(schema: Schema, changes: Mapping[str, Any]) -> dict[str, Value]:
    """Plain values, with the changes that they imply: setting a dummy clears its siblings."""
    checked = {name: schema[name].check(value) for name, value in changes.items()}
    for link in schema.links:
        if isinstance(link, OneHot) and any(map(checked.get, link.features)):
            checked = {name: schema[name].check(0) for name in link.features} | checked
    return checked


def checked_extents(schema: Schema, extents: Mapping[str, Any]) -> dict[str, Extent]:
    checked: dict[str, Extent] = {}
    for name, extent in extents.items():
        feature = schema[name]
        if isinstance(extent, Interval):
            checked[name] = extent
        elif isinstance(extent, tuple | list | set | frozenset):
            checked[name] = tuple(map(feature.check, extent))
        else:
            raise InputError(f"{name} needs an Interval or a list of values, not {extent!r}.")
    return checked


def seconds(time_limit: float) -> float:
    if not time_limit > 0:
        raise InputError(f"time_limit must be a positive number of seconds, not {time_limit!r}.")
    return time_limit
