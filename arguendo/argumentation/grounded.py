"""The grounded labelling, as the one answer set of a program without negation."""

from enum import StrEnum

import clingo

from arguendo.argumentation.graph import Graph


class Label(StrEnum):
    IN = "in"
    OUT = "out"
    UNDECIDED = "undecided"


def grounded_labels(graph: Graph) -> list[Label]:
    """The label of each argument, in the graph's order.

    in(A)  :- arg(A), out(B) : att(B,A).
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
