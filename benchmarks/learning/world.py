"""The tables, the common sense that people have of them, and the test on each case."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from arguendo import Domain
from arguendo.engine.case import Case
from arguendo.schema import Feature, Value
from benchmarks.learning.statements import Example

# By the number of features changed: what-ifs drawn, and how many of each answer the test takes.
DRAWN = {1: 600, 2: 300}
TAKEN = {1: 32, 2: 8}
FEWEST_FLIPS = 5
SAMPLE = 1000


def forest(path: Path, target: str, desired: str) -> Domain:
    table = pd.read_csv(path, dtype={target: str})
    inputs = table.drop(columns=target)
    text = list(inputs.select_dtypes(exclude="number"))
    encode = make_column_transformer(
        (OneHotEncoder(sparse_output=False), text), remainder="passthrough"
    )
    model = make_pipeline(encode, RandomForestClassifier(50, max_depth=8, random_state=0))
    model.fit(inputs, table[target])
    return Domain.from_model(model, table, desired, target=target, annotations={"name": path.stem})


class World:
    """A domain, with a sample of its rows to draw plausible values from."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.order = Random(0).sample(range(len(domain.rows)), len(domain.rows))
        rows = [domain.case(position) for position in self.order[:SAMPLE]]
        good = np.array([row.outcome == domain.schema.desired for row in rows])
        self.columns = {name: [row.values[name] for row in rows] for name in domain.schema.names}
        self.merits = {
            each.name: _merits(each, self.columns[each.name], good)
            for each in domain.schema.features
        }

    def adverse(self) -> Iterator[Case]:
        cases = map(self.domain.case, self.order)
        return (case for case in cases if case.outcome != self.domain.schema.desired)

    def what_ifs(self, case: Case, size: int, random: Random) -> Iterator[Example]:
        """Any `size` features, each with another value as often as the table has it."""
        others = {
            name: [each for each in column if each is not None and each != case.values[name]]
            for name, column in self.columns.items()
        }
        names = [name for name in others if others[name]]
        while True:
            changes = {name: random.choice(others[name]) for name in random.sample(names, size)}
            supposed = case.what_if(changes)
            if all(link.holds(supposed.values) for link in case.schema.links):
                yield Example(changes, supposed.outcome != case.outcome)


def _merits(feature: Feature, column: list[Value], good: np.ndarray) -> dict[Value, float]:
    """Each value's percentile, from the one that goes least with the desired outcome to most."""
    cells = pd.Series(column)
    if feature.categories:
        scores = pd.Series(good).groupby(cells, dropna=False).transform("mean")
    else:
        places = cells.rank()
        scores = places if places[good].mean() >= places[~good].mean() else -places
    return dict(zip(column, scores.rank(pct=True).fillna(0.5), strict=True))


@dataclass(frozen=True)
class Exam:
    """A case, and what-ifs of which half flip it. No tutor sees `test`."""

    case: Case
    test: list[Example]
    practice: list[Example]  # drawn in the same way, but apart


def exam(world: World, case: Case, random: Random) -> Exam | None:
    """None if too few what-ifs flip the case for a test to be balanced."""
    test, practice = [], []
    for size, count in DRAWN.items():
        drawn = list(islice(world.what_ifs(case, size, random), count))
        for flips in (True, False):
            alike = [each for each in drawn if each.flips == flips]
            if len(alike) < FEWEST_FLIPS:
                return None
            test += random.choices(alike[::2], k=TAKEN[size])
            practice += random.choices(alike[1::2], k=TAKEN[size])
    return Exam(case, test, practice)
