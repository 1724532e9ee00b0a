"""Which scores give which outcome."""

import math
from collections.abc import Sequence
from typing import Any

from arguendo.engine.compiled import ZERO, Condition, Region
from arguendo.schema import Value, plain, unknown

ABOVE_ZERO = math.nextafter(0, 1)


def match(wanted: Any, labels: Sequence[Value]) -> Value:
    """The label that `wanted` is, or spells as text on a command line."""
    wanted = plain(wanted)
    if wanted in labels:
        return labels[labels.index(wanted)]
    alike = [label for label in labels if _spelling(label) == _spelling(wanted)]
    if len(alike) != 1:
        raise unknown("outcome", wanted, labels)
    return alike[0]


def _spelling(label: Value) -> str | float:
    text = str(label).strip().lower()
    try:
        return float({"true": "1", "false": "0"}.get(text, text))
    except ValueError:
        return text


def beats(position: int, rivals: Sequence[int]) -> tuple[Condition, ...]:
    """The conditions for a score to be the greatest. A tie goes to the first."""
    return tuple(
        Condition(position, rival, ABOVE_ZERO if rival < position else 0.0)
        for rival in rivals
        if rival != position
    )


def regions(labels: Sequence[Value], desired: Value, threshold: float | None) -> tuple[Region, ...]:
    everyone = range(len(labels))
    if threshold is None:
        return tuple(Region(labels[each], beats(each, everyone)) for each in everyone)
    own = labels.index(desired)
    rivals = [each for each in everyone if each != own]
    reached = Condition(own, ZERO, float(threshold))
    short = Condition(ZERO, own, math.nextafter(-threshold, math.inf))
    return tuple(
        Region(labels[each], (reached,) if each == own else (short, *beats(each, rivals)))
        for each in everyone
    )
