"""The reference rows as one model sees them: work that is done once, when first needed."""

import sys
from collections.abc import Hashable
from typing import Any

import numpy as np

from arguendo.engine.compiled import ZERO
from arguendo.engine.judged import Judged
from arguendo.engine.link import Floats
from arguendo.engine.model import Model, Points
from arguendo.engine.rows import Mask, Positions, Rows
from arguendo.plumbing.frozen import cached_property
from arguendo.plumbing.memo import Memo
from arguendo.schema import Interval, Value

UNKNOWN = -1
ANSWERS_KEPT = 256
FINITE = Interval(-sys.float_info.max, sys.float_info.max)


class Table:
    """Threads may share one: each result depends on the model and the rows alone."""

    def __init__(self, model: Model, rows: Rows) -> None:
        self.model = model
        self.rows = rows
        self.answers: Memo[Hashable, Any] = Memo(ANSWERS_KEPT)  # see `Cohort.once`

    @staticmethod
    def of(model: Model, rows: Rows) -> "Table":
        """The table that all cases and cohorts of these rows share. It lives as long as they do."""
        table: Table = rows.tables.setdefault(model, Table(model, rows))
        return table

    @cached_property
    def _placed(self) -> tuple[Points, Mask]:
        return self.model.place_rows(self.rows)

    @property
    def points(self) -> Points:
        return self._placed[0]

    @cached_property
    def taken(self) -> Mask:
        """The rows that would make a case. Whatever is computed for the others means nothing."""
        taken = self._placed[1].copy()
        for feature in self.model.schema.features:
            if not feature.categories:
                column = self.rows.columns[feature.name]
                sound = column.within(feature.limits) & column.within(FINITE)
                taken &= sound | column.within((None,))
        return taken

    @cached_property
    def judged(self) -> Judged:
        return self.model.judge(self.points)

    @cached_property
    def truth(self) -> Positions:
        """Each row's true outcome, as an index into the model's, or `UNKNOWN`."""
        if self.rows.truth is None:
            return np.full(len(self.rows), UNKNOWN)
        compiled = self.model.compiled
        if compiled.link.gives == "prediction" and "below" in compiled.outcomes:
            return self._sides(self.rows.truth.numbers())
        return self.rows.truth.map(self.code)

    @cached_property
    def checkable(self) -> Mask:
        return self.taken & (self.truth > UNKNOWN)

    @cached_property
    def held_out(self) -> "Table":
        """The rows that can test the model: it was not trained on them, and they have a truth."""
        unseen = False if self.rows.held_out is None else self.rows.held_out
        return Table(self.model, self.rows.take(np.flatnonzero(self.checkable & unseen)))

    def code(self, outcome: Value) -> int:
        labels = self.model.compiled.outcomes
        return labels.index(outcome) if outcome in labels else UNKNOWN

    def _sides(self, targets: Floats) -> Positions:
        """Judge a regression's targets as it judges its predictions. A cutoff itself is desired."""
        compiled = self.model.compiled
        codes = np.where(np.isnan(targets), UNKNOWN, self.code(compiled.desired))
        for outcome, ((plus, _, bound), *_) in compiled.regions:
            if outcome != compiled.desired:
                edge = compiled.link(np.array([[-bound if plus == ZERO else bound]])).item()
                codes[targets <= edge if outcome == "below" else targets >= edge] = self.code(
                    outcome
                )
        return codes
