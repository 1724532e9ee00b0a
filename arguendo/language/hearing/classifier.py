"""Score a masked clause by ridge regression on its nearest examples, over words and word pairs.

Fitting to the neighbours alone, afresh for each clause, is nearly as accurate as one model fitted
to all the examples, and leaves nothing to do at start-up but count.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

NEIGHBOURS = 48
RIDGE = 0.5
PAIR_WEIGHT = 0.6  # a pair of words, against a word alone
UNSEEN_WEIGHT = 1.0  # a word in no example, against the rarest: it makes every match worse


class Classifier:
    """Scores labels from about 0 to 1. Words that are `alike` count as one."""

    def __init__(
        self, examples: Mapping[str, Sequence[Sequence[str]]], alike: Mapping[str, str]
    ) -> None:
        self._alike = alike
        self._names = list(examples)
        self._labels = np.repeat(range(len(examples)), [len(each) for each in examples.values()])
        self._terms: dict[str, int] = {}  # from 1, as 0 pads the rows
        rows = [
            [self._terms.setdefault(term, len(self._terms) + 1) for term in self._split(example)]
            for each in examples.values()
            for example in each
        ]
        width = max(map(len, rows))
        self._rows = np.array([row + [0] * (width - len(row)) for row in rows])
        rarity = np.log(len(rows) / np.bincount(self._rows.ravel())[1:])
        self._unseen = UNSEEN_WEIGHT * np.sqrt(rarity.max())
        pairs = [PAIR_WEIGHT if " " in term else 1 for term in self._terms]
        self._weights = np.append(0, np.sqrt(rarity) * pairs)
        self._values = self._weights[self._rows]
        self._values /= np.linalg.norm(self._values, axis=1, keepdims=True)

    def rank(self, words: Sequence[str]) -> list[tuple[str, float]]:
        """The labels that score above 0, the best first."""
        terms = self._split(words)
        known = [self._terms[term] for term in terms if term in self._terms]
        if not known:
            return []
        unseen = sum(term not in self._terms and " " not in term for term in terms)
        query = np.zeros_like(self._weights)
        query[known] = self._weights[known]
        query /= np.sqrt(query @ query + unseen * self._unseen**2)
        likeness = np.einsum("ij,ij->i", query[self._rows], self._values)
        nearest = np.argsort(-likeness, kind="stable")[:NEIGHBOURS]

        used, columns = np.unique(self._rows[nearest], return_inverse=True)
        vectors = np.zeros((len(nearest), len(used)))
        np.put_along_axis(vectors, columns.reshape(len(nearest), -1), self._values[nearest], axis=1)
        gram = vectors @ vectors.T + RIDGE * np.eye(len(nearest))
        scores = np.bincount(self._labels[nearest], np.linalg.solve(gram, likeness[nearest]))
        order = np.argsort(-scores, kind="stable")
        return [(self._names[label], float(scores[label])) for label in order if scores[label] > 0]

    def _split(self, words: Sequence[str]) -> dict[str, None]:
        words = [self._alike.get(word, word) for word in words]
        return dict.fromkeys([*words, *map(" ".join, pairwise(["^", *words, "$"]))])
