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
    def shown(number: float, form: str) -> str:
        return format(number, form) if math.isfinite(number) else "never"

    names = [name for name in curves if not name.startswith("Arguendo")]
    ours, baselines = np.array(curves["Arguendo"]), np.array([curves[name] for name in names])
    rows = []
    for budget in BUDGETS:
        best, accuracy, theirs, cost = study.race(ours.mean(0), baselines.mean(1), budget)
        low, high = (shown(end, ".2f") for end in study.interval(ours, baselines, budget))
        ratio = f"{shown(cost / max(theirs, 1), '.2f')} ({low} to {high})"
        rows.append([budget, names[best], f"{accuracy:.1%}", theirs, shown(cost, "d"), ratio])
    head = ["Budget, s", "Best baseline", "Accuracy", "Its cost, s", "Arguendo's, s"]
    table([*head, "Ratio (95% interval)"], rows)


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
