"""How sure the model is of a case, and how often it was right when it was that sure."""

from dataclasses import dataclass

import numpy as np

from arguendo.engine.judged import Judged
from arguendo.engine.link import Floats
from arguendo.engine.model import Point
from arguendo.engine.table import Table

NEAR = 0.05
"""Scores are similar within this much of a probability, or this share of the scores' range."""


@dataclass(frozen=True)
class Confidence:
    probability: float | None  # of the case's own outcome
    prediction: float | None  # a regressor's or an anomaly detector's number
    right: int  # of the `checked` rows
    checked: int  # held-out rows with the same outcome and a similar score


def confidence(table: Table, point: Point) -> Confidence:
    own, tests = table.model.judge(point.cells[None]), table.held_out
    outcome = int(own.outcomes[0])
    right = checked = 0
    if len(tests.rows):
        scores = _sureness(tests.judged, outcome)
        near = NEAR * (np.ptp(scores) if own.probabilities is None else 1)
        alike = (tests.judged.outcomes == outcome) & (abs(scores - _sureness(own, outcome)) <= near)
        right, checked = int((tests.truth[alike] == outcome).sum()), int(alike.sum())
    return Confidence(
        None if own.probabilities is None else float(own.probabilities[0, outcome]),
        None if own.predictions is None else float(own.predictions[0]),
        right,
        checked,
    )


def _sureness(judged: Judged, outcome: int) -> Floats:
    if judged.probabilities is not None:
        return judged.probabilities[:, outcome]
    return judged.margins[outcome] if judged.predictions is None else judged.predictions
