"""Follows one point down the trees, and sees where its neighbours part from it."""

from libc.stdint cimport int32_t

from arguendo.engine.kernel.forest cimport LEAF, MISSING, Forest, Node, goes_left

import numpy as np


cdef struct Sweep:
    const int32_t* point
    Py_ssize_t feature
    double* scores  # by bin of that feature


cdef enum:
    BLOCK = 256  # rows that stay in the cache while every tree sifts them


def sweep(Forest forest, const int32_t[::1] point, Py_ssize_t feature, int32_t size):
    """The point's scores in each of `size` bins of a feature, exactly as `Forest` adds them."""
    result = np.tile(forest.base, (size, 1))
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


def shared_leaves(Forest forest, const int32_t[::1] point, const int32_t[:, ::1] points):
    """For each of `points`, in how many trees it reaches the same leaf as `point`."""
    result = np.zeros(points.shape[0], np.int32)
    cdef int32_t[::1] counts = result
    cdef int32_t rows[BLOCK]
    cdef Py_ssize_t block, tree, count, i
    with nogil:
        for block in range((points.shape[0] + BLOCK - 1) // BLOCK):
            for tree in range(forest.roots.shape[0]):
                count = min(BLOCK, points.shape[0] - block * BLOCK)
                for i in range(count):
                    rows[i] = block * BLOCK + i
                for i in range(_sift(forest, forest.roots[tree], &point[0], points, rows, count)):
                    counts[rows[i]] += 1
    return result


cdef Py_ssize_t _sift(
    Forest forest,
    int32_t index,
    const int32_t* point,
    const int32_t[:, ::1] points,
    int32_t* rows,
    Py_ssize_t count,
) noexcept nogil:
    """Move to the front those `rows` that follow `point` to its leaf, and count them."""
    cdef Node node = forest.nodes[index]
    cdef Py_ssize_t kept, i
    cdef int32_t row
    cdef bint left
    while count and node.feature != LEAF:
        left = goes_left(&node, &forest.sets[0], point[node.feature])
        kept = 0
        for i in range(count):
            row = rows[i]
            rows[kept] = row
            kept += goes_left(&node, &forest.sets[0], points[row, node.feature]) == left
        count = kept
        node = forest.nodes[node.left if left else node.right]
    return count


cdef inline int32_t _child(Forest forest, const Node* node, int32_t bin) noexcept nogil:
    return node.left if goes_left(node, &forest.sets[0], bin) else node.right
