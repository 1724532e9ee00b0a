import numpy as np
import pytest
from sklearn import linear_model as lm
from sklearn import preprocessing as pre
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC, LinearSVR

from arguendo.engine import storage
from arguendo.engine.importers import compile_model
from arguendo.errors import InputError, ModelError
from tests.engine.importers.support import (
    AMOUNT,
    DATA,
    GOOD,
    GRADE,
    PLAIN,
    above,
    agreed,
    encoded,
    holed,
    judge,
)

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def scaled(estimator):
    return encoded(clone(estimator), numbers=pre.StandardScaler())


def on_income(step):
    front = make_column_transformer((step, ["income"]), remainder=pre.StandardScaler())
    return make_pipeline(front, lm.LogisticRegression())


@pytest.mark.parametrize("target", [GOOD, GRADE], ids=["two", "three"])
@pytest.mark.parametrize(
    "model",
    [
        lm.LogisticRegression(),
        lm.SGDClassifier("log_loss", random_state=0),
        lm.RidgeClassifier(),
        LinearSVC(),
        LinearDiscriminantAnalysis(),
    ],
    ids=str,
)
def test_a_classifier_compiles(model, target):
    agreed(scaled(model).fit(DATA, target), DATA, target[0])


@pytest.mark.parametrize(
    "model",
    [
        lm.SGDClassifier("modified_huber", random_state=0),
        lm.Perceptron(),
        CalibratedClassifierCV(LinearSVC(), ensemble=False, cv=2),
    ],
    ids=str,
)
def test_a_classifier_of_two_classes_keeps_its_own_link(model):
    agreed(scaled(model).fit(DATA, GOOD), DATA, "good")


@pytest.mark.parametrize(
    "model",
    [
        lm.LinearRegression(),
        lm.Lasso(5),
        lm.HuberRegressor(),
        lm.SGDRegressor(random_state=0),
        lm.PoissonRegressor(),
        lm.TweedieRegressor(),
        LinearSVR(random_state=0),
        TransformedTargetRegressor(lm.Ridge(), func=np.log1p, inverse_func=np.expm1),
        TransformedTargetRegressor(lm.Ridge(), func=np.log10, inverse_func=lambda y: 10**y),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_regressor_compiles(model):
    model = scaled(model).fit(DATA, AMOUNT)
    agreed(model, DATA, "above", 100, above(model, 100))


@pytest.mark.parametrize(
    "step",
    [
        pre.FunctionTransformer(np.log),
        make_pipeline(pre.FunctionTransformer(np.log1p), pre.RobustScaler()),
        pre.PowerTransformer(),
        pre.PowerTransformer("box-cox"),
        pre.KBinsDiscretizer(strategy="uniform"),
        pre.Binarizer(threshold=20_000),
    ],
)
def test_curves_and_steps_are_kept_and_stored(step, tmp_path):
    compiled = agreed(on_income(step).fit(PLAIN, GOOD), PLAIN, "good")
    storage.save(compiled, tmp_path / "model.npz")
    assert storage.load(tmp_path / "model.npz").fingerprint == compiled.fingerprint


@pytest.mark.parametrize("blank", [np.nan, -1])
def test_an_imputed_value_and_its_indicator_are_one_term(blank):
    data = holed(PLAIN, "income", blank=blank)
    imputer = SimpleImputer(missing_values=blank, add_indicator=True)
    agreed(on_income(make_pipeline(imputer, pre.MinMaxScaler())).fit(data, GOOD), data, "good")


def test_a_bare_model_takes_no_missing_value():
    compiled = agreed(lm.LogisticRegression().fit(PLAIN, GOOD), PLAIN, "good")
    with pytest.raises(InputError, match="age is missing"):
        judge(compiled, holed(PLAIN, "age"))


def test_float32_columns_compile():
    data = PLAIN.astype(np.float32)
    agreed(on_income(pre.StandardScaler()).fit(data, GOOD), data, "good")


def test_a_threshold_on_a_rows_own_probability_is_no_disagreement():
    model = scaled(lm.LogisticRegression()).fit(DATA, GOOD)
    for threshold in model.predict_proba(DATA)[:3, 1]:
        outcomes = judge(compile_model(model, DATA, "good", threshold), DATA)[0]
        reached = model.predict_proba(DATA)[3:, 1] >= threshold
        assert outcomes[3:] == np.where(reached, "good", "bad").tolist()


def test_a_curve_that_cannot_be_stored_is_named():
    model = on_income(pre.QuantileTransformer(n_quantiles=20)).fit(PLAIN, GOOD)
    with pytest.raises(ModelError, match=r"\(QuantileTransformer\) bends income"):
        compile_model(model, PLAIN, "good")


def test_a_threshold_needs_probabilities():
    with pytest.raises(InputError, match="no probabilities"):
        compile_model(scaled(LinearSVC()).fit(DATA, GOOD), DATA, "good", 0.7)
