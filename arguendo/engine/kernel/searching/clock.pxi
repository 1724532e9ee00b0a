# When to stop. Budgets count work, not time, so only the deadline can make two runs differ.

cdef int64_t FOREVER = 1LL << 60
cdef int64_t WORK_PER_LOOK = 20_000  # a unit of work is about one node visited
cdef double SECONDS_PER_SIGNAL_CHECK = 0.05


cdef inline double now() noexcept nogil:
    return PyTime_MonotonicRaw() * 1e-9


cdef int check_signals() except -1 nogil:
    with gil:
        return PyErr_CheckSignals()


@cython.final
@cython.no_gc
cdef class Clock:
    cdef int64_t work
    cdef int64_t limit  # the work at which the current attempt gives up
    cdef int64_t next_look
    cdef double deadline
    cdef double next_signal_check
    cdef bint expired

    cdef void start(self, double seconds) noexcept nogil:
        cdef double time = now()
        self.deadline = time + seconds
        self.next_signal_check = time + SECONDS_PER_SIGNAL_CHECK
        self.next_look = WORK_PER_LOOK
        self.limit = FOREVER

    cdef inline void allow(self, int64_t work) noexcept nogil:
        self.limit = self.work + work

    cdef inline bint halted(self) noexcept nogil:
        return self.expired or self.work >= self.limit

    cdef inline int spend(self, int64_t work) except -1 nogil:
        """Count work done. Raises KeyboardInterrupt after Ctrl-C."""
        self.work += work
        return self.look() if self.work >= self.next_look else 0

    cdef int look(self) except -1 nogil:
        cdef double time = now()
        self.next_look = self.work + WORK_PER_LOOK
        self.expired = time >= self.deadline
        if time < self.next_signal_check:
            return 0
        self.next_signal_check = time + SECONDS_PER_SIGNAL_CHECK
        return check_signals()
