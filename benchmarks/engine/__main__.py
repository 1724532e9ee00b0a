"""Time the engine beside OCEAN, DiCE, NICE and shap, and print the tables of docs/performance.md.

python -m benchmarks.engine DATA --python python3.12

Results are written as they come. A second run measures Arguendo again, and asks the peers only
what they have not yet been asked.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from xgboost import XGBClassifier

from benchmarks.engine import environments, problems, report, results, scale
from benchmarks.engine.environments import ROOT
from benchmarks.engine.problems import KINDS, MODELS, SMALL_MODELS

TOOLS = {
    "search": "ours:Search",
    "shapley": "ours:Shapley",
    "nice": "nice:Nice",
    "dice": "dice:Dice",
    "shap": "shap:Shap",
    "cpsat": "ocean:CpSat",
    "maxsat": "ocean:MaxSat",
}
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def tasks(tool, options, problem):
    """Each as (method, kind of row, index). All tools take a kind's rows in the same order."""

    def first(count, methods, kinds=KINDS):
        return [
            (method, kind, index)
            for method in methods
            for kind in kinds
            for index in range(min(count, len(problem.queries[kind])))
        ]

    match tool:
        case "search":
            return [
                *first(options.rows, ["fewest"]),
                *first(options.effort_rows, ["effort"]),
                *first(options.ocean_rows, ["fewest_gridless", "effort_gridless"]),
            ]
        case "cpsat":
            return first(options.ocean_rows, ["fewest", "effort"])
        case "maxsat":  # it leaves out XGBoost's base score, so its answers there are invalid
            boosted = isinstance(problem.estimator, XGBClassifier)
            return [] if boosted else first(options.ocean_rows, ["effort"])
        case "dice":
            return first(options.peer_rows, ["fewest"])
        case "nice":
            return first(options.peer_rows, ["fewest"], ["easy", "far-off"])
        case _:
            return first(options.peer_rows, ["one"], ["easy"]) + first(1, ["batch"], ["easy"])


def run(tool, model, options):
    source, target = (
        results.problem_path(options.out, model),
        results.path(options.out, tool, model),
    )
    if (package := TOOLS[tool].partition(":")[0]) == "ours":
        python = sys.executable
        target.unlink(missing_ok=True)
    else:
        python = environments.interpreter(package, options.python)
    earlier = results.read(target)
    if any(each["task"] == "setup" and each["status"] == "timeout" for each in earlier):
        return
    done = {(each["task"], each.get("kind"), each.get("index")) for each in earlier}
    pending = [task for task in tasks(tool, options, problems.load(source)) if task not in done]
    if not pending:
        return
    print(f"{tool} on {model}: {len(pending)} calls", file=sys.stderr)
    job = {
        "tool": TOOLS[tool],
        "problem": str(source),
        "results": str(target),
        "tasks": pending,
        "limit": options.limit,
        "setup_limit": options.setup_limit,
    }
    call(python, "worker", input=json.dumps(job))


def call(python, module, *arguments, **options):
    command = [python, "-m", f"benchmarks.engine.{module}", *arguments]
    subprocess.run(command, cwd=ROOT, env=os.environ | ONE_THREAD, text=True, check=True, **options)


def parse():
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add, steps = parser.add_argument, [*TOOLS, "scale"]
    add("data", type=Path, help="the folder of south_german.csv, adult.csv and spambase.csv")
    add("--python", default="python3.12", help="the peers' interpreter, 3.12 or later")
    add("--out", type=Path, default=ROOT / ".peers" / "engine", help="for models and results")
    add("--run", nargs="*", choices=steps, default=steps, help="with none, only print the tables")
    add("--models", nargs="+", choices=MODELS, default=MODELS, metavar="NAME", help="which to use")
    add("--small", action="store_true", help="use models of 10 trees instead")
    add("--rows", type=int, default=100, help="a setting, for Arguendo's fewest changes")
    add("--effort-rows", type=int, default=10, help="a setting, for Arguendo's least effort")
    add("--peer-rows", type=int, default=5, help="a setting, for DiCE, NICE and Shapley values")
    add("--ocean-rows", type=int, default=1, help="a setting, for OCEAN")
    add("--limit", type=float, default=20, help="seconds for a peer's answer")
    add("--setup-limit", type=float, default=60, help="seconds for a tool's set-up")
    options = parser.parse_args()
    options.out = options.out.resolve()
    if options.small:
        options.models = SMALL_MODELS
    return options


def main():
    options = parse()
    options.out.mkdir(parents=True, exist_ok=True)
    for model in [*options.models, *(scale.MODELS if "scale" in options.run else ())]:
        if not (path := results.problem_path(options.out, model)).exists():
            problems.create(model, options.data, path)
    for tool in filter(options.run.__contains__, TOOLS):
        for model in options.models:
            run(tool, model, options)
    report.show(results.Results(options.out, options.models))
    if "scale" in options.run:
        print("\n### Scale\n", flush=True)
        for step in scale.STEPS:  # each in a fresh process
            call(sys.executable, "scale", step, options.out)


if __name__ == "__main__":
    main()
