import pytest
from sklearn.ensemble import GradientBoostingRegressor, IsolationForest

from arguendo import Domain
from tests.engine.loans import MODELS, TRAINED, loans, table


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


@pytest.mark.parametrize(
    ("desired", "threshold", "side"),
    [
        ("above", 0, lambda number: "above" if number >= 0 else "below"),
        ("below", 0, lambda number: "below" if number <= 0 else "above"),
        ("within", (-1, 1), lambda n: "within" if abs(n) <= 1 else "above" if n > 0 else "below"),
    ],
)
def test_a_regression_is_right_when_the_target_falls_on_the_predicted_side(
    desired, threshold, side
):
    data, merit = table()
    data, target = data[["age", "debt"]], merit.round()
    model = GradientBoostingRegressor(n_estimators=20).fit(data[:TRAINED], target[:TRAINED])
    options = {"threshold": threshold, "target": "merit", "held_out": data.index >= TRAINED}
    domain = Domain.from_model(model, data.assign(merit=target), desired, **options)
    predictions = model.predict(data)
    right = [side(one) == side(other) for one, other in zip(predictions, target, strict=True)]
    assert domain.cohort().accuracy().right == sum(right[TRAINED:])
    found = domain.case(0).confidence()
    assert (found.probability, found.prediction) == (None, pytest.approx(predictions[0]))
    assert 0 < found.right < found.checked < len(data) - TRAINED
    assert all(each.truth == side(target[each.position]) for each in domain.case(0).similar())


def test_an_anomaly_model_has_a_score_and_nothing_to_check_it_against():
    data = table()[0][["age", "debt"]]
    model = IsolationForest(n_estimators=10, random_state=0).fit(data)
    domain = Domain.from_model(model, data, 1)
    found = domain.case(0).confidence()
    assert abs(found.prediction) == pytest.approx(-model.score_samples(data[:1])[0])
    assert (found.probability, found.checked) == (None, 0)
    assert domain.cohort().confidence() is domain.cohort().accuracy() is None
