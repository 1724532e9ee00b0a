"""DiCE's default method, random sampling, asked for one counterfactual."""

import io
import random
from contextlib import redirect_stderr, redirect_stdout

import dice_ml
import numpy as np
from raiutils.exceptions import UserConfigValidationException

from benchmarks.engine.timing import Watch, limit


class Dice:
    def __init__(self, problem, limit):
        self.problem, self.limit, self.watch = problem, limit, Watch()
        data = dice_ml.Data(
            dataframe=problem.table.assign(outcome=problem.truth),
            continuous_features=list(problem.widths),
            outcome_name="outcome",
        )
        model = dice_ml.Model(model=problem.model, backend="sklearn")
        self.explainer = dice_ml.Dice(data, model, method="random")

    def fewest(self, query):
        row = self.problem.table.iloc[[query.row]]
        free = [name for name in row if name not in query.frozen]
        # Its own `random_seed` would give every feature the same draws.
        random.seed(query.row)
        np.random.seed(query.row)
        noise = io.StringIO()
        try:
            with redirect_stdout(noise), redirect_stderr(noise), limit(self.limit), self.watch:
                found = self.explainer.generate_counterfactuals(
                    row,
                    total_CFs=1,
                    desired_class=query.foil,
                    features_to_vary=free,
                    posthoc_sparsity_param=None,  # it costs time, and rarely saves a change
                )
        except UserConfigValidationException as error:
            if "No counterfactuals found" not in str(error):
                raise
            return {"status": "unknown"}
        (values,) = found.cf_examples_list[0].final_cfs_df[row.columns].to_dict("records")
        return {"status": "found", "changes": self.problem.changes(query.row, values)}
