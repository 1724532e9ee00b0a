import pytest

from arguendo import Domain
from tests.engine.loans import MODELS, TRAINED, loans


@pytest.mark.parametrize("kind", MODELS)
def test_confidence_is_the_models_probability_beside_its_record_on_held_out_rows(kind):
    loan = loans(kind)
    chances, outcomes = loan.model.predict_proba(loan.data), loan.model.predict(loan.data)
    for position, case in enumerate(loan.cases()):
        chance = chances[:, list(loan.model.classes_).index(case.outcome)]
        alike = (abs(chance - chance[position]) <= 0.05) & (outcomes == case.outcome)
        truths = loan.truth[alike & (loan.data.index >= TRAINED)]
        found = case.confidence()
        assert found.probability == pytest.approx(chance[position])
        assert (found.right, found.checked) == ((truths == case.outcome).sum(), len(truths))
        assert found.prediction is None
    assert any(case.confidence().checked for case in loan.cases())


def test_rows_that_may_have_trained_the_model_are_never_passed_off_as_held_out():
    _, model, data, truth = loans()
    domain = Domain.from_model(model, data.assign(repaid=truth), "yes", target="repaid")
    assert domain.case(0).confidence().checked == 0
    assert domain.cohort().accuracy().held_out is False
