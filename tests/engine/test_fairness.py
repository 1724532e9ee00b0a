import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from tests.engine.loans import dummies, fitted, loans


def test_protected_features_flip_a_case_exactly_when_some_of_their_values_do():
    loan, seen = loans(), set()
    for case in loan.cases(25):
        fairness = case.fairness(time_limit=10)
        answers = {(name,): answer for name, answer in fairness.alone.items()}
        assert list(fairness.alone) == ["age", "sex"]
        for names, answer in (answers | {("age", "sex"): fairness.together}).items():
            assert answer.status == ("found" if loan.flips(case, names) else "impossible")
            assert answer.changes.keys() <= set(names)
            assert (case.what_if(answer.changes).outcome != case.outcome) == answer.exists
            seen.add((names, answer.status))
    assert len(seen) == 6


def test_features_that_are_harmless_alone_can_flip_a_case_together():
    data = pd.DataFrame({"age": [20, 20, 60, 60], "born": [1, 5, 1, 5]})
    domain = fitted(DecisionTreeClassifier(), data, data.index == 3, protected=["age", "born"])
    fairness = domain.case(0).fairness()
    assert {answer.status for answer in fairness.alone.values()} == {"impossible"}
    assert fairness.together.changes.keys() == {"age", "born"}


def test_a_protected_dummy_is_not_excused_because_it_cannot_change_alone():
    assert dummies().case(0).fairness().alone["south"].changes == {"north": 0, "south": 1}


def test_with_nothing_protected_nothing_flips():
    data = pd.DataFrame({"x": range(4)})
    fairness = fitted(DecisionTreeClassifier(), data, data.x > 1).case(0).fairness()
    assert (fairness.alone, fairness.together.status) == ({}, "impossible")
