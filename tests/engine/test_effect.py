import math
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from arguendo import Domain, InputError
from arguendo.schema import Interval
from tests.engine.loans import MODELS, VALUES, dummies, fitted, loans

ORDERED = ["age", "debt", "grade"]


def outcomes(loan, case, name):
    return dict(zip(VALUES[name], loan.model.predict(loan.variants(case, [name])), strict=True))


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize("name", VALUES)
def test_each_value_lies_in_one_stretch_which_has_the_models_outcome(kind, name):
    loan = loans(kind, gaps=True)
    for case in loan.cases(8):
        stretches = case.effect(name).stretches
        for value, outcome in outcomes(loan, case, name).items():
            assert [each.outcome for each in stretches if value in each.extent] == [outcome]
        assert all(one.outcome != other.outcome for one, other in pairwise(stretches))


@pytest.mark.parametrize("kind", MODELS)
def test_the_trend_says_whether_the_chance_of_the_desired_outcome_is_monotone(kind):
    loan, seen = loans(kind), set()
    column = list(loan.model.classes_).index("yes")
    for case in loan.cases():
        for name in ORDERED:
            steps = np.diff(loan.model.predict_proba(loan.variants(case, [name]))[:, column])
            trends = ["flat", "up", "down", "mixed"]
            expected = trends[(steps > 1e-9).any() + 2 * (steps < -1e-9).any()]
            assert case.effect(name).trend == expected
            seen.add(expected)
        assert case.effect("job").trend is None
    assert len(seen) > 1


@pytest.mark.parametrize("name", VALUES)
def test_the_curve_gives_the_score_at_its_values(name):
    case = loans().domain.case(3)
    values, scores = zip(*case.effect(name).curve, strict=True)
    assert len(values) > 1
    assert set(values) <= set(VALUES[name])
    assert scores == pytest.approx([case.what_if({name: v}).contributions().score for v in values])


@pytest.mark.parametrize("kind", ["forest", "three classes"])
@pytest.mark.parametrize("name", ORDERED)
def test_beyond_and_reversal_find_the_nearest_value_that_way(kind, name):
    loan = loans(kind)
    for case in loan.cases(20):
        effect, values = case.effect(name), VALUES[name]
        outcome, own = outcomes(loan, case, name), values.index(case.values[name])
        sides = {"up": values[own + 1 :], "down": values[:own][::-1]}
        for way, opposite in (("up", "down"), ("down", "up")):
            other = next((v for v in sides[way] if outcome[v] != case.outcome), None)
            stretch = effect.beyond(way)
            assert stretch is None if other is None else other in stretch.extent
            winner = next((v for v in sides[way] if outcome[v] == "yes"), None)
            assert effect.reversal(better=opposite) == (None if case.outcome == "yes" else winner)


def test_nothing_lies_beyond_a_missing_value_or_an_unordered_one():
    case = loans().domain.case(0)
    for effect in case.what_if({"debt": None}).effect("debt"), case.effect("job"):
        assert effect.stretches
        assert effect.beyond("up") is effect.beyond("down") is effect.reversal("up") is None


def test_ends_are_rounded_inward_but_never_past_the_cases_own_value():
    data = pd.DataFrame({"rate": [0.0, 0.1234, 0.1235, 1.0]})
    notes = {"features": {"rate": {"step": 0.01}}}
    domain = fitted(DecisionTreeClassifier(), data, data.rate > 0.12345, annotations=notes)
    assert domain.case(1).effect("rate").stretches == (
        (Interval(-math.inf, 0.1234), False),
        (Interval(0.13, math.inf), True),
    )


def test_values_that_break_a_link_are_left_out():
    data = pd.DataFrame({"age": range(20, 60), "years": [*range(0, 40, 2)] * 2}).query(
        "years < age"
    )
    notes = {"links": [{"lesser": "years", "greater": "age", "offset": -16}]}
    domain = fitted(DecisionTreeClassifier(), data, data.years > 11, annotations=notes)
    young = domain.case({"age": 25, "years": 3})
    assert young.effect("years").stretches == ((Interval(-math.inf, 9), False),)
    assert young.effect("age").stretches == ((Interval(19, math.inf), False),)
    assert young.what_if({"age": 40}).effect("years").beyond("up").extent == Interval(12, 24)


def test_a_dummys_siblings_follow_it():
    northerner = dummies().case(0)
    assert northerner.effect("south").stretches == (((0,), False), ((1,), True))
    assert northerner.effect("north").stretches == (((1,), False),)


def test_bad_names_and_directions_are_refused():
    case = loans().domain.case(0)
    with pytest.raises(InputError, match="Did you mean 'debt'"):
        case.effect("debts")
    with pytest.raises(InputError, match="'up' or 'down'"):
        case.effect("debt").reversal("higher")


def test_a_rising_prediction_that_overshoots_a_desired_range_is_not_monotone():
    data = pd.DataFrame({"dose": range(10)})
    model = DecisionTreeRegressor().fit(data, data.dose)
    effect = Domain.from_model(model, data, "within", threshold=(3, 6)).case(0).effect("dose")
    assert [stretch.outcome for stretch in effect.stretches] == ["below", "within", "above"]
    assert effect.trend == "mixed"
