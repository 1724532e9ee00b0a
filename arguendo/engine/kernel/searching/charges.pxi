# Bounds what a box can gain by a sum over its features.
#
# Invariant: in each tree, a leaf is worth at most the best free leaf plus the charges of the paid
# detours that lead to it. Going further along a way never lowers its charge. So a point gains at
# most the charges, summed over the trees, of how far it goes along each way.

cdef struct Stair:  # a rise in one tree's charge along one way
    int32_t slot
    int32_t next
    double rise


cdef struct Due:  # of one bin of a masked feature, which is charged bin by bin
    double total
    double charge
    int32_t tree  # the tree that `charge` belongs to


cdef struct Account:  # of one way
    double total  # its greatest charge, over all trees so far
    int32_t tree  # the tree that `stairs` belongs to
    int32_t stairs
    int32_t dues  # where the dues of its bins start, or -1 before it has any
    int32_t seen  # the last detour whose chain has counted this way


@cython.final
@cython.no_gc
cdef class Charges:
    cdef Tally tally  # receives every rise; those of masked features only by effort
    cdef vector[Account] accounts
    cdef vector[Stair] stairs
    cdef vector[Due] dues
    cdef Box box
    cdef const Detour* detours
    cdef int32_t tree  # the detour that starts the current tree
    cdef bint by_effort

    cdef int levy(self, Pruner pruner) except -1 nogil:
        cdef int32_t end, size = pruner.detours.size(), k
        self.detours = pruner.detours.data()
        self.by_effort = pruner.currency == EFFORT
        self.accounts.assign(2 * self.box.spans.size(), Account(0, -1, -1, -1, -1))
        self.dues.clear()
        self.tree = 0
        while self.tree < size:
            self.stairs.clear()
            end = self.tree + 1
            # Lone detours leave no choice of who pays, and what they pay covers longer chains.
            while end < size and self.detours[end].parent >= 0:
                if self.detours[end].parent == self.tree:
                    self.cover(end)
                end += 1
            for k in range(self.tree + 1, end):
                if self.detours[k].parent != self.tree:
                    self.cover(k)
            self.tree = end
        return pruner.clock.spend(size)

    cdef inline int cover(self, int32_t last) except -1 nogil:
        """Raise one charge, if those along the chain that ends here fall short of its leaf."""
        cdef double deficit = self.detours[last].best - self.detours[self.tree].best
        cdef const Detour* payer = &self.detours[last]
        cdef const Detour* detour = payer
        while deficit > 0 and detour.parent >= 0:
            if self.accounts[detour.way].seen != last:
                self.accounts[detour.way].seen = last
                deficit -= self.charged(detour)
                if self.less_tempting(detour, payer):
                    payer = detour
            detour = &self.detours[detour.parent]
        if deficit <= 0:
            return 0
        return self.charge_bins(payer, deficit) if payer.mask else self.charge(payer, deficit)

    cdef inline bint less_tempting(self, const Detour* one, const Detour* other) noexcept nogil:
        """A charge loosens the bound least on a way that the bound would not choose."""
        cdef double ones = self.accounts[one.way].total, others = self.accounts[other.way].total
        if self.by_effort:
            return one.price * (others + DBL_EPSILON) > other.price * (ones + DBL_EPSILON)
        return ones < others

    cdef inline double charged(self, const Detour* detour) noexcept nogil:
        cdef const Account* account = &self.accounts[detour.way]
        cdef int32_t stair = account.stairs if account.tree == self.tree else -1
        cdef double total = 0
        if detour.mask:
            return self.least_due(account, detour.mask)
        while stair >= 0 and self.stairs[stair].slot <= detour.slot:
            total += self.stairs[stair].rise
            stair = self.stairs[stair].next
        return total

    cdef inline double least_due(self, const Account* account, uint64_t bins) noexcept nogil:
        cdef double least = INFINITY
        cdef const Due* due
        if account.tree != self.tree:
            return 0
        while bins and least > 0:
            due = &self.dues[account.dues + lowest_bit(bins)]
            least = min(least, due.charge if due.tree == self.tree else 0)
            bins &= bins - 1
        return least

    cdef int charge_bins(self, const Detour* detour, double amount) except -1 nogil:
        """Raise the least that this tree charges any of a detour's bins."""
        cdef Account* account = &self.accounts[detour.way]
        cdef double charge = self.least_due(account, detour.mask) + amount, total = account.total
        cdef uint64_t bins = detour.mask
        cdef Due* due
        account.tree = self.tree
        if account.dues < 0:
            account.dues = self.dues.size()
            self.dues.resize(account.dues + self.box.spans[detour.way >> 1].high + 1, Due(0, 0, -1))
        while bins:
            due = &self.dues[account.dues + lowest_bit(bins)]
            amount = charge - (due.charge if due.tree == self.tree else 0)
            if amount > 0:
                due[0] = Due(due.total + amount, charge, self.tree)
                account.total = max(account.total, due.total)
            bins &= bins - 1
        if self.by_effort:
            self.tally.add(detour.way, 0, account.total - total)
        return 0

    cdef uint64_t bins_charged(self, int feature, double least) noexcept nogil:
        """The bins of a masked feature whose charge is at least this."""
        cdef int32_t bin, start = self.accounts[way_of(feature, UP)].dues
        cdef uint64_t bins = 0
        for bin in range(self.box.spans[feature].high + 1):
            if (self.dues[start + bin].total if start >= 0 else 0) >= least:
                bins |= 1ULL << bin
        return bins

    cdef int32_t slot_charged(self, int way, double least) except -1 nogil:
        """No earlier slot of a way is charged this much. Takes the way out of the tally."""
        cdef Entry entry
        cdef double total = 0
        self.tally.drain(way)
        for entry in self.tally.entries:
            total += entry.amount
            if total >= least > 0:
                return entry.slot
        return 0

    cdef int charge(self, const Detour* detour, double amount) except -1 nogil:
        """Raise this tree's charge from a detour on, until it meets the stairs further along."""
        cdef Account* account = &self.accounts[detour.way]
        cdef int32_t stair = self.stair_at(account, detour.slot)
        cdef double taken
        self.rise(detour.way, stair, amount)
        stair = self.stairs[stair].next
        while stair >= 0 and amount > 0:
            taken = min(amount, self.stairs[stair].rise)
            self.rise(detour.way, stair, -taken)
            amount -= taken
            stair = self.stairs[stair].next
        account.total += amount
        return 0

    cdef inline void rise(self, int way, int32_t stair, double amount) noexcept nogil:
        self.stairs[stair].rise += amount
        self.tally.add(way, self.stairs[stair].slot, amount)

    cdef inline int32_t stair_at(self, Account* account, int32_t slot) except -1 nogil:
        """Find or insert the stair at a slot."""
        if account.tree != self.tree:
            account.tree, account.stairs = self.tree, -1
        self.stairs.push_back(Stair(slot, -1, 0))
        cdef int32_t* link = &account.stairs
        while link[0] >= 0 and self.stairs[link[0]].slot < slot:
            link = &self.stairs[link[0]].next
        if link[0] >= 0 and self.stairs[link[0]].slot == slot:
            self.stairs.pop_back()
        else:
            self.stairs.back().next = link[0]
            link[0] = self.stairs.size() - 1
        return link[0]
