"""What the reference rows say about which values, and pairs of values, really occur."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.case import Case
from arguendo.engine.derived.values import changed
from arguendo.engine.grid import Steps
from arguendo.engine.rows import Column
from arguendo.plumbing.memo import Memo
from arguendo.schema import Direction, Extent, Interval, Schema, Value

# About this many evenly spaced rows are read first; only a suspect pair needs the whole table.
SAMPLE = 2000
VALUES_KEPT = 8192
# A pair that never occurs is implausible if chance alone would put it in this many sampled rows.
EXPECTED = 10
# Nobody can aim at a stretch of numbers narrower than this share of their range.
SLIVER = 0.005
# Where among an extent's values the typical ones lie, the most typical first.
QUANTILES = (0.5, 0.85, 0.15, 0.7, 0.3)


def unseen_together(case: Case, changes: Mapping[str, Value]) -> tuple[str, ...]:
    """A changed feature and another whose values, common apart, never meet in the table.

    A number stands for itself and everything beyond it, on either side. A derived feature and its
    source don't count, as a formula keeps their values from meeting by chance.
    """
    if not changes or not len(case.rows):
        return ()
    values, columns = changed(case.model.whole.schema, case.inputs, changes), case.rows.columns
    sampled = _Sampled.of(case)
    sides = [side for name in case.values for side in sampled.sides(name, values[name])]
    for name, rows, count in (each for each in sides if each.feature in changes):
        for other, their_rows, their_count in sides:
            if rows & their_rows or count * their_count < EXPECTED * sampled.size:
                continue
            if other in (name, *case.schema.followers([name]), *case.schema.sources(name)):
                continue
            whole = product(*(_sides(columns[each], values[each], 1) for each in (name, other)))
            if not all((first & second).any() for first, second in whole):
                return name, other
    return ()


class _Side(NamedTuple):
    feature: str
    rows: int  # one bit for each
    size: int


class _Sampled:
    """The sampled rows on each side of a value. Cases have most of their values in common."""

    def __init__(self, case: Case) -> None:
        self._columns, self._stride = case.rows.columns, _stride(case)
        self.size = len(range(0, len(case.rows), self._stride))
        self._kept: Memo[tuple[str, Value], list[_Side]] = Memo(VALUES_KEPT)

    @staticmethod
    def of(case: Case) -> "_Sampled":
        """The one that all cases of these rows share."""
        tables = case.rows.tables
        sampled: _Sampled = tables.get(_Sampled) or tables.setdefault(_Sampled, _Sampled(case))
        return sampled

    def sides(self, name: str, value: Value) -> list[_Side]:
        if (sides := self._kept.get((name, value))) is None:
            masks = _sides(self._columns[name], value, self._stride)
            bits = (int.from_bytes(np.packbits(mask).tobytes()) for mask in masks)
            sides = self._kept.keep((name, value), [_Side(name, e, e.bit_count()) for e in bits])
        return sides


def too_narrow(schema: Schema, holds: Mapping[str, Extent]) -> bool:
    """Whether some number has to land in a sliver, with failure on both sides."""
    for name, span in holds.items():
        usual = schema[name].range
        if isinstance(span, Interval) and usual.low < span.low and span.high < usual.high:
            width = span.high - span.low + schema[name].step
            if width < SLIVER * (usual.high - usual.low):
                return True
    return False


def typical_values(case: Case, name: str, extent: Extent) -> list[Value]:
    """A few values in `extent`, other than the case's own, such as the table holds."""
    feature, own = case.schema[name], case.values[name]
    if isinstance(extent, tuple):
        return [value for value in extent if value != own][: len(QUANTILES)]
    cells = np.sort(_sample(case, name).numbers())
    cells = cells[(cells >= extent.low) & (cells <= extent.high) & (cells != own)]
    picks = [cells[int(len(cells) * share)].item() for share in QUANTILES if len(cells)]
    rounded = ((float(f"{value:.2g}"), value) for value in picks)
    shown = (short if short in extent and short != own else exact for short, exact in rounded)
    return [feature.check(each) for each in dict.fromkeys(shown) if each in extent]


def share(case: Case, name: str, extent: Extent) -> float:
    """The share of the rows whose value lies in `extent`, from a sample."""
    return float(_sample(case, name).within(extent).mean())


def tail(case: Case, name: str, direction: Direction) -> Extent:
    """The highest or the lowest quarter of the table's numbers, or the end category."""
    feature = case.schema[name]
    if feature.categories:
        return feature.values[-1:] if direction == "up" else feature.values[:1]
    numbers = _sample(case, name).numbers()
    low, high = np.nanquantile(numbers, [0.25, 0.75], method="nearest").tolist()
    return Interval(low=high) if direction == "up" else Interval(high=low)


def _sample(case: Case, name: str) -> Column:
    """With no rows, every category or part of the range counts as equally common."""
    column, feature = case.rows.columns[name], case.schema[name]
    if not len(case.rows) and feature.categories:
        return Column(np.arange(len(feature.values)), feature.values)
    if not len(case.rows):
        numbers = np.linspace(feature.range.low, feature.range.high, 101)
        return Column(Steps(Fraction(str(feature.step))).floors(numbers[1:]))
    return Column(column.cells[:: _stride(case)], column.categories)


def _stride(case: Case) -> int:
    return max(1, len(case.rows) // SAMPLE)


def _sides(column: Column, value: Value, stride: int) -> Iterator[NDArray[np.bool_]]:
    cells = column.cells[::stride]
    if column.categories is not None:
        yield cells == (column.categories.index(value) if value in column.categories else -2)
    elif isinstance(value, int | float):
        yield cells >= value
        yield cells <= value
