"""The points that one question allows."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import combinations, product
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.blackbox.menus import Menu
from arguendo.engine.blackbox.opaque import alike
from arguendo.engine.link import Floats
from arguendo.engine.rows import Mask, Positions
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Extent

if TYPE_CHECKING:
    from arguendo.engine.blackbox.layout import Layout

MOST_SUBSETS = 6
"""Up to this many changes, pruning tries every part of them."""


class Space:
    def __init__(
        self,
        layout: "Layout",
        own: Floats,
        menus: Sequence[Menu],
        barred: Iterable[list[int]] = (),
        followers: Mapping[str, Extent | None] | None = None,
    ) -> None:
        self.followers = followers or {}  # derived features, with where they must end up
        self.layout, self.own, self.menus = layout, own, menus
        self.barred = list(barred)  # no point changes all the features of one of these
        self.free = [at for at, menu in enumerate(menus) if not menu.empty]
        self.forced = [at for at, menu in enumerate(menus) if not menu.stays]
        self.still = [at for at, menu in enumerate(menus) if menu.empty]

    @cached_property
    def start(self) -> Floats:
        """The case, with only the changes that it must have."""
        point = self.own[None]
        for at in self.forced:
            point = self.moved(point, np.array([at]), np.array([self.menus[at].first]))
        return point

    def changed(self, points: Floats) -> Mask:
        return ~alike(points, self.own)

    def counts(self, points: Floats) -> NDArray[np.intp]:
        return np.asarray(self.changed(points).sum(axis=1))

    def efforts(self, points: Floats) -> Floats:
        return np.asarray(self.layout.distances(points, self.own) @ self.layout.efforts)

    def allows(self, points: Floats) -> Mask:
        changed = self.changed(points)
        legal = changed[:, self.forced].all(axis=1) & ~changed[:, self.still].any(axis=1)
        for features in self.barred:
            legal &= ~changed[:, features].all(axis=1)
        whole = self.completed(points)
        for name, extent in self.followers.items():
            legal &= self.layout.sound(whole, name, extent)
        return np.asarray(legal & self.layout.linked(whole, self.changed(whole)))

    def completed(self, points: Floats) -> Floats:
        """The points as the model gets them. In the space itself, derived cells never change."""
        return self.layout.follow(points, self.own, list(self.followers))

    def moves(self, most: int) -> tuple[Positions, Floats]:
        """A feature and a cell for each single change, with about `most` for each number."""
        cells = [self.menus[at].spread(most) for at in self.free]
        features = np.repeat(np.array(self.free, np.intp), list(map(len, cells)))
        return features, np.concatenate([[], *cells])

    def moved(self, points: Floats, features: Positions, cells: Floats) -> Floats:
        """Each point with its one move made. Setting a dummy column clears its siblings."""
        moved = np.array(np.broadcast_to(points, (len(features), len(self.own))))
        for group, on, off in self.layout.dummies:
            setting = ((features[:, None] == group) & (cells[:, None] == on)).any(axis=1)
            moved[np.ix_(setting, group)] = off
        moved[np.arange(len(features)), features] = cells
        return moved

    def sizes(self) -> list[float]:
        """For each number of changes from none, at least how many points have that many."""
        terms = ([float(menu.stays), menu.size] for menu in self.menus if not menu.empty)
        return reduce(_times, terms, [1.0])

    def level(self, count: int) -> Floats:
        """Every point with that many changes."""
        cells = {at: self.menus[at].spread(math.inf) for at in self.free} if count else {}
        optional = [at for at in self.free if at not in self.forced]
        blocks = [np.empty((0, len(self.own)))]
        for extra in combinations(optional, count - len(self.forced)):
            features = [*self.forced, *extra]
            values = list(product(*(cells[at] for at in features)))
            blocks.append(np.tile(self.own, (len(values), 1)))
            blocks[-1][:, features] = values
        return np.concatenate(blocks)

    def toward(self, points: Floats) -> Floats:
        """The allowed points that are closest to these."""
        cells = (menu.nearest(points[:, at]) for at, menu in enumerate(self.menus))
        return np.column_stack(list(cells))

    def parts(self, point: Floats) -> Floats:
        """The point with some of its changes taken back."""
        changed = np.flatnonzero(self.changed(point))
        if len(changed) <= MOST_SUBSETS:
            kept = np.array(list(product([True, False], repeat=len(changed))), np.bool_)[1:]
        else:
            halves = np.tri(len(changed), k=-1, dtype=np.bool_)
            kept = np.concatenate([~np.eye(len(changed), dtype=np.bool_), halves, ~halves[1:]])
            groups = (np.isin(changed, group) for group, *_ in self.layout.dummies)
            kept = np.vstack([kept, *(~each for each in groups if each.any())])
        parts = np.tile(point, (len(kept), 1))
        parts[:, changed] = np.where(kept, point[changed], self.own[changed])
        return parts


def _times(first: list[float], second: list[float]) -> list[float]:
    """The product of two polynomials, in which nothing times infinity is nothing."""
    terms = [0.0] * (len(first) + 1)
    for (i, a), (j, b) in product(enumerate(first), enumerate(second)):
        terms[i + j] += a * b if a and b else 0
    return terms
