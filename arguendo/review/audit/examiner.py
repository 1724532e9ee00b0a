"""Turns a batch of rows into lines of the result. The same code runs here and on a cluster."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from time import monotonic

from arguendo.corpora.cases import CaseReader
from arguendo.corpora.sheet import Row
from arguendo.engine.case import Case
from arguendo.engine.compiled import Compiled
from arguendo.engine.derived.values import recorded
from arguendo.engine.model import Model
from arguendo.engine.rows import Rows
from arguendo.errors import ArguendoError
from arguendo.plumbing.frozen import cached_property
from arguendo.review.audit import result
from arguendo.review.audit.findings import Findings, examine
from arguendo.review.audit.groups import Grouping
from arguendo.review.audit.tally import Tally
from arguendo.schema import Schema


@dataclass(frozen=True)
class Examined:
    lines: bytes
    tally: Tally
    seconds: float


@dataclass(frozen=True)
class Examiner:
    compiled: Compiled
    schema: Schema
    reference: Rows
    reader: CaseReader
    groupings: list[Grouping]
    time_limit: float

    def __getstate__(self) -> dict[str, object]:
        """Workers get it from each other too, and a bound model holds the kernel's memory."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def _model(self) -> Model:
        return self.compiled.bind(self.schema)

    def examine(self, rows: list[Row]) -> Examined:
        start, tally, lines = monotonic(), Tally(), []
        cases = list(map(self._case, rows))
        findings = iter(self._findings([each for each in cases if isinstance(each, Case)]))
        for row, case in zip(rows, cases, strict=True):
            found = next(findings) if isinstance(case, Case) else case
            if isinstance(found, Findings):
                unseen = self.reader.unseen(found.case.values)
                groups = (grouping.of(found.case, row.cells) for grouping in self.groupings)
                tally.add(row.number, found, groups, unseen)
                cells = result.cells(found, unseen)
            else:
                tally.fail(row.number, found)
                cells = result.failure(found)
            carried = map(row.cells.__getitem__, self.reader.others.values())
            lines.append([str(row.number), *carried, *cells])
        return Examined(result.lines(lines), tally, monotonic() - start)

    def _findings(self, cases: list[Case]) -> Sequence[Findings | str]:
        """A black box may fail on one case, which must not cost the others theirs."""
        try:
            return examine(cases, self.time_limit)
        except ArguendoError as error:
            if len(cases) == 1:
                return [str(error)]
        return [found for case in cases for found in self._findings([case])]

    def _case(self, row: Row) -> Case | str:
        """The row's case, or why it has none."""
        if row.fault:
            return f"The row {row.fault}"
        try:
            values = recorded(self._model.schema, self.reader.values(row.cells))
            return Case(self._model, self.reference, values)
        except ArguendoError as error:
            return str(error)
