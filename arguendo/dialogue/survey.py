"""What many answers need to know of one case, worked out once."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from weakref import WeakValueDictionary

from arguendo.dialogue.flipping import flip_check
from arguendo.engine.case import Case
from arguendo.engine.contributions import Contributions
from arguendo.engine.effect import Effect
from arguendo.mentalmodel import Sway
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Extent, Feature, Interval, Value

# How much more the most recent feature matters than the oldest.
RECENCY = 0.5
COMBINED = 2


class Survey:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.effect: Callable[[str], Effect] = cache(case.effect)
        self.contributions: Callable[[Value], Contributions] = cache(case.contributions)

    @cached_property
    def weights(self) -> dict[str, float]:
        """Each feature's contribution toward the desired outcome, heaviest first."""
        shares = self.contributions(self.case.schema.desired)
        return dict(sorted(shares.items(), key=lambda pair: -abs(pair[1])))

    @cached_property
    def decisive(self) -> tuple[str, ...]:
        """The features that are not proved unable to change the outcome alone, heaviest first."""
        checks = ((name, flip_check(self.case, [name])) for name in self.weights)
        return tuple(name for name, flip in checks if flip.status != "impossible")

    @cached_property
    def combined(self) -> list[dict[str, Value]]:
        """A few changes of several features that give the foil, where no one of them would."""
        ways = self.case.counterfactuals(after=zip(self.decisive))
        return [way.changes for way in islice(ways, COMBINED) if way.exists]

    @cached_property
    def times(self) -> list[float]:
        return sorted({each.time for each in self.case.schema.features if each.time is not None})

    def recency(self, names: Iterable[str]) -> float:
        """From 1, for features with no time or the oldest, up to 1 + RECENCY."""
        times = (self.case.schema[name].time for name in names)
        latest = max((self.times.index(time) for time in times if time is not None), default=0)
        return 1 + RECENCY * latest / max(len(self.times) - 1, 1)


_held: WeakValueDictionary[Case, Survey] = WeakValueDictionary()


def survey(case: Case) -> Survey:
    """The one that a dialogue about this case holds, if any does."""
    return _held.get(case) or _held.setdefault(case, Survey(case))


def sway(feature: Feature, own: Value, extents: Iterable[Extent]) -> Sway:
    """Which way from the case's own value these other values lie."""
    others = [
        value
        for extent in extents
        for value in ((extent.low, extent.high) if isinstance(extent, Interval) else extent)
    ]
    if not others:
        return Sway.NONE
    if not all(map(feature.ranks, [own, *others])):
        return Sway.SOMEHOW
    rising = {feature.rank(value) > feature.rank(own) for value in others}
    return Sway.SOMEHOW if len(rising) > 1 else Sway.UP if rising.pop() else Sway.DOWN
