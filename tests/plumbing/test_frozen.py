import dataclasses
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Barrier

import pytest

from arguendo.plumbing.frozen import cached_property, replace


@dataclass(frozen=True)
class Plain:
    low: int
    high: int = 9


@dataclass(frozen=True)
class Caching(Plain):
    @cached_property
    def width(self):
        return self.high - self.low


@dataclass(frozen=True)
class Checked(Plain):
    def __post_init__(self):
        object.__setattr__(self, "high", max(self.low, self.high))


@dataclass(frozen=True)
class Noting(Plain):
    notes: list = field(default_factory=list, init=False)


@dataclass(frozen=True, slots=True)
class Slotted:
    low: int
    high: int = 9


@pytest.mark.parametrize("kind", [Plain, Caching, Checked, Noting, Slotted])
def test_a_copy_is_the_one_that_the_standard_library_makes(kind):
    original = kind(1)
    getattr(original, "notes", []).append(getattr(original, "width", 0))
    copy, expected = replace(original, low=12), dataclasses.replace(original, low=12)
    assert (copy, original.low) == (expected, 1)
    assert getattr(copy, "width", 0) == getattr(expected, "width", 0)
    with pytest.raises(TypeError, match="lo"):
        replace(original, lo=2)


def test_one_instance_does_not_wait_for_another_to_work_out_its_property():
    both = Barrier(2)

    class Slow:
        @cached_property
        def arrival(self):
            return both.wait(20)

    pair = Slow(), Slow()
    with ThreadPoolExecutor(2) as pool:
        arrivals = list(pool.map(lambda each: each.arrival, pair))
    assert sorted(arrivals) == [0, 1]
    assert [each.arrival for each in pair] == arrivals
