"""A simulated person, who remembers some of what they read and guesses the rest.

It shares nothing with Arguendo's mental model, and does not know which tutor it is reading.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from arguendo.engine.case import Case
from arguendo.schema import Value
from benchmarks.learning.statements import Example, Fact, Line, Matters, NoOthers, Range, Together
from benchmarks.learning.world import World

# Each learner draws a trait evenly from its range.
ATTENTION = 0.8, 1.0  # the chance of taking in a fact
MEMORY = 200, 1000  # a fact's mean life, in seconds of further reading
LAPSE = 0.0, 0.1  # the chance of answering at random
BOLDNESS = 0.1, 0.4  # how many percentiles better a value must be for a hunch that it flips

SUSPECTED = 0.25  # the share of features that a learner starts out thinking decisive
MISINFORMED = 1 / 3  # the share of learners who have half of the features backward


class Learner:
    """The same `seed` gives the same person, to be taught by each tutor in turn."""

    def __init__(self, world: World, case: Case, seed: str) -> None:
        self.case, self.merits = case, world.merits
        self.random = random = Random(seed)
        self.attention, self.memory, self.lapse, self.boldness = (
            random.uniform(*trait) for trait in (ATTENTION, MEMORY, LAPSE, BOLDNESS)
        )
        wrong = 0.5 if random.random() < MISINFORMED else 0
        self.backward = {name for name in case.values if random.random() < wrong}
        self.suspects = {name for name in case.values if random.random() < SUSPECTED}
        self.clock = 0.0
        self._traces: list[tuple[Fact, float]] = []  # each with the time when it is forgotten

    def read(self, line: Line) -> None:
        self.clock += line.cost
        for fact in line.facts:
            if self.random.random() < self.attention:
                self._traces.append((fact, self.clock + self.random.expovariate(1 / self.memory)))

    def recall(self) -> list[Fact]:
        return [fact for fact, until in self._traces if until > self.clock]

    def guess(self, changes: Mapping[str, Value]) -> bool:
        """Whether they say that the changes flip the outcome."""
        if self.random.random() < self.lapse:
            return self.random.random() < 0.5
        return Beliefs(self).flips(changes)

    def accuracy(self, test: Sequence[Example]) -> float:
        """Their expected score. Taking the test teaches nothing."""
        beliefs = Beliefs(self)
        right = sum(beliefs.flips(each.changes) == each.flips for each in test) / len(test)
        return (1 - self.lapse) * right + self.lapse / 2


class Beliefs:
    """What a learner makes of the facts that they can recall at one moment."""

    def __init__(self, learner: Learner) -> None:
        self.learner, self.case = learner, learner.case
        self.ranges: dict[str, list] = defaultdict(list)
        self.points: dict[str, dict[Value, bool]] = defaultdict(dict)
        self.joint: list[Together | Example] = []
        self.named: set[str] = set()
        self.blamed: set[str] = set()
        self.suspects = learner.suspects
        for fact in learner.recall():
            self._take(fact)

    def _take(self, fact: Fact) -> None:
        match fact:
            case Range(name, extents):
                self.ranges[name] += extents
            case Example(changes, flips) if len(changes) == 1 or not flips:
                for name, value in changes.items():
                    self.points[name][value] = flips
            case Example() | Together():
                self.joint.append(fact)
            case Matters(name, blamed):
                (self.blamed if blamed else self.named).add(name)
            case NoOthers():
                self.suspects = set()

    def flips(self, changes: Mapping[str, Value]) -> bool:
        """Changes flip it if one does alone, or if they go as far as some that did together."""
        if any(self._alone(name, value) for name, value in changes.items()):
            return True
        return len(changes) > 1 and any(self._covers(each, changes) for each in self.joint)

    def _alone(self, name: str, value: Value) -> bool:
        feature, own, points = self.case.schema[name], self.case.values[name], self.points[name]
        if value in points:
            return points[value]
        if name in self.ranges:
            return any(value in extent for extent in self.ranges[name])
        if feature.ranks(value) and feature.ranks(own):
            here, there = feature.rank(own), feature.rank(value)
            ranked = {feature.rank(each): points[each] for each in points if feature.ranks(each)}
            side = {at: flips for at, flips in ranked.items() if (at > here) == (there > here)}
            if side:  # the nearest example that way decides, the case itself being one
                side[here] = False
                return side[min(side, key=lambda at: abs(at - there))]
        return self._hunch(name, value)

    def _hunch(self, name: str, value: Value) -> bool:
        """A feature that is thought to matter flips it, if the new value seems much better."""
        shown = any(self.points[name].values())
        if not (shown or name in self.named or name in self.blamed or name in self.suspects):
            return False
        merits = self.learner.merits[name]
        own, new = merits.get(self.case.values[name], 0.5), merits.get(value, 0.5)
        backward = name in self.learner.backward
        if backward and name in self.blamed:  # to hear that their value is a bad one may mend it
            backward = own >= 0.5
        return (own - new if backward else new - own) > self.learner.boldness

    def _covers(self, fact: Together | Example, changes: Mapping[str, Value]) -> bool:
        if isinstance(fact, Together):
            return all(changes.get(name, ()) in extent for name, extent in fact.extents.items())
        return all(
            name in changes and self._as_far(name, changes[name], value)
            for name, value in fact.changes.items()
        )

    def _as_far(self, name: str, value: Value, shown: Value) -> bool:
        feature, own = self.case.schema[name], self.case.values[name]
        if not all(map(feature.ranks, (own, shown, value))):
            return value == shown
        here, mark, there = map(feature.rank, (own, shown, value))
        return (there - mark) * (mark - here) >= 0
