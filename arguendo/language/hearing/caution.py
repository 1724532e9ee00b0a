"""Readings that leave part of a clause unexplained, and so are put to the person first."""

from collections.abc import Mapping

from arguendo.dialogue.moves import Context, Kind, Move
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.measures import WILD, Measure


def rash(
    move: Move, clause: Clause, measures: Mapping[str, Measure], context: Context, *, unused: bool
) -> bool:
    """`unused` says that a number in the clause turned out to be for no feature."""
    if move.kind in (Kind.OUTCOME, Kind.CONFIDENCE):  # "would I get it with 3 dogs?"
        return clause.has("conditional") and (unused or clause.names_more("given"))
    if move.kind is Kind.WHAT_IF and move.features:
        vague = set(move.features) - {*move.changes, *move.directions}
        unread = (vague and not clause.has("otherwise")) or clause.names_more("further")
        unread = unread or clause.has("share_of_another")  # a deposit of "10% of the loan"
        return bool(unused or unread) or _wild(move, measures)
    if move.kind is Kind.CORRECT:
        wild = _wild(move, measures) or _huge(move, measures)
        return (wild or _hearsay(move, clause, context)) if move.changes else unused
    return False


def _hearsay(move: Move, clause: Clause, context: Context) -> bool:
    """Whether a correction rests on a number's size alone, or on a word said in passing."""
    named = {sense.feature for token in clause.tokens for sense in token.senses}
    unnamed = move.changes.keys() - named - {*context.focus} and not clause.has("anchored")
    return bool(unnamed) or clause.has("hedged") or (clause.story and not clause.has("mistake"))


def _wild(move: Move, measures: Mapping[str, Measure]) -> bool:
    """Whether a number is far too small for its feature: "two incomes" is no income of 2."""
    return any(
        isinstance(value, int | float) and 0 < value < measures[name].feature.range.low / WILD
        for name, value in move.changes.items()
    )


def _huge(move: Move, measures: Mapping[str, Measure]) -> bool:
    """Whether a number is far too large. Anyone may suppose one, but few have one to report."""
    return any(
        isinstance(value, int | float) and value > measures[name].feature.range.high * WILD > 0
        for name, value in move.changes.items()
    )
