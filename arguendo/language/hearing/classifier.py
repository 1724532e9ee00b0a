"""Score a masked clause by ridge regression on its nearest examples, over words and word pairs.

Fitting to the neighbours alone, afresh for each clause, is as accurate as one model fitted to all
the examples, and leaves nothing to do at start-up but count.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count, pairwise

import numpy as np
from numpy.typing import NDArray

NEIGHBOURS = 40
NEAR = 0.2  # of the best likeness, for an example to be a neighbour at all
RIDGE = 0.3
APART = 3  # the most words from one of a loose pair to the other
# What a term counts for: a word, two neighbours, and two words in order but perhaps apart.
WORD, PAIR, LOOSE = 1.0, 0.6, 0.4
PAIRED, LOOSELY = " ", "~"

Indices = NDArray[np.intp]


class Classifier:
    """Scores labels from about 0 to 1. Words with the same `root` count as one."""

    def __init__(
        self, examples: Mapping[str, Sequence[Sequence[str]]], root: Callable[[str], str]
    ) -> None:
        self._root = root
        self._names = list(examples)
        self._labels = np.repeat(range(len(examples)), [len(each) for each in examples.values()])
        numbers: dict[str, int] = defaultdict(count().__next__)
        rows = [
            list(map(numbers.__getitem__, self._split(example)))
            for example in chain.from_iterable(examples.values())
        ]
        self._numbers = dict(numbers)
        terms = np.fromiter(chain.from_iterable(rows), np.intp)
        owners = np.repeat(range(len(rows)), list(map(len, rows)))
        uses = np.bincount(terms)
        rarity = np.sqrt(np.log(len(rows) / uses))
        self._rarest = float(rarity.max())
        self._weights = rarity * list(map(_worth, numbers))
        values = self._weights[terms]
        values /= np.sqrt(np.bincount(owners, values**2))[owners]
        self._by_term = _Sparse(terms, owners, values)
        shared = uses[terms] > 1  # the others make no two examples alike
        self._by_example = _Sparse(owners[shared], terms[shared], values[shared], len(rows))

    def rank(self, words: Sequence[str]) -> list[tuple[str, float]]:
        """The labels that score above 0, the best first."""
        terms = self._split(words)
        known = np.array([self._numbers[each] for each in terms if each in self._numbers])
        if not len(known):
            return []
        # A word that is in no example makes every match worse.
        unseen = sum(_worth(each) == WORD for each in terms if each not in self._numbers)
        query = self._weights[known]
        query /= math.sqrt(query.dot(query) + unseen * self._rarest**2)
        sizes, examples, values = self._by_term.take(known)
        likeness = np.bincount(examples, values * query.repeat(sizes))
        near = np.flatnonzero(likeness > NEAR * likeness.max())
        nearest = near[np.argsort(-likeness[near], kind="stable")[:NEIGHBOURS]]
        fit = np.linalg.solve(self._gram(nearest), likeness[nearest])
        scores = zip(self._names, np.bincount(self._labels[nearest], fit).tolist(), strict=False)
        return sorted((each for each in scores if each[1] > 0), key=lambda each: -each[1])

    def _gram(self, examples: Indices) -> NDArray[np.float64]:
        """How alike the examples are. A term of only one adds to the diagonal, which is known."""
        sizes, terms, values = self._by_example.take(examples)
        order = terms.argsort()
        terms, rows = terms[order], np.arange(len(examples)).repeat(sizes)[order]
        again = np.zeros(len(terms) + 1, np.bool_)  # whether each term is the one before it
        again[1:-1] = terms[1:] == terms[:-1]
        shared = again[:-1] | again[1:]
        columns = (again[1:] > again[:-1]).cumsum()
        vectors = np.zeros((len(examples), columns.max(initial=0) + 1), np.float32)
        vectors[rows[shared], columns[shared]] = values[order][shared]
        # Not `@`: waking BLAS's threads can take 20 ms on a busy machine.
        gram: NDArray[np.float64] = np.einsum("ik,jk->ij", vectors, vectors).astype(np.float64)
        np.fill_diagonal(gram, 1 + RIDGE)
        return gram

    def _split(self, words: Sequence[str]) -> dict[str, None]:
        words = list(map(self._root, words))
        pairs = map(PAIRED.join, pairwise(["^", *words, "$"]))
        loose = (
            map(LOOSELY.join, zip(words, words[gap:], strict=False)) for gap in range(1, APART + 1)
        )
        return dict.fromkeys(chain(words, pairs, *loose))


class _Sparse:
    """A matrix that gives up a few of its rows quickly. SciPy's would slow start-up."""

    def __init__(
        self, rows: Indices, columns: Indices, values: NDArray[np.float64], height: int = 0
    ) -> None:
        order = np.argsort(rows, kind="stable")
        self._columns, self._values = columns[order], values[order]
        self._sizes = np.bincount(rows, minlength=height)
        self._ends = self._sizes.cumsum()

    def take(self, rows: Indices) -> tuple[Indices, Indices, NDArray[np.float64]]:
        """How many entries each row has, and the columns and values of them all."""
        sizes = self._sizes[rows]
        places = (self._ends[rows] - sizes.cumsum()).repeat(sizes)
        places += np.arange(len(places))
        return sizes, self._columns[places], self._values[places]


def _worth(term: str) -> float:
    return PAIR if PAIRED in term else LOOSE if LOOSELY in term else WORD
