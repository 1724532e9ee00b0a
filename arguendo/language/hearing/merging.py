"""Make one turn of a line's clauses: join what belongs together, and drop the asides."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from arguendo.dialogue.moves import Ground, Kind, Move, Problem
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.doubts import distinct, settled
from arguendo.language.hearing.intents import cued
from arguendo.plumbing.frozen import replace
from arguendo.schema import Value

MOST_REQUESTS = 6  # nobody reads more answers than this at once
LAST = {Kind.APPEAL: 1, Kind.BYE: 2}  # an appeal carries what was said beside it
PUTTING = Kind.CORRECT, Kind.WHAT_IF
QUESTIONS = {Kind.OUTCOME, Kind.CONFIDENCE, Kind.RECOURSE, Kind.REASONS, Kind.HELP, Kind.RECORD}
QUESTIONS |= {Kind.FAIRNESS}
RECORD_SIZE = 3  # this many values, with no word of a mistake, are a pasted record


def merge(heard: Sequence[tuple[Clause, Move]], values: Mapping[str, Value]) -> list[Move]:
    """`values` are those on file."""
    joined: list[tuple[Clause, Move]] = []
    for clause, move in _as_case(heard):
        if joined and (both := _continued(*joined[-1], clause, move)):
            clause = joined.pop()[0].through(clause)
            move = replace(both, words=clause.typed) if both.words else both
        joined.append((clause, move))
    if len(joined) == 1:
        return [_pasted(*joined[0])]
    moves = [move for _, move in joined]
    requests = [_pasted(clause, move) for clause, move in joined if not _aside(move, clause)]
    # A case that is described as it is on file only leads up to the question.
    requests = [move for move in requests if not _on_file(move, values)] or requests
    if any(move.kind is Kind.WHAT_IF for move in requests):  # its answer gives the outcome
        requests = [move for move in requests if move != Move(Kind.OUTCOME)]
    if len(requests := distinct(requests)) > MOST_REQUESTS:
        return [Move(Kind.UNKNOWN, problem=Problem.TOO_LONG)]
    requests.sort(key=lambda move: LAST.get(move.kind, 0))
    return requests or [max(reversed(moves), key=_weight)]


def _as_case(heard: Sequence[tuple[Clause, Move]]) -> Sequence[tuple[Clause, Move]]:
    """ "He is 45. He earns 6000. Would he get it?" puts a case, and corrects nothing."""
    *told, (last, asked) = heard
    if asked.kind not in (Kind.OUTCOME, Kind.CONFIDENCE) or any(c.has("mistake") for c, _ in told):
        return heard
    said: list[tuple[Clause, Move]] = []
    for clause, move in told:
        readings = [
            each for each in move.readings or [move] if each.kind in PUTTING and each.changes
        ]
        if readings and not clause.has("hypothetical"):
            earlier = said.pop()[1].changes if said and said[-1][1].kind is Kind.WHAT_IF else {}
            cases = ({**earlier, **each.changes} for each in readings if each.cohort is None)
            move = settled([Move(Kind.WHAT_IF, tuple(each), each) for each in cases] or [move])
        said.append((clause, move))
    return [*said, (last, asked)]


def _on_file(move: Move, values: Mapping[str, Value]) -> bool:
    same = move.changes.items() <= values.items() and len(move.changes) == len(move.features) > 1
    return move.kind is Kind.WHAT_IF and move.cohort is None and same


def _weight(aside: Move) -> tuple[bool, ...]:
    """Where a line is all asides, the one that says the most is answered."""
    return bool(aside.words or aside.changes), bool(aside.readings), aside.kind is not Kind.UNKNOWN


def _continued(opening: Clause, first: Move, clause: Clause, second: Move) -> Move | None:
    """One move for two clauses, where the second only asks what the first has put."""
    if first.changes and clause.has("checking") and second.kind is not Kind.APPEAL:
        return first  # "say 2 weeks, does that change it?"
    if {first.side, second.side} == {"for", "against"}:
        return replace(first, side=None)
    awaited = first.kind is Kind.CORRECT and not first.changes and second.kind is Kind.WHAT_IF
    if awaited and (*second.changes,) == first.features != () and clause.has("filling"):
        return replace(first, changes=second.changes)  # "The amount is wrong. It was 8500."
    if first == Move(Kind.RECOURSE) and _aside(second, clause):
        for each in second.readings or [second]:  # "what can I do, I'm not touching my savings"
            if each.ground is Ground.CANNOT and each.features:
                return replace(first, features=each.features, despite=each.features)
    boast = opening.has("telling") and first.features and not first.changes
    if boast and second == Move(Kind.WHY, outcome=second.outcome) and clause.has("therefore"):
        return replace(second, features=first.features, despite=first.features)
    return _joined(first, second)


def _joined(first: Move, second: Move) -> Move | None:
    """One move for two neighbours, where the second goes on with the first."""
    kinds = first.kind, second.kind
    if kinds in ((Kind.CORRECT, Kind.CORRECT), (Kind.WHAT_IF, Kind.CORRECT)) and (
        first.kind is Kind.CORRECT or second.changes
    ):
        features = tuple(dict.fromkeys(first.features + second.features))
        return replace(first, features=features, changes={**first.changes, **second.changes})
    if kinds == (Kind.CORRECT, Kind.RECORD) and second.features == first.features != ():
        return first  # "I'm 32, and you have me as 22"
    grounds = [each.ground for each in (first, *first.readings)]
    if Ground.CIRCUMSTANCE in grounds and second.kind is Kind.WHY:
        return second  # "I have always paid, so why?" asks, and claims nothing
    if first.kind is Kind.WHAT_IF and first.cohort is not None and _same_changes(first, second):
        return second  # "lower it by 20 for them, and show the chances"
    if first.kind is Kind.OBJECT and first.ground is None and not first.features:
        return second if second.kind in (Kind.OBJECT, Kind.CORRECT) else None
    if first.kind is Kind.CORRECT and not first.features and second.kind is Kind.OBJECT:
        return second
    if first.kind in (Kind.OBJECT, Kind.CORRECT) and second.kind is Kind.OBJECT:
        explains = first.ground is Ground.CANNOT and second.ground is Ground.CIRCUMSTANCE
        if second.ground is None or explains:
            return first
        if first.ground is second.ground and not (first.changes or second.changes):
            return replace(first, features=tuple(dict.fromkeys(first.features + second.features)))
    return None


def _same_changes(first: Move, second: Move) -> bool:
    fields = attrgetter("cohort", "selection", "changes", "nudges")
    return bool(fields(first) == fields(second))


def _pasted(clause: Clause, move: Move) -> Move:
    """A record that is pasted in is a case to try, and no claim that the file is wrong."""
    listed = sum(bool(token.senses) for token in clause.tokens) >= RECORD_SIZE
    if move.kind is Kind.CORRECT and move.changes and listed and clause.has("pasted"):
        return Move(Kind.WHAT_IF, tuple(move.changes), move.changes)
    return move


def _aside(move: Move, clause: Clause) -> bool:
    """Whether a clause can go unanswered beside a request: "ok", "hi", or the story before it."""
    if clause.has("aside"):
        return True
    meant = any(map(clause.has, ("mistake", "protesting", "hypothetical")))
    vague = move.kind in (Kind.UNKNOWN, Kind.WHAT_IF) or move.ground is Ground.CIRCUMSTANCE
    if vague and clause.story and clause.has("telling") and not meant:
        return True
    if move.kind is Kind.UNKNOWN:
        weighty = (
            each.changes or each.cohort or each.kind is Kind.APPEAL for each in move.readings
        )
        asked = move.readings and clause.has("question")
        return not (move.problem or asked or any(weighty))
    if move.ground in (Ground.CIRCUMSTANCE, Ground.CANNOT):
        return not (cued(clause) or clause.has("protesting"))
    idle = move.kind is Kind.WHAT_IF or (move.kind in QUESTIONS and not move.features)
    if idle and clause.has("telling") and not (cued(clause) or meant):
        return not clause.has("wanting")  # "I got the email" asks nothing
    if move == Move(Kind.UNSURE):
        return True
    if move.kind is Kind.RECORD:  # "I rent", where the record says so
        return cued(clause) == Kind.CORRECT
    return move.kind in (Kind.AFFIRM, Kind.DENY)
