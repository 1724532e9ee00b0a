"""NICE with its sparsity reward. It has no way to freeze a feature."""

import numpy as np
from nice import NICE

from benchmarks.engine.timing import Watch, limit


class Nice:
    """It gets categories as numbers, and a `predict` that spares it the pipeline's overhead."""

    def __init__(self, problem, limit):
        self.problem, self.limit, self.watch = problem, limit, Watch()
        self.scaler = problem.encoder.named_transformers_["numbers"]
        self.categories, columns = {}, []
        for name, cells in problem.columns.items():
            if name not in problem.widths:
                self.categories[name], cells = np.unique(cells, return_inverse=True)
            columns.append(cells)
        self.rows = np.column_stack(columns).astype(float)
        sizes = map(len, self.categories.values())
        self.dummies = [np.eye(size)[:, 1:] if size == 2 else np.eye(size) for size in sizes]
        np.testing.assert_array_equal(self._predict(self.rows)[:, 1], problem.probabilities)
        self.explainer = NICE(
            self._predict,
            X_train=self.rows[: problem.trained],
            y_train=problem.truth[: problem.trained],
            cat_feat=list(range(len(problem.widths), len(columns))),
            optimization="sparsity",
        )

    def fewest(self, query):
        row = self.rows[[query.row]]
        with limit(self.limit), self.watch:
            found = self.explainer.explain(row)
        values = dict(zip(self.problem.columns, found[0].tolist(), strict=True))
        values |= {name: known.item(int(values[name])) for name, known in self.categories.items()}
        return {"status": "found", "changes": self.problem.changes(query.row, values)}

    def _predict(self, rows):
        numbers, codes = np.hsplit(rows, [len(self.problem.widths)])
        parts = [
            table[cells] for table, cells in zip(self.dummies, codes.T.astype(int), strict=True)
        ]
        scaled = numbers * self.scaler.scale_ + self.scaler.min_
        return self.problem.estimator.predict_proba(np.hstack([scaled, *parts]))
