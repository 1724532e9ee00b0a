"""The grounded labelling, as the one answer set of a program without negation."""

from collections.abc import Sequence
from enum import StrEnum

import clingo


class Label(StrEnum):
    IN = "in"
    OUT = "out"
    UNDECIDED = "undecided"


def grounded_labels(attackers: Sequence[Sequence[int]]) -> list[Label]:
    """Label the arguments 0, 1, ... where `attackers[a]` lists those that attack `a`."""
    control = clingo.Control()
    with control.backend() as backend:
        in_ = [backend.add_atom() for _ in attackers]
        out = [backend.add_atom() for _ in attackers]
        for a, sources in enumerate(attackers):
            backend.add_rule([in_[a]], [out[b] for b in sources])
            for b in sources:
                backend.add_rule([out[a]], [in_[b]])
    with control.solve(yield_=True) as models:
        holds = next(iter(models)).is_true
        return [
            Label.IN if holds(i) else Label.OUT if holds(o) else Label.UNDECIDED
            for i, o in zip(in_, out, strict=True)
        ]
