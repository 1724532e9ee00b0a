"""Tell a question about a group of rows from one about the case, and pick out the group."""

from collections.abc import Iterable, Mapping

from arguendo.dialogue.moves import Kind, Move
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.settings import Setting
from arguendo.schema import Extent, Interval

TABULAR = {Kind.DATA, Kind.ACCURACY, Kind.IMPORTANCE, Kind.TREE}  # a value here is always a filter
GROUPED = {Kind.OUTCOME, Kind.WHY, Kind.RECOURSE, Kind.WHAT_IF, Kind.REASONS, Kind.INFLUENCE}
GROUPED |= {Kind.CONFIDENCE, *TABULAR}


def filters(clause: Clause, move: Move, settings: Mapping[int, Setting]) -> set[int] | None:
    """The places of the settings that pick out rows, or None if the move is about the case."""
    possible = {at for at, each in settings.items() if each.extent is not None}
    if move.kind is Kind.FAIRNESS:
        return set() if clause.has("whole_table") else None
    if move.kind in TABULAR or move.cohort == {}:
        return possible or None
    if move.kind not in GROUPED or not about_rows(clause, settings):
        return None
    if move.kind is Kind.WHAT_IF:  # "what if everyone over 50 earned 5000" also has a change
        return {at for at in possible if at in clause.marked("filter") or _plural(clause, at)}
    return possible


def about_rows(clause: Clause, places: Iterable[int]) -> bool:
    return clause.has("group") or any(_plural(clause, at) for at in places)


def cohort(settings: Iterable[Setting]) -> dict[str, Extent]:
    """Two bounds on a number both hold; two categories of a feature are alternatives."""
    extents: dict[str, Extent] = {}
    for each in settings:
        old, new = extents.get(each.feature), each.extent or ()
        if isinstance(old, Interval) and isinstance(new, Interval):
            low = max(old, new, key=lambda interval: interval.low)
            high = min(old, new, key=lambda interval: interval.high)
            new = Interval(low.low, high.high, low.open_low, high.open_high)
        elif isinstance(old, tuple) and isinstance(new, tuple):
            new = tuple(dict.fromkeys(old + new))
        extents[each.feature] = new
    return extents


def _plural(clause: Clause, at: int) -> bool:
    token = clause.tokens[at]
    return clause.line[token.start : token.end].lower() in clause.book.groups
