"""The rows that a clause picks out: by conditions, by outcome, or by number."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from arguendo.dialogue.moves import Move
from arguendo.engine.selection import Selection
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.settings import Setting, extents
from arguendo.language.hearing.tokens import Mask
from arguendo.plumbing.frozen import replace
from arguendo.schema import Extent, Interval, Value

Conditions = Mapping[str, Extent]


@dataclass(frozen=True)
class Picked:
    """The rows that meet any of some sets of conditions, and also a selection."""

    branches: tuple[Conditions, ...] = ({},)
    selection: Selection = field(default_factory=Selection)  # with no `either`

    @classmethod
    def by(cls, move: Move) -> "Picked":
        selection = move.selection or Selection()
        return cls((move.cohort or {}, *selection.either), replace(selection, either=()))

    def __bool__(self) -> bool:
        return self != Picked()

    def within(self, earlier: "Picked") -> "Picked":
        """ "Those people who also rent"."""
        old, new = earlier.selection, self.selection
        selection = replace(
            old,
            predicted=old.predicted if new.predicted is None else new.predicted,
            truth=old.truth if new.truth is None else new.truth,
        )
        return Picked(tuple(_both(*e) for e in product(earlier.branches, self.branches)), selection)

    def onto(self, move: Move) -> Move:
        selection = replace(self.selection, either=self.branches[1:])
        plain = selection == Selection()
        return replace(move, cohort=self.branches[0], selection=None if plain else selection)


def picked(clause: Clause, filters: Mapping[int, Setting], outcomes: Mapping[int, Value]) -> Picked:
    """`filters` and `outcomes` are by their places in the clause."""
    rows: dict[bool, tuple[int, ...]] = {True: (), False: ()}
    for token in (clause.tokens[at] for at in clause.positions(Mask.ROW)):
        numbers = tuple(_whole(each.number) for each in token.parts if each.mask)
        rows[clause.with_tokens(token.parts).has("position")] += numbers
    truly = {at in clause.marked("truly"): value for at, value in outcomes.items()}
    selection = Selection((), rows[True], rows[False], truly.get(False), truly.get(True))
    return Picked(tuple(_branches(clause, filters)), selection)


def _whole(number: float) -> int:
    """The number, or one that no row has."""
    return int(number) if float(number).is_integer() and abs(number) < 2**53 else -1


def _branches(clause: Clause, filters: Mapping[int, Setting]) -> Iterator[Conditions]:
    """ "Or" parts the conditions into alternatives, and "and" binds tighter."""
    branch: list[list[Setting]] = []
    before = 0
    for at, setting in filters.items():
        parted = branch and not clause.marked("or").isdisjoint(range(before, at))
        same = parted and filters[before].feature == setting.feature
        if parted and not (same and isinstance(setting.extent, tuple)):
            yield from map(extents, product(*branch))
            branch = []
        branch.append(_ways(setting))
        before = at
    yield from map(extents, product(*branch))


def _ways(setting: Setting) -> list[Setting]:
    """ "Not 80" is under it or over it."""
    span = setting.extent
    if not (setting.denied and isinstance(span, Interval)):
        return [setting]
    under = Interval(high=span.low, open_high=not span.open_low)
    over = Interval(span.high, open_low=not span.open_high)
    return [replace(setting, extent=each) for each in (under, over)]


def _both(old: Conditions, new: Conditions) -> Conditions:
    """A new list of categories takes the place of the old one."""
    kept = {name: each for name, each in old.items() if not isinstance(new.get(name), tuple)}
    return extents(Setting(name, extent=each) for name, each in (*kept.items(), *new.items()))
