# Which features could make up the changes that are left: those gain at most their charges.

cdef struct Prospect:  # a feature that might change
    int feature
    double charges[2]  # by direction
    double charge  # the greater of them
    double need  # what it must gain, if it is the most charged feature to change
    uint64_t bins  # of a masked feature, those that might gain that much
    int32_t slots[2]  # on a line, how far it must go in each direction to do so


cdef bint richer(const Prospect& one, const Prospect& other) noexcept nogil:
    return one.charge > other.charge


cdef int rank_prospects(
    Charges charges, size_t left, double gap, vector[Prospect]* prospects
) except -1 nogil:
    """List them from the most charged, for closing `gap` with at most `left` changes."""
    cdef Prospect* prospect
    cdef int feature, direction, way
    cdef size_t rank, other
    for feature in charges.box.features:
        if charges.box.spans[feature].loose and charges.box.spans[feature].stays:
            prospects.push_back(prospect_of(charges, feature))
    stable_sort(prospects.begin(), prospects.end(), richer)
    for rank in range(prospects.size()):
        prospect = &prospects[0][rank]
        prospect.need = gap
        for other in range(rank + 1, min(rank + left, prospects.size())):
            prospect.need -= prospects[0][other].charge
        if charges.box.spans[prospect.feature].mask:
            prospect.bins = charges.bins_charged(prospect.feature, prospect.need)
        for direction in range(2):
            way = way_of(prospect.feature, direction)
            prospect.slots[direction] = charges.slot_charged(way, prospect.need)
    return 0


cdef inline Prospect prospect_of(Charges charges, int feature) noexcept nogil:
    cdef Prospect prospect
    cdef bint line = charges.box.levers[feature].line
    prospect.charges[DOWN] = charges.accounts[way_of(feature, DOWN)].total if line else -INFINITY
    prospect.charges[UP] = charges.accounts[way_of(feature, UP)].total
    prospect.charge = max(prospect.charges[DOWN], prospect.charges[UP])
    prospect.feature, prospect.need, prospect.bins = feature, 0, 0
    prospect.slots[DOWN] = prospect.slots[UP] = 0
    return prospect


cdef int pursue(
    Box box, vector[Prospect]* prospects, size_t rank, int direction, size_t left
) except -1 nogil:
    """Move one prospect far enough, and freeze the later ones that could then not close the gap."""
    cdef const Prospect* prospect = &prospects[0][rank]
    cdef const Lever* lever = &box.levers[prospect.feature]
    cdef double spare = prospect.charges[direction] - prospect.need
    cdef const Cell* cell
    cdef size_t other
    if lever.ruler.masked:
        box.sift(prospect.feature, prospect.bins, False)
    elif not lever.line:
        box.move(prospect.feature, -INFINITY, INFINITY)
    elif direction == DOWN:
        cell = &lever.ruler.cells[lever.ruler.size - 1 - prospect.slots[DOWN]]
        box.move(prospect.feature, -INFINITY, min(lever.home, cell.most))
    else:
        cell = &lever.ruler.cells[prospect.slots[UP]]
        box.move(prospect.feature, max(lever.home, cell.least), INFINITY)
    for other in range(rank + left, prospects.size() if left > 1 else 0):
        if prospects[0][other].charge + spare < prospects[0][rank + left - 1].charge:
            box.freeze(prospects[0][other].feature)
    return 0
