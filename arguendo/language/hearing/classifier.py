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
        self._unseen = np.sqrt(rarity.max())  # a word in no example makes every match worse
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
        query /= np.sqrt(np.square(query).sum() + unseen * self._unseen**2)
        likeness = np.einsum("ij,ij->i", query[self._rows], self._values)
        nearest = np.argsort(-likeness, kind="stable")[:NEIGHBOURS]

        rows, values = self._rows[nearest], self._values[nearest]
        used, columns = np.unique(rows, return_inverse=True)
        columns = columns.reshape(rows.shape)
        vectors = np.zeros((len(rows), len(used)))
        np.put_along_axis(vectors, columns, values, axis=1)
        # Not `@`: waking BLAS's threads can take 20 ms on a busy machine.
        gram = np.einsum("ijk,jk->ij", vectors[:, columns], values) + RIDGE * np.eye(len(rows))
        scores = np.bincount(self._labels[nearest], np.linalg.solve(gram, likeness[nearest]))
        order = np.argsort(-scores, kind="stable")
        return [(self._names[label], float(scores[label])) for label in order if scores[label] > 0]

    def _split(self, words: Sequence[str]) -> dict[str, None]:
        words = [self._alike.get(word, word) for word in words]
        return dict.fromkeys([*words, *map(" ".join, pairwise(["^", *words, "$"]))])
