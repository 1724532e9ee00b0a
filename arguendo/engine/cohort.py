"""The questions that can be asked of a case, asked of many reference rows at once."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from time import monotonic
from types import MappingProxyType
from typing import Any, TypeVar

import numpy as np

from arguendo.engine.answer import Answer
from arguendo.engine.case import Case
from arguendo.engine.checks import Names, checked_changes, checked_extents, checked_names, seconds
from arguendo.engine.derived.values import changed_columns
from arguendo.engine.fairness import with_siblings
from arguendo.engine.link import Floats
from arguendo.engine.model import Model
from arguendo.engine.rows import Column, Positions, Rows
from arguendo.engine.selection import Nudge, Selection, members, nudged
from arguendo.engine.table import Table
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Extent, Value

T = TypeVar("T")

SEARCHED = 200
"""The most rows that are searched one by one."""


@dataclass(frozen=True)
class Accuracy:
    right: int
    checked: int
    held_out: bool  # if not, the model may have been trained on these rows


@dataclass(frozen=True)
class Description:
    """One column. Statistics are None for categories, and where no row has a value."""

    count: int  # rows with a value
    missing: int
    counts: Mapping[Value, int]  # by category, the commonest first; empty for a number
    mean: float | None = None
    median: float | None = None
    low: float | None = None
    high: float | None = None
    deviation: float | None = None  # the sample's standard deviation


@dataclass(frozen=True)
class Tally:
    """One search, on a random sample of a cohort."""

    eligible: int  # the rows that the question applies to
    checked: int  # of those
    found: int  # of the checked rows, those with an answer
    unknown: int  # and those that ran out of time; for the rest none is possible
    changed: Mapping[str, int]  # how many answers change each feature, the commonest first


class Cohort:
    """The reference rows whose values lie in every extent of `where`. It never changes.

    Rows that the model can't take are counted and described, but have no outcome.
    """

    def __init__(
        self,
        model: Model,
        rows: Rows,
        where: Mapping[str, Extent] | None = None,
        selection: Selection | None = None,
    ) -> None:
        self.model, self.schema = model, model.schema
        self.where = MappingProxyType(checked_extents(self.schema, where or {}))
        self.table = Table.of(model, rows)
        self.members = np.flatnonzero(members(self.table, self.where, selection or Selection()))
        self.positions = tuple(self.members.tolist())

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        return f"<Cohort of {len(self)}: {dict(self.where)}>"

    @property
    def refused(self) -> int:
        """How many of the rows the model can't take."""
        return len(self) - len(self.taken)

    @property
    def sampled(self) -> int:
        """How many rows `mean_contributions` and `importance` use."""
        return min(len(self.taken), self.model.sample_size)

    def outcomes(self) -> dict[Value, int]:
        """How many rows get each of the outcomes."""
        labels = self.model.compiled.outcomes
        counts = np.bincount(self.table.judged.outcomes[self.taken], minlength=len(labels))
        return dict(zip(labels, counts.tolist(), strict=True))

    def what_if(
        self, changes: Mapping[str, Any], nudges: Mapping[str, Nudge] | None = None
    ) -> "Cohort":
        """The same people, with these values set or moved. Nobody knows their true outcomes."""
        checked = checked_changes(self.schema, changes)
        if len(self.taken):  # a value that the model can't take is an error, as for one case
            self._case(int(self.taken[0])).what_if(checked)
        same = np.zeros(len(self), np.int32)
        columns = self.table.rows.take(self.members).columns
        given = {name: Column(same, (value,)) for name, value in checked.items()}
        for name, nudge in (nudges or {}).items():
            given[name] = nudged(self.schema[name], columns[name], nudge)
        columns |= changed_columns(self.model.whole.schema, columns, given)
        cohort = Cohort(self.model, Rows(columns))
        cohort.where, cohort.positions = self.where, self.positions
        return cohort

    def contributions(self) -> Floats:
        """The Shapley values of every row, toward `desired`: rows x features, NaN if refused."""
        values = np.full((len(self), len(self.schema.names)), np.nan)
        values[self.table.taken[self.members]] = self._shapley(self.taken)
        return values

    def mean_contributions(self) -> dict[str, float]:
        """Each feature's mean Shapley value over the sample. Empty if there are no rows."""
        return dict(self.once("means", self._means)[0])

    def importance(self) -> dict[str, float]:
        """Each feature's mean absolute Shapley value over the sample, the largest first."""
        means = self.once("means", self._means)[1]
        return dict(sorted(means.items(), key=lambda item: -item[1]))

    def confidence(self) -> float | None:
        """The mean probability of the desired outcome, if there are rows and probabilities."""
        probabilities = self.table.judged.probabilities
        if probabilities is None or not len(self.taken):
            return None
        return float(probabilities[self.taken, self.table.code(self.schema.desired)].mean())

    def accuracy(self) -> Accuracy | None:
        """On the held-out rows if there are any, or else on all whose true outcome is known."""
        table, tests, unseen = self.table, self.tested, self.table.rows.held_out
        if not len(tests):
            return None
        right = table.judged.outcomes[tests] == table.truth[tests]
        return Accuracy(
            int(right.sum()), len(tests), held_out=unseen is not None and bool(unseen[tests[0]])
        )

    def describe(self, name: str) -> Description:
        feature = self.schema[name]
        column = self.table.rows.columns[name].take(self.members)
        column = column.take(np.flatnonzero(~column.within((None,))))
        count = len(column.cells)
        bare = Description(count, len(self) - count, {})
        if feature.categories:
            _, firsts, counts = np.unique(column.cells, return_index=True, return_counts=True)
            tally = Counter(
                dict(zip(map(column.__getitem__, firsts), counts.tolist(), strict=True))
            )
            return replace(bare, counts=dict(tally.most_common()))
        if not count:
            return bare
        numbers = column.numbers()
        mean, median = float(numbers.mean()), float(np.median(numbers))
        low, high = (_tidy(float(end)) for end in (numbers.min(), numbers.max()))
        spread = float(numbers.std(ddof=1)) if count > 1 else None
        return replace(bare, mean=mean, median=median, low=low, high=high, deviation=spread)

    def fairness(
        self, features: Names | None = None, time_limit: float = 1.0, most: int = SEARCHED
    ) -> Tally:
        """For how many rows `features` can change the outcome. By default, the protected ones."""
        if features is None:
            features = [feature.name for feature in self.schema.features if feature.protected]
        names = with_siblings(self.schema, checked_names(self.schema, features))
        return self._tally(
            names, self.taken, lambda case, limit: case.flip(names, limit), time_limit, most
        )

    def counterfactuals(
        self, actionable: bool = True, time_limit: float = 1.0, most: int = SEARCHED
    ) -> Tally:
        """`recourse` for the rows without the desired outcome; or else `why`, for all rows."""
        rows, ask = self.taken, Case.recourse if actionable else Case.why
        if actionable:
            rows = rows[self.table.judged.outcomes[rows] != self.table.code(self.schema.desired)]
        return self._tally(
            actionable, rows, lambda case, limit: ask(case, time_limit=limit), time_limit, most
        )

    def once(
        self, question: Hashable, work: Callable[[], T], lasts: Callable[[T], bool] = lambda _: True
    ) -> T:
        """Everyone who asks this of these rows shares one answer, provided that it `lasts`."""
        kept, key = self.table.answers, (question, self._identity)
        known: T | None = kept.get(key)
        if known is not None:
            return known
        if lasts(answer := work()):
            kept.keep(key, answer)
        return answer

    @cached_property
    def tested(self) -> Positions:
        """The rows that `accuracy` counts."""
        held_out, known = self.table.rows.held_out, self.members[self.table.checkable[self.members]]
        return known[held_out[known]] if held_out is not None and held_out[known].any() else known

    @cached_property
    def taken(self) -> Positions:
        """The rows that the model can take."""
        return self.members[self.table.taken[self.members]]

    @cached_property
    def _identity(self) -> bytes:
        return blake2b(self.members.tobytes()).digest()

    def _shapley(self, rows: Positions) -> Floats:
        weights = self.model.compiled.toward(self.schema.desired)
        return self.model.shapley(self.table.points[rows], weights)[1]

    def _means(self) -> tuple[dict[str, float], ...]:
        """Over the sample: of the Shapley values, and of their sizes."""
        if not len(values := self._shapley(_sample(self.taken, self.sampled))):
            return {}, {}
        means = (each.mean(axis=0).tolist() for each in (values, np.abs(values)))
        return tuple(dict(zip(self.schema.names, each, strict=True)) for each in means)

    def _case(self, row: int) -> Case:
        return Case(self.model, self.table.rows, self.table.rows[row])

    def _tally(
        self,
        question: Hashable,
        rows: Positions,
        search: Callable[[Case, float], Answer],
        time_limit: float,
        most: int,
    ) -> Tally:
        """One that ran out of time is not kept, as the next try may get further."""
        return self.once(
            (question, seconds(time_limit), most),
            partial(self._searched, rows, search, time_limit, most),
            lambda tally: tally.checked == min(len(rows), most) and not tally.unknown,
        )

    def _searched(
        self, rows: Positions, search: Callable[[Case, float], Answer], time_limit: float, most: int
    ) -> Tally:
        deadline = monotonic() + time_limit
        answers = []
        for row in _sample(rows, most).tolist():
            if (left := deadline - monotonic()) <= 0:
                break
            # Most searches take a moment. The cap keeps a hard one from starving the rest.
            answers.append(search(self._case(row), min(left, time_limit / 20)))
        changed = Counter(name for answer in answers for name in answer.changes)
        return Tally(
            len(rows),
            len(answers),
            sum(answer.exists for answer in answers),
            sum(answer.status == "unknown" for answer in answers),
            dict(changed.most_common()),
        )


def _sample(rows: Positions, size: int) -> Positions:
    """The same on every run, and in random order, so that any first few are a sample too."""
    return np.random.default_rng(0).permutation(rows)[:size]


def _tidy(number: float) -> float:
    return int(number) if number.is_integer() else number
