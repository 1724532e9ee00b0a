# The most that the charges can gain within a budget of effort.
#
# At any rate of gain per effort, no affordable point gains more than the budget at that rate plus
# each feature's best surplus: its charge less its price at that rate.

cdef int RATE_ROUNDS = 12
cdef double FORK_RATE = 1.05  # a little over the bound's own rate, to fork on cheap gains first


cdef struct Offer:  # going this far along a way
    int32_t way
    int32_t cell
    double price
    double gain


cdef struct Shelf:  # one feature's offers
    int feature
    size_t start
    size_t end
    Py_ssize_t chosen  # the offer with the best surplus, or -1 if none has any
    double surplus


cdef struct Basket:
    double price
    double gain


cdef struct Fork:  # divides a feature's cells in two
    int feature
    int32_t cut  # the last cell of the lower part
    bint up_first
    uint64_t bins  # or, unless 0, the bins of the first part


@cython.final
@cython.no_gc
cdef class Knapsack:
    cdef Box box
    cdef Tally tally
    cdef vector[Offer] offers
    cdef vector[Shelf] shelves
    cdef double rate

    cdef int stock(self) except -1 nogil:
        """Take the charges out of the tally."""
        cdef int feature
        cdef size_t start
        self.offers.clear()
        self.shelves.clear()
        for feature in self.box.features:
            if self.box.spans[feature].loose:
                start = self.offers.size()
                self.stock_way(feature, DOWN)
                self.stock_way(feature, UP)
                if self.offers.size() > start:
                    self.shelves.push_back(Shelf(feature, start, self.offers.size(), -1, 0))
        return 0

    cdef inline int stock_way(self, int feature, int direction) except -1 nogil:
        cdef const Lever* lever = &self.box.levers[feature]
        cdef const Span* span = &self.box.spans[feature]
        cdef Offer offer = Offer(way_of(feature, direction), 0, span.price - cost_of(span), 0)
        cdef Entry entry
        self.tally.drain(offer.way)
        for entry in self.tally.entries:
            offer.gain += entry.amount
            if entry.amount <= 0:
                continue
            if lever.line:
                offer.cell = entry.slot if direction == UP else lever.ruler.size - 1 - entry.slot
                offer.price = surcharge(lever, span, offer.cell, offer.cell)
            self.offers.push_back(offer)
        return 0

    cdef double bound(self, double budget, double gap) noexcept nogil:
        """The bound at the best rate, or at the first that puts it below `gap`."""
        cdef Basket dear = self.fill(0), cheap = Basket(0, 0), basket
        cdef double bound = dear.gain
        for _ in range(RATE_ROUNDS):
            if bound < gap or dear.price <= budget:
                break
            basket = self.fill((dear.gain - cheap.gain) / (dear.price - cheap.price))
            bound = basket.gain + self.rate * (budget - basket.price)
            if not cheap.price < basket.price < dear.price:
                break
            if basket.price > budget:
                dear = basket
            else:
                cheap = basket
        return bound

    cdef Basket fill(self, double rate) noexcept nogil:
        cdef Basket basket = Basket(0, 0)
        cdef Shelf* shelf
        cdef size_t k, offer
        cdef double surplus
        self.rate = rate = max(rate, 0.0)
        for k in range(self.shelves.size()):
            shelf = &self.shelves[k]
            shelf.chosen, shelf.surplus = -1, 0
            for offer in range(shelf.start, shelf.end):
                surplus = self.offers[offer].gain - rate * self.offers[offer].price
                if surplus > shelf.surplus:
                    shelf.chosen, shelf.surplus = offer, surplus
            if shelf.chosen >= 0:
                basket.price += self.offers[shelf.chosen].price
                basket.gain += self.offers[shelf.chosen].gain
        return basket

    cdef int tighten(self, double slack) except -1 nogil:
        """Cut off the far end of each way, where going there would lose more than `slack`."""
        cdef Shelf shelf
        cdef const Lever* lever
        cdef double down, up
        if self.rate == 0:
            return 0
        for shelf in self.shelves:
            lever = &self.box.levers[shelf.feature]
            if lever.line and lever.slope > 0:
                down, up = self.reach(&shelf, DOWN, slack), self.reach(&shelf, UP, slack)
                self.box.narrow(shelf.feature, lever.anchor - down, lever.anchor + up, True)
        return 0

    cdef inline double reach(self, const Shelf* shelf, int direction, double slack) noexcept nogil:
        cdef double gain = 0, least = shelf.surplus - slack
        cdef const Offer* offer
        cdef size_t k
        for k in range(shelf.start, shelf.end):
            offer = &self.offers[k]
            if offer.way & 1 == direction and offer.gain - self.rate * offer.price >= least:
                gain = offer.gain
        cdef const Span* span = &self.box.spans[shelf.feature]
        cdef double price = cost_of(span) + max(gain - least, 0.0) / self.rate
        return price / self.box.levers[shelf.feature].slope * (1 + 1e-9)

    cdef Fork fork(self) noexcept nogil:
        """Divide just short of the offer on which the bound leans most."""
        cdef const Offer* best = &self.offers[0]
        cdef double most = -INFINITY, score
        cdef Shelf shelf
        cdef size_t k
        for shelf in self.shelves:
            for k in range(shelf.start, shelf.end):
                score = self.offers[k].gain - FORK_RATE * self.rate * self.offers[k].price
                if score > most:
                    best, most = &self.offers[k], score
        cdef bint up = best.way & 1
        return Fork(best.way >> 1, best.cell - up, up, 0)
