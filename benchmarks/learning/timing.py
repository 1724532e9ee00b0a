"""CPU time through `Dialogue.play`: choosing what to say, and late turns against early ones."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random
from time import process_time

from arguendo.dialogue.dialogue import Dialogue
from arguendo.dialogue.moves import Ground, Kind, Move
from arguendo.engine.case import Case
from benchmarks.learning.tutors import dialogue
from benchmarks.learning.world import World

EARLY, LATE = 5, 500
LATER_CALLS = 3


def _milliseconds(talk: Dialogue, move: Move) -> float:
    start = process_time()
    talk.play([move])
    return 1000 * (process_time() - start)


def choosing(world: World, cases: int) -> dict[str, list[float]]:
    """Each kind has a new case and a new dialogue, so its first call finds nothing prepared."""
    times = defaultdict(list)
    for kind in (Kind.TEACH, Kind.QUIZ):
        for case in islice(world.adverse(), cases):
            talk = dialogue(case)
            for call in range(1 + LATER_CALLS):
                when = "later" if call else "first"
                times[f"{kind.name}, {when}"].append(_milliseconds(talk, Move(kind)))
                if kind is Kind.QUIZ:
                    talk.play([Move(Kind.ANSWER, outcome=case.outcome)])
    return times


def _rounds(world: World, case: Case) -> Iterator[list[Move]]:
    """The same kinds of move again and again, on other features and values."""
    random = Random(0)
    for what_if in world.what_ifs(case, 1, random):
        names = tuple(what_if.changes)
        yield [
            Move(Kind.WHY),
            Move(Kind.WHAT_IF, names, what_if.changes),
            Move(Kind.TEACH),
            Move(Kind.INFLUENCE, names),
            Move(Kind.QUIZ),
            Move(Kind.ANSWER, outcome=random.choice([case.outcome, case.foil])),
            Move(Kind.OBJECT, names, ground=Ground.IRRELEVANT),
            Move(Kind.RETRACT),
            Move(Kind.REASONS),
            Move(Kind.MIND),
        ]


def ageing(world: World, cases: int) -> dict[str, dict[int, list[float]]]:
    """The time of each move of one round, were it played as the early turn or as the late one."""
    times = defaultdict(lambda: defaultdict(list))
    for case in islice(world.adverse(), cases):
        talk, rounds = dialogue(case), _rounds(world, case)
        probes = next(rounds)
        moves = (move for each in rounds for move in each)
        for turn, move in enumerate(islice(moves, LATE), 1):
            if turn in (EARLY, LATE):
                for probe in probes:
                    times[probe.kind.name][turn].append(_probe(talk, probe))
            talk.play([move])
    return times


def _probe(talk: Dialogue, move: Move) -> float:
    """The best of three, so that first-call work does not flatter the late turn."""
    start, times = talk.state, []
    for _ in range(3):
        if move.kind is Kind.ANSWER:
            talk.play([Move(Kind.QUIZ)])
        elif move.kind is Kind.RETRACT:
            talk.play([Move(Kind.OBJECT, talk.record.schema.names[:1], ground=Ground.IRRELEVANT)])
        times.append(_milliseconds(talk, move))
        talk.state = start
    return min(times)
