"""Teach the same learners with every tutor, and compare accuracy for reading cost."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from benchmarks.learning.learner import Learner
from benchmarks.learning.statements import Example, Line
from benchmarks.learning.tutors import Tutors
from benchmarks.learning.world import World, exam

HORIZON = 300  # seconds of reading
LEARNERS = 4  # for each case
RESAMPLES = 1000


@dataclass
class Study:
    """`curves` holds, for each tutor and case, the mean accuracy after each second of reading."""

    curves: dict[str, list[np.ndarray]] = field(default_factory=lambda: defaultdict(list))
    spent: Counter[str] = field(default_factory=Counter)  # Arguendo's seconds, by kind of line
    skipped: int = 0


def run(world: World, cases: int, seed: int) -> Study:
    study = Study()
    for number, case in enumerate(world.adverse()):
        if number - study.skipped == cases:
            break
        if not (paper := exam(world, case, Random(f"{seed} {number}"))):
            study.skipped += 1
            continue
        for name, tutor in Tutors(paper).all.items():
            people = (Learner(world, case, f"{seed} {number} {each}") for each in range(LEARNERS))
            spent = study.spent if name == "Arguendo" else Counter()
            curves = [_curve(each, tutor(each), paper.test, spent) for each in people]
            study.curves[name].append(np.mean(curves, axis=0))
    return study


def _curve(
    learner: Learner, lines: Iterable[Line], test: Sequence[Example], spent: Counter[str]
) -> np.ndarray:
    """A line counts once it is read in full. When a tutor stops, so does forgetting."""
    curve = np.full(HORIZON + 1, learner.accuracy(test))
    for line in lines:
        learner.read(line)
        if learner.clock > HORIZON:
            break
        spent[line.kind] += line.cost
        curve[math.ceil(learner.clock) :] = learner.accuracy(test)
    return curve


def peak(baselines: np.ndarray, budget: int) -> tuple[int, float, int]:
    """The baseline that does best within the budget, its accuracy, and when it first has it."""
    within = baselines[:, : budget + 1]
    best, second = np.unravel_index(within.argmax(), within.shape)
    return best, within[best, second], second


def ratio(ours: np.ndarray, baselines: np.ndarray, budget: int) -> float:
    """Our cost to reach the peak, over the baseline's: what it reads after is no gain of ours."""
    _, accuracy, cost = peak(baselines, budget)
    reached = np.flatnonzero(ours >= accuracy)
    return reached[0] / max(cost, 1) if len(reached) else math.inf


def interval(ours: np.ndarray, baselines: np.ndarray, budget: int) -> np.ndarray:
    """95% of the ratios of cost, over cases drawn again. Each draw has its own best baseline."""
    count = len(ours)
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    ratios = [ratio(weights @ ours, weights @ baselines, budget) for weights in draws / count]
    return np.quantile(ratios, [0.025, 0.975], method="nearest")
