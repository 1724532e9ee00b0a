import numpy as np
import pytest
from sklearn import ensemble, tree
from sklearn.base import clone
from sklearn.naive_bayes import GaussianNB

from arguendo.engine.axes import CategoryAxis
from arguendo.engine.importers import compile_model
from arguendo.errors import ModelError
from tests.engine.importers.support import (
    AMOUNT,
    DATA,
    GOOD,
    GRADE,
    PLAIN,
    above,
    agreed,
    axis,
    holed,
    judge,
)

FOREST = ensemble.RandomForestClassifier(10, class_weight="balanced")
BOOSTING = ensemble.GradientBoostingClassifier(n_estimators=10)
HISTOGRAM = ensemble.HistGradientBoostingClassifier(max_iter=10)
CLASSIFIERS = [
    tree.DecisionTreeClassifier(),
    tree.ExtraTreeClassifier(),
    FOREST,
    ensemble.ExtraTreesClassifier(10, n_jobs=2),
    BOOSTING,
    ensemble.GradientBoostingClassifier(n_estimators=10, init="zero"),
    HISTOGRAM,
]
REGRESSORS = [
    tree.DecisionTreeRegressor(),
    ensemble.RandomForestRegressor(10),
    ensemble.ExtraTreesRegressor(10),
    ensemble.GradientBoostingRegressor(n_estimators=10, loss="huber"),
    ensemble.HistGradientBoostingRegressor(max_iter=10),
    ensemble.HistGradientBoostingRegressor(max_iter=10, loss="poisson"),
]


def fitted(model, data, target=None):
    return clone(model).set_params(random_state=0).fit(data, target)


@pytest.mark.parametrize("target", [GOOD, GRADE], ids=["two", "three"])
@pytest.mark.parametrize("model", CLASSIFIERS, ids=str)
def test_a_classifier_compiles_exactly(model, target):
    agreed(fitted(model, PLAIN, target), PLAIN, target[0])


@pytest.mark.parametrize("model", REGRESSORS, ids=str)
def test_a_regressor_compiles_exactly(model):
    model = fitted(model, PLAIN, AMOUNT)
    agreed(model, PLAIN, "above", 100, above(model, 100))


def test_exponential_loss_keeps_its_own_link():
    model = ensemble.GradientBoostingClassifier(n_estimators=10, loss="exponential")
    agreed(fitted(model, PLAIN, GOOD), PLAIN, "good")


@pytest.mark.parametrize("model", [FOREST, HISTOGRAM], ids=str)
def test_missing_values_go_the_models_way_whether_or_not_training_had_any(model):
    agreed(fitted(model, holed(PLAIN, "age"), GOOD), holed(PLAIN, "age", "ratio"), "good")


def test_a_model_that_takes_no_missing_value_says_so():
    compiled = compile_model(fitted(BOOSTING, PLAIN, GOOD), PLAIN, "good")
    assert not any(each.takes_missing for each in compiled.axes)


def test_histogram_boosting_keeps_its_own_categories():
    data = holed(DATA, "job")
    names = ["job", "home", "region"]
    model = clone(HISTOGRAM).set_params(categorical_features=names).fit(data, GOOD)
    compiled = agreed(model, data, "good")
    assert [each.name for each in compiled.axes if isinstance(each, CategoryAxis)] == names
    assert axis(compiled, "region").categories == (1, 2, 3, 4, 5)
    strange = data.assign(job="juggler", region=9)
    assert judge(compiled, strange)[0] == list(model.predict(strange))


def test_histogram_boosting_takes_pandas_categories_or_the_same_table_as_text():
    typed = DATA.astype({"job": "category", "home": "category"})
    model = fitted(HISTOGRAM, typed, GOOD)
    assert agreed(model, typed, "good").fingerprint == agreed(model, DATA, "good").fingerprint


@pytest.mark.parametrize("options", [{}, {"contamination": 0.1, "max_features": 2}])
def test_an_isolation_forest_needs_no_labels(options):
    model = fitted(ensemble.IsolationForest(n_estimators=10, **options), PLAIN[:291])
    compiled = agreed(model, PLAIN, 1)
    assert compiled.outcomes == (-1, 1)
    assert compiled.toward(1) == [1]
    scores = judge(compiled, PLAIN)[1]
    assert np.array_equal(compiled.prediction(scores), -model.score_samples(PLAIN))


def test_an_anomaly_score_takes_a_cutoff():
    model = fitted(ensemble.IsolationForest(n_estimators=10), PLAIN)
    cutoff = -model.score_samples(PLAIN)[7]
    agreed(model, PLAIN, 1, cutoff, lambda x: np.where(-model.score_samples(x) >= cutoff, -1, 1))


@pytest.mark.parametrize(
    ("model", "target", "cause"),
    [
        (GaussianNB(), GRADE, "GaussianNB can't be explained"),
        (tree.DecisionTreeClassifier(), np.c_[GRADE, GRADE], "several targets"),
        (tree.DecisionTreeClassifier(), GRADE * 0, "one class"),
        (tree.DecisionTreeClassifier(), None, "not fitted"),
        (clone(BOOSTING).set_params(init=GaussianNB()), GRADE, "predictions of a GaussianNB"),
    ],
)
def test_a_model_that_cannot_be_read_is_refused_with_the_cause(model, target, cause):
    with pytest.raises(ModelError, match=cause):
        compile_model(model if target is None else model.fit(PLAIN, target), PLAIN, 0)


def test_a_model_that_disagrees_with_its_own_trees_is_refused():
    class Lenient(tree.DecisionTreeClassifier):
        def predict(self, data):
            return np.where(data.age > 65, "good", super().predict(data))

    with pytest.raises(ModelError, match=r"disagrees with the model on \d+ of 300 rows of the"):
        compile_model(Lenient().fit(PLAIN, GOOD), PLAIN, "good")


def test_a_disagreement_that_shows_only_on_a_split_is_caught():
    class Nudged(tree.DecisionTreeClassifier):
        def predict(self, data):
            return super().predict(data * (1 + 1e-12))

    with pytest.raises(ModelError, match="rows made up at splits"):
        compile_model(Nudged().fit(PLAIN, GOOD), PLAIN, "good")


def test_a_damaged_tree_is_refused_before_it_is_run():
    model = tree.DecisionTreeClassifier().fit(PLAIN, GOOD)
    model.tree_.children_left[0] = model.tree_.children_right[0]
    with pytest.raises(ModelError, match="bad branches"):
        compile_model(model, PLAIN, "good")
