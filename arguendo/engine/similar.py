"""The reference rows that are most like a case."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from arguendo.engine.kernel.paths import shared_leaves
from arguendo.engine.link import Floats
from arguendo.engine.rows import Column, Mask, Rows
from arguendo.engine.table import Table
from arguendo.engine.trees import TreeModel
from arguendo.errors import InputError
from arguendo.schema import Feature, Value

if TYPE_CHECKING:
    from arguendo.engine.case import Case


@dataclass(frozen=True)
class Neighbour:
    position: int  # among the reference rows
    outcome: Value  # the model's
    truth: Value  # the true outcome, or None where the table doesn't say
    differs: tuple[str, ...]  # the features in which it is not the same as the case


def similar(case: "Case", count: int, same_leaf: bool) -> tuple[Neighbour, ...]:
    if not isinstance(count, int) or count < 1:
        raise InputError(f"count must be a whole number from 1, not {count!r}.")
    table, rows, features = Table.of(case.model, case.rows), case.rows, case.schema.features
    distance = np.zeros(len(rows))
    for feature in features:
        distance += _gaps(feature, rows.columns[feature.name], case.values[feature.name])
    eligible = table.taken & ~_identical(rows, case.record)
    if same_leaf and isinstance(case.model, TreeModel):
        shared = shared_leaves(case.model.forest, case.point.bins, table.points)
        eligible &= shared > 0
        distance -= shared * (len(features) + 1.0)  # so that distance only breaks ties
    positions = np.flatnonzero(eligible)
    if len(positions) > count:
        furthest = np.partition(distance[positions], count - 1)[count - 1]
        positions = positions[distance[positions] <= furthest]
    positions = positions[distance[positions].argsort(stable=True)[:count]]
    labels = case.model.compiled.outcomes
    outcomes = case.model.judge(table.points[positions]).outcomes
    return tuple(
        Neighbour(
            position,
            labels[outcome],
            labels[table.truth[position]] if table.checkable[position] else None,
            tuple(name for name, own in case.values.items() if rows.columns[name][position] != own),
        )
        for position, outcome in zip(positions.tolist(), outcomes.tolist(), strict=True)
    )


def _gaps(feature: Feature, column: Column, value: Value) -> Floats | Mask:
    """Gower's distance: a share of the range for numbers, and otherwise 0 or 1."""
    if feature.categories or not isinstance(value, int | float):
        return ~column.within((value,))
    numbers, width = column.numbers(), feature.range.high - feature.range.low
    if not 0 < width < np.inf:
        finite = numbers[np.isfinite(numbers)]
        width = float(np.ptp(np.append(finite, value))) or 1
    return np.fmin(np.abs(numbers - value) / width, 1)


def _identical(rows: Rows, values: Mapping[str, Value]) -> Mask:
    same = np.ones(len(rows), np.bool_)
    for name, value in values.items():
        same &= rows.columns[name].within((value,))
    return same
