# The forest that is searched, and the scores that are wanted of it.

cdef struct Grove:  # some trees and a constant: the whole forest, or what a box leaves of it
    const Node* nodes
    const int32_t* roots
    const double* base
    Py_ssize_t trees
    Py_ssize_t size


cdef struct Condition:  # up * scores[plus] - down * scores[minus] >= bound
    int plus
    int minus
    double up  # 1, or 0 where the condition has no such term
    double down
    double bound
    double need  # a sum of leaves below this can't meet the bound, however it is rounded


cdef inline int32_t child(const Node* node, bint left) noexcept nogil:
    """Chosen by arithmetic: a branch here would be guessed wrong half the time."""
    return node.right + ((node.left - node.right) & -<int32_t>(left != 0))


cdef inline double margin(const Condition* condition, const double* scores) noexcept nogil:
    return condition.up * scores[condition.plus] - condition.down * scores[condition.minus]


@cython.final
cdef class Terrain:
    """What every search of one forest needs to know of it."""

    cdef Forest forest
    cdef Grove whole
    cdef const uint64_t* sets
    cdef const double* leaves
    cdef Py_ssize_t width
    cdef vector[uint8_t] by_set  # for each feature, whether any split tests it by set
    cdef double noise  # the most that rounding can move a sum of leaves
    cdef bint votes  # every leaf is whole, so that sums are exact

    def __init__(self, Forest forest):
        self.forest = forest
        self.whole = Grove(
            &forest.nodes[0], &forest.roots[0], &forest.base[0],
            forest.roots.shape[0], forest.nodes.shape[0],
        )
        self.sets = &forest.sets[0]
        self.leaves = &forest.leaves[0, 0]
        self.width = forest.base.shape[0]
        self.by_set.resize(forest.n_features)
        self.votes = True
        cdef double partial = self.magnitude(self.whole.base), partials = partial
        for tree in range(self.whole.trees):
            partial += self.scan(self.whole.roots[tree])
            partials += partial
        # Each addition rounds by at most half a unit of its result, and a margin has two sums.
        self.noise = partials * (16 * DBL_EPSILON + (FLT_EPSILON if forest.single else 0))
        self.votes = self.votes and self.noise < 0.5

    cdef double scan(self, int32_t index) noexcept:
        """Note a subtree's tests by set, and return the size of its largest leaf."""
        cdef const Node* node = &self.whole.nodes[index]
        if node.feature == LEAF:
            return self.magnitude(self.leaf(node))
        self.by_set[node.feature] |= node.by_set
        return max(self.scan(node.left), self.scan(node.right))

    cdef inline double magnitude(self, const double* scores) noexcept:
        cdef double largest = 0
        for k in range(self.width):
            largest = max(largest, fabs(scores[k]))
            self.votes = self.votes and scores[k] == floor(scores[k])
        return largest

    cdef inline const double* leaf(self, const Node* node) noexcept nogil:
        return self.leaves + node.test * self.width

    cdef double need(self, double bound) noexcept:
        if self.votes and 0 < bound < DBL_MIN:  # to beat a tie takes a whole vote
            return 1 - self.noise
        cdef double total = bound * self.forest.divisor
        return total - self.noise - 4 * DBL_EPSILON * fabs(total) - DBL_MIN


@cython.final
cdef class Goal:
    """Scores that meet all the conditions of any one region."""

    cdef vector[vector[Condition]] regions

    def __init__(self, Terrain terrain, regions):
        for conditions in regions:
            self.regions.resize(self.regions.size() + 1)
            for plus, minus, bound in conditions:
                self.regions.back().push_back(
                    Condition(
                        max(plus, 0), max(minus, 0), plus >= 0, minus >= 0,
                        bound, terrain.need(bound),
                    )
                )

    cdef bint contains(self, const double* scores) noexcept nogil:
        cdef size_t region, k
        for region in range(self.regions.size()):
            for k in range(self.regions[region].size()):
                if margin(&self.regions[region][k], scores) < self.regions[region][k].bound:
                    break
            else:
                return True
        return False
