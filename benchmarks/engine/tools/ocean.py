"""OCEAN's two free back ends, on one thread. Encoding the row and decoding the answer are untimed.

`explain` has no option to freeze a feature, but each explainer is a model that takes constraints.
"""

import multiprocessing
import signal
import warnings

import numpy as np
from ocean import ConstraintProgrammingExplainer, MaxSATExplainer
from ocean.feature import parse_features
from xgboost import XGBClassifier

from benchmarks.engine.timing import Watch

STATUS = {
    "OPTIMAL": "optimal",
    "FEASIBLE": "found",
    "INFEASIBLE": "impossible",
    "UNKNOWN": "timeout",
}


class Ocean:
    def __init__(self, problem, limit):
        warnings.simplefilter("ignore", UserWarning)  # they repeat the status
        self.problem, self.limit, self.watch = problem, limit, Watch()
        encoded, mapper = parse_features(problem.table)
        self.rows = problem.encoder.transform(problem.table)
        np.testing.assert_allclose(encoded.to_numpy(float), self.rows, rtol=0, atol=1e-12)
        if isinstance(problem.estimator, XGBClassifier):  # as if fitted on `encoded`
            names = [each if isinstance(each, str) else " ".join(each) for each in encoded.columns]
            problem.estimator.get_booster().feature_names = names
        self.explainer = self.backend(problem.estimator, mapper=mapper)

    def _ask(self, query, norm, max_time):
        x, mapper = self._point(query.row), self.explainer.mapper
        for column, name in enumerate(mapper.names):
            if name in query.frozen:
                self._freeze(mapper[name], column, x[column])
        with self.watch:
            found = self.explainer.explain(
                x, y=query.foil, norm=norm, max_time=max_time, num_workers=1
            )
        changes = {} if found is None else self._decode(x, found.to_numpy())
        return {"status": STATUS[self.explainer.get_solving_status()], "changes": changes}

    def _point(self, row):
        """The row in float32, as the model sees it.

        OCEAN lets a number that lies exactly on a split cross it for free, so each number is
        lowered by less than the model can notice.
        """
        x = self.rows[row].astype(np.float32).astype(float)
        numbers = len(self.problem.widths)
        x[:numbers] = np.nextafter(x[:numbers], -np.inf)
        return x

    def _decode(self, x, found):
        steps = self.problem.encoder.named_transformers_
        numbers = len(self.problem.widths)
        values = steps["numbers"].inverse_transform(found[None, :numbers])[0].tolist()
        if len(found) > numbers:
            values += steps["categories"].inverse_transform(found[None, numbers:])[0].tolist()
        moved = {self.explainer.mapper.names[column] for column in np.flatnonzero(found != x)}
        pairs = zip(self.problem.columns, values, strict=True)
        return {name: value for name, value in pairs if name in moved}


class CpSat(Ocean):
    backend = ConstraintProgrammingExplainer

    def fewest(self, query):
        return self._ask(query, 0, self.limit)

    def effort(self, query):
        return self._ask(query, 1, self.limit)

    def _freeze(self, feature, column, value):
        if feature.is_continuous:  # its variable counts intervals
            value = np.searchsorted(feature.levels, value) - 1
        model = self.explainer
        model.add_garbage(model.Add(model.explanation.vget(column) == int(value)))


class MaxSat(Ocean):
    """L1 only. Its own time limit can't stop a SAT call, so each query runs in a forked process."""

    backend = MaxSATExplainer

    def effort(self, query):
        receiver, sender = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.get_context("fork").Process(
            target=self._solve, args=(query, sender)
        )
        child.start()
        sender.close()
        try:
            return receiver.recv()
        except EOFError:
            child.join()
            if child.exitcode != -signal.SIGPROF:
                raise
            return {"status": "timeout", "seconds": self.limit, "wall": self.limit}

    def _solve(self, query, sender):
        signal.setitimer(signal.ITIMER_PROF, self.limit)  # this signal ends the process
        result = self._ask(query, 1, max_time=0)  # no alarm of its own
        sender.send(result | {"seconds": self.watch.seconds, "wall": self.watch.wall})

    def _freeze(self, feature, column, value):
        if feature.is_continuous:  # a variable for each split, true at or below it
            splits = enumerate(feature.split_threshold_values)
            facts = [(feature.xget(mu=index), value <= split) for index, split in splits]
        else:
            facts = [(self.explainer.explanation.vget(column), value)]
        for variable, true in facts:
            self.explainer.add_hard([variable if true else -variable])
