"""Times what a person at the terminal waits for: start-up, `why`, a typed turn, an objection.

python benchmarks/conversation.py --adult adult.csv
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path
from time import perf_counter

import pexpect

from arguendo import Conversation, Domain
from arguendo.dialogue.moves import Ground, Kind, Move

COMMAND = [sys.executable, "-m", "arguendo"]
CASES = 200
LINES = (
    "why",
    "why despite my age",
    "what can i do",
    "i cant do that",
    "what if i were 50",
    "is it fair",
    "does my age matter",
    "how sure are you",
    "im 33",
    "what else",
    "test me",
    "i dont know",
)
OBJECTIONS = (
    "you can't use my age",
    "my housing is irrelevant",
    "my savings are wrong, i have 1200",
    "my sister got it and she owns her home",
    "a shorter term should count in my favour",
    "i start a new job next week",
)


def milliseconds(call):
    start = perf_counter()
    call()
    return 1000 * (perf_counter() - start)


def report(what, times):
    slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
    print(f"| {what} | {len(times):,} | {statistics.median(times):.2f} | {slow:.2f} |")


def adverse(domain):
    cases = map(domain.case, range(len(domain.rows)))
    return list(islice((case for case in cases if case.outcome != domain.schema.desired), CASES))


def turns(cases, lines):
    for case in cases:
        chat = Conversation(case)
        for line in lines:
            yield milliseconds(partial(chat.say, line))


def after_fifty_objections(case):
    """Similar cases are the dearest kind to check again, so all fifty are of that kind."""
    chat = Conversation(case)
    for amount in range(1000, 1050):
        chat.play(Move(Kind.OBJECT, changes={"amount": amount}, ground=Ground.SIMILAR_CASE))
    return [milliseconds(partial(chat.say, line)) for line in OBJECTIONS]


def start(domain):
    """Milliseconds to the first prompt in a terminal, and the peak memory by then in MB."""
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    began = perf_counter()
    terminal = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "chat", domain], env=environment)
    terminal.expect_exact("\x1b[?2004h")
    elapsed = 1000 * (perf_counter() - began)
    status = Path(f"/proc/{terminal.pid}/status").read_text()
    terminal.close()
    return elapsed, int(status.split("VmHWM:")[1].split()[0]) / 1024


def measure(name, folder):
    domain = Domain.load(folder)
    cases = adverse(domain)
    report(f"`case.why()`, {name}", [milliseconds(case.why) for case in cases])
    report(f"A typed turn, {name}", list(turns(cases, LINES)))
    times, memory = zip(*(start(folder) for _ in range(10)), strict=True)
    report(f"Start to first prompt, {name} ({max(memory):.0f} MB)", times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adult", type=Path, help="UCI Adult as CSV, with an `income` column")
    adult = parser.parse_args().adult
    print("| | Runs | Median, ms | 99th percentile, ms |\n|---|--:|--:|--:|")
    measure("credit", "credit")
    credit = Domain.load("credit")
    cases = adverse(credit)
    report("An objection, credit", list(turns(cases, OBJECTIONS)))
    later = (after_fifty_objections(case) for case in cases[:20])
    report("An objection after 50 others, credit", [each for times in later for each in times])
    if adult:
        with tempfile.TemporaryDirectory() as scratch:
            folder = f"{scratch}/adult"
            options = ["--target", "income", "--desired", ">50K", "--protected", "age"]
            init = [*COMMAND, "init", adult, *options, "--out", folder]
            subprocess.run(init, check=True, capture_output=True)
            measure("Adult", folder)


if __name__ == "__main__":
    main()
