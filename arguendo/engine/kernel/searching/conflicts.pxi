# Chooses where to divide a box when the bound is loose because the trees' best leaves disagree.
#
# Each split on the way to a tree's best free leaf demands one side, by as much as the tree would
# lose on the other. A good division denies much on both of its sides.

cdef double SCATTER = 0.3  # the share of the demands that a division off a line is taken to deny
cdef double FLOOR = 0.3  # of the mean demand on a feature
cdef double BIN_WEIGHT = 2  # parting one bin also settles the feature on that side


cdef struct Demand:  # on a masked feature
    uint64_t bins
    double lead


@cython.final
@cython.no_gc
cdef class Conflicts:
    cdef Box box
    cdef Tally tally
    cdef vector[Entry] lower  # the demands to be at or below a cut
    cdef vector[vector[Demand]] demands  # by feature
    cdef Fork best
    cdef double best_score
    cdef double floor  # lets a division that denies on one side only still score

    cdef int choose(self, Pruner pruner) except -1 nogil:
        cdef const Grove* grove = &pruner.copy.grove
        cdef const Node* root = &grove.nodes[grove.roots[0]]
        cdef double total = 0
        cdef int feature
        self.demands.resize(self.box.spans.size())
        for tree in range(grove.trees):
            total += self.listen(grove.nodes, pruner.terrain.sets, pruner.bests.data(), grove.roots[tree])
        self.best, self.best_score = Fork(root.feature, self.cut_of(root), False, 0), 0
        self.floor = FLOOR * total / self.box.features.size()
        for feature in self.box.features:
            if pruner.tested[feature] and self.box.spans[feature].mask:
                self.weigh_bins(feature)
            elif pruner.tested[feature]:
                self.weigh(feature)
        return 0

    cdef inline int32_t cut_of(self, const Node* node) noexcept nogil:
        cdef const Lever* lever = &self.box.levers[node.feature]
        return lever.ruler.rank[node.test] if lever.line else -1

    cdef inline double listen(
        self, const Node* nodes, const uint64_t* sets, const double* bests, int32_t root
    ) except -1 nogil:
        """Note one tree's demands, and return their sum."""
        cdef const Node* node = &nodes[root]
        cdef double lead, total = 0
        cdef uint64_t bins
        while node.feature != LEAF:
            lead = bests[node.right] - bests[node.left]
            if 0 < fabs(lead) < INFINITY:
                total += fabs(lead)
                if self.box.spans[node.feature].mask:
                    bins = left_bins(node, sets)
                    self.demands[node.feature].push_back(Demand(~bins if lead > 0 else bins, fabs(lead)))
                else:
                    self.tally.add(way_of(node.feature, lead > 0), self.cut_of(node) + 1, fabs(lead))
            node = &nodes[node.right if lead > 0 else node.left]
        return total

    cdef void weigh_bins(self, int feature) noexcept nogil:
        """Score parting each bin from the others."""
        cdef const Span* span = &self.box.spans[feature]
        cdef uint64_t bins = span.mask | (1ULL << span.at), bit, rest = bins
        cdef double alone, others, score
        cdef Demand demand
        while rest and not self.demands[feature].empty():
            bit, alone, others = rest & (0 - rest), 0, 0
            for demand in self.demands[feature]:
                alone += demand.lead * (demand.bins & bit == 0)
                others += demand.lead * (demand.bins & bins == bit)
            score = BIN_WEIGHT * (alone + self.floor) * (others + self.floor)
            if score > self.best_score:
                self.best, self.best_score = Fork(feature, 0, False, bit if alone < others else ~bit), score
            rest ^= bit
        self.demands[feature].clear()

    cdef int weigh(self, int feature) except -1 nogil:
        """Score each cut at which a demand lies."""
        cdef vector[Entry]* upper = &self.tally.entries
        cdef double lower_denied = 0, upper_denied = 0
        cdef size_t down = 0, up = 0
        cdef int32_t slot
        cdef Entry entry
        self.tally.drain(way_of(feature, DOWN))
        self.lower.swap(self.tally.entries)
        self.tally.drain(way_of(feature, UP))
        for entry in upper[0]:
            upper_denied += entry.amount
        while down < self.lower.size() or up < upper.size():
            if up == upper.size() or (down < self.lower.size() and self.lower[down].slot <= upper[0][up].slot):
                slot = self.lower[down].slot
                lower_denied += self.lower[down].amount
                self.consider(feature, slot, lower_denied, upper_denied)
                down += 1
            else:
                self.consider(feature, upper[0][up].slot, lower_denied, upper_denied)
                upper_denied -= upper[0][up].amount
                up += 1
        return 0

    cdef inline void consider(self, int feature, int32_t slot, double lower, double upper) noexcept nogil:
        if not self.box.levers[feature].line:
            lower = upper = SCATTER * (lower + upper)
        cdef double score = (lower + self.floor) * (upper + self.floor)
        if score > self.best_score:
            self.best, self.best_score = Fork(feature, slot - 1, upper > lower, 0), score
