"""A small loan table, and a check of a compiled model that owes nothing to the compiler's own."""

import warnings

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from arguendo.engine.axes import NumberAxis
from arguendo.engine.importers import compile_model
from arguendo.schema import Category, Feature, Interval, Outcome, Schema, plain

NUMBERS = ["age", "income", "ratio"]
TEXT = ["job", "home"]
JOBS = ("clerk", "cook", "nurse", "pilot")


def loans(count=300):
    """The table, and a number from which every kind of target is made."""
    random = np.random.default_rng(0)
    data = pd.DataFrame(
        {
            "age": random.integers(18, 70, count),
            "job": random.choice(JOBS, count, p=[0.4, 0.3, 0.27, 0.03]),
            "income": random.lognormal(10, 0.5, count).round(),
            "home": random.choice(["own", "rent"], count),
            "ratio": random.normal(0, 1, count),
            "region": random.integers(1, 6, count),
        }
    )
    merit = (data.age - 44) / 15 + np.log(data.income / 22_000) * 2 - data.ratio
    merit += (data.job == "cook") * 1.5 - (data.home == "rent") + data.region.isin([2, 4]) - 0.4
    return data, merit + random.normal(0, 0.5, count)


DATA, MERIT = loans()
PLAIN = DATA[NUMBERS]
GOOD = pd.Series(np.where(MERIT > 0, "good", "bad"))
BINARY = (MERIT > 0.3).astype(int)
GRADE = pd.Series(np.digitize(MERIT, [-1, 1]))
AMOUNT = np.exp(MERIT / 3) * 100


def holed(data, *names, blank=np.nan):
    """`data` with a value missing in about one row of six, more often in the good ones."""
    random = np.random.default_rng(1)
    share = np.where(MERIT > 0, 0.25, 0.08)
    return data.assign(**{n: data[n].mask(random.random(len(data)) < share, blank) for n in names})


def encoded(estimator, encoder=None, numbers="passthrough"):
    encoder = encoder or OneHotEncoder(handle_unknown="ignore")
    front = make_column_transformer((encoder, [*TEXT, "region"]), (numbers, NUMBERS))
    return make_pipeline(front, estimator)


def bind(compiled, data, links=(), **notes):
    """The model under a schema like the one inferred from `data`. `notes` annotates features."""
    features = []
    for axis in compiled.axes:
        if isinstance(axis, NumberAxis):
            cells = data[axis.name].dropna().astype(float)
            whole = bool((cells % 1 == 0).all())
            own = {"whole": whole, "step": 1 if whole else 0.1}
            own["range"] = Interval(float(cells.min()), float(cells.max()))
        else:
            own = {"categories": tuple(map(Category, axis.categories))}
        features.append(Feature(axis.name, **own | notes.get(axis.name, {})))
    outcomes = tuple(map(Outcome, compiled.outcomes))
    return compiled.bind(Schema(tuple(features), outcomes, compiled.desired, links))


def judge(compiled, data):
    """The outcome and the scores of each row, placed one by one as a case is."""
    model = bind(compiled, data)
    rows = data[list(model.schema.names)].to_dict("records")
    points = [model.place({name: plain(cell) for name, cell in row.items()}) for row in rows]
    return list(map(model.outcome, points)), np.array([each.scores[:-1] for each in points])


def trials(compiled, data):
    """The table's rows, and then its rows with one number moved onto a cut or just past it."""
    random = np.random.default_rng(2)
    parts = [data]
    for axis in compiled.axes:
        if isinstance(axis, NumberAxis) and axis.cuts:
            cuts = random.choice(axis.cuts, 40)
            if axis.marker is not None:
                cuts[np.isclose(cuts, axis.marker)] += 1
            cuts = cuts.astype(np.float32 if data[axis.name].dtype == np.float32 else float)
            for values in (cuts, np.nextafter(cuts, np.inf)):
                parts.append(data.sample(40, random_state=3).assign(**{axis.name: values}))
    return pd.concat(parts, ignore_index=True)


def agreed(model, data, desired, threshold=None, rule=None):
    """Compile `model`, and assert that the result decides and scores as it does."""
    compiled = compile_model(model, data, desired, threshold)
    rows = trials(compiled, data)
    outcomes, scores = judge(compiled, rows)
    with warnings.catch_warnings(action="ignore"):
        assert outcomes == list(rule(rows) if rule else model.predict(rows))
        if hasattr(model, "predict_proba"):
            ours, theirs = compiled.probabilities(scores), model.predict_proba(rows)
            np.testing.assert_allclose(ours, theirs, atol=1e-6)
        elif compiled.link.gives == "prediction" and not hasattr(model, "score_samples"):
            np.testing.assert_allclose(compiled.prediction(scores), model.predict(rows), 1e-6)
    assert len(set(outcomes)) > 1
    return compiled


def above(model, cutoff):
    return lambda rows: np.where(model.predict(rows) >= cutoff, "above", "below")


def axis(compiled, name):
    return next(each for each in compiled.axes if each.name == name)
