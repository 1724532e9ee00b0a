"""Branch and bound for a multiple-choice knapsack: one option of each item, at the least cost,
whose gains add up to every need."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.link import Floats
from arguendo.plumbing.frozen import cached_property

Picks: TypeAlias = NDArray[np.intp]

BATCH = 20_000  # partial solutions bounded at once: a few milliseconds' work
NOISE = 1e-12  # relative: sums this close are the same sum added in another order


@dataclass(frozen=True, eq=False)
class Item:
    costs: Floats
    gains: Floats  # options x needs

    @cached_property
    def hulls(self) -> list[tuple[Floats, Floats]]:
        """For each need, the gains and costs of the options on the lower convex hull."""
        return [_hull(gains, self.costs) for gains in self.gains.T]

    @property
    def rate(self) -> float:
        """The least cost of a unit of the first need. The bargains are branched on first."""
        gains, costs = self.hulls[0]
        if len(gains) == 1:
            return 0 if len(self.costs) == 1 else math.inf
        return float((costs[1] - costs[0]) / (gains[1] - gains[0]))


@dataclass
class Limit:
    """Only solutions cheaper than `cost` are wanted. Whoever receives one may lower it."""

    cost: float
    deadline: float  # by time.monotonic

    def admits(self, costs: Floats) -> NDArray[np.bool_]:
        return costs < self.cost * (1 - NOISE)


def solutions(items: Sequence[Item], needs: Floats, limit: Limit) -> Iterator[tuple[float, Picks]]:
    """Every solution that the limit admits when its turn comes, the most promising first.

    Raises TimeoutError at the deadline.
    """
    if not all(len(item.costs) for item in items):
        return
    order = np.argsort([item.rate for item in items], kind="stable")
    items = [items[each] for each in order]
    bounds = _bounds(items, len(needs))
    start = np.zeros(1), needs[None], np.zeros((1, 0), np.intp)
    stack = [_batches(*start, bounds[0], 1, limit)]
    while stack:
        if time.monotonic() > limit.deadline:
            raise TimeoutError
        if (batch := next(stack[-1], None)) is None:
            stack.pop()
            continue
        costs, short, picks = batch
        depth = picks.shape[1]
        if depth == len(items):
            yield float(costs[0]), picks[0, order.argsort()]
            continue
        item, last = items[depth], depth + 1 == len(items)
        parent, option = np.divmod(np.arange(len(costs) * len(item.costs)), len(item.costs))
        children = (
            costs[parent] + item.costs[option],
            short[parent] - item.gains[option],
            np.column_stack([picks[parent], option]),
        )
        most = 1 if last else max(BATCH // len(items[depth + 1].costs), 1)
        stack.append(_batches(*children, bounds[depth + 1], most, limit))


def least(items: Sequence[Item], needs: Floats) -> float:
    """A lower bound on the cost of any solution."""
    if not all(len(item.costs) for item in items):
        return math.inf
    return float(_rest(needs[None], _bounds(items, len(needs))[0])[0])


def frontier(gains: Floats, costs: Floats) -> Picks:
    """The options that gain more than every cheaper one, cheapest first."""
    order = np.lexsort((-gains, costs))
    record = np.maximum.accumulate(gains[order])
    return order[np.diff(record, prepend=-np.inf) > 0]


def _batches(
    costs: Floats,
    short: Floats,
    picks: Picks,
    bound: list[tuple[Floats, Floats]],
    most: int,
    limit: Limit,
) -> Iterator[tuple[Floats, Floats, Picks]]:
    """The partial solutions that could still win, best first. A small start dives to a leaf."""
    hopes = costs + _rest(short, bound)
    order = np.flatnonzero(limit.admits(hopes))
    order, size = order[np.argsort(hopes[order], kind="stable")], 1
    while (batch := order[:size][limit.admits(hopes[order[:size]])]).size:
        yield costs[batch], short[batch], picks[batch]
        order, size = order[size:], min(size * 16, most)


def _rest(short: Floats, bound: list[tuple[Floats, Floats]]) -> Floats:
    """No choice among the remaining items makes up what each row is short of for less."""
    each = [np.interp(own, *curve, right=np.inf) for own, curve in zip(short.T, bound, strict=True)]
    return np.asarray(np.max(each, axis=0))


def _bounds(items: Sequence[Item], width: int) -> list[list[tuple[Floats, Floats]]]:
    """From each item on, and for each need: the least cost of a gain, if options could be mixed."""
    bounds = [[(np.zeros(1), np.zeros(1))] * width]
    for item in reversed(items):
        bounds.append(list(map(_merge, bounds[-1], item.hulls)))
    return bounds[::-1]


def _merge(one: tuple[Floats, Floats], other: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
    """The sum of two convex curves: their segments, in order of slope."""
    steps = np.hstack([np.diff(one), np.diff(other)])
    steps = steps[:, np.argsort(steps[1] / np.maximum(steps[0], np.finfo(float).tiny ** 0.5))]
    start = [[one[0][0] + other[0][0]], [one[1][0] + other[1][0]]]
    gains, costs = np.hstack([start, steps]).cumsum(axis=1)
    return gains, costs


def _hull(gains: Floats, costs: Floats) -> tuple[Floats, Floats]:
    kept = frontier(gains, costs)
    while True:
        slopes = np.diff(costs[kept]) / np.diff(gains[kept])
        dents = np.flatnonzero(slopes[:-1] >= slopes[1:] * (1 - NOISE)) + 1
        if not dents.size:
            return gains[kept], costs[kept]
        kept = np.delete(kept, dents)
