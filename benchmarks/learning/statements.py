"""What any tutor can tell a learner, and what it costs to read."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from arguendo.language.speaking.words import ALTERNATIVES, band_of
from arguendo.schema import Extent, Feature, Interval, Value

# Seconds, after Lage et al. An outcome counts as a value.
LINE, VALUE, FEATURE = 1.1, 2.0, 6.0


@dataclass(frozen=True)
class Range:
    """These values of one feature flip the outcome. A reader takes it that its others do not."""

    feature: str
    extents: tuple[Extent, ...]


@dataclass(frozen=True)
class Example:
    """One what-if, and whether it flips the outcome."""

    changes: Mapping[str, Value]
    flips: bool


@dataclass(frozen=True)
class Together:
    """Several features flip the outcome when each is in its extent."""

    extents: Mapping[str, Extent]


@dataclass(frozen=True)
class Matters:
    """A feature is worth changing. If `blamed`, its value is said to weigh toward the outcome."""

    feature: str
    blamed: bool = False


@dataclass(frozen=True)
class NoOthers:
    """A feature that has not been named does nothing on its own."""


Fact = Range | Example | Together | Matters | NoOthers


@dataclass(frozen=True)
class Line:
    """A sentence: how many features and values it names, and what can be learnt from it."""

    kind: str
    features: int = 0
    values: int = 0
    facts: tuple[Fact, ...] = ()

    @property
    def cost(self) -> float:
        return LINE + VALUE * self.values + FEATURE * self.features


def question(changes: Mapping[str, Value]) -> Line:
    """It names the changes, and both outcomes to choose from."""
    return Line("Question", len(changes), len(changes) + 2)


def mark(changes: Mapping[str, Value], flips: bool) -> Line:
    """It names the right outcome, whatever the learner said."""
    return Line("Marked", 0, 1, (Example(changes, flips),))


def values_named(feature: Feature, extent: Extent) -> int:
    """A range takes its ends to say; a list its members, or the few that it leaves out."""
    span = extent if isinstance(extent, Interval) else band_of(feature, extent)
    if span:
        return max(1, len({end for end in (span.low, span.high) if math.isfinite(end)}))
    left_out = len(feature.values) - len(extent)
    return left_out if len(extent) > ALTERNATIVES >= left_out > 0 else len(extent)
