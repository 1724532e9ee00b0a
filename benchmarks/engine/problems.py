"""The models and the rows. Each model is trained once, and every tool opens the same file."""

import pickle
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder
from xgboost import XGBClassifier

TABLES = {  # the file, its column of outcomes, and the outcome that becomes class 1
    "credit": ("south_german.csv", "credit_risk", "good"),
    "adult": ("adult.csv", "income", ">50K"),
    "spambase": ("spambase.csv", "spam", 0),
}
ESTIMATORS = {
    "depth5": lambda: RandomForestClassifier(100, max_depth=5, random_state=0),
    "depth8": lambda: RandomForestClassifier(100, max_depth=8, random_state=0),
    "unbounded": lambda: RandomForestClassifier(100, random_state=0),
    "boosted": lambda: XGBClassifier(n_estimators=500, learning_rate=0.05, n_jobs=1),
}
SMALL = {  # OCEAN proves these quickly, so optima can be compared on many rows
    "small-forest": lambda: RandomForestClassifier(10, max_depth=4, random_state=0),
    "small-boosted": lambda: XGBClassifier(n_estimators=10, max_depth=3, n_jobs=1),
}
MODELS = [f"{table}-{estimator}" for table in TABLES for estimator in ESTIMATORS]
SMALL_MODELS = [f"{table}-{estimator}" for table in TABLES for estimator in SMALL]
KINDS = ("easy", "far-off", "frozen")
BATCH = 1000
"""Shapley values are timed on this many rows, from the top of the shuffled table."""


@dataclass(frozen=True)
class Query:
    """Give this row the other outcome, and leave the frozen features alone."""

    row: int
    foil: int
    frozen: tuple[str, ...] = ()


@dataclass
class Problem:
    model: Pipeline
    columns: dict[str, np.ndarray]  # not a DataFrame, as the peers' versions of pandas differ
    truth: np.ndarray
    trained: int  # the rows from here on are held out
    probabilities: np.ndarray  # of class 1, which each environment must reproduce
    queries: dict[str, list[Query]]

    @cached_property
    def table(self):
        return pd.DataFrame(self.columns)

    @cached_property
    def widths(self):
        """The range of each column of numbers. These come before the categories."""
        return {
            name: float(np.ptp(cells)) for name, cells in self.columns.items() if is_number(cells)
        }

    @property
    def encoder(self):
        return self.model[0]

    @property
    def estimator(self):
        return self.model[-1]

    def values(self, row):
        return {name: cells.item(row) for name, cells in self.columns.items()}

    def changes(self, row, values):
        old = self.values(row)
        return {name: value for name, value in values.items() if value != old[name]}

    def distance(self, row, changes):
        """L1: each number's move over its range, and 1 for each category."""
        old = self.values(row)
        return sum(
            abs(value - old[name]) / self.widths[name] if name in self.widths else 1
            for name, value in changes.items()
        )


def is_number(cells):
    return cells.dtype.kind in "if"


def load(path):
    return pickle.loads(path.read_bytes())


def create(name, data, path):
    table_name, estimator_name = name.split("-", 1)
    columns, truth = read(data, *TABLES[table_name])
    table, trained = pd.DataFrame(columns), len(truth) * 4 // 5
    encoder = encoder_for(columns).fit(table)
    estimator = (ESTIMATORS | SMALL)[estimator_name]()
    estimator.fit(encoder.transform(table[:trained]), truth[:trained])
    model = make_pipeline(encoder, estimator)
    probabilities = model.predict_proba(table)[:, 1]
    queries = choose(list(columns), 1 - model.predict(table), probabilities, trained)
    problem = Problem(model, columns, truth, trained, probabilities, queries)
    path.write_bytes(pickle.dumps(problem))


def read(data, file, target, desired):
    """The shuffled columns, numbers first, and the outcomes."""
    table = pd.read_csv(data / file, keep_default_na=False).sample(frac=1, random_state=0)
    truth = (table.pop(target) == desired).to_numpy(int)
    numbers = table.select_dtypes("number")
    columns = {name: cells.to_numpy() for name, cells in numbers.items()}
    for name, cells in table.drop(columns=numbers.columns).items():
        # OCEAN reads categories from XGBoost's feature names, which can't hold "<".
        columns[name] = np.array([f"c{code:02}" for code in pd.factorize(cells, sort=True)[0]])
    return columns, truth


def encoder_for(columns):
    """The encoding of OCEAN's `parse_features`, under which its L1 is Arguendo's effort."""
    numbers = [name for name, cells in columns.items() if is_number(cells)]
    categories = [name for name in columns if name not in numbers]
    return ColumnTransformer(
        [
            ("numbers", MinMaxScaler((-0.5, 0.5)), numbers),
            ("categories", OneHotEncoder(drop="if_binary", sparse_output=False), categories),
        ]
    )


def choose(names, foils, probabilities, trained):
    random = np.random.default_rng(0)
    held_out = np.arange(trained, len(foils))
    surest = np.argsort(-abs(probabilities - 0.5), kind="stable")[: len(foils) // 10]

    def ask(rows, frozen):
        return [
            Query(row, int(foils[row]), tuple(random.permutation(names)[:frozen].tolist()))
            for row in random.permutation(rows).tolist()
        ]

    return {
        "easy": ask(held_out, 0),
        "far-off": ask(surest, 0),
        "frozen": ask(held_out, len(names) // 2),
    }
