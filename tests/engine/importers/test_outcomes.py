import numpy as np
import pytest
from lightgbm import LGBMClassifier
from sklearn import preprocessing as pre
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from xgboost import XGBClassifier

from arguendo.engine.importers import compile_model
from arguendo.errors import InputError, ModelError
from tests.engine.importers.support import (
    AMOUNT,
    BINARY,
    DATA,
    GOOD,
    GRADE,
    PLAIN,
    above,
    agreed,
    encoded,
    judge,
)

FOREST = RandomForestClassifier(10, random_state=0)
BOOSTING = GradientBoostingClassifier(n_estimators=15, random_state=0)
XGB = XGBClassifier(n_estimators=10, n_jobs=1)
LGBM = LGBMClassifier(n_estimators=10, n_jobs=1, verbose=-1)
EACH = pytest.mark.parametrize(
    "model", [FOREST, BOOSTING, XGB, LGBM], ids=lambda m: type(m).__name__
)


def reaching(model, desired, threshold):
    def rule(rows):
        return np.where(model.predict_proba(rows)[:, desired] >= threshold, desired, 1 - desired)

    return rule


def test_a_tie_goes_where_the_model_sends_it():
    model = RandomForestClassifier(2, random_state=0).fit(PLAIN, GOOD)
    assert (model.predict_proba(PLAIN)[:, 0] == 0.5).any()
    agreed(model, PLAIN, "good")


@EACH
@pytest.mark.parametrize("desired", [0, 1])
def test_a_threshold_is_met_by_a_probability_exactly_on_it(model, desired):
    model = clone(model).fit(PLAIN, BINARY)
    for threshold in np.sort(model.predict_proba(PLAIN)[:, desired])[[130, 190]].tolist():
        compiled = agreed(model, PLAIN, desired, threshold, reaching(model, desired, threshold))
    scores = judge(compiled, PLAIN)[1]
    assert np.corrcoef(scores @ compiled.toward(desired), desired == BINARY)[0, 1] > 0.5


@pytest.mark.parametrize("threshold", [0.03, 0.7])
def test_a_threshold_is_never_altered(threshold):
    model = clone(FOREST).fit(PLAIN, BINARY)
    compiled = agreed(model, PLAIN, 1, threshold, reaching(model, 1, threshold))
    assert compiled.regions[1].conditions[0].bound == threshold


def test_among_three_classes_a_missed_threshold_leaves_the_best_of_the_rest():
    model = clone(FOREST).fit(PLAIN, GRADE)

    def rule(rows):
        chances = model.predict_proba(rows)
        return np.where(chances[:, 1] >= 0.3, 1, np.where(chances[:, 2] > chances[:, 0], 2, 0))

    agreed(model, PLAIN, 1, 0.3, rule)
    with pytest.raises(ModelError, match="several classes"):
        compile_model(clone(BOOSTING).fit(PLAIN, GRADE), PLAIN, 1, 0.3)


@EACH
@pytest.mark.parametrize("method", ["sigmoid", "isotonic", "temperature"])
def test_a_calibrated_model_is_explained_by_its_final_score(model, method):
    model = CalibratedClassifierCV(model, method=method, ensemble=False, cv=2).fit(PLAIN, BINARY)
    agreed(model, PLAIN, 1)
    threshold = float(np.sort(model.predict_proba(PLAIN)[:, 0])[100])
    agreed(model, PLAIN, 0, threshold, reaching(model, 0, threshold))


def test_calibration_may_wrap_a_frozen_pipeline():
    inner = FrozenEstimator(encoded(clone(FOREST)).fit(DATA[:200], GOOD[:200]))
    agreed(CalibratedClassifierCV(inner).fit(DATA[200:], GOOD[200:]), DATA, "good")


def test_calibration_that_is_not_monotone_is_refused():
    with pytest.raises(ModelError, match="ensemble=False"):
        compile_model(CalibratedClassifierCV(FOREST, cv=2).fit(PLAIN, GOOD), PLAIN, "good")
    model = CalibratedClassifierCV(FOREST, ensemble=False, cv=2)
    with pytest.raises(ModelError, match="calibration of several classes"):
        compile_model(model.fit(PLAIN, GRADE), PLAIN, 1)
    agreed(model.set_params(method="temperature").fit(PLAIN, GRADE), PLAIN, 1)


@pytest.mark.parametrize(
    ("inner", "options"),
    [
        (FOREST, {}),
        (FOREST, {"threshold": 0.7, "pos_label": "bad"}),
        (BOOSTING, {"threshold": 0.4, "response_method": "decision_function"}),
        (BOOSTING, {"threshold": 0.4, "response_method": "decision_function", "pos_label": "bad"}),
        (CalibratedClassifierCV(FOREST, ensemble=False, cv=2), {"threshold": 0.3}),
    ],
)
def test_a_fixed_threshold_classifier_keeps_its_own_rule(inner, options):
    agreed(FixedThresholdClassifier(inner, **options).fit(PLAIN, GOOD), PLAIN, "good")


def test_a_tuned_threshold_classifier_keeps_its_own_rule():
    model = TunedThresholdClassifierCV(BOOSTING, cv=2, thresholds=10)
    agreed(model.fit(PLAIN, GOOD), PLAIN, "good")


@pytest.mark.parametrize(
    ("target", "text", "label"),
    [
        (GRADE + 1, "3", 3),
        (BINARY == 1, "True", True),
        (BINARY * 1.0, "1", 1.0),
        (GOOD, "Good", "good"),
    ],
)
def test_text_names_the_models_own_label(target, text, label):
    compiled = agreed(clone(FOREST).fit(PLAIN, target), PLAIN, text)
    assert (compiled.desired, type(compiled.desired)) == (label, type(label))
    assert {type(each) for each in compiled.outcomes} == {type(label)}


def test_a_regression_is_judged_against_a_cutoff_or_a_range_with_nothing_rounded():
    model = RandomForestRegressor(5, random_state=0).fit(PLAIN, AMOUNT / 4000)
    low, high = np.sort(model.predict(PLAIN))[[100, 200]]

    def side(rows):
        return np.where(model.predict(rows) <= low, "below", "above")

    def band(rows):
        value = model.predict(rows)
        return np.select([value < low, value > high], ["below", "above"], "within")

    assert agreed(model, PLAIN, "below", low, side).toward("below") == [-1]
    assert len(agreed(model, PLAIN, "within", (low, high), band).outcomes) == 3


@pytest.mark.parametrize(
    "options",
    [
        {"func": np.log1p, "inverse_func": np.expm1},
        {"func": np.log10, "inverse_func": lambda y: 10**y},
        {"func": np.sqrt, "inverse_func": np.square},
        {"func": np.negative, "inverse_func": np.negative},
        {"transformer": pre.StandardScaler()},
        {"transformer": pre.PowerTransformer()},
        {"transformer": pre.QuantileTransformer(n_quantiles=20)},
    ],
)
def test_a_transformed_target_is_judged_in_original_units(options):
    inner = GradientBoostingRegressor(n_estimators=15, random_state=0)
    model = TransformedTargetRegressor(inner, **options).fit(PLAIN, AMOUNT)
    compiled = agreed(model, PLAIN, "above", 100, above(model, 100))
    scores = judge(compiled, PLAIN)[1]
    assert np.corrcoef(scores @ compiled.toward("above"), AMOUNT)[0, 1] > 0.5


def test_an_outcome_that_no_score_reaches_is_still_an_outcome():
    inner = RandomForestRegressor(3, random_state=0)
    model = TransformedTargetRegressor(inner, func=np.log, inverse_func=np.exp).fit(PLAIN, AMOUNT)
    compiled = compile_model(model, PLAIN, "above", 1e6)
    assert compiled.outcomes == ("below", "above")
    assert set(judge(compiled, PLAIN)[0]) == {"below"}


@pytest.mark.parametrize(
    ("target", "desired", "threshold", "cause"),
    [
        (GOOD, "god", None, "Did you mean 'good'"),
        (GOOD, "good", 70, "from 0 to 1"),
        (GOOD, "good", (0.2, 0.4), "one number"),
        (GOOD, "good", "high", "finite number"),
        (GOOD, "good", float("nan"), "finite number"),
        (AMOUNT, "above", None, "predicts a number"),
        (AMOUNT, "good", 100, "predicts a number"),
        (AMOUNT, "within", 100, r"\(low, high\)"),
        (AMOUNT, "within", (200, 100), "from low to high"),
    ],
)
def test_a_bad_outcome_or_threshold_is_refused(target, desired, threshold, cause):
    model = clone(FOREST) if target is GOOD else RandomForestRegressor(2)
    with pytest.raises(InputError, match=cause):
        compile_model(model.fit(PLAIN, target), PLAIN, desired, threshold)
