"""Frameworks that no search gets through."""

from itertools import permutations

from arguendo.argumentation import Framework


def pigeonhole(holes=16):
    """A stable extension would seat one more pigeon than there are holes."""
    pigeons = [f"p{p}" for p in range(holes + 1)]
    seats = {(pigeon, h): f"{pigeon}h{h}" for pigeon in pigeons for h in range(holes)}
    attacks = [(pigeon, pigeon) for pigeon in pigeons]
    attacks += [(seat, pigeon) for (pigeon, _), seat in seats.items()]
    attacks += [
        (seats[p, h], seats[q, h]) for p, q in permutations(pigeons, 2) for h in range(holes)
    ]
    return Framework([*pigeons, *seats.values()], attacks)


def coins(count=60):
    """Pairs that attack each other, which have 2**count stable extensions."""
    sides = [(f"heads{i}", f"tails{i}") for i in range(count)]
    attacks = [attack for pair in sides for attack in permutations(pair)]
    return Framework([side for pair in sides for side in pair], attacks)
