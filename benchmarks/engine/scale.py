"""Arguendo alone: a huge forest, short deadlines and two threads. Memory is read from /proc."""

import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import arguendo
from benchmarks.engine import problems, results
from benchmarks.engine.report import duration
from benchmarks.engine.timing import Watch

HUGE = "adult-unbounded"
HARD = [HUGE, "spambase-unbounded", "spambase-boosted"]
THREADED = ["credit-depth5", "adult-depth8", "spambase-depth5"]
MODELS = [*HARD, *THREADED]


def build(problem):
    return arguendo.Domain.from_model(problem.model, problem.table, desired=1)


def megabytes(field):
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def compiling(folder):
    problem = problems.load(results.problem_path(folder, HUGE))
    nodes = sum(tree.tree_.node_count for tree in problem.estimator)
    before = megabytes("VmRSS")
    with Watch() as watch:
        domain = build(problem)
    peak = megabytes("VmHWM")
    domain.save(folder / HUGE, overwrite=True)
    print(
        f"- {nodes:,} nodes compile in {duration(watch.seconds)}. "
        f"The process holds {before:.0f} MB before, and {peak:.0f} MB at its peak."
    )


def reopening(folder):
    with Watch() as opening:
        case = arguendo.Domain.load(folder / HUGE).case(0)
    with Watch() as asking:
        case.why(time_limit=0.001)
    print(
        f"- They reopen, with one case, in {duration(opening.seconds)}. "
        f"The first search, given 1 ms, takes {duration(asking.wall)}."
    )


def deadlines(folder):
    for model in HARD:
        problem = problems.load(results.problem_path(folder, model))
        domain, overruns = build(problem), []
        asked = product(problem.queries["far-off"][:5], ("fewest", "effort"), (0.001, 0.01, 0.1))
        for query, objective, limit in asked:
            case = domain.case(query.row)
            with Watch() as watch:
                case.why(objective=objective, time_limit=limit)
            overruns.append(watch.wall - limit)
        print(f"- {model} overruns deadlines of 1 to 100 ms by {duration(max(overruns))} at most.")


def threads(folder):
    """Hashing holds no lock, so it shows what the machine had to give at the time."""
    block = bytes(1_000_000)
    for model in THREADED:
        problem = problems.load(results.problem_path(folder, model))
        domain = build(problem)
        cases = [domain.case(query.row) for query in problem.queries["far-off"][:50]]
        # A search that waits for its deadline would always give 2x.
        quick = [case for case in cases if case.why(time_limit=0.05).status == "optimal"]
        each, gain = second_thread([case.why for case in quick])
        _, control = second_thread([lambda: hashlib.sha256(block)])
        print(
            f"- {model}, {duration(each)} a search: two threads give {gain:.2f}x "
            f"(hashing: {control:.2f}x)."
        )


def second_thread(calls):
    """The seconds of a call, and the throughput of two threads over one's: the best of five."""
    calls = calls * max(1, round(0.3 / wall(calls, 1)))
    one, two = (min(wall(calls, count) for _ in range(5)) for count in (1, 2))
    return one / len(calls), 2 * one / two


def wall(calls, count):
    with Watch() as watch, ThreadPoolExecutor(count) as pool:
        list(pool.map(lambda _: [call() for call in calls], range(count)))
    return watch.wall


STEPS = {step.__name__: step for step in (compiling, reopening, deadlines, threads)}

if __name__ == "__main__":
    STEPS[sys.argv[1]](Path(sys.argv[2]))
