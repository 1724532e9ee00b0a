"""The semantics as ground logic programs, at a few rules an argument.

The rules go straight to clingo's backend: parsing and grounding them as text would take longer
than most searches do. Each docstring gives the same rules as they would be written.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import clingo

from arguendo.argumentation.graph import Graph

# A program literal for each argument.
Literals = Mapping[int, int]


class Atoms(NamedTuple):
    member: Literals  # the argument is in the set
    attacked: Literals  # a member attacks it
    covered: Literals  # what a maximising semantics counts


Encoding = Callable[[clingo.Backend, Graph], Atoms]


def stable(rules: clingo.Backend, graph: Graph) -> Atoms:
    """Sets that hold exactly the arguments they don't attack.

    member(A) :- arg(A), not member(B) : att(B,A).
    """
    absent = _fresh_negated(rules, graph)
    for a, sources in graph.items():
        rules.add_rule([-absent[a]], [absent[b] for b in sources])
    member = _negate(absent)
    return Atoms(member, attacked=absent, covered=member)


def complete(rules: clingo.Backend, graph: Graph) -> Atoms:
    """Conflict-free sets that hold exactly the arguments they defend.

    member(A) :- arg(A), not safe(B) : att(B,A).
    """
    atoms = _no_conflict(rules, graph)
    attacked = atoms.attacked
    for a, sources in graph.items():
        rules.add_rule([atoms.member[a]], [attacked[b] for b in sources])
    return atoms


def conflict_free(rules: clingo.Backend, graph: Graph) -> Atoms:
    """Sets in which no member attacks a member.

    { member(A) : arg(A) }.
    """
    atoms = _no_conflict(rules, graph)
    rules.add_rule(list(atoms.member.values()), choice=True)
    return atoms


def with_range(encode: Encoding) -> Encoding:
    """The same sets, covering their targets as well as their members.

    uncovered(A) :- safe(A), not member(A).
    """

    def encode_range(rules: clingo.Backend, graph: Graph) -> Atoms:
        member, attacked, _ = encode(rules, graph)
        covered = _fresh_negated(rules, graph)
        for a in graph:
            rules.add_rule([-covered[a]], [-attacked[a], -member[a]])
        return Atoms(member, attacked, covered)

    return encode_range


def _no_conflict(rules: clingo.Backend, graph: Graph) -> Atoms:
    """Says "attacked" as "not safe", which takes a rule an argument and not a rule an attack.

    safe(A) :- arg(A), not member(B) : att(B,A).
    :- member(A), not safe(A).
    """
    absent, attacked = _fresh_negated(rules, graph), _fresh_negated(rules, graph)
    for a, sources in graph.items():
        rules.add_rule([-attacked[a]], [absent[b] for b in sources])
        rules.add_rule([], [-absent[a], attacked[a]])
    member = _negate(absent)
    return Atoms(member, attacked, covered=member)


def _fresh_negated(rules: clingo.Backend, arguments: Iterable[int]) -> Literals:
    return {a: -rules.add_atom() for a in arguments}


def _negate(literals: Literals) -> Literals:
    return {a: -literal for a, literal in literals.items()}
