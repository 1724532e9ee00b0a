"""How well simulated learners predict the model, for how much reading, under each tutor.

python -m benchmarks.learning --table adult.csv income ">50K" --table spambase.csv spam 0

It is a simulation, and no evidence about people.
"""

import argparse
import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from arguendo import Domain
from benchmarks.learning import study, timing
from benchmarks.learning.world import World, forest

BUDGETS = 30, 60, 120, 240
TIMED_CASES, LONG_CONVERSATIONS = 20, 3


def table(head: list[str], rows: Iterable[Iterable[object]]) -> None:
    for cells in (head, ["---"] + ["--:"] * (len(head) - 1), *rows):
        print("|", " | ".join(map(str, cells)), "|")
    print()


def accuracies(curves: dict[str, list[np.ndarray]]) -> None:
    seconds = [0, *BUDGETS]
    means = {name: np.mean(each, axis=0)[seconds] for name, each in curves.items()}
    rows = ([name, *(f"{each:.1%}" for each in mean)] for name, mean in means.items())
    table(["Balanced accuracy after", *(f"{each} s" for each in seconds)], rows)


def ratios(curves: dict[str, list[np.ndarray]]) -> None:
    ours = [name for name in curves if name.startswith("Arguendo")]
    others = [name for name in curves if name not in ours]
    baselines = np.array([curves[name] for name in others])
    rows = []
    for budget in BUDGETS:
        best, accuracy, cost = study.peak(baselines.mean(1), budget)
        cells = (_ratio(np.array(curves[name]), baselines, budget) for name in ours)
        rows.append([f"{budget} s", others[best], f"{accuracy:.1%} at {cost} s", *cells])
    table(["Budget", "Best baseline", "Its peak", *(f"Cost ratio: {name}" for name in ours)], rows)


def _ratio(ours: np.ndarray, baselines: np.ndarray, budget: int) -> str:
    ratio = study.ratio(ours.mean(0), baselines.mean(1), budget)
    figures = ratio, *study.interval(ours, baselines, budget)
    shown = (f"{each:.2f}" if math.isfinite(each) else "never" for each in figures)
    return "{} ({} to {})".format(*shown)


def learning(world: World, cases: int, seed: int) -> None:
    result = study.run(world, cases, seed)
    taught = len(result.curves["Arguendo"])
    print(f"{taught} cases; {result.skipped} more had too few flips for a balanced test.\n")
    accuracies(result.curves)
    ratios(result.curves)
    total = result.spent.total()
    shares = (f"{kind} {cost / total:.0%}" for kind, cost in result.spent.most_common())
    print(f"Arguendo's reading goes on: {', '.join(shares)}.\n")


def speed(world: World) -> None:
    calls = timing.choosing(world, TIMED_CASES).items()
    rows = ([name, f"{np.median(times):.2f}", f"{max(times):.2f}"] for name, times in calls)
    table(["Call", "Median, ms", "Slowest, ms"], rows)
    rows = []
    for kind, times in timing.ageing(world, LONG_CONVERSATIONS).items():
        early, late = np.median(times[timing.EARLY]), np.median(times[timing.LATE])
        rows.append([kind, f"{early:.3f}", f"{late:.3f}", f"{late / early:.1f}"])
    table(["Move", f"Turn {timing.EARLY}, ms", f"Turn {timing.LATE}, ms", "Ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--table",
        nargs=3,
        action="append",
        default=[],
        metavar=("CSV", "TARGET", "DESIRED"),
        help="also fit a forest to this table",
    )
    parser.add_argument("--cases", type=int, default=40, help="for each domain")
    parser.add_argument("--seed", type=int, default=0, help="of the learners and their tests")
    parser.add_argument("--only", choices=["learning", "speed"])
    options = parser.parse_args()
    forests = [forest(Path(path), target, desired) for path, target, desired in options.table]
    for domain in (Domain.load("credit"), *forests):
        print(f"## {domain.name}\n")
        world = World(domain)
        if options.only != "learning":  # first, while nothing about these cases is cached
            speed(world)
        if options.only != "speed":
            learning(world, options.cases, options.seed)


if __name__ == "__main__":
    main()
