"""Check every reference answer in a folder of frameworks, and every witness given on the way.

python -m benchmarks.argumentation.conformance FOLDER
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from arguendo.argumentation import TimeLimitError, iccma, read
from benchmarks.argumentation import corpus


def agrees(framework, task, query, expected, limit):
    if task == "stable_exists":
        first = next(iccma.answer(framework, "SE-ST", None, limit))
        return (first != "NO") == expected and (not expected or holds(framework, "ST", first))
    problem, code = task.split("-")
    lines = list(iccma.answer(framework, task, query, limit))
    if problem in ("SE", "EE"):
        found = [sorted(line.split()[1:]) for line in lines if line != "NO"]
        return sorted(found) == sorted(map(sorted, [expected] if problem == "SE" else expected))
    verdict, *witnesses = lines
    return (
        (verdict == "YES") == expected
        and len(witnesses) == (expected == (problem == "DC"))
        and all(
            holds(framework, code, w) and (query in w.split()[1:]) == expected for w in witnesses
        )
    )


def holds(framework, code, line):
    """Is the witness complete and, for ST, stable? Maximality has no such cheap check."""
    members, arguments, attacks = set(line.split()[1:]), set(framework.arguments), framework.attacks
    beaten = {target for source, target in attacks if source in members}
    defended = arguments - {target for source, target in attacks if source not in beaten}
    if code == "ST":
        return members == arguments - beaten
    return members == defended and not members & beaten


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--limit", type=float, default=60, help="seconds an answer")
    options = parser.parse_args()
    tally = Counter()
    slowest = (0.0, "")
    for path, entry in corpus.load(options.folder).items():
        framework = read(path)
        agreed = [(task, known["answer"]) for task, known in entry["agreed"].items()]
        for task, expected in [*entry["published"].items(), *agreed]:
            start = time.process_time()
            try:
                right = agrees(framework, task, entry["query"], expected, options.limit)
                outcome = "right" if right else "wrong"
            except TimeLimitError:
                outcome = "unsolved"
            slowest = max(slowest, (time.process_time() - start, f"{task} on {path.name}"))
            tally[outcome] += 1
            if outcome != "right":
                print(f"{outcome}: {task} on {path.name}", flush=True)
    print(", ".join(f"{tally[outcome]} {outcome}" for outcome in ("right", "wrong", "unsolved")))
    print(f"slowest: {slowest[1]}, {slowest[0]:.1f} s of CPU")
    sys.exit(1 if tally["wrong"] else 0)


if __name__ == "__main__":
    main()
