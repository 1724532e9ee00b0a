"""A lender small enough to try every applicant on the model's own `predict`."""

from functools import cache
from itertools import count, product

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from arguendo import Domain
from arguendo.dialogue.answers import Receipt
from arguendo.dialogue.dialogue import Dialogue
from arguendo.dialogue.moves import Ground, Kind, Move

VALUES = {
    "age": [20, 21, 22, 23],
    "sex": ["f", "m"],
    "children": [0, 1, 2],
    "income": [1, 2, 3, 4],
    "debt": [0, 1, 2],
    "job": ["cook", "nurse", "smith"],
}
POLICY = {
    "age": {"protected": True, "limits": [20, 23]},
    "sex": {"protected": True},
    "children": {"protected": True, "permitted": True, "limits": [0, 2]},
    "income": {"expected": "up", "grounds": "it repays the loan", "limits": [1, 4]},
    "debt": {"limits": [0, 2]},
}
FORBIDDEN = {"age", "sex"}
EVERYONE = pd.DataFrame(product(*VALUES.values()), columns=list(VALUES))


@cache
def _fitted():
    noise = np.random.default_rng(0).normal(0, 1.1, len(EVERYONE))
    merit = (
        0.5 * (EVERYONE.income - 2.5)
        - 0.6 * (EVERYONE.debt - 1)
        + 0.2 * (EVERYONE.age - 21.5)
        - 0.3 * EVERYONE.children
        + 0.7 * (EVERYONE.job == "nurse")
        + noise
    )
    encode = make_column_transformer((OneHotEncoder(), ["sex", "job"]), remainder="passthrough")
    model = make_pipeline(encode, RandomForestClassifier(7, max_depth=6, random_state=0))
    model.fit(EVERYONE, np.where(merit > 0.3, "yes", "no"))
    outcomes = dict(zip(product(*VALUES.values()), model.predict(EVERYONE), strict=True))
    return Domain.from_model(model, EVERYONE, "yes", annotations={"features": POLICY}), outcomes


def domain():
    return _fitted()[0]


def predict(values):
    return _fitted()[1][tuple(values[name] for name in VALUES)]


def variants(values, names):
    names = list(names)
    for combination in product(*(VALUES[name] for name in names)):
        yield {**values, **dict(zip(names, combination, strict=True))}


def forced(values, free):
    """Whether the outcome is the same for all values of the `free` features."""
    return all(predict(each) == predict(values) for each in variants(values, free))


def declined(condition=lambda values: True):
    """The first declined case whose values meet the condition."""
    rows = (domain().rows[position] for position in range(len(EVERYONE)))
    return domain().case(next(row for row in rows if predict(row) == "no" and condition(row)))


def dialogue(case, role="applicant", log=()):
    numbers = count(1)
    return Dialogue(case, role, lambda minutes: Receipt(str(next(numbers)), sent=True), log)


def objection(ground, *features, **fields):
    return Move(Kind.OBJECT, features, ground=Ground(ground), **fields)


def correction(**changes):
    return Move(Kind.CORRECT, tuple(changes), changes)


def only(turn, kind):
    (answer,) = (each for each in turn.answers if isinstance(each, kind))
    return answer
