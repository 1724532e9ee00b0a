cimport cython
from libc.stdint cimport int16_t, int32_t, uint8_t, uint64_t


cdef enum:
    LEAF = -1
    MISSING = 0  # the bin of a missing value


cdef struct Node:
    int16_t feature  # LEAF at a leaf
    uint8_t by_set  # whether `test` points at a set of bins, and is not a threshold
    uint8_t missing_left  # where a threshold sends a missing value
    int32_t test  # the last bin to go left; or the left set's first word; or the leaf's row
    int32_t left
    int32_t right


cdef inline bint goes_left(const Node* node, const uint64_t* sets, int32_t bin) noexcept nogil:
    if node.by_set:
        return (sets[node.test + (bin >> 6)] >> (bin & 63)) & 1
    return node.missing_left if bin == MISSING else bin <= node.test


@cython.final
cdef class Forest:
    cdef const Node[::1] nodes
    cdef const int32_t[::1] roots
    cdef const uint64_t[::1] sets
    cdef const double[:, ::1] leaves
    cdef const double[::1] base
    cdef double divisor
    cdef bint single
    cdef Py_ssize_t n_features

    cdef int32_t descend(self, int32_t node, const int32_t* point) noexcept nogil
    cdef void score(self, const int32_t* point, double* scores) noexcept nogil
    cdef void score_from(
        self, const int32_t* starts, const int32_t* point, double* scores
    ) noexcept nogil
