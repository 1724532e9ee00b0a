import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from arguendo import InputError
from arguendo.schema import Interval
from tests.engine.loans import VALUES, fitted, loans


def leaves_of(model, data):
    return model[-1].apply(model[:-1].transform(data))


def meeting(data, conditions):
    meets = [data[name].map(extent.__contains__) for name, extent in conditions.items()]
    return np.all(meets, axis=0)


def walk(branch):
    yield branch
    for child in branch.children:
        yield from walk(child)


def test_a_rule_describes_exactly_the_cases_leaf():
    loan = loans("tree")
    everyone = loan.variants(loan.domain.case(0), list(VALUES))
    leaves, reference = leaves_of(loan.model, everyone), leaves_of(loan.model, loan.data)
    for position, case in enumerate(loan.cases()):
        rule = case.rule()
        assert (meeting(everyone, rule.conditions) == (leaves == reference[position])).all()
        assert rule.support == (reference == reference[position]).sum()
        assert rule.outcome == case.outcome


def test_a_rule_holds_the_cases_own_values_even_missing_or_unseen_ones():
    cases = [case.what_if({"debt": None, "job": "poet"}) for case in loans("tree", True).cases(30)]
    asked = set()
    for case in cases:
        for name, extent in case.rule().conditions.items():
            assert case.values[name] in extent
            asked.add(name)
    assert asked >= {"debt", "job"}


def test_an_ensemble_has_no_rule_and_no_tree():
    case = loans("forest").domain.case(0)
    assert case.rule() is case.tree() is None


@pytest.mark.parametrize("gaps", [False, True])
def test_each_branch_counts_the_rows_that_meet_its_conditions_and_knows_their_outcome(gaps):
    loan = loans("tree", gaps)
    outcomes = loan.model.predict(loan.data)

    def check(branch, here):
        if branch.feature is not None:
            missing = loan.data[branch.feature].isna().to_numpy() & branch.missing
            here = here & (meeting(loan.data, {branch.feature: branch.extent}) | missing)
        assert (branch.rows, branch.on_path) == (here.sum(), here[7])
        beneath = set(outcomes[here])
        assert branch.outcome == (beneath.pop() if len(beneath) == 1 else None)
        return 1 + sum(check(child, here) for child in branch.children)

    root = loan.domain.case(7).tree()
    assert check(root, np.ones(len(loan.data), bool)) == loan.model[-1].tree_.node_count


def test_where_keeps_just_the_branches_that_such_people_can_reach():
    loan = loans("tree")
    case, where = loan.domain.case(0), {"age": Interval(high=25, open_high=True), "grade": ["low"]}
    everyone = loan.variants(case, list(VALUES))
    reached = set(leaves_of(loan.model, everyone[meeting(everyone, where)]))
    leaves = [branch for branch in walk(case.tree(where)) if not branch.children]
    assert len(leaves) == len(reached) < loan.model[-1].get_n_leaves()


def test_depth_cuts_the_tree_short():
    case = loans("tree").domain.case(0)
    assert [len(list(walk(case.tree(depth=depth)))) for depth in range(3)] == [1, 3, 7]
    with pytest.raises(InputError, match="depth"):
        case.tree(depth=-1)


def test_a_tree_can_be_deeper_than_pythons_stack():
    data = pd.DataFrame({"x": range(1100)})
    model = DecisionTreeClassifier()
    case = fitted(model, data, data.x % 2 == 0).case(600)
    assert model.get_depth() > 1000
    assert case.tree().rows == 1100
    assert case.rule().conditions == {"x": Interval(600, 600)}
