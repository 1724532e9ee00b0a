# The values to which a feature may move. Each has a place on a line: a number is its own place.

cdef struct Cell:  # values that share a bin
    double least
    double most
    int32_t bin


cdef struct Ruler:
    const Cell* cells  # in rising order of place
    int32_t size
    const int32_t* rank  # the last cell at or below each bin; NULL unless bins rise with places
    double over  # a cell holds the multiples of over / under, or every float if over is 0
    double under
    double marker  # and never this number
    bint masked  # a list whose bins fit in one word
    bint flat  # every move costs `effort`
    double effort
    double slope  # the cost of moving one unit; if flat, it only breaks ties
    double middle  # where to fill in a missing value


cdef struct Spot:
    double place
    int32_t cell


@cython.final
cdef class Scale:
    """The values to which one feature may move, and what moving costs."""

    cdef Ruler ruler
    cdef vector[Cell] cells
    cdef vector[int32_t] rank
    cdef dict places

    @staticmethod
    def of_numbers(
        const double[::1] least, const double[::1] most, step, marker,
        double effort, double slope, double middle,
    ):
        """The multiples of `step`, or all floats, from the least to the most of each bin."""
        cdef Scale scale = Scale()
        for bin in range(least.shape[0]):
            if least[bin] <= most[bin]:
                scale.cells.push_back(Cell(least[bin], most[bin], bin))
            scale.rank.push_back(<int32_t>scale.cells.size() - 1)
        scale.finish(effort, slope)
        scale.ruler.rank = scale.rank.data()
        if step is not None:
            scale.ruler.over, scale.ruler.under = step.numerator, step.denominator
        if marker is not None:
            scale.ruler.marker = marker
        scale.ruler.middle = middle
        return scale

    @staticmethod
    def of_list(list cells, dict places, Py_ssize_t bins, double effort, double slope, bint flat):
        """The (place, bin) pairs in rising order. `places` is None if values are their own."""
        cdef Scale scale = Scale()
        for place, bin in cells:
            scale.cells.push_back(Cell(place, place, bin))
        scale.finish(effort, slope)
        scale.ruler.masked = bins <= 64
        scale.places = places
        scale.ruler.flat = flat
        return scale

    cdef void finish(self, double effort, double slope) noexcept:
        self.ruler.cells = self.cells.data()
        self.ruler.size = self.cells.size()
        self.ruler.marker = NAN
        self.ruler.effort = effort
        self.ruler.slope = slope

    cdef double place(self, value) except? -1:
        """NaN for a missing value or an unlisted category."""
        if self.places is not None:
            value = self.places.get(value)
        return NAN if value is None or value == self.ruler.marker else value


cdef inline double step_up(const Ruler* ruler, double place) noexcept nogil:
    """The first multiple at or above `place`, computed as grid.py computes it."""
    if ruler.over == 0:
        return place
    cdef double index = ceil(place * ruler.under / ruler.over)
    index -= (index - 1) * ruler.over / ruler.under >= place
    index += index * ruler.over / ruler.under < place
    return max(index * ruler.over / ruler.under, place)


cdef Spot at_or_above(const Ruler* ruler, double place, double skipped) noexcept nogil:
    """The first value from `place` up, other than `skipped`. Its cell is `size` if none is."""
    cdef int32_t low = 0, high = ruler.size, half
    while low < high:
        half = (low + high) >> 1
        if ruler.cells[half].most < place:
            low = half + 1
        else:
            high = half
    if low == ruler.size:
        return Spot(INFINITY, low)
    place = ruler.cells[low].least if place <= ruler.cells[low].least else step_up(ruler, place)
    if place == skipped or place == ruler.marker:
        return at_or_above(ruler, nextafter(place, INFINITY), skipped)
    return Spot(place, low)


cdef Spot at_or_below(const Ruler* ruler, double place, double skipped) noexcept nogil:
    """The first value from `place` down, other than `skipped`. Its cell is -1 if none is."""
    cdef int32_t low = -1, high = ruler.size - 1, half
    while low < high:
        half = (low + high + 1) >> 1
        if ruler.cells[half].least > place:
            high = half - 1
        else:
            low = half
    if low < 0:
        return Spot(-INFINITY, low)
    place = ruler.cells[low].most if place >= ruler.cells[low].most else -step_up(ruler, -place)
    if place == skipped or place == ruler.marker:
        return at_or_below(ruler, nextafter(place, -INFINITY), skipped)
    return Spot(place, low)
