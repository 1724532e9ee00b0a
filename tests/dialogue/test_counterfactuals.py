from itertools import combinations, count, product

import numpy as np
import pandas as pd
from hypothesis import given, settings
from sklearn.tree import DecisionTreeClassifier

from arguendo import Conversation, Domain
from arguendo.dialogue import answers as a
from arguendo.dialogue import counterfactuals
from arguendo.dialogue.moves import Basis, Kind, Move
from tests.dialogue import strategies, toy
from tests.dialogue.toy import VALUES, declined, forced, objection, only


def minimal_sets(values, names):
    """Every set of features that can change the outcome and has no smaller such set in it."""
    found = []
    for size in range(1, len(names) + 1):
        for chosen in map(frozenset, combinations(names, size)):
            if not any(each <= chosen for each in found) and not forced(values, chosen):
                found.append(chosen)
    return found


def every_way(dialogue, move):
    ways = []
    while isinstance(answer := only(dialogue.play([move]), a.Way | a.NoWay), a.Way):
        ways.append(frozenset(answer.changes))
        move = Move(Kind.MORE)
    return ways, answer


@settings(max_examples=40)
@given(strategies.cases, strategies.name_lists)
def test_asking_again_gives_every_way_once_in_order_then_says_there_are_no_more(case, despite):
    ways, last = every_way(toy.dialogue(case), Move(Kind.WHY, despite, despite=despite))
    expected = minimal_sets(case.values, [name for name in VALUES if name not in despite])
    assert set(ways) == set(expected)
    assert [*map(len, ways)] == [*map(len, expected)]
    assert last.proven
    assert last.exhausted == bool(ways)


def test_given_and_despite_work_at_once():
    move = Move(Kind.WHY, ("debt", "income"), given=("debt",), despite=("income",))
    way = only(toy.dialogue(declined()).play([move]), a.Way)
    assert "debt" in way.changes
    assert "income" not in way.changes


def test_the_main_factors_are_told_once():
    dialogue = toy.dialogue(declined())
    assert only(dialogue.play([Move(Kind.WHY)]), a.Factors)
    assert [type(each) for each in dialogue.play([Move(Kind.WHY)]).answers] == [a.Way]


def test_hearing_what_helps_does_not_hide_what_hurts():
    dialogue = toy.dialogue(declined())
    dialogue.play([Move(Kind.REASONS, side="for")])
    assert only(dialogue.play([Move(Kind.WHY)]), a.Factors).values


def test_a_heavier_factor_that_is_set_aside_is_still_named():
    case = declined()
    pulls = case.contributions()
    heaviest = min(pulls, key=pulls.get)
    factors = only(toy.dialogue(case).play([Move(Kind.WHY, despite=(heaviest,))]), a.Factors)
    assert factors.apart == (heaviest,)
    assert heaviest not in factors.values


def test_a_new_question_gets_a_new_way_if_one_is_as_short():
    def two_ways(values):
        return not forced(values, ["income"]) and not forced(values, ["debt"])

    dialogue = toy.dialogue(declined(two_ways))
    first = only(dialogue.play([Move(Kind.RECOURSE)]), a.Way)
    second = only(dialogue.play([Move(Kind.WHY)]), a.Way)
    assert len(second.changes) == 1
    assert second.changes.keys() != first.changes.keys()


def test_advice_never_returns_to_what_the_person_cannot_do():
    dialogue = toy.dialogue(declined(lambda values: not forced(values, ["income"])))
    refused = set(only(dialogue.play([Move(Kind.RECOURSE)]), a.Way).changes)
    dialogue.play([objection("cannot", *refused)])
    assert dialogue.state.person.cannot == refused
    for kind in (Kind.RECOURSE, Kind.WHY):
        assert all(refused.isdisjoint(way) for way in every_way(dialogue, Move(kind))[0])


def test_reasons_avoid_what_is_contested():
    dialogue = toy.dialogue(declined(lambda values: not forced(values, ["debt"])))
    dialogue.play([objection("irrelevant", "debt")])
    ways, _ = every_way(dialogue, Move(Kind.WHY))
    assert ways
    assert all("debt" not in way for way in ways)
    assert all("debt" not in each.values for each in dialogue.state.said(a.Factors))


def test_a_what_if_applies_to_the_case_or_to_the_last_counterfactual():
    dialogue = toy.dialogue(declined())
    offer = only(dialogue.play([Move(Kind.WHY, despite=("age",))]), a.Way).changes
    for basis, changes in ((Basis.CASE, {"age": 23}), (Basis.OFFER, {**offer, "age": 23})):
        move = Move(Kind.WHAT_IF, ("age",), {"age": 23}, basis=basis)
        assert only(dialogue.play([move]), a.Supposed).changes == changes


def jobless():
    random = np.random.default_rng(0)
    job = random.choice(["none", "clerk"], 2000)
    salary = np.where(job == "none", 0, random.integers(20, 100, 2000))
    data = pd.DataFrame({"works": job == "clerk", "salary": salary})
    data["savings"] = random.integers(0, 101, 2000)
    model = DecisionTreeClassifier().fit(data, (data.salary >= 40) | (data.savings >= 95))
    return Domain.from_model(model, data, True).case({"works": False, "salary": 0, "savings": 0})


def test_past_its_time_a_turn_flags_implausible_advice_and_seeks_no_better(monkeypatch):
    monkeypatch.setattr(counterfactuals, "monotonic", count(step=2).__next__)
    way = only(toy.dialogue(jobless()).play([Move(Kind.RECOURSE)]), a.Way)
    assert (way.changes, set(way.unseen)) == ({"salary": 40}, {"salary", "works"})


def test_plausible_advice_comes_first_and_the_rest_is_flagged():
    case = jobless()
    assert "salary" in case.recourse().changes

    dialogue = toy.dialogue(case)
    first, second = (only(dialogue.play([Move(Kind.RECOURSE)]), a.Way) for _ in range(2))
    assert (first.changes, first.unseen) == ({"savings": 95}, ())
    assert (second.changes, set(second.unseen)) == ({"salary": 40}, {"salary", "works"})


def test_advice_that_can_be_aimed_at_comes_before_a_sliver():
    data = pd.DataFrame(product(range(0, 2000), range(4)), columns=["income", "months"])
    wins = data.income.between(1001, 1003) | (data.months == 3)
    model = DecisionTreeClassifier(random_state=0).fit(data, wins)
    case = Domain.from_model(model, data, True).case({"income": 990, "months": 0})
    assert list(case.recourse().changes) == ["income"]
    assert Conversation(case).play(Move(Kind.RECOURSE)).changes == {"months": 3}
