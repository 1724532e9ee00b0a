"""Learns what a pipeline does to each raw column, by running it on made-up rows."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from arguendo.engine.axes import Axis, CategoryAxis, NumberAxis
from arguendo.engine.floats import HUGE, LADDER, first
from arguendo.engine.importers.columns import Column
from arguendo.engine.importers.core import Core, Flags, Indices
from arguendo.engine.importers.cuts import Brackets, close
from arguendo.engine.importers.table import Table
from arguendo.engine.link import Floats
from arguendo.errors import ModelError

CELLS = 4_000_000  # in one batch of rows
NONE = (np.nan, np.nan)


class Trace(NamedTuple):
    """A raw column as the estimator sees it."""

    column: Column
    axis: Axis
    inputs: Indices  # the estimator's inputs that follow it
    heights: Floats  # bins x inputs; NaN where the estimator reads one as missing


class Tracer:
    def __init__(self, table: Table, core: Core) -> None:
        self.table = table
        self.core = core
        binnings = [getattr(step.transformer, "bin_edges_", []) for step in table.parts.steps()]
        self.edges = [edge for binning in binnings for own in binning for edge in own]
        self.usual = self._run(table.probe({}))[0]
        self.blanks = np.array([core.blanks.get(at, NONE) for at in range(len(self.usual))])
        self.missing = self._attempt({each: [each.blank] for each in table.columns})
        strangers = self._attempt({each: each.strangers for each in table.columns if each.encoded})
        self.unseen = {each: rows for each, rows in strangers.items() if same(*rows).all()}
        self.ends: list[float] = []
        self.knots = self._knots()
        self.inputs = self._inputs()
        self._mark()

    def trace(self, limits: Mapping[int, Floats]) -> list[Trace]:
        """Each column that reaches the estimator, cut wherever an input crosses a limit."""
        knots = {each: self.knots[each] for each in self.inputs if each.categories is None}
        brackets = {}
        for column, heights in self.respond(knots).items():
            self._require_monotone(column, heights)
            own = [self._limits(column, input, limits) for input in self.inputs[column].tolist()]
            brackets[column] = Brackets.around(knots[column], heights, own)
        cuts = close(brackets, self.respond)
        values: dict[Column, Any] = {each: each.categories for each in self.inputs}
        values |= {column: np.append(own, knots[column][-1]) for column, own in cuts.items()}
        heights_of = self.respond(values)
        return [self._trace(each, cuts.get(each), heights_of[each]) for each in self.inputs]

    def respond(self, values: Mapping[Column, Any]) -> dict[Column, Floats]:
        """For some values of each column, the inputs that follow it."""
        values = {column: _off_marker(column, each) for column, each in values.items()}
        batch = CELLS // len(self.usual)
        found: dict[Column, list[Floats]] = {column: [] for column in values}
        for start in range(0, max(map(len, values.values()), default=0), batch):
            part = {column: each[start : start + batch] for column, each in values.items()}
            inputs = self._run(self.table.probe(part))
            for column, each in part.items():
                found[column].append(inputs[: len(each), self.inputs[column]])
        return {column: np.concatenate(each) for column, each in found.items()}

    def blanked(self, heights: Floats, inputs: Any = slice(None)) -> Floats:
        """`heights`, with NaN for the numbers that the estimator reads as missing."""
        low, high = self.blanks[inputs].T
        return np.where((low <= heights) & (heights <= high), np.nan, heights)

    def _limits(self, column: Column, input: int, limits: Mapping[int, Floats]) -> Floats:
        """A number that is read as missing gets a bin of its own, unless it is the marker."""
        own, (low, high) = limits.get(input, np.empty(0)), self.blanks[input]
        if own.size and column.marker is None and not np.isnan(low):
            return np.union1d(own, [np.nextafter(low, -np.inf), high])
        return own

    def _trace(self, column: Column, cuts: Floats | None, heights: Floats) -> Trace:
        inputs, takes_missing = self.inputs[column], column in self.missing
        missing = self.missing[column][:, inputs] if takes_missing else heights[:1]
        axis: Axis
        if cuts is None:
            takes_unseen = column in self.unseen
            unseen = self.unseen[column][:1, inputs] if takes_unseen else heights[:1]
            heights = np.vstack([heights, unseen])
            categories = tuple(column.categories or ())
            axis = CategoryAxis(column.name, categories, takes_missing, takes_unseen, column.marker)
        else:
            low, high = self.knots[column][[0, -1]].tolist()
            low, high = -math.inf if low <= -HUGE else low, math.inf if high >= HUGE else high
            marker = None if column.marker is None else float(column.marker)
            axis = NumberAxis(column.name, tuple(cuts.tolist()), takes_missing, marker, low, high)
        if cuts is None or column.marker is None:
            heights = self.blanked(heights, inputs)
        return Trace(column, axis, inputs, np.vstack([self.blanked(missing, inputs), heights]))

    def _run(self, rows: Any) -> Floats:
        return self.core.encode(self.table.parts.transform(rows))

    def _attempt(self, values: Mapping[Column, Sequence[Any]]) -> dict[Column, Floats]:
        """All the inputs at these values, for each column whose values the model takes."""
        try:
            given = self.table.parts.transform(self.table.one_by_one(values))
            inputs = self.core.encode(given)
        except Exception:  # a step may refuse a value with any error at all
            alone = [{column: each} for column, each in values.items() if len(values) > 1]
            return {column: rows for one in alone for column, rows in self._attempt(one).items()}
        found = _split(inputs, values)
        try:
            if np.isnan(inputs).any():
                self.table.parts.estimator.predict(given)
        except ValueError:  # the estimator takes no NaN, in any input
            return {column: rows for column, rows in found.items() if not np.isnan(rows).any()}
        return found

    def _takes(self, values: Mapping[Column, Any]) -> bool:
        """Whether the pipeline turns these numbers into numbers."""
        try:
            inputs = self._run(self.table.probe(values))
        except Exception:  # as above
            return False
        return bool((np.isfinite(inputs) | np.isnan(self.usual)).all())

    def _knots(self) -> dict[Column, Floats]:
        """For each number, values to start from. They run as far as the pipeline takes them."""
        numbers = [each for each in self.table.columns if each.categories is None]
        everywhere = self._takes({each: _off_marker(each, LADDER) for each in numbers})
        knots = {}
        for column in numbers:
            low, high = (-HUGE, HUGE) if everywhere else (self._end(column, s) for s in (-1, 1))
            own = np.unique([*LADDER, *self.edges, *column.seen, low, high])
            knots[column] = own[(low <= own) & (own <= high)]
        return knots

    def _end(self, column: Column, sign: int) -> float:
        """The number furthest in the direction `sign` that the pipeline takes in this column."""

        def refused(number: float) -> bool:
            return not self._takes({column: _off_marker(column, [sign * number])})

        if not refused(HUGE):
            return sign * HUGE
        for end in self.ends:  # columns often share a step, and so its end
            if not refused(sign * end) and refused(math.nextafter(sign * end, math.inf)):
                return end
        start = sign * column.usual if column.seen else 0
        rungs = [start, *LADDER[start < LADDER]]
        at = bisect_left(rungs, True, lo=1, key=refused)
        self.ends.append(sign * math.nextafter(first(refused, rungs[at - 1], rungs[at]), -math.inf))
        return self.ends[-1]

    def _inputs(self) -> dict[Column, Indices]:
        """The inputs that follow each column. Columns that the pipeline drops are left out."""
        values = {each: each.categories or self._spread(each) for each in self.table.columns}
        follows: dict[Column, Any] = {}
        for column, rows in _split(self._run(self.table.one_by_one(values)), values).items():
            odd = [each[column] for each in (self.missing, self.unseen) if column in each]
            follows[column] = ~same(np.vstack([rows, *odd]), self.usual).all(axis=0)
        for input in np.flatnonzero(np.sum(list(follows.values()), axis=0) > 1)[:1]:
            one, other, *_ = (column.name for column, own in follows.items() if own[input])
            raise self.blame(f"mixes the columns {one} and {other}")
        if not np.any(list(follows.values())):
            raise ModelError("No column of the table reaches the model. Check its pipeline.")
        return {column: np.flatnonzero(own) for column, own in follows.items() if own.any()}

    def _spread(self, column: Column) -> list[float]:
        """Enough numbers to move every input that follows the column."""
        knots = self.knots[column]
        if self.edges:
            return list(_off_marker(column, knots))
        return list(_off_marker(column, [knots[0], *column.seen[:1], *column.seen[-1:], knots[-1]]))

    def _mark(self) -> None:
        """Give the estimator's own marker to the columns where it does just what a blank does."""
        if self.core.marker is None:
            return
        numbers = [each for each in self.missing if each.categories is None]
        for column, rows in self._attempt({each: [self.core.marker] for each in numbers}).items():
            missing = self.missing[column]
            if np.isnan(missing).any() and same(self.blanked(rows), self.blanked(missing)).all():
                column.marker = self.core.marker

    def _require_monotone(self, column: Column, heights: Floats) -> None:
        """Between two knots an input must not turn back, so it must not be seen to anywhere."""
        for own in heights.T:
            slack = 1e-6 * np.abs(own[1:])  # for rounding
            rises, falls = (np.diff(own) > slack).any(), (np.diff(own) < -slack).any()
            if rises and falls and not (self.edges and np.array_equal(own, own.round())):
                raise self.blame(f"both rises and falls with {column.name}")

    def blame(self, fault: str) -> ModelError:
        return ModelError(
            f"{self.table.parts.suspects()} {fault}, so the model can't be explained exactly. "
            "Apply that step to the table beforehand, or fit the model without it."
        )


def same(these: Floats, those: Floats) -> Flags:
    return np.asarray((these == those) | (np.isnan(these) & np.isnan(those)))


def _split(inputs: Floats, values: Mapping[Column, Sequence[Any]]) -> dict[Column, Floats]:
    """The rows of `Table.one_by_one` that belong to each column."""
    ends = np.cumsum([len(each) for each in values.values()], dtype=int)
    return dict(zip(values, np.split(inputs[1:], ends), strict=False))


def _off_marker(column: Column, values: Any) -> Any:
    """An imputer's marker is no number: put the one just below in its place."""
    if column.categories is not None or column.marker is None or column.blank != column.marker:
        return values
    kind = np.float32 if column.single else np.float64
    marker = kind(column.blank)
    return np.where(np.asarray(values, kind) == marker, np.nextafter(marker, -np.inf), values)
