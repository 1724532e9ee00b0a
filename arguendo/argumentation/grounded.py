"""The grounded labelling, as the one answer set of a program without negation."""

from enum import StrEnum
from functools import lru_cache

import clingo

from arguendo.argumentation.graph import Graph

SMALL = 32  # arguments


class Label(StrEnum):
    IN = "in"
    OUT = "out"
    UNDECIDED = "undecided"


def grounded_labels(graph: Graph) -> list[Label]:
    """The label of each argument, in the graph's order."""
    if len(graph) > SMALL:
        return _solved(graph)
    return list(_remembered(tuple((a, tuple(sources)) for a, sources in graph.items())))


@lru_cache(maxsize=1024)
def _remembered(shape: tuple[tuple[int, tuple[int, ...]], ...]) -> list[Label]:
    """Disputes keep taking the same few shapes, and starting clingo takes longer than solving."""
    return _solved({a: list(sources) for a, sources in shape})


def _solved(graph: Graph) -> list[Label]:
    """in(A)  :- arg(A), out(B) : att(B,A).
    out(A) :- att(B,A), in(B).
    """
    control = clingo.Control()
    with control.backend() as rules:
        in_ = {a: rules.add_atom() for a in graph}
        out = {a: rules.add_atom() for a in graph}
        for a, sources in graph.items():
            rules.add_rule([in_[a]], [out[b] for b in sources])
            for b in sources:
                rules.add_rule([out[a]], [in_[b]])
    with control.solve(yield_=True) as models:
        holds = next(iter(models)).is_true
        return [
            Label.IN if holds(in_[a]) else Label.OUT if holds(out[a]) else Label.UNDECIDED
            for a in graph
        ]
