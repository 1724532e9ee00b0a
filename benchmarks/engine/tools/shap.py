"""shap's path-dependent TreeExplainer, on rows encoded beforehand and with its check off."""

import shap

from benchmarks.engine.problems import BATCH
from benchmarks.engine.timing import Watch

PILOT = 5


class Shap:
    def __init__(self, problem, limit):
        self.limit, self.watch = limit, Watch()
        self.rows = problem.encoder.transform(problem.table)
        self.explainer = shap.TreeExplainer(
            problem.estimator, feature_perturbation="tree_path_dependent"
        )
        self._explain(self.rows[:1])

    def one(self, query):
        return {"status": "done", "values": self._explain(self.rows[[query.row]])}

    def batch(self, _query):
        """It works row by row and can't be stopped, so a batch past the limit is scaled up."""
        self._explain(self.rows[:PILOT])
        count = min(max(int(self.limit / self.watch.seconds * PILOT), PILOT), BATCH)
        values = self._explain(self.rows[:count])
        status = "done" if count == BATCH else "scaled"
        return {"status": status, "values": values, "seconds": self.watch.seconds * BATCH / count}

    def _explain(self, rows):
        with self.watch:
            values = self.explainer.shap_values(rows, check_additivity=False)
        return (values[..., 1] if values.ndim == 3 else values).tolist()
