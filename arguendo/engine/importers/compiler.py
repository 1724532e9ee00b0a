"""The steps from a fitted model to its compiled form."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from arguendo.engine.compiled import Compiled
from arguendo.engine.ensemble import Ensemble
from arguendo.engine.importers import outcomes, scikit
from arguendo.engine.importers.columns import Table
from arguendo.engine.importers.flatten import Flattener
from arguendo.engine.importers.pipeline import take_apart
from arguendo.engine.importers.tracing import Tracer
from arguendo.engine.kernel.forest import Forest
from arguendo.errors import ModelError
from arguendo.schema import plain


def compile_model(model: Any, data: pd.DataFrame, desired: Any, threshold: Any = None) -> Compiled:
    """The exact form of `model` over the raw columns of `data`, checked against the model."""
    with warnings.catch_warnings(action="ignore"):
        parts = take_apart(model)
        kind = type(parts.estimator)
        if kind not in scikit.READERS or parts.wrappers:
            raise ModelError(f"{kind.__name__} is not a model that can be explained exactly.")
        core = scikit.READERS[kind](parts.estimator)
        labels = [plain(each) for each in core.classes]
        desired = outcomes.match(desired, labels)
        table = Table(parts, core, data)
        tracer, flattener = Tracer(table, core), Flattener(core.form)
        traces = tracer.trace(flattener.limits())
        ensemble = Ensemble(
            tuple(trace.axis for trace in traces),
            **flattener.flatten(traces, tracer.usual),
            regions=outcomes.regions(labels, desired, threshold),
            desired=desired,
            link=core.link,
        )
        bins = [[t.axis.bin(plain(each)) for each in t.column.cells[:2000]] for t in traces]
        scores = Forest(ensemble).scores(np.array(bins, np.int32).T.copy())
        if not np.allclose(scores, model.predict_proba(table.rows(slice(2000)))):
            raise ModelError("The compiled form disagrees with the model.")
        return ensemble
