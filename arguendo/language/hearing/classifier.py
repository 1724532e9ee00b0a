"""Which examples a masked clause is most like: TF-IDF cosine over words and pairs of words."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

PAIR_WEIGHT = 0.6  # a pair of words, against a word alone
UNSEEN_WEIGHT = 0.75  # a word in no example, against the rarest: it makes every match worse
NEAREST_SHARE = 0.65  # of a score; the rest is likeness to the label's examples as a whole


class Classifier:
    """Scores every label from 0 to about 1. Building it is counting, so it needs no training."""

    def __init__(self, examples: Mapping[str, Sequence[Sequence[str]]]) -> None:
        self._labels = list(examples)
        sizes = [len(each) for each in examples.values()]
        self._firsts = np.cumsum([0, *sizes[:-1]])
        self._columns: dict[str, int] = {}
        cells = [
            [self._columns.setdefault(term, len(self._columns)) for term in _terms(example)]
            for each in examples.values()
            for example in each
        ]
        self._size = len(cells)
        rows = np.repeat(np.arange(self._size), [len(each) for each in cells])
        columns = np.array([column for each in cells for column in each])
        labels = np.repeat(np.arange(len(sizes)), sizes)[rows]

        counts = np.zeros((len(self._columns), len(sizes)))
        np.add.at(counts, (columns, labels), 1)
        totals = counts.sum(axis=1)
        # A term counts for more if it is rare, and if it keeps to few labels.
        purity = np.linalg.norm(counts, axis=1) / totals
        self._weights = np.log(self._size / (totals + 2)) * np.sqrt(purity)
        self._unseen = UNSEEN_WEIGHT * self._weights.max()
        self._weights *= [PAIR_WEIGHT if " " in term else 1 for term in self._columns]

        values = self._weights[columns]
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        self._centres = np.zeros_like(counts)
        np.add.at(self._centres, (columns, labels), values)
        self._centres /= np.linalg.norm(self._centres, axis=0)

        order = np.argsort(columns, kind="stable")
        self._rows, self._values = rows[order], values[order]
        self._bounds = [0, *np.cumsum(totals, dtype=int).tolist()]

    def rank(self, words: Sequence[str]) -> list[tuple[str, float]]:
        """Every label with its score, the best first."""
        columns = [self._columns[term] for term in _terms(words) if term in self._columns]
        if not columns:
            return []
        weights = self._weights[columns]
        unseen = sum(word not in self._columns for word in set(words))
        weights /= np.sqrt(weights @ weights + unseen * self._unseen**2)
        likeness = np.zeros(self._size)
        for column, weight in zip(columns, weights, strict=True):
            holders = slice(self._bounds[column], self._bounds[column + 1])
            likeness[self._rows[holders]] += weight * self._values[holders]
        nearest = np.maximum.reduceat(likeness, self._firsts)
        scores = NEAREST_SHARE * nearest + (1 - NEAREST_SHARE) * (weights @ self._centres[columns])
        return sorted(zip(self._labels, scores.tolist(), strict=True), key=lambda each: -each[1])


def _terms(words: Sequence[str]) -> dict[str, None]:
    return dict.fromkeys([*words, *map(" ".join, pairwise(["^", *words, "$"]))])
