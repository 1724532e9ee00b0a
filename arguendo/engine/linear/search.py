"""Finds the best change to a linear model's case, as a knapsack with a need for each condition.

Everything that an answer must meet is a sum over features: the foil's conditions, the links, and
not repeating an earlier answer. Options start coarse, each standing for many offers with the best
cost and gains of any of them. A solution among coarse options is split and solved again.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np

from arguendo.engine.linear.knapsack import Item, Limit, least, solutions
from arguendo.engine.linear.menus import Offers
from arguendo.engine.link import Floats
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Value

PIECES = 2048  # into which a run is split
SLIGHT = 1e-9  # the cost of a change that takes no effort, so that none is made for nothing


class Dial(NamedTuple):
    """What can be turned by itself: one feature, or the dummy columns of one category."""

    runs: Offers  # as in `Menu`
    price: Callable[[Offers], tuple[Floats, Floats]]  # their efforts, and offers x needs of gains
    changes: Callable[[int], dict[str, Value]]
    staying: Floats | None  # the gains of the case's own values, if it may keep them
    sizes: Offers | None = None  # how many features each offer changes, if not always one


@dataclass(frozen=True, eq=False)
class Options:
    """Some runs of a dial's offers, an option each. Staying, if allowed, is the last option."""

    dial: Dial
    runs: Offers
    staying: Floats | None = None

    @cached_property
    def bests(self) -> tuple[Floats, Floats]:
        """The least effort and the greatest gains along each run."""
        efforts, gains = self.dial.price(self.runs.ravel())
        return np.minimum(efforts[::2], efforts[1::2]), np.maximum(gains[::2], gains[1::2])

    @cached_property
    def item(self) -> Item:
        efforts, gains = self.bests
        return self._or_stay(efforts + SLIGHT, gains)

    @cached_property
    def by_size(self) -> list[tuple[int, "Options"]]:
        """The changes among these options, by how many features they change."""
        sizes = (
            np.ones(len(self.runs), int)
            if self.dial.sizes is None
            else self.dial.sizes[self.runs[:, 0]]
        )
        return [(size, Options(self.dial, self.runs[sizes == size])) for size in np.unique(sizes)]

    def is_single(self, pick: int) -> bool:
        return bool(self.runs[pick, 0] == self.runs[pick, 1])

    def merged(self, price: float) -> Item:
        """An option for each size of change, which costs that and `price` for a unit of effort."""
        costs = [size + price * each.bests[0].min() for size, each in self.by_size]
        gains = [each.bests[1].max(axis=0) for _, each in self.by_size]
        return self._or_stay(np.array(costs), np.reshape(gains, (-1, self.bests[1].shape[1])))

    def within(self, pick: int) -> "Options":
        """The finer options that one of these stands for."""
        return Options(self.dial, _split(self.runs[pick : pick + 1]))

    def refined(self, pick: int) -> "Options":
        """These options, with one of them split."""
        runs = np.concatenate([np.delete(self.runs, pick, axis=0), self.within(pick).runs])
        return replace(self, runs=runs)

    def _or_stay(self, costs: Floats, gains: Floats) -> Item:
        if self.staying is not None:
            return Item(np.append(costs, 0), np.vstack([gains, self.staying]))
        return Item(costs, gains)


Chosen: TypeAlias = list[tuple[Options, int]]


class Solution(NamedTuple):
    changes: dict[str, Value]
    effort: float


class Search:
    """Finds ever better solutions. It ends in a proof, or raises TimeoutError at the deadline."""

    def __init__(
        self,
        dials: Sequence[Dial],
        needs: Floats,
        fewest: bool,
        deadline: float,
        valid: Callable[[Mapping[str, Value]], bool],
    ) -> None:
        self.options = list(map(_useful, dials))
        self.needs = needs
        self.fewest = fewest
        self.valid = valid
        self.limit = Limit(math.inf, deadline)  # on effort
        # At this price, the least efforts of all the features come to less than half a change.
        self.price = 0.5 / (
            1 + sum(own.bests[0].min() for each in self.options for _, own in each.by_size)
        )
        self.items = [each.merged(self.price) if fewest else each.item for each in self.options]
        self.pending = self._fewest() if fewest else self._easiest(self.options, needs)
        self.best: Solution | None = None
        self.proven = False
        self.count = 0.0  # no solution has fewer changes

    def improve(self) -> bool:
        """Whether there is a better solution than the best so far, which it then becomes."""
        better = next(self.pending, None)
        self.best, self.proven = better or self.best, better is None
        return not self.proven

    def finish(self) -> None:
        while self.improve():
            pass

    def lower_bound(self) -> float:
        """On the number of changes if that comes first, or else on the effort."""
        if self.proven and self.best:
            return len(self.best.changes) if self.fewest else self.best.effort
        if self.fewest:
            return self.count
        return max(least(self.items, self.needs) - SLIGHT * len(self.items), 0)

    def _fewest(self) -> Iterator[Solution]:
        """Allow more changes only once fewer have failed, as large sets are slow to rule out."""
        most = sum(each.by_size[-1][0] for each in self.options if each.by_size)
        counts = [each.merged(price=0) for each in self.options]
        self.count = float(np.ceil(least(counts, self.needs) - SLIGHT))
        while self.best is None and self.count <= most:
            yield from self._of_count()
            self.count += 1

    def _of_count(self) -> Iterator[Solution]:
        """Choose the features to change, and then the easiest way to change them."""
        limit = Limit(self.count + 0.75, self.limit.deadline)
        for _, chosen, needs in _choices(self.options, self.items, self.needs, limit):
            sized = [each.by_size[pick] for each, pick in chosen]
            if sum(size for size, _ in sized) < self.count:
                continue  # it has failed already
            for solution in self._easiest([each for _, each in sized], needs):
                limit.cost = self.count + min(self.price * solution.effort, 0.75)
                yield solution

    def _easiest(self, options: Sequence[Options], needs: Floats) -> Iterator[Solution]:
        """Solve with runs taken at their best. While a run of several offers wins, split it."""
        while True:
            limit, rough = replace(self.limit), None
            for cost, chosen, rest in _choices(options, [o.item for o in options], needs, limit):
                if not all(each.is_single(pick) for each, pick in chosen):
                    limit.cost, rough = cost, (chosen, rest)
                    if self.best is None:  # so as to have an answer at the deadline
                        yield from self._within(*rough)
                elif self.valid((solution := _solution(chosen)).changes):
                    limit.cost = self.limit.cost = cost
                    rough = None
                    yield solution
            if rough is None:
                return
            yield from self._within(*rough)
            picks = dict(rough[0])
            options = [each.refined(picks[each]) if each in picks else each for each in options]

    def _within(self, chosen: Chosen, needs: Floats) -> Iterator[Solution]:
        return self._easiest([each.within(pick) for each, pick in chosen], needs)


def _solution(chosen: Chosen) -> Solution:
    offers = [each.dial.changes(int(each.runs[pick, 0])) for each, pick in chosen]
    changes = {name: value for offer in offers for name, value in offer.items()}
    return Solution(changes, float(sum(each.bests[0][pick] for each, pick in chosen)))


def _choices(
    options: Sequence[Options], items: list[Item], needs: Floats, limit: Limit
) -> Iterator[tuple[float, Chosen, Floats]]:
    """Each solution's cost, its picks that are changes, and the needs that those have to meet."""
    for cost, picks in solutions(items, needs, limit):
        chosen, rest = [], needs
        for each, item, pick in zip(options, items, picks.tolist(), strict=True):
            if each.staying is not None and pick == len(item.costs) - 1:
                rest = rest - each.staying
            else:
                chosen.append((each, pick))
        yield cost, chosen, rest


def _useful(dial: Dial) -> Options:
    """The dial's runs in pieces, without those that do nothing better than staying does."""
    every = Options(dial, _split(dial.runs))
    if dial.staying is None:
        return every
    return Options(dial, every.runs[(every.bests[1] > dial.staying).any(axis=1)], dial.staying)


def _split(runs: Offers) -> Offers:
    """Each run in pieces. Those near its ends are short, to judge small changes finely."""
    pieces = [runs[runs[:, 0] == runs[:, 1]]]
    for first, last in runs[runs[:, 0] < runs[:, 1]].tolist():
        count = last - first + 1
        inward = np.arange(count) if count <= PIECES else np.geomspace(1, count / 2, PIECES // 2)
        edges = np.unique(
            np.concatenate([[0, count], inward, count - np.floor(inward)]).astype(np.int64)
        )
        pieces.append(first + np.column_stack([edges[:-1], edges[1:] - 1]))
    return np.concatenate(pieces)
