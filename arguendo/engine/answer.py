"""What a search is asked, and what it answers."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from arguendo.engine.display import answer_html
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Extent, Value

Status: TypeAlias = Literal["optimal", "found", "impossible", "unknown"]
Objective: TypeAlias = Literal["fewest", "effort"]


@dataclass
class Query:
    """A request for a counterfactual. Its names and values have been checked."""

    foil: Value
    objective: Objective
    time_limit: float
    frozen: frozenset[str]  # these keep their values
    required: frozenset[str]  # these must change
    ranges: Mapping[str, Extent]  # these must end up in their extent, if need be by changing
    actionable: bool  # a feature moves only in its declared direction
    after: tuple[frozenset[str], ...]  # the answer changes no such set in full
    margin: float = 0  # by which the scores must clear the foil's cutoff
    most: float = math.inf  # an answer with more changes is of no use, so the search may give up

    def pins(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """The changes that are settled already, as a range leaves one value and it is new."""
        return {
            name: extent[0]
            for name, extent in self.ranges.items()
            if isinstance(extent, tuple) and len(extent) == 1 and extent[0] != values[name]
        }


@dataclass(frozen=True)
class Answer:
    """A counterfactual, or the lack of one.

    `optimal` and `impossible` are proofs. At the deadline a search says `found`, if it has a
    valid answer that may not be the best, and otherwise `unknown`.

    For the fewest changes, `optimal` proves their number. Among answers with that many, the least
    effort is sought for a fixed amount of work, which on ordinary cases tries them all.
    """

    status: Status
    changes: dict[str, Value] = field(default_factory=dict)
    outcome: Value = None  # with the changes made
    effort: float = 0
    lower_bound: float = 0  # on the objective: no answer has fewer changes, or less effort
    idle: tuple[str, ...] = ()  # required changes that play no part
    remote: bool = False  # a flip that needs a number which nothing says is possible
    margin: float = 0  # by which it was made to clear the cutoff, on the scale of the scores
    current: bool | None = None  # whether it holds under a model that has replaced this one
    widen: Callable[[], dict[str, Extent]] = field(default=dict, repr=False, compare=False)

    @property
    def exists(self) -> bool:
        return self.status in ("optimal", "found")

    @cached_property
    def holds(self) -> dict[str, Extent]:
        """For each change, the values that would do as well, in any combination."""
        return self.widen()

    def _repr_html_(self) -> str:
        return answer_html(self)
