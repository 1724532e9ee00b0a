"""The search and the flip check against brute force, on random ensembles."""

import math
from dataclasses import replace

import pytest

from arguendo.engine.answer import Query
from arguendo.schema import Interval
from tests.engine.toys import Toy

SEEDS = range(60)
NONE = frozenset()


def plain_query(foil, objective="fewest"):
    return Query(foil, objective, 10, NONE, NONE, {}, False, ())


def random_query(toy, objective):
    random, names = toy.random, toy.schema.names

    def some(chance):
        return frozenset(name for name in names if random.random() < chance)

    def extent(name):
        if toy.schema[name].categories or random.random() < 0.5:
            return tuple(random.sample(toy.possible[name], random.choice([1, 2])))
        return Interval(*sorted(random.sample(toy.possible[name], 2)), random.random() < 0.3)

    frozen = some(0.15)
    return replace(
        plain_query(random.choice(toy.schema.outcomes).value, objective),
        frozen=frozen,
        required=some(0.1) - frozen,
        ranges={name: extent(name) for name in sorted(some(0.1))},
        actionable=random.random() < 0.3,
        after=tuple(filter(None, (some(0.3) for _ in range(random.randrange(3))))),
    )


def against_direction(feature, old, new):
    if feature.categories:
        if not (feature.ordered and old in feature.values):
            return False
        old, new = feature.values.index(old), feature.values.index(new)
    return old is not None and feature.direction == ("down" if new > old else "up")


def allowed(toy, case, query, changes):
    wrong_way = any(against_direction(toy.schema[k], case[k], changes[k]) for k in changes)
    return (
        not query.frozen & changes.keys()
        and query.required <= changes.keys()
        and all((case | changes)[name] in extent for name, extent in query.ranges.items())
        and not any(earlier <= changes.keys() for earlier in query.after)
        and not (query.actionable and wrong_way)
        and toy.linked(case, changes)
    )


def solutions(toy, case, query, variants):
    """Brute force. `variants` are those of the grid, which serve unless a value is pinned."""
    pins = {k: v for k, v in query.ranges.items() if isinstance(v, tuple) and len(v) == 1}
    if pins:
        variants = toy.variants(case, choices(toy, case) | pins)
    return [
        changes
        for changes, outcome in variants
        if outcome == query.foil and allowed(toy, case, query, changes)
    ]


def choices(toy, case):
    return {name: list(dict.fromkeys([case[name], *shown])) for name, shown in toy.shown.items()}


def check_holds(toy, case, answer):
    inside = {
        name: [answer.changes[name], *(value for value in toy.possible[name] if value in extent)]
        for name, extent in answer.holds.items()
    }
    assert all(value in answer.holds[name] for name, value in answer.changes.items())
    assert {outcome for _, outcome in toy.variants(case, inside)} == {answer.outcome}


def check_answer(toy, case, query, valid):
    answer = toy.model.search(toy.model.place(case), query)
    assert answer.status == ("optimal" if valid else "impossible")
    if not valid:
        return
    assert answer.changes in valid
    if query.objective == "fewest":
        assert len(answer.changes) == answer.lower_bound == min(map(len, valid))
        valid = [changes for changes in valid if len(changes) == len(answer.changes)]
    else:
        assert not any(
            changes.items() < answer.changes.items()
            for changes in valid
            if len(changes) == len(answer.changes) - 1
        )
    assert answer.effort == pytest.approx(toy.effort(case, answer.changes))
    if not (query.required and query.objective == "fewest"):
        assert answer.effort == pytest.approx(min(toy.effort(case, each) for each in valid))
    working = {name: value for name, value in answer.changes.items() if name not in answer.idle}
    assert toy.outcome(case | working) == query.foil
    check_holds(toy, case, answer)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_answer_is_the_best_that_brute_force_finds(seed):
    toy = Toy(seed)
    case = toy.case()
    variants = toy.variants(case, choices(toy, case))
    for objective in ("fewest", "effort"):
        plain = [plain_query(outcome.value, objective) for outcome in toy.schema.outcomes]
        for query in (*plain, *(random_query(toy, objective) for _ in range(5))):
            check_answer(toy, case, query, solutions(toy, case, query, variants))


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_asking_again_lists_every_minimal_set_in_order(seed):
    toy = Toy(seed)
    case, query = toy.case(), plain_query("b")
    valid = set(map(frozenset, solutions(toy, case, query, toy.variants(case, choices(toy, case)))))
    while (answer := toy.model.search(toy.model.place(case), query)).exists:
        query = replace(query, after=(*query.after, frozenset(answer.changes)))
    assert answer.status == "impossible"
    assert set(query.after) == {one for one in valid if not any(other < one for other in valid)}
    assert list(query.after) == sorted(query.after, key=len)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_flip_is_found_exactly_when_one_exists(seed):
    toy = Toy(seed)
    for size in (0, 1, 1, 2, 2, 3, 4):
        case, names = toy.case(), toy.random.sample(toy.schema.names, size)
        own = toy.outcome(case)
        variants = toy.variants(case, {name: [case[name], *toy.possible[name]] for name in names})
        flips = any(outcome != own and toy.linked(case, changes) for changes, outcome in variants)
        answer = toy.model.flip(toy.model.place(case), frozenset(names), math.inf)
        assert answer.status == ("found" if flips else "impossible")
        if flips:
            assert answer.changes.keys() <= set(names) and toy.linked(case, answer.changes)
            assert toy.outcome(case | answer.changes) == answer.outcome != own
            assert all(toy.schema[k].check(value) == value for k, value in answer.changes.items())
            check_holds(toy, case, answer)
