"""Time the solver beside a plain text encoding on clingo and beside pygarg.

python -m benchmarks.solver FOLDER
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean

from arguendo.argumentation import read
from benchmarks.argumentation import corpus

ROOT = Path(__file__).parent.parent
TASKS = [
    *("SE-GR", "DC-CO", "SE-ST", "DC-ST", "DS-ST", "SE-PR", "DS-PR"),
    *("SE-SST", "DC-SST", "DS-SST", "SE-STG", "DC-STG", "DS-STG", "SE-ID"),
]
SOLVERS = ("arguendo", "plain", "pygarg")


def pygarg_python():
    home = ROOT / ".peers" / "pygarg"
    if not home.exists():
        venv.create(home, with_pip=True)
    python = home / "bin" / "python"
    subprocess.run(
        [python, "-m", "pip", "-q", "install", "pygarg==1.0.2", "python-sat"], check=True
    )
    return python


def start(name, limit):
    python = pygarg_python() if name == "pygarg" else sys.executable
    command = [python, "-m", "benchmarks.argumentation.worker", name, str(limit)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)


def race(workers, path, task, query):
    """The seconds of each solver that finishes. They take turns, and must agree."""
    results = {}
    for name, worker in workers.items():
        if name == "pygarg" and task.endswith("STG"):
            continue  # it has no stage semantics
        print(json.dumps([str(path), task, query]), file=worker.stdin, flush=True)
        if result := json.loads(worker.stdout.readline()):
            results[name] = result
    one_answer = task[0] == "D" or task in ("SE-GR", "SE-ID")
    if len({str(answer) if one_answer else answer is None for _, answer in results.values()}) > 1:
        print(f"The solvers disagree on {task} for {path.name}: {results}", file=sys.stderr)
    return {name: seconds for name, (seconds, _) in results.items()}


def row(title, races, limit):
    """The speed-up is over tasks that a peer solved. Where Arguendo didn't, the limit counts."""
    solved = [sum(name in times for times in races) for name in SOLVERS]
    ratios = [
        min(times[peer] for peer in peers) / times.get("arguendo", limit)
        for times in races
        if (peers := times.keys() - {"arguendo"})
    ]
    speed_up = f"{geometric_mean(ratios):.1f}x" if ratios else "-"
    print("|", " | ".join(map(str, [title, len(races), *solved, speed_up])), "|")


def report(results, limit):
    print("| Task | Asked | Arguendo | Plain | pygarg | Speed-up |\n|---|--:|--:|--:|--:|--:|")
    for task in TASKS:
        row(task, [times for _, asked, times in results if asked == task], limit)
    for title, sizes in ("Under 20", range(20)), ("20 or more", range(20, sys.maxsize)):
        row(f"{title} arguments", [times for size, _, times in results if size in sizes], limit)
    row("All", [times for _, _, times in results], limit)
    lost = sum(bool(times) and "arguendo" not in times for _, _, times in results)
    print(f"\nSolved by a peer and not by Arguendo: {lost}")


def time_grounded(path):
    begun = time.process_time()
    framework = read(path)
    loaded = time.process_time()
    framework.extension("grounded")
    extended = time.process_time()
    framework.labelling()
    print(
        f"{path.name}: read {loaded - begun:.2f} s, grounded extension {extended - loaded:.2f} s, "
        f"labelling {time.process_time() - extended:.2f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--limit", type=float, default=2, help="seconds of CPU a task")
    options = parser.parse_args()
    instances = corpus.load(options.folder)
    results = []
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        workers = {name: stack.enter_context(start(name, options.limit)) for name in SOLVERS}
        for path, entry in instances.items():
            apx = scratch / path.name  # the one format that all three read
            apx.write_text(read(path).to_apx())
            for task in TASKS:
                results.append((entry["arguments"], task, race(workers, apx, task, entry["query"])))
    report(results, options.limit)
    time_grounded(max(instances, key=lambda path: instances[path]["arguments"]))


if __name__ == "__main__":
    main()
