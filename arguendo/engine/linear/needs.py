"""What an answer must meet, as sums over the features that it changes."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from arguendo.engine.compiled import Condition
from arguendo.engine.linear.form import Linear
from arguendo.engine.linear.menus import Menu, cell, singles
from arguendo.engine.linear.search import Dial
from arguendo.engine.link import Floats
from arguendo.schema import AtMost, Link, OneHot, Value

EXEMPT = 1e18  # the gain of a missing value, which meets any link between two numbers
LENIENCE = 1e-9  # for the rounding of a link's sum; the link itself has the last word


class Needs:
    """The gains of all the features must add up to `amounts`.

    The needs are the conditions on the scores; `greater - lesser` for each link between two
    numbers; and for each earlier answer, minus the count of its features that change.
    """

    def __init__(
        self,
        linear: Linear,
        values: Mapping[str, Value],
        margins: Floats,
        conditions: Sequence[Condition],
        links: Sequence[Link],
        after: Sequence[frozenset[str]] = (),
    ) -> None:
        self.linear = linear
        self.values = values
        self.links = links
        self.weights = weights(conditions, linear.width)
        self.bounds = [link for link in links if isinstance(link, AtMost)]
        self.after = after
        # A link that the case breaks is waived until one of its features changes: `allows` tells.
        offsets = [
            -each.offset - LENIENCE if each.holds(values) else -EXEMPT for each in self.bounds
        ]
        self.amounts = np.concatenate([-margins, offsets, [1 - len(each) for each in after]])

    def allows(self, changes: Mapping[str, Value]) -> bool:
        """Whether every link holds that the changes touch."""
        values = {**self.values, **changes}
        return all(
            own.holds(values) or changes.keys().isdisjoint(own.features) for own in self.links
        )

    def dials(self, menus: Mapping[str, Menu]) -> list[Dial]:
        """From a menu for every feature, in order."""
        dials = {
            name: self._dial(feature, menu) for feature, (name, menu) in enumerate(menus.items())
        }
        groups = []
        for link in self.links:
            if isinstance(link, OneHot) and dials.keys() >= set(link.features):
                members = {name: dials.pop(name) for name in link.features}
                groups.append(self._group(members, link.optional))
        return [*dials.values(), *groups]

    def _dial(self, feature: int, menu: Menu) -> Dial:
        axis = self.linear.axes[feature]
        own = np.array([cell(axis, self.values[axis.name])], float)
        gains = partial(self._gains, feature, self.linear.term(feature, own))
        return Dial(
            menu.runs,
            lambda offers: (menu.efforts(offers), gains(menu.cells(offers))),
            lambda offer: {axis.name: menu.value(offer)},
            gains(own, changed=False)[0] if menu.may_stay else None,
        )

    def _gains(self, feature: int, own: Floats, cells: Floats, changed: bool = True) -> Floats:
        axis = self.linear.axes[feature]
        gains = np.zeros((len(cells), len(self.amounts)))
        count = self.weights.shape[1]
        gains[:, :count] = (self.linear.term(feature, cells) - own) @ self.weights
        for need, link in enumerate(self.bounds, count):
            if axis.name in link.features:
                signed = cells if axis.name == link.greater else -cells
                gains[:, need] = np.nan_to_num(signed, nan=EXEMPT)
        gains[:, count + len(self.bounds) :] -= [changed and axis.name in own for own in self.after]
        return gains

    def _group(self, members: Mapping[str, Dial], optional: bool) -> Dial:
        """One dial for some dummy columns, with an offer for each that could be the one set."""
        ways = {name: _ways(dial, name, self.values[name]) for name, dial in members.items()}
        offers = []
        for chosen in [*members, None] if optional else members:
            if all((name == chosen) in own for name, own in ways.items()):
                parts = [own[name == chosen] for name, own in ways.items()]
                if changes := {
                    name: value for part in parts for name, value in part.changes.items()
                }:
                    offers.append(
                        _Way(
                            changes,
                            sum(p.effort for p in parts),
                            np.sum([p.gains for p in parts], axis=0),
                        )
                    )
        kept = [dial.staying for dial in members.values() if dial.staying is not None]
        efforts = np.array([each.effort for each in offers])
        gains = np.reshape([each.gains for each in offers], (-1, len(self.amounts)))
        return Dial(
            singles(len(offers)),
            lambda at: (efforts[at], gains[at]),
            lambda at: offers[at].changes,
            np.sum(kept, axis=0) if len(kept) == len(members) else None,
            np.array([len(each.changes) for each in offers], np.int64),
        )


class _Way(NamedTuple):
    changes: dict[str, Value]
    effort: float
    gains: Floats


def _ways(dial: Dial, name: str, own: Value) -> dict[bool, _Way]:
    """How a dummy column can end up set, and how unset."""
    offers = np.unique(dial.runs)
    ways = {}
    for offer, effort, gains in zip(offers.tolist(), *dial.price(offers), strict=True):
        if (changes := dial.changes(offer))[name] in (0, 1):
            ways[bool(changes[name])] = _Way(changes, effort, gains)
    if dial.staying is not None:
        ways[bool(own)] = _Way({}, 0, dial.staying)
    return ways


def margins_of(scores: Sequence[float], conditions: Sequence[Condition]) -> Floats:
    """By how much a point's scores meet each condition."""
    return np.array([scores[plus] - scores[minus] - bound for plus, minus, bound in conditions])


def weights(conditions: Sequence[Condition], width: int) -> Floats:
    """Scores x conditions: what each condition makes of the scores."""
    unit = np.eye(width + 1, width)  # the index ZERO reads the last row
    return np.array([unit[plus] - unit[minus] for plus, minus, _ in conditions]).T
