"""Exact path-dependent Shapley values of a tree ensemble.

Let each feature be known with probability `t`. At a split a row goes its own way if the feature
is known, and otherwise divides as the training data did. A feature's Shapley value is the
integral over `t`, from 0 to 1, of what knowing it adds to the expected score (Owen, 1972).

That integrand is a polynomial, of degree less than the number of distinct features on a path, so
Gauss-Legendre quadrature gives it exactly. A walk holds polynomials as their values at the
quadrature points. It only ever multiplies and mixes by probabilities, so depth costs no precision.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t, uint64_t

from arguendo.engine.kernel.forest cimport LEAF, Forest, Node, goes_left

from functools import cache

import numpy as np


cdef enum:
    POINTS = 4  # quadrature points in one walk; a fixed number compiles to vector instructions
    BLOCK = 64  # rows in one walk, which share the work on each node


cdef enum:  # a row's way at a split
    LEFT = 0
    RIGHT = 1
    ASTRAY = 2  # the path has already gone against the row's value of this feature


cdef struct Curve:  # a function of t, at the quadrature points
    double at[POINTS]


cdef struct Split:  # by way
    Curve left[3]  # the chance of going left
    Curve gain[3]  # what knowing the feature adds to that chance


cdef struct Level:  # by row, for the split that the walk is in at one depth
    Curve reach[BLOCK]  # the chance of getting here, times the quadrature weight
    Curve expected[2][BLOCK]  # the expected leaf under each child
    uint8_t way[BLOCK]


cdef struct Lane:  # one feature
    double share  # of the training data, that passes this feature's splits on the path so far
    double total[BLOCK]
    int32_t bin[BLOCK]
    uint8_t astray[BLOCK]


@cython.final
cdef class Shapley:
    """Takes one pass over the nodes to build, and can then be shared between threads."""

    cdef Forest forest
    cdef const double[::1] cover
    cdef double[::1] mean  # the sum of the trees' mean leaves
    cdef Py_ssize_t depth
    cdef Py_ssize_t distinct  # the most features on one path

    def __init__(self, Forest forest, const double[::1] cover):
        self.forest = forest
        self.cover = cover
        self.mean = np.zeros(forest.base.shape[0])
        cdef int32_t[::1] uses = np.zeros(forest.n_features, np.int32)
        cdef Py_ssize_t tree
        with nogil:
            for tree in range(forest.roots.shape[0]):
                self.survey(forest.roots[tree], 1, 0, 0, &uses[0])

    def base(self, const double[::1] weights):
        """The mean of `weights @ scores` over the training data."""
        return float(np.dot(weights, np.add(self.forest.base, self.mean))) / self.forest.divisor

    def values(self, const int32_t[:, ::1] points, const double[::1] weights):
        """For each point and feature, the Shapley value of `weights @ scores`."""
        if points.shape[1] != self.forest.n_features or weights.shape[0] != self.mean.shape[0]:
            raise ValueError("A point needs a bin for each feature, and each score a weight.")
        result = np.empty((points.shape[0], points.shape[1]))
        cdef double[:, ::1] values = result
        cdef const double[:, :, ::1] rules = _quadrature(self.distinct)
        cdef Walk walk = Walk(self, weights)
        cdef Py_ssize_t first
        for first in range(0, points.shape[0], BLOCK):
            with nogil:
                walk.explain(points[first : first + BLOCK], rules, values[first:])
            PyErr_CheckSignals()
        return result

    cdef void survey(
        self, int32_t index, double share, Py_ssize_t depth, Py_ssize_t distinct, int32_t* uses
    ) noexcept nogil:
        cdef const Node* node = &self.forest.nodes[index]
        cdef Py_ssize_t k
        if node.feature == LEAF:
            self.depth = max(self.depth, depth)
            self.distinct = max(self.distinct, distinct)
            for k in range(self.mean.shape[0]):
                self.mean[k] += share * self.forest.leaves[node.test, k]
            return
        cdef double left = _left_share(node, &self.cover[0])
        distinct += uses[node.feature] == 0
        uses[node.feature] += 1
        self.survey(node.left, share * left, depth + 1, distinct, uses)
        self.survey(node.right, share * (1 - left), depth + 1, distinct, uses)
        uses[node.feature] -= 1


@cython.final
cdef class Walk:
    """The working memory of one call."""

    cdef Forest forest
    cdef const double[::1] cover
    cdef const double[::1] weights
    cdef uint8_t[::1] memory
    cdef Level* levels
    cdef Lane* lanes
    cdef Py_ssize_t rows
    cdef Curve t

    def __init__(self, Shapley shapley, const double[::1] weights):
        self.forest = shapley.forest
        self.cover = shapley.cover
        self.weights = weights
        cdef Py_ssize_t levels = (shapley.depth + 1) * sizeof(Level)
        self.memory = np.empty(levels + self.forest.n_features * sizeof(Lane), np.uint8)
        self.levels = <Level*>&self.memory[0]
        self.lanes = <Lane*>&self.memory[levels]

    cdef void explain(
        self, const int32_t[:, ::1] points, const double[:, :, ::1] rules, double[:, ::1] values
    ) noexcept nogil:
        cdef Py_ssize_t feature, row, rule, tree
        cdef Curve unused[BLOCK]
        self.load(points)
        for rule in range(rules.shape[0]):
            self.t = (<Curve*>&rules[rule, 0, 0])[0]
            for row in range(self.rows):
                self.levels.reach[row] = (<Curve*>&rules[rule, 1, 0])[0]
            for tree in range(self.forest.roots.shape[0]):
                if self.forest.nodes[self.forest.roots[tree]].feature != LEAF:
                    self.visit(&self.forest.nodes[self.forest.roots[tree]], self.levels, unused)
        for feature in range(points.shape[1]):
            for row in range(self.rows):
                values[row, feature] = self.lanes[feature].total[row] / self.forest.divisor

    cdef void load(self, const int32_t[:, ::1] points) noexcept nogil:
        cdef Py_ssize_t feature, row
        self.rows = points.shape[0]
        for feature in range(points.shape[1]):
            self.lanes[feature].share = 1
            for row in range(self.rows):
                self.lanes[feature].total[row] = 0
                self.lanes[feature].bin[row] = points[row, feature]
                self.lanes[feature].astray[row] = False

    cdef void visit(self, const Node* node, Level* level, Curve* expected) noexcept nogil:
        """Credit this split and all beneath it, and give each row's expected leaf from here."""
        cdef Lane* lane = &self.lanes[node.feature]
        cdef Node test = node[0]  # a copy, which the compiler knows that no store can change
        cdef const uint64_t* sets = &self.forest.sets[0]
        cdef Py_ssize_t row, rows = self.rows
        cdef double share = lane.share, left = _left_share(node, &self.cover[0])
        cdef uint8_t way
        cdef Split split
        _prepare(&split, self.t, share, left)
        for row in range(rows):
            way = not goes_left(&test, sets, lane.bin[row])
            level.way[row] = max(way, <uint8_t>(ASTRAY * lane.astray[row]))
        lane.share = share * left
        self.enter(node.left, LEFT, &split, lane, level)
        lane.share = share * (1 - left)
        self.enter(node.right, RIGHT, &split, lane, level)
        lane.share = share
        for row in range(rows):
            lane.astray[row] = level.way[row] == ASTRAY
        for row in range(rows):
            lane.total[row] += _combine(&split, level, row, &expected[row])

    cdef inline void enter(
        self, int32_t index, uint8_t side, const Split* split, Lane* lane, Level* level
    ) noexcept nogil:
        """Fill in `level.expected[side]`."""
        cdef const Node* child = &self.forest.nodes[index]
        cdef Py_ssize_t row, rows = self.rows
        cdef Curve leaf
        if child.feature == LEAF:
            leaf = self.leaf(child)
            for row in range(rows):
                level.expected[side][row] = leaf
            return
        for row in range(rows):
            lane.astray[row] = level.way[row] != side
        for row in range(rows):
            level[1].reach[row] = _onward(level.reach[row], split.left[level.way[row]], side)
        self.visit(child, level + 1, level.expected[side])

    cdef inline Curve leaf(self, const Node* node) noexcept nogil:
        cdef Py_ssize_t k
        cdef double value = 0
        cdef Curve constant
        for k in range(self.weights.shape[0]):
            value += self.weights[k] * self.forest.leaves[node.test, k]
        for k in range(POINTS):
            constant.at[k] = value
        return constant


cdef inline double _left_share(const Node* node, const double* cover) noexcept nogil:
    cdef double both = cover[node.left] + cover[node.right]
    return cover[node.left] / both if both > 0 else 0.5


cdef inline void _prepare(Split* split, Curve t, double share, double left) noexcept nogil:
    """A row that is not astray passed the feature's earlier splits by knowledge or by chance."""
    cdef Py_ssize_t k
    cdef double per_pass, known, gain
    for k in range(POINTS):
        per_pass = 1 / (share + t.at[k] * (1 - share))
        known = t.at[k] * per_pass
        gain = share * per_pass * per_pass
        split.left[LEFT].at[k] = left + known * (1 - left)
        split.left[RIGHT].at[k] = left - known * left
        split.left[ASTRAY].at[k] = left
        split.gain[LEFT].at[k] = gain * (1 - left)
        split.gain[RIGHT].at[k] = -gain * left
        split.gain[ASTRAY].at[k] = 0


cdef inline Curve _onward(Curve reach, Curve left, uint8_t side) noexcept nogil:
    cdef Py_ssize_t k
    for k in range(POINTS):
        reach.at[k] *= left.at[k] if side == LEFT else 1 - left.at[k]
    return reach


cdef inline double _combine(
    const Split* split, const Level* level, Py_ssize_t row, Curve* expected
) noexcept nogil:
    """Mix the children's expected leaves into `expected`, and give the split's credit."""
    cdef Curve mixed = level.expected[RIGHT][row], credit
    cdef uint8_t way = level.way[row]
    cdef Py_ssize_t k
    cdef double gap
    for k in range(POINTS):
        gap = level.expected[LEFT][row].at[k] - mixed.at[k]
        mixed.at[k] += gap * split.left[way].at[k]
        credit.at[k] = gap * split.gain[way].at[k] * level.reach[row].at[k]
    expected[0] = mixed
    return (credit.at[0] + credit.at[2]) + (credit.at[1] + credit.at[3])


@cache
def _quadrature(distinct):
    """For each walk, its points in (0, 1) and their weights: exact below degree `distinct`."""
    walks = max(1, (distinct + 2 * POINTS - 1) // (2 * POINTS))
    points, weights = np.polynomial.legendre.leggauss(walks * POINTS)
    return np.stack([(points + 1).reshape(walks, -1), weights.reshape(walks, -1)], axis=1) / 2
