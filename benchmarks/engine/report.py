"""Prints the results as Markdown."""

from itertools import product
from statistics import fmean, geometric_mean, median

import numpy as np

from benchmarks.engine import agreement
from benchmarks.engine.agreement import proven
from benchmarks.engine.problems import KINDS

RACES = {  # where a peer has two back ends, each row counts the quicker
    "OCEAN, fewest": ("fewest", ["cpsat"]),
    "OCEAN, L1": ("effort", ["cpsat", "maxsat"]),
    "DiCE": ("fewest", ["dice"]),
    "NICE": ("fewest", ["nice"]),
}
ASKED = [(peer, task) for task, peers in RACES.values() for peer in peers]
TOOLS = {
    "search": "Arguendo",
    "cpsat": "OCEAN CP-SAT",
    "maxsat": "OCEAN MaxSAT",
    "dice": "DiCE",
    "nice": "NICE",
    "shapley": "Arguendo, Shapley",
    "shap": "shap",
}
DEADLINE = 1.0


def show(results):
    for section in ratios, quality, alone, shapley, setup:
        print(f"\n### {section.__doc__}\n")
        section(results)


def ratios(results):
    """Counterfactuals, side by side"""
    rows, means = [], {name: [] for name in RACES}
    for model, kind in product(results.models, KINDS):
        cells = []
        for name, (task, peers) in RACES.items():
            if not (pairs := quickest(results, peers, task, model, kind)):
                cells.append("-")
                continue
            ours, theirs = (median(seconds(side)) for side in zip(*pairs, strict=True))
            means[name].append(theirs / ours)
            cut = "≥" if any(cut_short(each) for _, each in pairs) else ""
            cells.append(f"{cut}{duration(theirs)} / {duration(ours)}")
        rows.append([f"{model}, {kind}", *cells])
    rows.append(["Geometric mean", *map(mean_ratio, means.values())])
    rows.append(["Settings in the mean", *map(len, means.values())])
    table(["Peer / Arguendo", *RACES], rows)


def quickest(results, peers, task, model, kind):
    by_row = {}
    for peer in peers:
        for pair in results.pairs("search", peer, task, model, kind):
            by_row.setdefault(pair[0]["index"], []).append(pair)
    return [min(pairs, key=lambda pair: pair[1]["seconds"]) for pairs in by_row.values()]


def cut_short(record):
    """OCEAN's `found` is its best at the limit. A heuristic's is its last word."""
    return record["status"] == "timeout" or (record["tool"], record["status"]) == ("cpsat", "found")


def quality(results):
    """The answers"""
    rows = []
    for peer, task in ASKED:
        if not (pairs := results.pairs("search", peer, task)):
            continue
        both = [pair for pair in pairs if all(each.get("valid") for each in pair)]
        for side, name in (1, f"{TOOLS[peer]}, {task}"), (0, "Arguendo on those rows"):
            records = [pair[side] for pair in pairs]
            sized = [pair[side] for pair in both]
            rows.append([name, len(records), *summary(records), mean_size(sized, task)])
    table(["Tool", "Rows", "Median", "99th", "Proven", "Valid answers", "Mean size"], rows)
    print()
    for peer, task in ASKED:
        if not results.of(peer, task):
            continue
        verdict, *mismatches = agreement.lines(results, peer, task, exact=peer == "cpsat")
        print(f"- {TOOLS[peer]}, {task}: {verdict}", *mismatches, sep="\n")


def alone(results):
    """Arguendo alone"""
    rows = []
    for model, kind in [*product(results.models, KINDS), (None, None)]:
        cells = []
        for task in "fewest", "effort":
            records = results.of("search", task, model, kind)
            cells += [*summary(records)[:3], mean_size(records, task)] if records else ["-"] * 4
        rows.append([f"{model}, {kind}" if model else "All", *cells])
    columns = ["median", "99th", "proven", "size"]
    table(["Setting", "Fewest: median", *columns[1:], "Effort: median", *columns[1:]], rows)
    print()
    for task in "fewest", "effort":
        if records := results.of("search", task):
            statuses = [each["status"] for each in records]
            counts = ", ".join(f"{statuses.count(each)} {each}" for each in sorted(set(statuses)))
            overrun = max(0, *(each["wall"] - DEADLINE for each in records))
            print(f"- {task}: {counts}; {validity(records)} valid; overrun {duration(overrun)}")


def shapley(results):
    """Shapley values"""
    rows, means = [], {"one": [], "batch": []}
    for model in results.models:
        cells, gaps = [], []
        for task, found in means.items():
            if not (pairs := results.pairs("shapley", "shap", task, model)):
                cells.append("-")
                continue
            ours, theirs = (median(seconds(side)) for side in zip(*pairs, strict=True))
            found.append(theirs / ours)
            scaled = "≈" if pairs[0][1]["status"] == "scaled" else ""
            cells.append(f"{scaled}{duration(theirs)} / {duration(ours)}")
            if not results.one_hot[model]:
                gaps += [gap(own["values"], other["values"]) for own, other in pairs]
        rows.append([model, *cells, f"{max(gaps):.0e}" if gaps else "-"])
    rows.append(["Geometric mean", *map(mean_ratio, means.values()), ""])
    table(["shap / Arguendo", "One row", "1,000 rows", "Largest difference"], rows)


def gap(ours, theirs):
    return np.abs(np.subtract(ours[: len(theirs)], theirs)).max()


def setup(results):
    """Set-up"""

    def cell(tool, model):
        if not (records := results.of(tool, "setup", model)):
            return "-"
        return ("≥" if cut_short(records[-1]) else "") + duration(records[-1]["seconds"])

    rows = [[model, *(cell(tool, model) for tool in TOOLS)] for model in results.models]
    table(["Model", *TOOLS.values()], rows)


def summary(records):
    middle, tail = np.percentile(seconds(records), [50, 99])
    share = fmean(map(proven, records))
    return [duration(middle), duration(tail), f"{100 * share:.3g}%", validity(records)]


def validity(records):
    judged = [each["valid"] for each in records if "valid" in each]
    return f"{sum(judged):,} of {len(judged):,}"


def mean_size(records, task):
    sizes = [each[task] for each in records if each.get("valid")]
    return f"{fmean(sizes):.2f}" if sizes else "-"


def mean_ratio(found):
    return f"**{figure(geometric_mean(found))}x**" if found else "-"


def seconds(records):
    return [each["seconds"] for each in records]


def duration(time):
    return f"{figure(time)} s" if time >= 0.9995 else f"{figure(time * 1000)} ms"


def figure(number):
    return f"{float(f'{number:.2g}' if number < 10 else f'{number:.3g}'):,.10g}"


def table(header, rows):
    for row in header, ["---", *["--:"] * (len(header) - 1)], *rows:
        print("|", " | ".join(map(str, row)), "|")
