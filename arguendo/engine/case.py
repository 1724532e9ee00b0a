"""One decision, and the questions that can be asked of it."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from arguendo.engine.advice import Adviser, advise, checked
from arguendo.engine.answer import Answer, Objective, Query
from arguendo.engine.checks import (
    Names,
    checked_changes,
    checked_extents,
    checked_names,
    checked_values,
    seconds,
)
from arguendo.engine.confidence import Confidence, confidence
from arguendo.engine.contributions import Contributions, contributions
from arguendo.engine.derived.queries import by_sources
from arguendo.engine.derived.values import changed, completed, held
from arguendo.engine.display import case_html
from arguendo.engine.effect import Effect, effect
from arguendo.engine.fairness import Fairness, fairness
from arguendo.engine.model import Model
from arguendo.engine.reason import Reason, sufficient_reason
from arguendo.engine.rows import Rows
from arguendo.engine.rule import Branch, Rule, rule, tree
from arguendo.engine.similar import Neighbour, similar
from arguendo.engine.table import Table
from arguendo.engine.veil import Veiled
from arguendo.errors import InputError
from arguendo.plumbing.frozen import replace
from arguendo.schema import Extent, Value

if TYPE_CHECKING:
    from arguendo.engine.cohort import Cohort

__all__ = ["Case", "Decision", "Names"]


@dataclass(frozen=True)
class Decision:
    """What the operator recorded of a case."""

    outcome: Value = None  # None: the model's
    reference: str = ""
    rule: str = ""  # the policy rule that caused the outcome, in words for the person


class Case:
    """A value for every feature, and the model's outcome for them. It never changes."""

    decision = Decision()  # a what-if has none
    patience = 1.0  # the seconds that a search has, unless it is given a `time_limit`

    def __init__(
        self, model: Model, rows: Rows, values: Mapping[str, Any], decision: Decision = decision
    ) -> None:
        schema = model.whole.schema
        values = completed(schema, values) if schema.derived else values
        self._decide(model, rows, checked_values(schema, values))
        self.record = self.values  # as they were before any what-if
        self.decision = decision

    def _decide(self, model: Model, rows: Rows, values: dict[str, Value]) -> None:
        self.model = model
        self.schema = model.schema
        self.rows = rows
        self.inputs = self.values = MappingProxyType(values)  # `inputs` has hidden features too
        if self.schema.withheld:
            self.values = MappingProxyType({name: values[name] for name in self.schema.names})
        self.point = model.place(values)
        self.outcome = model.outcome(self.point)

    def __repr__(self) -> str:
        return f"<Case {self.outcome!r}: {dict(self.values)}>"

    def _repr_html_(self) -> str:
        return case_html(self)

    @property
    def source(self) -> Mapping[str, Value]:
        """Plain data, from which its domain can make this case again."""
        return self.inputs

    @property
    def decided(self) -> Value:
        """The outcome that the person really got."""
        return self.outcome if self.decision.outcome is None else self.decision.outcome

    @property
    def overruled(self) -> bool:
        """Whether something other than the model made the decision."""
        return bool(self.decision.rule) or self.decided != self.outcome

    def disclosed(self) -> "Case":
        """This case as its subject may see it, without the hidden features."""
        if self.schema.disclosed is self.schema:
            return self
        model = self.rows.tables.setdefault((Veiled, self.model), Veiled(self.model))
        shown = copy(self)
        shown._decide(model, self.rows, dict(self.inputs))
        shown.record = MappingProxyType({name: self.record[name] for name in model.schema.names})
        return shown

    @property
    def foil(self) -> Value:
        """The outcome that this one is explained against, unless another is named."""
        desired = self.schema.desired
        return desired if self.outcome != desired else self.model.runner_up(self.point)

    def what_if(self, changes: Mapping[str, Any]) -> Self:
        """This case with some values changed.

        Setting a dummy column clears its siblings, and derived features follow what they use.
        """
        values = changed(
            self.model.whole.schema, self.inputs, checked_changes(self.schema, changes)
        )
        other = object.__new__(type(self))  # the values that stay need no second check
        other._decide(self.model, self.rows, values)
        other.record = self.record
        return other

    def why(
        self,
        despite: Names = (),
        given: Names | Mapping[str, Any] = (),
        foil: Value = None,
        objective: Objective = "fewest",
        time_limit: float | None = None,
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
        frozen = held(self.schema, self._names(despite))
        query = self._query(foil, frozen, given, objective, time_limit, ranges, after)
        return by_sources(self.model, self.point, query)

    def recourse(
        self,
        despite: Names = (),
        given: Names | Mapping[str, Any] = (),
        objective: Objective = "fewest",
        time_limit: float | None = None,
        *,
        ranges: Mapping[str, Extent] | None = None,
        after: Iterable[Iterable[str]] = (),
    ) -> Answer:
        """As `why`, but toward the desired outcome, by changes that a person can make."""
        query = self._toward_desired(despite, given, objective, time_limit, ranges, after)
        return checked(self.model, self.point, by_sources(self.model, self.point, query))

    def advice(
        self,
        despite: Names = (),
        given: Names | Mapping[str, Any] = (),
        objective: Objective = "fewest",
        time_limit: float | None = None,
        *,
        ranges: Mapping[str, Extent] | None = None,
        after: Iterable[Iterable[str]] = (),
    ) -> Answer:
        """As `recourse`, but with a margin against retraining, and good under a later model too."""
        query = self._toward_desired(despite, given, objective, time_limit, ranges, after)
        return advise(self.model, self.point, query)

    def today(self) -> Value:
        """The outcome under the model that has replaced this one, if any has and can take it."""
        later = Adviser(self.model, self.point).successor()
        return None if later is None else later.gives({})

    def counterfactuals(
        self, despite: Names = (), *, actionable: bool = False, **options: Any
    ) -> Iterator[Answer]:
        """Successive answers of `why`, or if `actionable` of `recourse`, which get the options.

        If a search gives up, its `unknown` comes last. Otherwise there are no more.
        """
        ask, frozen = self.recourse if actionable else self.why, self._names(despite)
        earlier = list(map(self._names, options.pop("after", ())))
        while (answer := ask(frozen, after=earlier, **options)).status != "impossible":
            yield answer
            if not answer.changes:
                return
            earlier.append(frozenset(answer.changes))

    def flip(self, features: Names, time_limit: float | None = None) -> Answer:
        """Whether any values of `features` change the outcome. `impossible` proves that none do."""
        return self.model.flip(self.point, self._names(features), self._seconds(time_limit))

    def fairness(self, time_limit: float | None = None) -> Fairness:
        """Whether the protected features, alone or together, can change the outcome."""
        return fairness(self.model, self.point, self._seconds(time_limit))

    def sufficient_reason(self, avoid: Names = (), time_limit: float | None = None) -> Reason:
        """Features outside `avoid` whose values force the outcome: minimal, if time allows."""
        return sufficient_reason(
            self.model, self.point, self._names(avoid), self._seconds(time_limit)
        )

    def contributions(self, toward: Value = None) -> Contributions:
        """Each feature's Shapley value, toward `desired` or another. A black box's is estimated."""
        outcome = self.schema.desired if toward is None else self.schema.outcome(toward).value
        return contributions(self.model, self.point, outcome)

    def effect(self, name: str) -> Effect:
        """The outcome and the score at every possible value of one feature."""
        return effect(self, self.schema[name])

    def confidence(self) -> Confidence:
        """How sure the model is, and how such scores fared on held-out rows."""
        return confidence(Table.of(self.model, self.rows), self.point)

    def rule(self) -> Rule | None:
        """The conditions from the root to this case's leaf, if the model is a single tree."""
        return rule(self)

    def tree(
        self, where: Mapping[str, Extent] | None = None, depth: int | None = None
    ) -> Branch | None:
        """A single tree down to `depth`, without the branches that `where` rules out."""
        return tree(self, checked_extents(self.schema, where or {}), depth)

    def similar(self, count: int = 5, same_leaf: bool = False) -> tuple[Neighbour, ...]:
        """The nearest reference rows, or those that share most leaves. Never the case's own."""
        return similar(self, count, same_leaf)

    def cohort(self, where: Mapping[str, Extent] | None = None) -> "Cohort":
        """The reference rows whose values lie in every extent of `where`."""
        from arguendo.engine.cohort import Cohort  # which makes cases

        return Cohort(self.model, self.rows, where)

    def _toward_desired(self, despite: Names, *rest: Any) -> Query:
        frozen = held(self.schema, self._names(despite)) | self.schema.immutable
        return replace(self._query(self.schema.desired, frozen, *rest), actionable=True)

    def _query(
        self,
        foil: Value,
        frozen: frozenset[str],
        given: Names | Mapping[str, Any],
        objective: Objective,
        time_limit: float | None,
        ranges: Mapping[str, Extent] | None,
        after: Iterable[Iterable[str]],
    ) -> Query:
        if objective not in ("fewest", "effort"):
            raise InputError(f"objective must be 'fewest' or 'effort', not {objective!r}.")
        named = self._names(given)
        if both := named & frozen:
            raise InputError(f"{min(both)} is given as changing, but has to stay as it is.")
        extents = checked_extents(self.schema, ranges) if ranges else {}
        if isinstance(given, Mapping):
            extents |= {name: (self.schema[name].check(given[name]),) for name in given}
            named = frozenset()
        earlier = tuple(map(self._names, after))
        limit = self._seconds(time_limit)
        return Query(foil, objective, limit, frozen, named, extents, False, earlier)

    def _seconds(self, time_limit: float | None) -> float:
        return self.patience if time_limit is None else seconds(time_limit)

    def _names(self, names: Names) -> frozenset[str]:
        return checked_names(self.schema, names)
