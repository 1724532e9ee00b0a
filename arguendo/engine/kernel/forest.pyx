"""Scores points with an ensemble. A point holds one bin for each feature."""

cimport cython

import numpy as np


@cython.final
cdef class Forest:
    """An ensemble's arrays, held where compiled loops can read them."""

    def __init__(self, ensemble):
        self.nodes = ensemble.nodes
        self.roots = ensemble.roots
        self.sets = ensemble.sets
        self.leaves = ensemble.leaves
        self.base = ensemble.base
        self.divisor = ensemble.divisor
        self.single = ensemble.single
        self.n_features = len(ensemble.axes)

    def scores(self, const int32_t[:, ::1] points):
        """The scores of each point."""
        if points.shape[1] != self.n_features:
            raise ValueError(f"A point needs {self.n_features} bins, not {points.shape[1]}.")
        result = np.empty((points.shape[0], self.base.shape[0]))
        cdef double[:, ::1] scores = result
        cdef Py_ssize_t row
        with nogil:
            for row in range(points.shape[0]):
                self.score(&points[row, 0], &scores[row, 0])
        return result

    cdef int32_t descend(self, int32_t node, const int32_t* point) noexcept nogil:
        """The leaf that `point` reaches from `node`."""
        cdef const Node* at = &self.nodes[node]
        while at.feature != LEAF:
            node = at.left if goes_left(at, &self.sets[0], point[at.feature]) else at.right
            at = &self.nodes[node]
        return node

    cdef void score(self, const int32_t* point, double* scores) noexcept nogil:
        self.score_from(&self.roots[0], point, scores)

    cdef void score_from(
        self, const int32_t* starts, const int32_t* point, double* scores
    ) noexcept nogil:
        """Add in the model's own order and precision, so that a tie falls as it does there.

        `starts` has a node of each tree that lies on the point's path.
        """
        cdef Py_ssize_t tree, k, width = self.base.shape[0]
        cdef const double* leaf
        for k in range(width):
            scores[k] = self.base[k]
        for tree in range(self.roots.shape[0]):
            leaf = &self.leaves[self.nodes[self.descend(starts[tree], point)].test, 0]
            for k in range(width):
                scores[k] = <float>(scores[k] + leaf[k]) if self.single else scores[k] + leaf[k]
        for k in range(width):
            scores[k] /= self.divisor
