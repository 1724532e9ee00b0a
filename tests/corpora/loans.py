"""A small table with a column of each kind, and a model of it."""

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

from arguendo import Domain
from arguendo.corpora import training

COUNT = 120


def loans():
    random = np.random.default_rng(0)
    data = pd.DataFrame(
        {
            "age": random.integers(20, 70, COUNT),
            "IncomeUSD": random.integers(10_000, 90_000, COUNT),
            "debt": (random.random(COUNT) * 500).round(2),
            "years_employed": random.integers(0, 5, COUNT),
            "region": random.integers(1, 6, COUNT),
            "owner": random.random(COUNT) < 0.5,
            "job": random.choice(["clerk", "cook", "None"], COUNT),
        }
    )
    score = data.IncomeUSD / 100 - data.debt + 200 * (data.job == "None")
    return data.assign(result=np.where(score > 250, "yes", "no"))


def fitted(data, codes=()):
    forest = RandomForestClassifier(5, max_depth=4, random_state=0)
    return training.fit(forest, data.drop(columns="result"), data.result, codes)


def domain_of(data, **options):
    return Domain.from_model(fitted(data), data, "yes", target="result", **options)


def with_columns(**columns):
    """A domain over just these columns, repeated to the length of the table."""
    repeated = {
        name: pd.Series(cells).take(np.arange(COUNT) % len(cells))
        for name, cells in columns.items()
    }
    data = pd.DataFrame({name: cells.reset_index(drop=True) for name, cells in repeated.items()})
    return domain_of(data.assign(result=loans().result))
