"""Arguendo. Every timing includes making the case from a dict of raw values."""

import math
from functools import cached_property

import arguendo
from benchmarks.engine.problems import BATCH, KINDS
from benchmarks.engine.timing import Watch


class Search:
    """It keeps its default second, whatever the peers' limit."""

    def __init__(self, problem, _limit):
        self.problem, self.watch = problem, Watch()
        self.domain = arguendo.Domain.from_model(problem.model, problem.table, desired=1)
        for kind in KINDS:  # whatever is built on first use is set-up too
            query = problem.queries[kind][-1]
            for objective in "fewest", "effort":
                case = self.domain.case(query.row)
                case.why(query.frozen, objective=objective, time_limit=0.01)

    def fewest(self, query):
        return self._ask(self.domain, query, "fewest")

    def effort(self, query):
        steps = {name: self.domain.schema[name].step for name in self.problem.widths}
        return self._ask(self.domain, query, "effort") | {"steps": steps}

    def fewest_gridless(self, query):
        return self._ask(self._gridless, query, "fewest")

    def effort_gridless(self, query):
        return self._ask(self._gridless, query, "effort")

    @cached_property
    def _gridless(self):
        """Steps finer than the model's float32, which makes it OCEAN's problem exactly."""
        features = {
            name: {"whole": False, "step": float(f"1e{math.floor(math.log10(width)) - 9}")}
            for name, width in self.problem.widths.items()
        }
        return arguendo.Domain.from_model(
            self.problem.model, self.problem.table, desired=1, annotations={"features": features}
        )

    def _ask(self, domain, query, objective):
        values = self.problem.values(query.row)
        with self.watch:
            answer = domain.case(values).why(despite=query.frozen, objective=objective)
        return {"status": answer.status, "changes": answer.changes}


class Shapley:
    def __init__(self, problem, _limit):
        self.problem, self.watch = problem, Watch()
        self.domain = arguendo.Domain.from_model(problem.model, problem.table[:BATCH], desired=1)
        self.domain.case(0).contributions()

    def one(self, query):
        values = self.problem.values(query.row)
        with self.watch:
            shares = self.domain.case(values).contributions()
        return {"status": "done", "values": [list(shares.values())]}

    def batch(self, _query):
        with self.watch:
            shares = self.domain.cohort().contributions()
        return {"status": "done", "values": shares.tolist()}
