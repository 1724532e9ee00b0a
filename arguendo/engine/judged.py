"""What the scores of many rows mean."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.compiled import Compiled
from arguendo.engine.link import Floats
from arguendo.plumbing.frozen import cached_property


@dataclass(frozen=True, eq=False)
class Judged:
    compiled: Compiled
    scores: Floats  # rows x scores

    @cached_property
    def margins(self) -> Floats:
        """Outcomes x rows: how far the scores lie inside that outcome's regions."""
        scores = [*self.scores.T, 0.0]
        margins = np.full((len(self.compiled.outcomes), len(self.scores)), -np.inf)
        for outcome, conditions in self.compiled.regions:
            slack = [scores[plus] - scores[minus] - bound for plus, minus, bound in conditions]
            row = margins[self.compiled.outcomes.index(outcome)]
            np.maximum(row, np.minimum.reduce(slack), out=row)
        return margins

    @cached_property
    def outcomes(self) -> NDArray[np.intp]:
        """Each row's outcome, as an index into the model's."""
        return np.asarray(self.margins.argmax(axis=0))

    @cached_property
    def probabilities(self) -> Floats | None:
        return self.compiled.probabilities(self.scores)

    @cached_property
    def predictions(self) -> Floats | None:
        return self.compiled.prediction(self.scores)
