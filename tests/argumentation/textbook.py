"""The semantics by their definitions, tried on every subset."""

from itertools import combinations


def extensions(arguments, attacks):
    """For each semantics, the set of its extensions."""

    def targets(group):
        return {target for source, target in attacks if source in group}

    def defended(group):
        beaten = targets(group)
        return set(arguments) - {target for source, target in attacks if source not in beaten}

    def reach(group):
        return group | targets(group)

    def maximal(groups, measure=lambda group: group):
        measures = {group: measure(group) for group in groups}
        return {g for g in groups if not any(measures[g] < other for other in measures.values())}

    subsets = (frozenset(c) for n in range(len(arguments) + 1) for c in combinations(arguments, n))
    conflict_free = {group for group in subsets if not group & targets(group)}
    admissible = {group for group in conflict_free if group <= defended(group)}
    complete = {group for group in admissible if group == defended(group)}
    preferred = maximal(admissible)
    return {
        "grounded": {group for group in complete if all(group <= other for other in complete)},
        "complete": complete,
        "preferred": preferred,
        "stable": {group for group in conflict_free if reach(group) == set(arguments)},
        "semi-stable": maximal(complete, reach),
        "stage": maximal(conflict_free, reach),
        "ideal": maximal({g for g in admissible if all(g <= other for other in preferred)}),
    }
