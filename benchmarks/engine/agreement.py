"""Whether Arguendo's answers are as good as each peer's, and equal where both are proven."""

import math

from benchmarks.engine.results import key

NOISE = 1e-5
"""Of a distance: the models round their inputs to float32, and OCEAN its costs."""


def proven(record):
    return record["status"] in ("optimal", "impossible")


def size(record, task):
    return record[task] if record.get("valid") else math.inf


def slack(ours, theirs, widths):
    """One step of the grid for each number that the peer moves."""
    steps = ours.get("steps", {})
    return NOISE + sum(steps[name] / widths[name] for name in theirs["changes"] if name in steps)


def worse(ours, theirs, task, widths):
    if not theirs.get("valid"):
        return False
    return size(ours, task) > size(theirs, task) + slack(ours, theirs, widths)


def lines(results, peer, task, exact):
    """A summary, then each mismatch. An `exact` peer's proofs are about the same problem."""
    pairs = results.pairs("search", peer, task)
    gridless = {key(each): each for each in results.of("search", f"{task}_gridless")}
    lost = [pair for pair in pairs if worse(*pair, task, results.widths[pair[0]["model"]])]
    summary = f"Arguendo is worse on {len(lost)} of {len(pairs)} rows."
    unequal = []
    if exact:
        proofs = [pair for pair in pairs if proven(pair[1])]
        unequal = [
            (ours, theirs)
            for ours, theirs in proofs
            if not math.isclose(size(gridless[key(ours)], task), size(theirs, task), abs_tol=NOISE)
        ]
        equal = len(proofs) - len(unequal)
        summary += (
            f" Without its grid it has the peer's proven optimum on {equal} of {len(proofs)}."
        )
    yield summary
    for ours, theirs in lost + [pair for pair in unequal if pair not in lost]:
        sides = {"peer": theirs, "ours": ours, "ours without the grid": gridless.get(key(ours))}
        told = (
            f"{name} {size(each, task):.5g} ({each['status']})"
            for name, each in sides.items()
            if each
        )
        yield f"  - {' '.join(map(str, key(ours)))}: {', '.join(told)}"
