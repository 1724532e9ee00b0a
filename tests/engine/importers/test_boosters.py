import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

from arguendo.engine.axes import MISSING, CategoryAxis
from arguendo.engine.importers import compile_model
from arguendo.errors import InputError, ModelError
from tests.engine.importers.support import (
    AMOUNT,
    BINARY,
    DATA,
    GOOD,
    GRADE,
    MERIT,
    PLAIN,
    TEXT,
    above,
    agreed,
    axis,
    encoded,
    holed,
    judge,
    trials,
)

TYPED = DATA.astype(dict.fromkeys([*TEXT, "region"], "category"))


def xgb(kind=xgboost.XGBClassifier, **options):
    return kind(**{"n_estimators": 10, "max_depth": 3, "n_jobs": 1} | options)


def lgb(kind=lightgbm.LGBMClassifier, **options):
    small = {"min_data_per_group": 5, "cat_smooth": 1, "min_child_samples": 5, "num_leaves": 8}
    return kind(n_estimators=10, verbose=-1, n_jobs=1, **small | options)


BOTH = pytest.mark.parametrize("make", [xgb, lgb])


@pytest.mark.parametrize(
    ("model", "target"),
    [
        (xgb(), BINARY),
        (xgb(), GRADE),
        (xgb(objective="multi:softmax"), GRADE),
        (xgb(booster="dart", rate_drop=0.3), BINARY),
        (xgb(tree_method="exact", gamma=3, max_depth=6), BINARY),
        (xgb(subsample=0.5, scale_pos_weight=3), BINARY),
        (xgboost.XGBRFClassifier(n_estimators=5, n_jobs=1), GRADE),
        (lgb(), GOOD),
        (lgb(), GRADE),
        (lgb(objective="multiclassova"), GRADE),
        (lgb(sigmoid=0.7, class_weight="balanced"), GOOD),
        (lgb(boosting_type="dart"), GOOD),
        (lgb(boosting_type="rf", subsample=0.5, subsample_freq=1), GOOD),
    ],
)
def test_a_classifier_compiles_exactly_with_missing_values_seen_and_unseen(model, target):
    agreed(model.fit(holed(PLAIN, "age"), target), holed(PLAIN, "age", "ratio"), target[0])


@pytest.mark.parametrize(
    "model",
    [
        *(
            xgb(xgboost.XGBRegressor, objective=each)
            for each in ("reg:squarederror", "reg:absoluteerror", "reg:gamma", "reg:tweedie")
        ),
        xgb(xgboost.XGBRegressor, objective="count:poisson"),
        *(lgb(lightgbm.LGBMRegressor, objective=each) for each in ("l2", "l1", "poisson")),
        lgb(lightgbm.LGBMRegressor, reg_sqrt=True),
    ],
)
def test_a_regressor_compiles_exactly_even_on_its_cutoff(model):
    cutoff = float(np.sort(model.fit(PLAIN, AMOUNT).predict(PLAIN))[150])
    agreed(model, PLAIN, "above", cutoff, above(model, cutoff))


@pytest.mark.parametrize("options", [{}, {"booster": "dart", "rate_drop": 0.3}])
@pytest.mark.parametrize("target", [BINARY, GRADE], ids=["two", "three"])
def test_xgboost_margins_are_the_same_to_the_last_bit(target, options):
    model = xgb(**options).fit(PLAIN, target)
    scores = judge(compile_model(model, PLAIN, 1), PLAIN)[1]
    assert np.array_equal(scores.ravel(), model.predict(PLAIN, output_margin=True).ravel())


@pytest.mark.parametrize("model", [xgb(enable_categorical=True), lgb()])
def test_pandas_categories_compile_from_a_typed_table_or_from_text(model):
    model.fit(holed(TYPED, "job"), BINARY)
    compiled = agreed(model, holed(TYPED, "job", "home"), 1)
    assert axis(compiled, "region").categories == (1, 2, 3, 4, 5)
    untyped = holed(DATA, "job", "home")
    assert compile_model(model, untyped, 1).fingerprint == compiled.fingerprint
    few = compile_model(model, untyped[untyped.job == "cook"], 1)
    assert axis(few, "job") == axis(compiled, "job")


def test_an_unseen_category_follows_the_model_or_lists_the_known_ones():
    strange = TYPED.assign(job=pd.Categorical(["juggler"] * len(TYPED)))
    model = lgb().fit(TYPED, BINARY)
    assert judge(compile_model(model, TYPED, 1), strange)[0] == list(model.predict(strange))
    compiled = compile_model(xgb(enable_categorical=True).fit(TYPED, BINARY), TYPED, 1)
    with pytest.raises(InputError, match="'clerk', 'cook', 'nurse', 'pilot'"):
        judge(compiled, strange)


def test_xgboost_categories_may_be_in_any_script():
    jobs = ("Bäcker", "Köchin", "médecin", "店員")
    data = TYPED.assign(job=TYPED.job.cat.rename_categories(jobs))
    compiled = agreed(xgb(enable_categorical=True).fit(data, BINARY), data, 1)
    assert axis(compiled, "job").categories == jobs


def test_numbers_declared_as_categories_are_categories():
    data = DATA.drop(columns=TEXT)
    for model in (
        lgb().fit(data, BINARY, categorical_feature=["region"]),
        xgb(enable_categorical=True, feature_types=list("qqqc")).fit(data.to_numpy(), BINARY),
    ):
        compiled, strange = agreed(model, data, 1), data.assign(region=9)
        assert isinstance(axis(compiled, "region"), CategoryAxis)
        assert judge(compiled, strange)[0] == list(model.predict(strange))


def test_ordinal_codes_may_be_lightgbm_categories():
    model = encoded(lgb(), OrdinalEncoder())
    agreed(model.fit(DATA, GOOD, lgbmclassifier__categorical_feature=[0, 1, 2]), DATA, "good")


@pytest.mark.parametrize(
    ("model", "marker"), [(xgb(missing=-999), -999), (lgb(zero_as_missing=True), 0)]
)
def test_a_missing_marker_is_a_missing_value(model, marker):
    data = holed(PLAIN, "age", "ratio", blank=marker)
    compiled = agreed(model.fit(data, BINARY), data, 1)
    assert axis(compiled, "ratio").marker == marker
    assert axis(compiled, "ratio").bin(marker) == MISSING


def test_a_marker_that_differs_from_a_blank_is_a_value_of_its_own():
    data = holed(PLAIN, "ratio", blank=-999)
    data.loc[::7, "ratio"] = np.nan
    model = make_pipeline(SimpleImputer(strategy="median"), xgb(missing=-999)).fit(data, BINARY)
    assert axis(agreed(model, data, 1), "ratio").marker is None


@BOTH
def test_zeros_in_sparse_output_go_the_models_way(make):
    data = DATA.assign(ratio=DATA.ratio.round())
    front = make_column_transformer(
        (OneHotEncoder(), TEXT), remainder="passthrough", sparse_threshold=1
    )
    compiled = agreed(make_pipeline(front, make()).fit(data, BINARY), data, 1)
    assert axis(compiled, "ratio").marker is None


@pytest.mark.filterwarnings("ignore:.*eval_set")
def test_early_stopping_keeps_the_best_iteration():
    held = [(PLAIN[200:], BINARY[200:])]
    model = xgb(n_estimators=200, early_stopping_rounds=5)
    model.fit(PLAIN[:200], BINARY[:200], eval_set=held, verbose=False)
    assert len(agreed(model, PLAIN, 1).roots) == model.best_iteration + 1
    assert len(compile_model(model.get_booster(), PLAIN, 1).roots) == model.best_iteration + 6
    stop = [lightgbm.early_stopping(2, verbose=False)]
    model = lgb(learning_rate=1).fit(PLAIN[:200], BINARY[:200], eval_set=held, callbacks=stop)
    assert len(agreed(model, PLAIN, 1).roots) == model.best_iteration_ < 10


@pytest.mark.parametrize("target", [BINARY, GRADE], ids=["two", "three"])
def test_a_bare_booster_compiles_as_its_estimator_does(target):
    first, second = xgb(enable_categorical=True).fit(TYPED, target), lgb().fit(TYPED, target)
    for model, booster in ((first, first.get_booster()), (second, second.booster_)):
        compiled = compile_model(booster, DATA, "1")
        rows = trials(compiled, TYPED)
        assert judge(compiled, rows)[0] == list(model.predict(rows))


def test_lightgbm_finds_columns_whose_names_have_spaces():
    data = PLAIN.rename(columns={"age": "age in years"})
    compiled = compile_model(lgb().fit(data, GOOD), data.iloc[:, ::-1], "good")
    assert [each.name for each in compiled.axes] == list(data)


def test_a_model_that_needs_an_offset_is_refused_with_the_cause():
    with pytest.raises(ModelError, match="base_margin"):
        compile_model(xgb().fit(PLAIN, BINARY, base_margin=MERIT / 2 + 0.5), PLAIN, 1)
    with pytest.raises(ModelError, match="init_score"):
        compile_model(lgb().fit(PLAIN, BINARY, init_score=MERIT / 2 + 0.5), PLAIN, 1)


@BOTH
def test_balanced_classes_and_weights_are_not_mistaken_for_an_offset(make):
    agreed(make().fit(PLAIN, np.less(MERIT.median(), MERIT) * 1), PLAIN, 1)
    agreed(make().fit(PLAIN, BINARY, sample_weight=AMOUNT / 100), PLAIN, 1)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (xgb(objective="binary:hinge"), "objective 'binary:hinge'"),
        (xgboost.XGBClassifier(booster="gblinear", n_estimators=2), "gblinear"),
        (lgb(linear_tree=True), "linear_tree"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(model, cause):
    with pytest.raises(ModelError, match=cause):
        compile_model(model.fit(PLAIN, BINARY), PLAIN, 1)
