"""The features of a table and the outcomes of its model, with all their annotations."""

import difflib
import math
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from typing import Any, Literal, TypeAlias, cast

from arguendo.errors import InputError
from arguendo.formula import Formula
from arguendo.plumbing.frozen import cached_property

Value: TypeAlias = str | int | float | bool | None
"""A raw value, as the user's table holds it. None is a missing value."""

Medium: TypeAlias = Literal["table", "text", "picture"]
Direction: TypeAlias = Literal["up", "down"]


@dataclass(frozen=True)
class Interval:
    """The numbers from `low` to `high`. An end is included unless it is open."""

    low: float = -math.inf
    high: float = math.inf
    open_low: bool = False
    open_high: bool = False

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, int | float):
            return False
        above = value > self.low if self.open_low else value >= self.low
        below = value < self.high if self.open_high else value <= self.high
        return above and below


Extent: TypeAlias = Interval | tuple[Value, ...]
"""Some of a feature's values: a stretch of numbers, or a list of categories."""


@dataclass(frozen=True)
class Category:
    """One value of a categorical feature."""

    value: Value
    label: str = ""  # in a table or a list: "1,000 DM or more"
    phrase: str = ""  # after "with": "1,000 DM or more in savings"
    aliases: tuple[str, ...] = ()
    band: Interval | None = None  # the numbers it stands for, so that "1200" can name it


@dataclass(frozen=True)
class Feature:
    """A raw column. It is categorical if it lists categories, and a number otherwise."""

    name: str
    label: str = ""  # a bare noun, to follow "the" or "your": "loan term"
    aliases: tuple[str, ...] = ()
    unit: str = ""
    categories: tuple[Category, ...] = ()
    ordered: bool = False  # the categories run from least to most
    whole: bool = False
    step: float = 1  # counterfactuals use multiples of this
    range: Interval = Interval()  # counterfactuals stay in it; its width scales effort
    limits: Interval = Interval()  # a value outside them can't be right
    protected: bool = False
    permitted: bool = False  # protected, but the operator's policy allows its use
    fixed: bool = False  # a person can't change it
    hidden: bool = False  # applicants learn neither its name nor its value
    wording: str = ""  # what they hear in its place, where it is a main reason
    direction: Direction | None = None  # the only way a person can move it
    effort: float = 1
    expected: Direction | None = None  # moving this way should never hurt
    grounds: str = ""  # why the operator may use it
    group: str = ""  # what it is part of in a simple explanation, to follow "your": "finances"
    time: float | None = None  # when it happened; the latest is told first
    derived: Formula | None = None  # how it is worked out from other features
    internal: bool = False  # the model works it out for itself, so no recorded value counts

    @cached_property
    def values(self) -> tuple[Value, ...]:
        """The raw value of each category."""
        return tuple(category.value for category in self.categories)

    @property
    def forbidden(self) -> bool:
        """Whether a decision must not rest on it."""
        return self.protected and not self.permitted

    def category(self, value: Value) -> Category | None:
        return next((each for each in self.categories if each.value == value), None)

    def ranks(self, value: Value) -> bool:
        """Whether other values can be higher or lower than this one."""
        return self.ordered and value in self.values if self.categories else value is not None

    def rank(self, value: Value) -> float:
        """The place of a value that `ranks`."""
        return self.values.index(value) if self.categories else cast(float, value)

    def check(self, raw: Any) -> Value:
        """Return `raw` as a plain value of this feature. The model judges unlisted categories."""
        value = plain(raw)
        if value is None:
            return None
        if self.categories:
            listed = self.category(value)
            return listed.value if listed else value
        if isinstance(value, str) or math.isinf(value):
            raise InputError(f"{self.name} must be a finite number, not {value!r}.")
        if value not in self.limits:
            raise InputError(
                f"{self.name} can't be {value}: "
                f"its limits are {self.limits.low:g} to {self.limits.high:g}."
            )
        return int(value) if self.whole and value == int(value) else value


@dataclass(frozen=True)
class Outcome:
    """One of the model's own labels."""

    value: Value
    label: str = ""  # after "it would be": "approved"
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class AtMost:
    """A link between two numbers: `lesser <= greater + offset`."""

    lesser: str
    greater: str
    offset: float = 0

    @property
    def features(self) -> tuple[str, ...]:
        return self.lesser, self.greater

    def holds(self, values: Mapping[str, Any]) -> bool:
        lesser, greater = values[self.lesser], values[self.greater]
        return lesser is None or greater is None or bool(lesser <= greater + self.offset)


@dataclass(frozen=True)
class OneHot:
    """A link between the dummy columns of one category: one is set, or none if `optional`."""

    features: tuple[str, ...]
    optional: bool = False

    def holds(self, values: Mapping[str, Any]) -> bool:
        count = sum(bool(values[name]) for name in self.features)
        return count == 1 or (count == 0 and self.optional)


Link: TypeAlias = AtMost | OneHot


@dataclass(frozen=True)
class Reading:
    """Seconds that each part of a statement takes, as Lage et al. (2019) measured by default."""

    line: float = 1.1
    term: float = 2.0
    concept: float = 6.0


@dataclass(frozen=True)
class Schema:
    """What a model decides, and from what. Features are in the model's own order."""

    features: tuple[Feature, ...]
    outcomes: tuple[Outcome, ...]
    desired: Value
    links: tuple[Link, ...] = ()
    target: str = ""  # the column that the model predicts
    subject: str = ""  # what is decided on: "application"
    contact: str = ""  # where a person can get help
    margin: float = 1  # how far past the cutoff advice aims, as a multiple of the usual
    reading: Reading = Reading()
    withheld: tuple[str, ...] = ()  # the wording of each hidden feature that was taken out
    medium: Medium = "table"  # the features of a text or a picture are its parts
    exact: bool = True  # false for a black box, which can only be tried

    @cached_property
    def positions(self) -> dict[str, int]:
        return {feature.name: position for position, feature in enumerate(self.features)}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.positions)

    @cached_property
    def protected(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.features if each.protected)

    @cached_property
    def forbidden(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.features if each.forbidden)

    @cached_property
    def immutable(self) -> frozenset[str]:
        """The features that advice never touches. Nobody can be told to change a hidden one."""
        return frozenset(f.name for f in self.features if f.fixed or f.protected or f.hidden)

    @cached_property
    def derived(self) -> dict[str, Formula]:
        """The formula of each derived feature, after those of the features that it names."""
        formulas = {each.name: each.derived for each in self.features if each.derived}
        order = TopologicalSorter({name: each.inputs for name, each in formulas.items()})
        return {name: formulas[name] for name in order.static_order() if name in formulas}

    def sources(self, name: str) -> tuple[str, ...]:
        """The underived features that a feature is worked out from, if it is derived."""
        return self._sources.get(name, ())

    def followers(self, names: Iterable[str]) -> tuple[str, ...]:
        """The derived features that change with any of `names`, in the order of `derived`."""
        moved, following = set(names), []
        for name, formula in self.derived.items():
            if not moved.isdisjoint(formula.inputs):
                moved.add(name)
                following.append(name)
        return tuple(following)

    @cached_property
    def _sources(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for name, formula in self.derived.items():
            roots = (root for each in formula.inputs for root in found.get(each, (each,)))
            found[name] = tuple(dict.fromkeys(roots))
        return found

    @cached_property
    def disclosed(self) -> "Schema":
        """The schema that an applicant may see."""
        hidden = {each.name: each.wording for each in self.features if each.hidden}
        if not hidden:
            return self
        return replace(
            self,
            features=tuple(each for each in self.features if not each.hidden),
            links=tuple(link for link in self.links if hidden.keys().isdisjoint(link.features)),
            withheld=tuple(dict.fromkeys(hidden.values())),
        )

    def position(self, name: str) -> int:
        try:
            return self.positions[name]
        except KeyError:
            raise unknown("feature", name, self.names) from None

    def __getitem__(self, name: str) -> Feature:
        return self.features[self.position(name)]

    def outcome(self, value: Value) -> Outcome:
        for outcome in self.outcomes:
            if outcome.value == value:
                return outcome
        raise unknown("outcome", value, [outcome.value for outcome in self.outcomes])


def plain(raw: Any) -> Value:
    """Turn a NumPy or pandas scalar into Python's own, and any kind of missing into None."""
    if type(raw).__name__ in ("NAType", "NaTType"):  # by name, so as not to import pandas
        return None
    value = raw.item() if getattr(raw, "shape", None) == () else raw
    if value is not None and not isinstance(value, str | int | float):
        raise InputError(f"{raw!r} is not a value: give a number, text, a boolean or None.")
    if isinstance(value, int) and abs(value) > sys.float_info.max:
        raise InputError("That number is too large for any model. Check the value.")
    return None if value != value else value


def unknown(noun: str, name: object, known: Iterable[object]) -> InputError:
    """The error for a name that is not among the known ones, with the likeliest or the choice."""
    spellings = {str(each).lower(): repr(each) for each in known}
    if close := difflib.get_close_matches(str(name).lower(), spellings, n=1, cutoff=0.75):
        return InputError(f"There is no {noun} {name!r}. Did you mean {spellings[close[0]]}?")
    shown = list(spellings.values())
    rest = f" and {len(shown) - 20} more" if len(shown) > 20 else ""
    return InputError(f"There is no {noun} {name!r}. Choose from {', '.join(shown[:20])}{rest}.")
