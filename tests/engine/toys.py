"""Random small ensembles with every kind of feature and split, and brute force over them."""

import math
from itertools import product
from random import Random

import numpy as np

from arguendo.engine.axes import CategoryAxis, NumberAxis
from arguendo.engine.ensemble import LEAF, NODE, ZERO, Condition, Ensemble, Region
from arguendo.schema import AtMost, Category, Feature, Interval, OneHot, Outcome, Schema

ABOVE_ZERO = math.nextafter(0, 1)
REGIONS = {
    "two": (
        Region("a", (Condition(0, 1, 0),)),
        Region("b", (Condition(1, 0, ABOVE_ZERO),)),
    ),
    "three": (
        Region("a", (Condition(0, 1, 0), Condition(0, 2, 0))),
        Region("b", (Condition(1, 0, ABOVE_ZERO), Condition(1, 2, 0))),
        Region("c", (Condition(2, 0, ABOVE_ZERO), Condition(2, 1, ABOVE_ZERO))),
    ),
    "band": (
        Region("a", (Condition(0, ZERO, -0.5), Condition(ZERO, 0, -0.5))),
        Region("b", (Condition(0, ZERO, math.nextafter(0.5, 1)),)),
        Region("b", (Condition(ZERO, 0, math.nextafter(0.5, 1)),)),
    ),
}


class Toy:
    """`shown` lists each feature's grid values, and `possible` a value from every stretch."""

    def __init__(self, seed, features=4, trees=8, depth=4):
        self.random = Random(seed)
        self.features, self.axes, self.links = [], [], []
        self.shown, self.possible, self.odd = {}, {}, {}
        kinds = [self._whole, self._whole, self._decimal, self._category, self._coded]
        for index in range(features):
            self.random.choice(kinds)(f"x{index}")
        self._link()
        kind = self.random.choice(list(REGIONS))
        outcomes = tuple(map(Outcome, "abc" if kind == "three" else "ab"))
        self.schema = Schema(tuple(self.features), outcomes, "b", tuple(self.links))
        self.model = self._ensemble(kind, trees, depth).bind(self.schema)

    def case(self):
        pick = self.random.choice
        return {
            name: pick(self.odd[name] if self.odd[name] and self.random.random() < 0.2 else values)
            for name, values in self.possible.items()
        }

    def outcome(self, values):
        return self.model.outcome(self.model.place(values))

    def variants(self, case, choices):
        """The changes and the outcome of every combination of choices."""
        rows = [dict(zip(choices, each, strict=True)) for each in product(*choices.values())]
        changes = [{k: value for k, value in row.items() if value != case[k]} for row in rows]
        return [(each, self.outcome(case | each)) for each in changes]

    def linked(self, case, changes):
        return all(
            link.holds(case | changes)
            for link in self.links
            if link.holds(case) or changes.keys() & set(link.features)
        )

    def effort(self, case, changes):
        total = 0
        for name, value in changes.items():
            feature = self.schema[name]
            flat = feature.categories or case[name] is None or value is None
            width = feature.range.high - feature.range.low
            total += feature.effort * (1 if flat else abs(value - case[name]) / width)
        return total

    def _add(self, axis, shown, possible, odd, **notes):
        notes["effort"] = self.random.choice([1, 1, 0.3, 2, 0])
        notes["direction"] = self.random.choice([None, "up", "down"])
        self.features.append(Feature(axis.name, **notes))
        self.axes.append(axis)
        self.shown[axis.name], self.possible[axis.name], self.odd[axis.name] = shown, possible, odd

    def _whole(self, name):
        step = self.random.choice([1, 2])
        axis = NumberAxis(
            name, tuple(sorted(self.random.sample([0.5, 1, 1.5, 2.5, 4, 5.5], 5))), True
        )
        notes = {"whole": True, "step": step, "range": Interval(0, 5), "limits": Interval(0, 6)}
        self._add(axis, list(range(0, 6, step)), list(range(7)), [None], **notes)

    def _decimal(self, name):
        axis = NumberAxis(name, (0.1, 0.12345, 0.3, 0.45), True)
        shown, odd = [0.0, 0.1, 0.2, 0.3, 0.4], [None, 0.2500001]
        notes = {"step": 0.1, "range": Interval(0, 0.4), "limits": Interval(0, 1)}
        self._add(axis, shown, [*shown, 0.11, 1.0], odd, **notes)

    def _category(self, name):
        values = self.random.sample("pqrs", 4)
        spare = tuple(map(str, range(self.random.choice([0, 62]))))
        axis = CategoryAxis(name, (*spare, *sorted(values)), True, True)
        notes = {"categories": tuple(map(Category, values)), "ordered": self.random.random() < 0.5}
        self._add(axis, values, values, [None, "new"], **notes)

    def _coded(self, name):
        values = self.random.sample([1, 2, 3, 4], 4)
        axis = NumberAxis(name, (1.5, 3.5), False)
        self._add(axis, values, values, [], categories=tuple(map(Category, values)))

    def _link(self):
        wholes = [feature.name for feature in self.features if feature.whole]
        if len(wholes) > 1 and self.random.random() < 0.7:
            self.links.append(
                AtMost(*self.random.sample(wholes, 2), self.random.choice([0, -1, 2]))
            )
        if self.random.random() < 0.3:
            names = ("d0", "d1", "d2")
            notes = self.random.choice(
                [{"categories": (Category(0), Category(1))}, {"range": Interval(0, 1)}]
            )
            for name in names:
                self._add(NumberAxis(name, (0.5,), False), [0, 1], [0, 1], [], **notes)
            self.links.append(OneHot(names, self.random.random() < 0.5))

    def _ensemble(self, kind, trees, depth):
        self.nodes, self.sets, self.leaves = [], [0], []
        self.width = {"two": 2, "three": 3, "band": 1}[kind]
        self.unit = self.random.choice([1, 0.1, 0.001])  # coarse leaves make ties
        roots = [self._grow(depth) for _ in range(trees)]
        return Ensemble(
            axes=tuple(self.axes),
            regions=REGIONS[kind],
            roots=np.array(roots, np.int32),
            nodes=np.array(self.nodes, NODE),
            sets=np.array(self.sets, np.uint64),
            leaves=np.array(self.leaves, float),
            cover=np.ones(len(self.nodes)),
            base=np.array([self.random.choice([0, 0, 1, 3]) for _ in range(self.width)], float),
            divisor=self.random.choice([1, 3]),
            single=self.random.random() < 0.3,
        )

    def _grow(self, depth):
        random, index = self.random, len(self.nodes)
        self.nodes.append((LEAF, 0, 0, len(self.leaves), 0, 0))
        if depth == 0 or random.random() < 0.1:
            scores = (round(random.uniform(-1, 1) / self.unit) for _ in range(self.width))
            self.leaves.append([score * self.unit for score in scores])
            return index
        feature = random.randrange(len(self.axes))
        axis = self.axes[feature]
        by_set = random.random() < (0.9 if isinstance(axis, CategoryAxis) else 0.02)
        test = len(self.sets) if by_set else random.randrange(axis.size)
        if by_set:
            self.sets += [random.getrandbits(64) for _ in range(axis.size // 64 + 1)]
        children = self._grow(depth - 1), self._grow(depth - 1)
        self.nodes[index] = (feature, by_set, random.random() < 0.5, test, *children)
        return index
