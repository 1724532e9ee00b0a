"""Sends many points down the trees together, so that they share the work on each node."""

from libc.stdint cimport int32_t

from arguendo.engine.kernel.forest cimport LEAF, MISSING, Forest, Node, goes_left

import numpy as np


cdef struct Sweep:
    const int32_t* point
    Py_ssize_t feature
    double* scores  # by bin of that feature


cdef enum:
    BLOCK = 2048  # rows that stay in the cache while every tree sifts them
    FEW = 4  # rows that are quicker one by one


def sweep(Forest forest, const int32_t[::1] point, Py_ssize_t feature, int32_t size):
    """The point's scores in each of `size` bins of a feature, exactly as `Forest` adds them."""
    result = np.full((size, forest.base.shape[0]), forest.base)
    cdef double[:, ::1] scores = result
    cdef Sweep job = Sweep(&point[0], feature, &scores[0, 0])
    cdef Py_ssize_t tree
    with nogil:
        for tree in range(forest.roots.shape[0]):
            _spread(forest, &job, forest.roots[tree], 0, size)
    return result / forest.divisor


cdef void _spread(
    Forest forest, const Sweep* job, int32_t index, int32_t start, int32_t stop
) noexcept nogil:
    """Add to each bin from `start` up to `stop` the leaf that it reaches from this node."""
    cdef const Node* node = &forest.nodes[index]
    cdef int32_t end
    while node.feature != LEAF and node.feature != job.feature:
        node = &forest.nodes[_child(forest, node, job.point[node.feature])]
    if node.feature == LEAF:
        _add(forest, node, job.scores, start, stop)
        return
    while start < stop:
        if node.by_set or start == MISSING:
            end = start + 1
        else:
            end = min(stop, node.test + 1) if start <= node.test else stop
        _spread(forest, job, _child(forest, node, start), start, end)
        start = end


cdef inline void _add(
    Forest forest, const Node* leaf, double* scores, int32_t start, int32_t stop
) noexcept nogil:
    cdef Py_ssize_t bin, k, width = forest.base.shape[0]
    cdef bint single = forest.single
    cdef double value, total
    for k in range(width):
        value = forest.leaves[leaf.test, k]
        for bin in range(start, stop):
            total = scores[bin * width + k] + value
            scores[bin * width + k] = <float>total if single else total


def table_scores(Forest forest, const int32_t[:, ::1] points):
    """`Forest.scores`, several times as fast on a table: no branch depends on a row."""
    if points.shape[1] != forest.n_features:
        raise ValueError(f"A point needs {forest.n_features} bins, not {points.shape[1]}.")
    result = np.full((points.shape[0], forest.base.shape[0]), forest.base)
    cdef double[:, ::1] scores = result
    cdef int32_t rows[BLOCK]
    cdef Py_ssize_t first, tree, count
    for first in range(0, points.shape[0], BLOCK):
        with nogil:
            for tree in range(forest.roots.shape[0]):
                count = _block(rows, first, points.shape[0])
                _deal(forest, forest.roots[tree], &points[0, 0], rows, count, &scores[0, 0])
    return result / forest.divisor


cdef void _deal(
    Forest forest,
    int32_t index,
    const int32_t* points,
    int32_t* rows,
    Py_ssize_t count,
    double* scores,
) noexcept nogil:
    """Add to each of `rows` the leaf that it reaches from this node."""
    cdef const Node* node = &forest.nodes[index]
    cdef Py_ssize_t i, left
    if node.feature == LEAF or count <= FEW:
        for i in range(count):
            node = &forest.nodes[forest.descend(index, &points[rows[i] * forest.n_features])]
            _add(forest, node, scores, rows[i], rows[i] + 1)
        return
    left = _part(forest, node[0], True, points, rows, count)
    _deal(forest, node.left, points, rows, left, scores)
    _deal(forest, node.right, points, rows + left, count - left, scores)


def shared_leaves(Forest forest, const int32_t[::1] point, const int32_t[:, ::1] points):
    """For each of `points`, in how many trees it reaches the same leaf as `point`."""
    result = np.zeros(points.shape[0], np.int32)
    cdef int32_t[::1] counts = result
    cdef int32_t rows[BLOCK]
    cdef Py_ssize_t first, tree, count, i
    cdef const Node* node
    cdef bint left
    for first in range(0, points.shape[0], BLOCK):
        with nogil:
            for tree in range(forest.roots.shape[0]):
                count = _block(rows, first, points.shape[0])
                node = &forest.nodes[forest.roots[tree]]
                while count and node.feature != LEAF:
                    left = goes_left(node, &forest.sets[0], point[node.feature])
                    count = _part(forest, node[0], left, &points[0, 0], rows, count)
                    node = &forest.nodes[node.left if left else node.right]
                for i in range(count):
                    counts[rows[i]] += 1
    return result


cdef inline Py_ssize_t _block(int32_t* rows, Py_ssize_t first, Py_ssize_t total) noexcept nogil:
    """List a block of rows from `first`, and count them."""
    cdef Py_ssize_t i, count = min(BLOCK, total - first)
    for i in range(count):
        rows[i] = first + i
    return count


cdef inline Py_ssize_t _part(
    Forest forest, Node node, bint left, const int32_t* points, int32_t* rows, Py_ssize_t count
) noexcept nogil:
    """Move to the front the `rows` that go left, or those that don't, and count them."""
    cdef Py_ssize_t i, front = 0, width = forest.n_features
    cdef int32_t row
    for i in range(count):
        row = rows[i]
        rows[i], rows[front] = rows[front], row
        front += goes_left(&node, &forest.sets[0], points[row * width + node.feature]) == left
    return front


cdef inline int32_t _child(Forest forest, const Node* node, int32_t bin) noexcept nogil:
    return node.left if goes_left(node, &forest.sets[0], bin) else node.right
