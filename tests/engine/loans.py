"""A small made-up table, whose models can be checked by trying every value."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from arguendo import Domain

VALUES = {
    "age": list(range(18, 34)),
    "debt": list(range(10)),
    "grade": ["low", "fair", "high"],
    "job": ["cook", "nurse", "pilot", "smith"],
    "sex": ["f", "m"],
}
TRAINED = 400

MODELS = {
    "tree": DecisionTreeClassifier(max_depth=6, random_state=0),
    "forest": RandomForestClassifier(12, max_depth=6, random_state=0),
    "boosting": HistGradientBoostingClassifier(max_iter=15, learning_rate=0.3),
    "three classes": RandomForestClassifier(8, max_depth=5, random_state=0),
}


class Loans(NamedTuple):
    domain: Domain
    model: Any
    data: pd.DataFrame
    truth: pd.Series

    def cases(self, count=12):
        return [self.domain.case(position) for position in range(count)]

    def variants(self, case, names):
        """The case with every combination of values of `names`."""
        combinations = product(*(VALUES[name] for name in names))
        rows = [{**case.values, **dict(zip(names, each, strict=True))} for each in combinations]
        return pd.DataFrame(rows).astype({"debt": float})

    def flips(self, case, names):
        return bool((self.model.predict(self.variants(case, list(names))) != case.outcome).any())


def table(count=600):
    random = np.random.default_rng(0)
    data = pd.DataFrame({name: random.choice(values, count) for name, values in VALUES.items()})
    merit = (
        np.sin(data.age / 2.5)
        - (data.debt - 4.5) / 3
        + data.grade.map({"low": -1, "fair": 0, "high": 1})
        + data.job.map({"cook": -0.6, "nurse": 0.4, "pilot": 0.8, "smith": -0.6})
        + data.sex.map({"f": -0.3, "m": 0.3})
        + random.normal(0, 0.5, count)
    )
    return data, merit


@cache
def loans(kind="forest", gaps=False):
    """With `gaps`, some debts are missing."""
    data, merit = table()
    if gaps:
        data["debt"] = data.debt.mask((data.index % 7 == 0) & (merit < 1))
    truth = pd.Series(np.where(merit > 0, "yes", "no"))
    if kind == "three classes":
        truth = truth.mask(merit.abs() < 0.6, "maybe")
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    columns = make_column_transformer((encoder, ["grade", "job", "sex"]), remainder="passthrough")
    model = make_pipeline(columns, clone(MODELS[kind])).fit(data[:TRAINED], truth[:TRAINED])
    features = {
        "age": {"limits": [18, 33], "step": 1},
        "debt": {"limits": [0, 9], "step": 1, "whole": True},
        "grade": {"ordered": True, "categories": VALUES["grade"]},
    }
    domain = Domain.from_model(
        model,
        data.assign(repaid=truth),
        "yes",
        protected=["age", "sex"],
        target="repaid",
        annotations={"features": features},
        held_out=data.index >= TRAINED,
    )
    return Loans(domain, model, data, truth)


def fitted(model, data, truth, desired=True, **options):
    """The domain of a model fitted on a table of a test's own."""
    return Domain.from_model(model.fit(data, truth), data, desired, **options)


def dummies():
    """A tree that accepts only the south, with the region in three dummy columns."""
    data = pd.DataFrame(np.tile(np.eye(3, dtype=int), (10, 1)), columns=["north", "south", "west"])
    notes = {
        "features": {name: {"categories": [0, 1]} for name in data},
        "links": [{"one_hot": list(data)}],
    }
    tree = DecisionTreeClassifier()
    return fitted(tree, data, data.south == 1, protected="south", annotations=notes)
