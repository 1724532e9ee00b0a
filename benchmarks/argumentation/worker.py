"""Times one solver, in whichever environment it needs: a JSON task a line in, a result a line out.

Each task runs in a fork, which the kernel ends at the limit of CPU time.
"""

import json
import os
import resource
import signal
import sys

REPEAT_FOR = 0.03  # seconds; the best run counts, so that a fork's cold first run does not


def arguendo():
    from arguendo.argumentation import iccma, read

    def solve(path, task, argument):
        problem, code = task.split("-")
        framework, semantics = read(path), iccma.SEMANTICS[code]
        if problem == "SE":
            return framework.extension(semantics)
        decide = framework.credulous if problem == "DC" else framework.sceptical
        return decide(argument, semantics).accepted

    return solve


def plain():
    from benchmarks.argumentation.plain import solve

    return solve


def pygarg():
    from pygarg.dung import apx_parser, solver

    def solve(path, task, argument):
        problem, code = task.split("-")
        arguments, attacks = apx_parser.parse(path)
        if problem == "SE":
            extension = solver.compute_some_extension(arguments, attacks, code)
            return None if extension == "NO" else extension
        decide = {"DC": solver.credulous_acceptability, "DS": solver.skeptical_acceptability}
        return decide[problem](arguments, attacks, argument, code)[0]

    return solve


def cpu_time():
    """Of all threads. While a CPU timer is armed, `time.process_time` moves only in ticks."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_utime + usage.ru_stime


def measure(solve, task, limit):
    times = []
    while sum(times) < REPEAT_FOR and len(times) < 10:
        signal.setitimer(signal.ITIMER_PROF, limit)
        start = cpu_time()
        answer = solve(*task)
        times.append(cpu_time() - start)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return min(times), answer if answer is None or isinstance(answer, bool) else sorted(answer)


def main(name, limit):
    solve = {"arguendo": arguendo, "plain": plain, "pygarg": pygarg}[name]()
    for line in sys.stdin:
        if os.fork() == 0:
            print(json.dumps(measure(solve, json.loads(line), float(limit))), flush=True)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.wait()[1])
        if status == -signal.SIGPROF:
            print("null", flush=True)
        elif status != 0:
            sys.exit(f"{name} failed on {line}")


if __name__ == "__main__":
    main(*sys.argv[1:])
