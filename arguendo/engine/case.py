"""One decision, and the questions that can be asked of it."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

from arguendo.engine.answer import Answer, Objective, Query
from arguendo.engine.model import Model
from arguendo.engine.rows import Rows
from arguendo.errors import InputError
from arguendo.schema import Extent, OneHot, Value

Names: TypeAlias = str | Iterable[str]


class Case:
    """A value for every feature, and the model's outcome for them. It never changes."""

    def __init__(self, model: Model, rows: Rows, values: Mapping[str, Any]) -> None:
        self.model = model
        self.schema = model.schema
        self.rows = rows
        if absent := [name for name in self.schema.names if name not in values]:
            raise InputError(f"The case lacks {', '.join(absent)}. Give a value, or None.")
        self.values: Mapping[str, Value] = MappingProxyType(
            {feature.name: feature.check(values[feature.name]) for feature in self.schema.features}
        )
        self.point = model.place(self.values)
        self.outcome = model.outcome(self.point)

    def __repr__(self) -> str:
        return f"<Case {self.outcome!r}: {dict(self.values)}>"

    @property
    def foil(self) -> Value:
        """The outcome that this one is explained against, unless another is named."""
        desired = self.schema.desired
        return desired if self.outcome != desired else self.model.runner_up(self.point)

    def what_if(self, changes: Mapping[str, Any]) -> "Case":
        """This case with some values changed. Setting a dummy column clears its siblings."""
        self._names(changes)
        cleared = {
            sibling: 0
            for link in self.schema.links
            if isinstance(link, OneHot) and any(changes.get(name) for name in link.features)
            for sibling in link.features
        }
        return Case(self.model, self.rows, {**self.values, **cleared, **changes})

    def why(
        self,
        despite: Names = (),
        given: Names | Mapping[str, Any] = (),
        foil: Value = None,
        objective: Objective = "fewest",
        time_limit: float = 1.0,
        *,
        ranges: Mapping[str, Extent] | None = None,
        after: Iterable[Iterable[str]] = (),
    ) -> Answer:
        """The smallest change, to any features, that would give the foil.

        `despite` names features to leave alone. `given` names features that must change, or maps
        them to their values. `ranges` says where features must end up. `after` lists the changes
        of earlier answers; the next one does not contain any of them.
        """
        foil = self.foil if foil is None else self.schema.outcome(foil).value
        frozen = self._names(despite)
        return self._search(foil, frozen, given, objective, time_limit, ranges, after, False)

    def recourse(
        self,
        despite: Names = (),
        given: Names | Mapping[str, Any] = (),
        objective: Objective = "fewest",
        time_limit: float = 1.0,
        *,
        ranges: Mapping[str, Extent] | None = None,
        after: Iterable[Iterable[str]] = (),
    ) -> Answer:
        """As `why`, but toward the desired outcome, by changes that a person can make."""
        desired, frozen = self.schema.desired, self._names(despite) | self.schema.immutable
        return self._search(desired, frozen, given, objective, time_limit, ranges, after, True)

    def flip(self, features: Names, time_limit: float = 1.0) -> Answer:
        """Whether any values of `features` change the outcome. `impossible` proves that none do."""
        return self.model.flip(self.point, self._names(features), _seconds(time_limit))

    def _search(
        self,
        foil: Value,
        frozen: frozenset[str],
        given: Names | Mapping[str, Any],
        objective: Objective,
        time_limit: float,
        ranges: Mapping[str, Extent] | None,
        after: Iterable[Iterable[str]],
        actionable: bool,
    ) -> Answer:
        if objective not in ("fewest", "effort"):
            raise InputError(f"objective must be 'fewest' or 'effort', not {objective!r}.")
        named = self._names(given)
        if both := named & frozen:
            raise InputError(f"{min(both)} is given as changing, but has to stay as it is.")
        extents = {self.schema[name].name: extent for name, extent in (ranges or {}).items()}
        if isinstance(given, Mapping):
            extents |= {name: (self.schema[name].check(given[name]),) for name in given}
            named = frozenset()
        earlier = tuple(map(self._names, after))
        query = Query(
            foil, objective, _seconds(time_limit), frozen, named, extents, actionable, earlier
        )
        return self.model.search(self.point, query)

    def _names(self, names: Names) -> frozenset[str]:
        listed = [names] if isinstance(names, str) else names
        return frozenset([self.schema[name].name for name in listed])


def _seconds(time_limit: float) -> float:
    if not time_limit > 0:
        raise InputError(f"time_limit must be a positive number of seconds, not {time_limit!r}.")
    return time_limit
