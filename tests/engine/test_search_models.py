"""Counterfactuals typed into real models, and searches too hard to finish."""

import signal
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from arguendo import Domain
from arguendo.schema import Interval
from tests.engine.loans import VALUES, dummies, fitted, loans


def predict(model, case, changes):
    return model.predict(pd.DataFrame([{**case.values, **changes}]))[0]


@pytest.mark.parametrize("kind", ["tree", "forest", "three classes"])
def test_the_model_itself_knows_no_smaller_change(kind):
    table = loans(kind)
    everyone = table.variants(table.cases(1)[0], list(VALUES))
    outcomes = table.model.predict(everyone)
    for case in table.cases():
        distances = (everyone != pd.Series(case.values)[everyone.columns]).sum(axis=1)
        for foil in table.model.classes_:
            answer = case.why(foil=foil)
            assert answer.status == "optimal"
            assert len(answer.changes) == distances[outcomes == foil].min()
            assert predict(table.model, case, answer.changes) == foil


@pytest.mark.parametrize("objective", ["fewest", "effort"])
def test_advice_invents_no_missing_value_and_keeps_integers(objective):
    table = loans(gaps=True)
    for case in table.cases(22):
        answer = case.why(objective=objective)
        assert all(value in VALUES[name] for name, value in answer.changes.items())
        assert not any(isinstance(value, float) for value in answer.changes.values())
        row = pd.DataFrame([{**case.values, **answer.changes}]).astype({"debt": float})
        assert table.model.predict(row)[0] == answer.outcome != case.outcome


@cache
def threshold():
    """Accepts an x above 0.12345, whatever y is."""
    data = pd.DataFrame({"x": [0, 0.1234, 0.1235, 1], "y": [0.1234567, 2, 0.1234567, 2]})
    tree, notes = DecisionTreeClassifier(), {"features": {"x": {"step": 0.1}}}
    return tree, fitted(tree, data, data.x > 0.12345, annotations=notes)


def test_advice_works_as_shown_from_either_side():
    tree, domain = threshold()
    declined, accepted = domain.case(0), domain.case(3)
    assert declined.why().changes == {"x": 0.2}
    assert declined.why().holds == {"x": Interval(0.2)}
    assert accepted.why().changes == {"x": 0.1}
    assert accepted.why().holds == {"x": Interval(high=0.1)}
    assert predict(tree, declined, {"x": 0.2}) and not predict(tree, accepted, {"x": 0.1})


def test_a_flip_is_shown_as_a_round_number():
    assert threshold()[1].case(0).flip("x").changes == {"x": 0.2}


def test_a_flip_may_use_a_category_that_only_the_model_knows():
    data = pd.DataFrame({"town": ["a", "b", "c"], "x": [1, 1, 1]})
    encoder = make_column_transformer((OneHotEncoder(), ["town"]), remainder="passthrough")
    model = make_pipeline(encoder, DecisionTreeClassifier()).fit(data, [0, 0, 1])
    notes = {"features": {"town": {"categories": ["a", "b"]}}}
    domain = Domain.from_model(model, data[:2], desired=1, annotations=notes)
    assert domain.case(0).flip("town").changes == {"town": "c"}


def test_frozen_features_stay():
    case = threshold()[1].case(0)
    assert case.why(despite="y").changes == {"x": 0.2}
    assert case.why(despite=["x", "y"]).status == "impossible"


def test_a_value_beyond_the_range_stays_unless_it_must_comply():
    case = threshold()[1].case({"x": 0, "y": 55})
    assert case.why().changes == {"x": 0.2}
    assert case.why(ranges={"y": Interval(0.5, 1)}).changes == {"x": 0.2, "y": 1}
    assert case.why(despite="y", ranges={"y": Interval(0.5, 1)}).status == "impossible"


def test_a_given_change_that_plays_no_part_is_idle():
    case = threshold()[1].case(0)
    assert case.why(given="y").idle == ("y",)
    assert case.why(given={"x": 7.77}).changes == {"x": 7.77}
    assert case.why(given={"x": 7.77}).idle == ()


def test_a_given_change_plays_a_part_if_it_can():
    data = pd.DataFrame([(x, y) for x in range(10) for y in range(10)], columns=["x", "y"])
    truth = (data.x > 2) | ((data.x > 1) & (data.y > 7))
    answer = fitted(DecisionTreeClassifier(), data, truth).case(0).why(given="y")
    assert (answer.changes, answer.idle) == ({"x": 2, "y": 8}, ())


def test_of_ordered_categories_the_nearest_is_chosen():
    data = pd.DataFrame({"band": [3, 1, 4, 2]})
    notes = {"features": {"band": {"categories": [3, 1, 4, 2], "ordered": True}}}
    domain = fitted(DecisionTreeClassifier(), data, data.band == 2, annotations=notes)
    answer = domain.case({"band": 2}).why()
    assert (answer.changes, answer.holds) == ({"band": 4}, {"band": (3, 1, 4)})


def test_two_dummies_are_never_both_set():
    case = dummies().case(0)
    assert case.why().changes == {"north": 0, "south": 1}
    assert case.flip("south").status == "impossible"


def test_a_tree_may_be_hundreds_deep():
    data = pd.DataFrame({"x": range(600)})
    case = fitted(DecisionTreeClassifier(), data, data.x % 2 == 1).case(300)
    assert case.why().changes in ({"x": 299}, {"x": 301})


def test_ties_in_a_forest_of_votes_fall_as_in_the_model():
    data = pd.DataFrame(np.random.default_rng(0).integers(6, size=(150, 5)), columns=[*"abcde"])
    forest = RandomForestClassifier(4, random_state=0)
    domain = fitted(forest, data, data.sum(axis=1) > 12)
    for case in map(domain.case, range(20)):
        assert predict(forest, case, case.why(objective="effort").changes) != case.outcome


@cache
def wide():
    """A case far from the other outcome, among 500 features that each count for little."""
    data = pd.DataFrame(np.random.default_rng(0).integers(20, size=(400, 500))).add_prefix("x")
    forest = ExtraTreesClassifier(150, max_depth=6, random_state=0)
    domain = fitted(forest, data, data.sum(axis=1) > data.sum(axis=1).median())
    return forest, domain.case(dict.fromkeys(data, 0))


@pytest.mark.parametrize("objective", ["fewest", "effort"])
def test_at_the_deadline_the_answer_is_valid_and_needs_every_change(objective):
    forest, case = wide()
    answer = case.why(objective=objective, time_limit=0.5)
    assert answer.status == "found"
    assert (
        0 <= answer.lower_bound < (answer.effort if objective == "effort" else len(answer.changes))
    )
    assert predict(forest, case, answer.changes) == answer.outcome != case.outcome
    changed = case.what_if(answer.changes)
    assert all(changed.what_if({name: 0}).outcome == case.outcome for name in answer.changes)


def test_giving_up_is_not_called_impossible():
    assert wide()[1].why(time_limit=1e-9).status == "unknown"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_stops_a_search():
    case = wide()[1]
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt) as stop:
            case.why(time_limit=20)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert any("clock" in str(entry.path) for entry in stop.traceback)


def test_threads_share_a_model_and_get_the_same_answers():
    cases = loans().cases(40)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda case: case.why(objective="effort"), cases))
    assert answers == [case.why(objective="effort") for case in cases]
