import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

from arguendo import InputError
from tests.engine.loans import VALUES, dummies, loans


def test_what_if_gives_another_case_and_even_a_protected_value_follows():
    loan = loans()
    case = loan.domain.case(0)
    before = dict(case.values)
    others = [case.what_if({"age": age}) for age in np.array(VALUES["age"])]
    assert [each.outcome for each in others] == list(
        loan.model.predict(loan.variants(case, ["age"]))
    )
    assert [each.values["age"] for each in others] == VALUES["age"]
    assert case.values == others[0].record == before


def test_setting_a_dummy_clears_its_siblings():
    assert dummies().case(0).what_if({"west": 1}).values == {"north": 0, "south": 0, "west": 1}


def test_values_become_plain_and_other_columns_are_ignored():
    row = {"id": 7, "sex": np.str_("f"), "job": "cook", "grade": "low", "debt": np.nan, "age": 30.0}
    values = loans().domain.case(row).values
    assert list(values) == list(VALUES)
    assert [type(value) for value in values.values()] == [int, type(None), str, str, str]


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"age": 99}, "limits"), ({"age": "old"}, "finite number"), ({"debt": np.inf}, "finite")],
)
def test_a_value_that_cannot_be_right_is_refused(changes, message):
    domain = loans().domain
    with pytest.raises(InputError, match=message):
        domain.case(0).what_if(changes)
    with pytest.raises(InputError, match=message):
        domain.case(domain.rows[0] | changes)


def test_a_case_needs_every_feature():
    with pytest.raises(InputError, match="lacks debt, job, sex"):
        loans().domain.case({"age": 30, "grade": "low"})


def test_counterfactuals_go_through_every_least_set_of_features_smallest_first():
    loan = loans()
    for case in loan.cases(4):
        least = []
        for size in range(1, 5):
            for names in combinations(["age", "debt", "grade", "job"], size):
                if not any(each <= set(names) for each in least) and loan.flips(case, names):
                    least.append(set(names))
        found = [set(answer.changes) for answer in case.counterfactuals(despite="sex")]
        assert list(map(len, found)) == list(map(len, least))
        assert sorted(map(sorted, found)) == sorted(map(sorted, least))


def test_actionable_counterfactuals_leave_protected_features_alone():
    case = loans().domain.case(0)
    answers = list(case.counterfactuals(actionable=True, objective="effort"))
    assert answers
    for answer in answers:
        assert answer.changes.keys().isdisjoint({"age", "sex"})
        assert case.what_if(answer.changes).outcome == "yes"


def test_a_case_that_has_the_desired_outcome_needs_no_changes():
    answers = loans().domain.case(3).counterfactuals(actionable=True)
    assert [answer.changes for answer in answers] == [{}]


def test_explaining_a_saved_domain_imports_no_heavy_library():
    script = """
import sys, arguendo
case = arguendo.Domain.load("credit-tree").case(0)
case.contributions(), case.effect("age"), case.confidence(), case.similar(), case.tree()
case.fairness(), case.sufficient_reason(), case.cohort().importance()
assert not {"pandas", "sklearn", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
