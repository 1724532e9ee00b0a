# The exact gain from moving any one feature from the corner to any of its cells, in one pass.

cdef enum:  # kinds of feature, by whether even the shortest move has a price
    TOLLED = 1
    UNTOLLED = 2


cdef struct Run:  # cells of one feature, all of which reach the same leaves
    int feature
    double least
    double most
    double gain
    double price  # no less than this, beyond the corner's cost


cdef struct Rest:  # the cells that follow the corner this far down a tree
    Py_ssize_t tree
    int32_t first
    int32_t last
    uint64_t bins  # stand in for the cells of a masked feature


cdef bint cheaper(const Run& one, const Run& other) noexcept nogil:
    return one.price < other.price


@cython.final
@cython.no_gc
cdef class Sweeper:
    cdef Terrain terrain
    cdef Box box
    cdef Clock clock
    cdef Tally tally
    cdef Condition aim
    cdef const Node* nodes
    cdef vector[uint8_t] open  # by feature, whether it is swept
    cdef double effort  # a run must cost less
    cdef const Node* usual  # the corner's leaf in the current tree
    cdef double usual_value
    cdef vector[Rest] rests
    cdef int64_t visits

    cdef bint select(self, int kinds, bint may_change, double effort) except -1 nogil:
        """Open the features of these kinds that can move for less than `effort`, if any can."""
        cdef const Span* span
        cdef int feature
        cdef bint some = False
        self.effort = effort
        self.open.assign(self.box.spans.size(), False)
        for feature in self.box.features:
            span = &self.box.spans[feature]
            if span.loose and kinds & (TOLLED if self.box.levers[feature].toll else UNTOLLED):
                self.open[feature] = not span.stays or (may_change and span.price < effort)
                some |= self.open[feature]
        return some

    cdef int sweep(
        self, const Grove* grove, const int32_t* leaves, Condition aim, double gain,
        vector[Run]* runs,
    ) except -1 nogil:
        """List the open runs that gain at least `gain` on the corner's `leaves`, but its own."""
        cdef int feature
        self.nodes, self.aim = grove.nodes, aim
        self.rests.assign(self.box.spans.size(), Rest(-1, 0, 0, 0))
        for tree in range(grove.trees):
            self.visits = 0
            self.sweep_tree(tree, grove.roots[tree], leaves[tree])
            self.clock.spend(self.visits)
        for feature in self.box.features:
            if self.open[feature] and self.box.spans[feature].mask:
                self.collect_bins(feature, gain, runs)
            elif self.open[feature]:
                self.collect(feature, gain, runs)
        return 0

    cdef inline void sweep_tree(self, Py_ssize_t tree, int32_t root, int32_t leaf) noexcept nogil:
        cdef const Node* node = &self.nodes[root]
        cdef const Span* span
        cdef Rest* rest
        cdef bint left
        self.usual = &self.nodes[leaf]
        self.usual_value = margin(&self.aim, self.terrain.leaf(self.usual))
        while node.feature != LEAF:
            self.visits += 1
            span, rest = &self.box.spans[node.feature], &self.rests[node.feature]
            left = goes_left(node, self.terrain.sets, span.at)
            if self.open[node.feature]:
                if rest.tree != tree:
                    rest[0] = Rest(tree, span.first, span.last, span.mask)
                if span.mask:
                    self.peel_bins(node, left, rest)
                elif rest.first <= rest.last:
                    self.peel(node, left, rest)
            node = &self.nodes[child(node, left)]

    cdef inline void peel(self, const Node* node, bint left, Rest* rest) noexcept nogil:
        """Follow the cells that leave the corner's path here. Off a line, follow them all."""
        cdef const Lever* lever = &self.box.levers[node.feature]
        if not lever.line:
            self.spread(node, node.feature, rest.first, rest.last)
            rest.last = -1
            return
        cdef int32_t cut = lever.ruler.rank[node.test]
        if left and cut < rest.last:
            self.spread(&self.nodes[node.right], node.feature, max(cut + 1, rest.first), rest.last)
            rest.last = cut
        elif not left and cut >= rest.first:
            self.spread(&self.nodes[node.left], node.feature, rest.first, min(cut, rest.last))
            rest.first = cut + 1

    cdef void spread(
        self, const Node* node, int feature, int32_t first, int32_t last
    ) noexcept nogil:
        """Add to each of these cells what it gains in this subtree, as differences."""
        cdef const Ruler* ruler = self.box.levers[feature].ruler
        cdef const Span* spans = self.box.spans.data()
        cdef int32_t end
        cdef bint left
        while node.feature != LEAF:
            self.visits += 1
            if node.feature == feature:
                left = goes_left(node, self.terrain.sets, ruler.cells[first].bin)
                end = self.last_alike(node, ruler, left, first, last)
                if end < last:
                    self.spread(&self.nodes[child(node, left)], feature, first, end)
                    first = end + 1
                    continue
            else:
                left = goes_left(node, self.terrain.sets, spans[node.feature].at)
            node = &self.nodes[child(node, left)]
        if node == self.usual:
            return
        cdef double gain = margin(&self.aim, self.terrain.leaf(node)) - self.usual_value
        self.tally.add(way_of(feature, UP), first, gain)
        self.tally.add(way_of(feature, UP), last + 1, -gain)

    cdef inline int32_t last_alike(
        self, const Node* node, const Ruler* ruler, bint left, int32_t first, int32_t last
    ) noexcept nogil:
        """The end of the run of cells, from `first`, that take the same side."""
        if ruler.rank != NULL and not node.by_set:
            return min(ruler.rank[node.test], last) if left else last
        cdef const uint64_t* sets = self.terrain.sets
        while first < last and goes_left(node, sets, ruler.cells[first + 1].bin) == left:
            first += 1
        return first

    cdef int collect(self, int feature, double gain, vector[Run]* runs) except -1 nogil:
        cdef const Span* span = &self.box.spans[feature]
        cdef const Lever* lever = &self.box.levers[feature]
        cdef Run run = Run(feature, 0, 0, 0, 0)
        cdef int32_t first = span.first
        cdef bint own
        cdef Entry entry
        self.tally.add(way_of(feature, UP), span.last + 1, 0)
        self.tally.drain(way_of(feature, UP))
        for entry in self.tally.entries:
            if first < entry.slot and run.gain >= gain:
                run.least = lever.ruler.cells[first].least
                run.most = lever.ruler.cells[entry.slot - 1].most
                run.price = surcharge(lever, span, first, entry.slot - 1)
                own = not span.stays and run.least <= span.nearest <= run.most
                if run.price < self.effort and not own:
                    runs.push_back(run)
            first = entry.slot
            run.gain += entry.amount
        return 0

    cdef inline void peel_bins(self, const Node* node, bint left, Rest* rest) noexcept nogil:
        cdef uint64_t lefts = left_bins(node, self.terrain.sets)
        cdef uint64_t leaving = rest.bins & (~lefts if left else lefts)
        if leaving:
            self.spread_bins(&self.nodes[child(node, not left)], node.feature, leaving)
            rest.bins ^= leaving

    cdef void spread_bins(self, const Node* node, int feature, uint64_t bins) noexcept nogil:
        """Add to each of these bins what it gains in this subtree."""
        cdef const Span* spans = self.box.spans.data()
        cdef uint64_t lefts
        cdef bint left
        while node.feature != LEAF:
            self.visits += 1
            if node.feature == feature:
                lefts = bins & left_bins(node, self.terrain.sets)
                left = lefts == bins
                if lefts and not left:
                    self.spread_bins(&self.nodes[node.left], feature, lefts)
                    bins ^= lefts
            else:
                left = goes_left(node, self.terrain.sets, spans[node.feature].at)
            node = &self.nodes[child(node, left)]
        cdef double gain = margin(&self.aim, self.terrain.leaf(node)) - self.usual_value
        while bins and gain:
            self.tally.add(way_of(feature, UP), lowest_bit(bins), gain)
            bins &= bins - 1

    cdef int collect_bins(self, int feature, double gain, vector[Run]* runs) except -1 nogil:
        cdef const Span* span = &self.box.spans[feature]
        cdef const Lever* lever = &self.box.levers[feature]
        cdef double gains[64]
        cdef double price
        cdef Entry entry
        cdef Cell cell
        cdef int32_t k
        memset(gains, 0, sizeof(gains))
        self.tally.drain(way_of(feature, UP))
        for entry in self.tally.entries:
            gains[entry.slot] = entry.amount
        for k in range(span.first, span.last + 1):
            cell, price = lever.ruler.cells[k], surcharge(lever, span, k, k)
            if (span.mask >> cell.bin) & 1 and cell.bin != span.at:
                if gains[cell.bin] >= gain and price < self.effort:
                    runs.push_back(Run(feature, cell.least, cell.most, gains[cell.bin], price))
        return 0
