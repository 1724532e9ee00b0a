import pytest

from arguendo.engine.answer import Answer
from arguendo.engine.case import Case
from arguendo.engine.trees import TreeModel
from tests.engine.loans import MODELS, VALUES, dummies, loans


class Hesitant(TreeModel):
    """Gives up on every check that frees the debt, as a search does at its deadline."""

    def flip(self, point, features, time_limit):
        return Answer("unknown") if "debt" in features else super().flip(point, features, 1)


@pytest.mark.parametrize("kind", MODELS)
def test_a_reason_forces_the_outcome_and_has_nothing_to_spare(kind):
    loan = loans(kind)
    for case in loan.cases(6):
        reason = case.sufficient_reason(time_limit=10)
        free = [name for name in VALUES if name not in reason.features]
        assert reason.minimal
        assert not loan.flips(case, free)
        assert all(loan.flips(case, [*free, name]) for name in reason.features)


def test_a_reason_avoids_features_exactly_when_they_cannot_flip_the_case():
    loan, statuses = loans(), set()
    for case in loan.cases():
        reason = case.sufficient_reason(avoid=["age", "sex"], time_limit=10)
        statuses.add(reason.status)
        if loan.flips(case, ["age", "sex"]):
            assert (reason.status, reason.features) == ("impossible", None)
        else:
            assert {"age", "sex"}.isdisjoint(reason.features)
    assert statuses == {"optimal", "impossible"}


def test_checks_that_give_up_leave_a_valid_reason_that_is_not_called_minimal():
    loan = loans()
    model = Hesitant(loan.domain.model.compiled, loan.domain.schema)
    case = Case(model, loan.domain.rows, loan.domain.rows[0])
    reason = case.sufficient_reason(time_limit=0.05)
    assert (reason.status, reason.minimal) == ("found", False)
    assert not loan.flips(case, [name for name in VALUES if name not in reason.features])
    assert case.sufficient_reason(avoid="debt").status == "unknown"


def test_a_dummys_siblings_are_no_way_to_avoid_it():
    assert dummies().case(0).sufficient_reason(avoid="south").status == "impossible"
