"""Make one turn of a line's clauses: join what belongs together, and drop the asides."""

from collections.abc import Sequence
from dataclasses import replace

from arguendo.dialogue.moves import Ground, Kind, Move
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.composing import distinct

RECORD_SIZE = 3  # this many values, with no word of a mistake, are a pasted record


def merge(heard: Sequence[tuple[Clause, Move]]) -> list[Move]:
    joined: list[tuple[Clause, Move]] = []
    for clause, move in heard:
        if joined and (both := _joined(joined[-1][1], move)):
            clause = joined.pop()[0].through(clause)
            move = replace(both, words=clause.typed) if both.words else both
        joined.append((clause, move))
    moves = [move for _, move in joined]
    requests = [_pasted(clause, move) for clause, move in joined if not _aside(move, clause)]
    if any(move.kind is Kind.WHAT_IF for move in requests):  # its answer gives the outcome
        requests = [move for move in requests if move != Move(Kind.OUTCOME)]
    requests.sort(key=lambda move: move.kind is Kind.APPEAL)  # so that it carries the rest
    understood = [move for move in moves if move.readings or move.problem]
    understood = understood or [move for move in moves if move.kind is not Kind.UNKNOWN]
    return distinct(requests) or understood[-1:] or [Move(Kind.UNKNOWN)]


def _joined(first: Move, second: Move) -> Move | None:
    """One move for two neighbours, where the second goes on with the first."""
    kinds = first.kind, second.kind
    if kinds in ((Kind.CORRECT, Kind.CORRECT), (Kind.WHAT_IF, Kind.CORRECT)) and (
        first.kind is Kind.CORRECT or second.changes
    ):
        features = tuple(dict.fromkeys(first.features + second.features))
        return replace(first, features=features, changes={**first.changes, **second.changes})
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


def _pasted(clause: Clause, move: Move) -> Move:
    """A record that is pasted in is a case to try, and no claim that the file is wrong."""
    listed = sum(bool(token.senses) for token in clause.tokens) >= RECORD_SIZE
    if move.kind is Kind.CORRECT and move.changes and listed and clause.has("pasted"):
        return Move(Kind.WHAT_IF, tuple(move.changes), move.changes)
    return move


def _aside(move: Move, clause: Clause) -> bool:
    """Whether a clause can go unanswered beside a request: "ok", "hi"."""
    if clause.has("aside"):
        return True
    if move.kind is Kind.UNKNOWN:
        return not (move.problem or any(each.features for each in move.readings))
    return move.kind in (Kind.AFFIRM, Kind.DENY)
