"""A classifier, as a black box over the parts of one text or picture."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from arguendo.engine.blackbox import scoring
from arguendo.engine.blackbox.opaque import Opaque
from arguendo.engine.blackbox.trials import Fidelity, Trials, held_back
from arguendo.engine.judged import Judged
from arguendo.engine.link import Floats
from arguendo.engine.media import sketch
from arguendo.engine.media.classifier import Classifier
from arguendo.engine.media.exhibit import Exhibit, Parts
from arguendo.engine.rows import Mask, Positions
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Schema, Value

if TYPE_CHECKING:
    from arguendo.engine.model import Model

NAMED = 4  # of many labels, a case's outcomes are its likeliest few and one for all the rest
REMEMBERED = 50_000


class Oracle:
    """Asks the classifier about an exhibit, and never twice, however its pieces are grouped."""

    def __init__(self, classifier: Classifier, exhibit: Exhibit, desired: Value) -> None:
        self.classifier, self.exhibit = classifier, exhibit
        self.link = scoring.CHOICE if classifier.link == scoring.CHOICE else scoring.PROBABILITY
        self._known: dict[bytes, Floats] = {}
        whole = np.ones((1, exhibit.size), np.bool_)
        *shares, chosen = classifier.guard(whole, self._classify, 1)[0].tolist()
        order = [
            (at != chosen, each != desired, -shares[at])
            for at, each in enumerate(classifier.labels)
        ]
        ranked = sorted(range(len(shares)), key=order.__getitem__)
        self.named = ranked[:NAMED] if len(ranked) > NAMED + 1 else sorted(ranked)

    def __call__(self, kept: Mask, deadline: float = math.inf) -> Floats:
        """The scores for rows x pieces."""
        if len(self._known) > REMEMBERED:
            self._known = {}
        known, keys = self._known, [row.tobytes() for row in np.packbits(kept, axis=1)]
        fresh = {key: at for at, key in enumerate(keys) if key not in known}

        def learn(some: Mask) -> Floats:  # batch by batch, so that a deadline loses little
            scores = self._narrowed(self._classify(some))
            known.update(zip(map(bytes, np.packbits(some, axis=1)), scores, strict=True))
            return scores

        if fresh:
            self.classifier.guard(kept[list(fresh.values())], learn, self.exhibit.batch, deadline)
        return np.array([known[key] for key in keys])

    def label(self, kept: Mask) -> Value:
        """The classifier's own, where the scores say only that it is none of those named."""
        chosen = self.classifier.guard(kept[None], self._classify, 1)[0, -1]
        return self.classifier.labels[int(chosen)]

    def _classify(self, kept: Mask) -> Floats:
        return self.classifier(self.exhibit.inputs(kept))

    def _narrowed(self, judged: Floats) -> Floats:
        shares, chosen = judged[:, :-1], judged[:, -1].astype(np.intp)
        own, places = shares[:, self.named], np.full(shares.shape[1], len(self.named))
        if len(self.named) < shares.shape[1]:
            own = np.column_stack([own, np.delete(shares, self.named, axis=1).max(axis=1)])
        places[self.named] = np.arange(len(self.named))
        return scoring.ranked(own, places[chosen], self.link)


@dataclass(frozen=True, eq=False)
class PartsBox(Opaque):
    """A cell is 1 where a part is kept. The background is the case with every part removed."""

    oracle: Oracle
    parts: Parts
    _fitted: list[tuple[sketch.Sketch, Fidelity]] = field(default_factory=list, repr=False)

    @cached_property
    def fingerprint(self) -> str:
        return self.oracle.classifier.fingerprint

    def bind(self, schema: Schema) -> "Model":
        from arguendo.engine.media.model import PartsModel  # which imports this module

        return PartsModel(self, schema)

    def ask(self, points: Floats, deadline: float = math.inf, sure: bool = True) -> Floats:
        """Unless `sure`, the sketch answers for all but the trials."""
        if sure:
            return self.oracle(self.pieces(points), deadline)
        tried = np.array([each.tobytes() in self._sampled for each in points])
        scores = np.empty((len(points), self.width))
        if not tried.all():
            scores[~tried] = self._guess(self.sketched(deadline)[0], points[~tried])
        if tried.any():
            scores[tried] = self.ask(points[tried], deadline)
        return scores

    def pieces(self, points: Floats) -> Mask:
        return np.asarray(points[:, self._owners] > 0)

    @cached_property
    def sample(self) -> Floats:
        """All the choices of parts, if the budget allows. Else the ends, and some of every size."""
        count, budget = len(self.parts), self.budget
        if 2**count <= budget:
            return (np.arange(2**count)[::-1, None] >> np.arange(count) & 1).astype(float)
        random = np.random.default_rng(0)
        removed = random.integers(1, count, 8 * budget)
        drawn = random.random((len(removed), count)).argsort(axis=1) >= removed[:, None]
        singles = 1 - np.eye(count)[: budget // 4]
        points = np.vstack([np.ones(count), np.zeros(count), singles, drawn])
        return points[np.sort(np.unique(points, axis=0, return_index=True)[1])[:budget]]

    @property
    def exhausted(self) -> bool:
        return bool(len(self.sample) == 2 ** len(self.parts))

    def trials(self, deadline: float = math.inf) -> Trials:
        outcomes = Judged(self, self.ask(self.sample, deadline)).outcomes
        return Trials(self.sample, outcomes, held_back(self.sample))

    def sketched(self, deadline: float = math.inf) -> tuple[sketch.Sketch, Fidelity]:
        """It is measured on the trials kept back, and then takes those in as well."""
        if not self._fitted:
            points, outcomes, fresh = self.trials(deadline)
            shares = self.ask(points)[:, len(self.outcomes) :]
            first = sketch.fit(points[~fresh], shares[~fresh])
            agreed = first(points[fresh]).argmax(axis=1) == outcomes[fresh]
            fidelity = Fidelity(int(agreed.sum()), len(agreed))
            self._fitted.append((first.refitted(points, shares), fidelity))
        return self._fitted[0]

    def _guess(self, fitted: sketch.Sketch, points: Floats) -> Floats:
        shares = fitted(points)
        return scoring.ranked(shares, shares.argmax(axis=1), self.link)

    @cached_property
    def _sampled(self) -> frozenset[bytes]:
        return frozenset(each.tobytes() for each in self.sample)

    @cached_property
    def _owners(self) -> Positions:
        owners = np.empty(self.oracle.exhibit.size, np.intp)
        for at, part in enumerate(self.parts):
            owners[list(part.pieces)] = at
        return owners
