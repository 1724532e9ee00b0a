"""What the attack graph gives away in linear time, so that clingo searches only the rest."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

# Each argument, as a number, with the arguments that attack it.
Graph = Mapping[int, Sequence[int]]


def simplify(graph: Graph) -> tuple[set[int], Graph]:
    """Strip unattacked arguments and their targets until none is left.

    Returns the stripped unattacked arguments, which are the grounded extension, and the graph
    that remains. Under every semantics but stage, the extensions of the whole are those of the
    remainder with the grounded extension added.
    """
    unattacked = [a for a, sources in graph.items() if not sources]
    if not unattacked:
        return set(), graph
    targets = _reverse(graph)
    threats = {a: len(sources) for a, sources in graph.items()}
    accepted, defeated = _spread(unattacked, targets, targets, threats)
    return accepted, {
        a: [b for b in graph[a] if b not in defeated]
        for a, count in threats.items()
        if count and a not in defeated
    }


def guess(graph: Graph, favoured: Sequence[int] = ()) -> tuple[set[int], bool]:
    """A complete extension found without search, and whether it is stable.

    Takes any argument that strikes back at all its undefeated attackers, the favoured ones first.
    """
    targets = _reverse(graph)
    unanswered = {a: {*targets[a]}.difference({*sources} - {a}) for a, sources in graph.items()}
    threats = dict.fromkeys(graph, 0)
    for a in chain.from_iterable(unanswered.values()):
        threats[a] += 1
    ready = [a for a in chain(favoured, graph) if not threats[a]]
    accepted, defeated = _spread(ready, targets, unanswered, threats)
    return accepted, len(accepted) + len(defeated) == len(graph)


def _spread(
    queue: list[int],
    targets: Graph,
    threatened: Mapping[int, Iterable[int]],
    threats: dict[int, int],
) -> tuple[set[int], set[int]]:
    """Accept queued arguments and defeat their targets, queueing those left with no threat."""
    accepted, defeated = set(), set()
    for a in queue:
        if a in defeated:
            continue
        accepted.add(a)
        for b in targets[a]:
            if b not in defeated:
                defeated.add(b)
                for c in threatened[b]:
                    threats[c] -= 1
                    if not threats[c]:
                        queue.append(c)
    return accepted, defeated


def ancestors(graph: Graph, argument: int) -> set[int]:
    """The argument, and all that have a path of attacks to it."""
    found = frontier = {argument}
    while frontier:
        frontier = {b for a in frontier for b in graph[a]} - found
        found |= frontier
    return found


def undirected(graph: Graph) -> Graph:
    """Each argument with its attackers and its targets."""
    targets = _reverse(graph)
    return {a: [*sources, *targets[a]] for a, sources in graph.items()}


def _reverse(graph: Graph) -> Graph:
    targets: dict[int, list[int]] = {a: [] for a in graph}
    for a, sources in graph.items():
        for b in sources:
            targets[b].append(a)
    return targets
