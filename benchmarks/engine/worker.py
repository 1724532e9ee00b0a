"""Runs one tool on one model, in the tool's own environment. The job comes as JSON on stdin.

A tool is a class in `tools/`. Its constructor is the set-up. Each task is a method that takes a
query, times its one public call with `self.watch`, and returns the fields to record.
"""

import json
import pkgutil
import sys
from pathlib import Path

import numpy as np

from benchmarks.engine import problems
from benchmarks.engine.timing import OutOfTime, Watch, limit


def check_model(problem):
    here = problem.model.predict_proba(problem.table[: problems.BATCH])[:, 1]
    if not np.array_equal(here, problem.probabilities[: problems.BATCH]):
        sys.exit(
            f"The model predicts differently under {sys.executable}. Delete .peers/ and rerun."
        )


def records(job):
    problem = problems.load(Path(job["problem"]))
    check_model(problem)
    create = pkgutil.resolve_name(f"benchmarks.engine.tools.{job['tool']}")
    watch = Watch()
    try:
        with limit(job["setup_limit"]), watch:
            tool = create(problem, job["limit"])
    except OutOfTime:
        yield {"task": "setup", "status": "timeout", "seconds": watch.seconds}
        return
    yield {"task": "setup", "status": "done", "seconds": watch.seconds}
    for task, kind, index in job["tasks"]:
        try:
            result = getattr(tool, task)(problem.queries[kind][index])
        except OutOfTime:
            result = {"status": "timeout"}
        times = {"seconds": tool.watch.seconds, "wall": tool.watch.wall}
        yield {"task": task, "kind": kind, "index": index} | times | result


def main():
    job = json.load(sys.stdin)
    with Path(job["results"]).open("a") as results:
        for record in records(job):
            print(json.dumps(record), file=results, flush=True)


if __name__ == "__main__":
    main()
