"""Finds the exact raw number at which each split turns, through the real transformers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.floats import Ranks, halfway, rank, unrank
from arguendo.engine.importers.columns import Column
from arguendo.engine.link import Floats

Respond: TypeAlias = Callable[[Mapping[Column, Floats]], dict[Column, Floats]]
"""For some values of each column, the estimator's inputs that follow it: values x inputs."""


@dataclass
class Brackets:
    """For each limit that an input crosses, two raw numbers with the crossing between them."""

    input: NDArray[np.intp]  # among those that follow the column
    limit: Floats
    ends: Ranks  # 2 x brackets: the low ends and the high ends
    heights: Floats  # the input at each end

    @classmethod
    def around(cls, knots: Floats, heights: Floats, limits: list[Floats]) -> "Brackets":
        """From each input's height at each of the sorted knots, and its sorted limits."""
        inputs, crossed, starts = [], [], []
        for position, own in enumerate(limits):
            levels = np.searchsorted(own, heights[:, position])
            steps = np.abs(np.diff(levels))
            start = np.repeat(np.arange(len(steps)), steps)
            within = np.arange(len(start)) - np.repeat(np.cumsum(steps) - steps, steps)
            crossed.append(own[np.minimum(levels[start], levels[start + 1]) + within])
            inputs.append(np.full(len(start), position))
            starts.append(start)
        input, low = np.concatenate(inputs), np.concatenate(starts)
        ends = np.stack([low, low + 1])
        return cls(input, np.concatenate(crossed), rank(knots)[ends], heights[ends, input])

    @property
    def open(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.ends[0] + 1 < self.ends[1])

    def guesses(self, round: int) -> Ranks:
        """Places to try in each open bracket: tries x brackets.

        The first round settles inputs that are the raw number itself. Later ones close in on a
        smooth curve from both sides of its secant, and at worst halve the bracket.
        """
        at = self.open
        (low, high), (start, end) = self.ends[:, at], self.heights[:, at]
        if round == 0:
            return np.asarray(np.clip([rank(self.limit[at]), rank(self.limit[at]) + 1], low, high))
        share = np.nan_to_num((self.limit[at] - start) / (end - start))
        secant = rank(unrank(low) + share * (unrank(high) - unrank(low)))
        reach = (high >> 20) - (low >> 20)
        tries = [secant - reach, secant + reach + 1, halfway(low, high)]
        return np.asarray(np.clip(tries, low, high))

    def narrow(self, guesses: Ranks, heights: Floats) -> None:
        at = self.open
        heights = heights.reshape(*guesses.shape, -1)[:, np.arange(len(at)), self.input[at]]
        limit = self.limit[at]
        for guess, height in zip(guesses, heights, strict=True):
            inside = (self.ends[0, at] < guess) & (guess < self.ends[1, at])
            side = ((height <= limit) != (self.heights[0, at] <= limit)).astype(int)
            self.ends[side[inside], at[inside]] = guess[inside]
            self.heights[side[inside], at[inside]] = height[inside]


def close(brackets: Mapping[Column, Brackets], respond: Respond) -> dict[Column, Floats]:
    """Each column's cuts: the last raw number before each crossing. Columns share their rows."""
    for round in count():
        tries = {column: each.guesses(round) for column, each in brackets.items() if each.open.size}
        if not tries:
            break
        heights = respond({column: unrank(each).ravel() for column, each in tries.items()})
        for column, each in tries.items():
            brackets[column].narrow(each, heights[column])
    return {column: np.unique(unrank(each.ends[0])) for column, each in brackets.items()}
