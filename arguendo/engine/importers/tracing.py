"""Learns what a pipeline does to each raw column, by running it on made-up rows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.axes import Axis, CategoryAxis, NumberAxis
from arguendo.engine.importers.columns import Column, Table
from arguendo.engine.importers.core import Core
from arguendo.engine.importers.cuts import Brackets, close
from arguendo.engine.importers.floats import HUGE
from arguendo.engine.link import Floats
from arguendo.errors import ModelError

LADDER = np.geomspace(1 / HUGE, HUGE, 61)
CELLS = 4_000_000  # in one batch of rows


class Trace(NamedTuple):
    """A raw column as the estimator sees it."""

    column: Column
    axis: Axis
    inputs: NDArray[np.intp]  # the estimator's inputs that follow it
    heights: Floats  # bins x inputs


class Tracer:
    def __init__(self, table: Table, core: Core) -> None:
        self.table = table
        self.core = core
        self.usual = self._run(table.probe({}))[0]
        self.missing = self._attempt({each: [each.blank] for each in table.columns})
        strangers = self._attempt({each: each.strangers for each in table.columns if each.encoded})
        self.unseen = {each: rows for each, rows in strangers.items() if _same(*rows).all()}
        self.knots = self._knots()
        self.inputs = self._inputs()

    def trace(self, limits: Mapping[int, Floats]) -> list[Trace]:
        """Each column that reaches the estimator, cut wherever an input crosses a limit."""
        knots = {each: self.knots[each] for each in self.inputs if each.categories is None}
        brackets = {}
        for column, heights in self.respond(knots).items():
            own = [limits.get(int(each), np.empty(0)) for each in self.inputs[column]]
            brackets[column] = Brackets.around(knots[column], heights, own)
        cuts = close(brackets, self.respond)
        values: dict[Column, Any] = {each: each.categories for each in self.inputs}
        for column, own_cuts in cuts.items():
            values[column] = np.append(own_cuts, knots[column][-1])
        heights_of = self.respond(values)
        return [self._trace(each, cuts.get(each), heights_of[each]) for each in self.inputs]

    def respond(self, values: Mapping[Column, Any]) -> dict[Column, Floats]:
        """For some values of each column, the inputs that follow it."""
        batch = CELLS // len(self.usual)
        found: dict[Column, list[Floats]] = {column: [] for column in values}
        for start in range(0, max(map(len, values.values()), default=0), batch):
            part = {column: each[start : start + batch] for column, each in values.items()}
            inputs = self._run(self.table.probe(part))
            for column, each in part.items():
                found[column].append(inputs[: len(each), self.inputs[column]])
        return {column: np.concatenate(each) for column, each in found.items()}

    def _trace(self, column: Column, cuts: Floats | None, heights: Floats) -> Trace:
        inputs, takes_missing = self.inputs[column], column in self.missing
        rows = [self.missing[column][:, inputs] if takes_missing else heights[:1], heights]
        axis: Axis
        if cuts is None:
            takes_unseen = column in self.unseen
            rows.append(self.unseen[column][:1, inputs] if takes_unseen else heights[:1])
            categories = tuple(column.categories or ())
            axis = CategoryAxis(column.name, categories, takes_missing, takes_unseen)
        else:
            axis = NumberAxis(column.name, tuple(cuts.tolist()), takes_missing)
        return Trace(column, axis, inputs, np.vstack(rows))

    def _run(self, rows: Any) -> Floats:
        return self.core.encode(self.table.parts.transform(rows))

    def _attempt(self, values: Mapping[Column, Sequence[Any]]) -> dict[Column, Floats]:
        """All the inputs at these values, for each column whose values the model takes."""
        try:
            given = self.table.parts.transform(self.table.one_by_one(values))
            inputs = self.core.encode(given)
            if np.isnan(inputs).any():
                self.core.estimator.predict(given)
        except Exception:  # a step may refuse a value with any error at all
            alone = [{column: each} for column, each in values.items() if len(values) > 1]
            return {column: rows for one in alone for column, rows in self._attempt(one).items()}
        ends = np.cumsum([len(each) for each in values.values()], dtype=int)
        return dict(zip(values, np.split(inputs[1:], ends), strict=False))

    def _knots(self) -> dict[Column, Floats]:
        numbers = [each for each in self.table.columns if each.categories is None]
        return {each: np.unique([*-LADDER, 0, *LADDER, *each.seen]) for each in numbers}

    def _inputs(self) -> dict[Column, NDArray[np.intp]]:
        """The inputs that follow each column. Columns that the pipeline drops are left out."""
        values = {
            each: each.categories or _few(self.knots[each]).tolist() for each in self.table.columns
        }
        inputs = self._run(self.table.one_by_one(values))[1:]
        ends = np.cumsum([len(each) for each in values.values()])
        follows = {}
        for column, rows in zip(values, np.split(inputs, ends), strict=False):
            odd = [each[column] for each in (self.missing, self.unseen) if column in each]
            follows[column] = ~_same(np.vstack([rows, *odd]), self.usual).all(axis=0)
        if (np.sum(list(follows.values()), axis=0) > 1).any():
            raise ModelError("A step of the pipeline mixes columns.")
        return {column: np.flatnonzero(each) for column, each in follows.items() if each.any()}


def _few(knots: Floats) -> Floats:
    return np.take(knots, np.linspace(0, len(knots) - 1, 9).astype(int))


def _same(these: Floats, those: Floats) -> NDArray[np.bool_]:
    return (these == those) | (np.isnan(these) & np.isnan(those))  # type: ignore[no-any-return]
