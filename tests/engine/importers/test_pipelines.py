import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import preprocessing as pre
from sklearn.base import BaseEstimator, clone
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.frozen import FrozenEstimator
from sklearn.impute import KNNImputer, MissingIndicator, SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline, make_union

from arguendo.engine.axes import MISSING, CategoryAxis, NumberAxis
from arguendo.engine.importers import compile_model
from arguendo.errors import InputError, ModelError
from tests.engine.importers.support import (
    DATA,
    GOOD,
    JOBS,
    NUMBERS,
    PLAIN,
    TEXT,
    agreed,
    axis,
    encoded,
    holed,
    judge,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::FutureWarning")


def forest():
    return RandomForestClassifier(5, random_state=0)


def names(compiled):
    return [each.name for each in compiled.axes]


@pytest.mark.parametrize(
    "encoder",
    [
        pre.OneHotEncoder(drop="first"),
        pre.OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False),
        pre.OneHotEncoder(min_frequency=20, handle_unknown="infrequent_if_exist"),
        pre.OrdinalEncoder(),
        pre.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan),
        pre.TargetEncoder(),
        make_pipeline(
            SimpleImputer(strategy="most_frequent"), pre.OrdinalEncoder(), pre.MinMaxScaler()
        ),
    ],
)
def test_an_encoded_column_is_one_feature_with_its_raw_categories(encoder):
    data = holed(DATA, "job")
    model = encoded(forest(), clone(encoder)).fit(data, GOOD)
    compiled = agreed(model, data, "good")
    assert names(compiled) == list(DATA)
    assert axis(compiled, "job").categories == JOBS
    assert axis(compiled, "region").categories == (1, 2, 3, 4, 5)
    strange = data.assign(job="juggler", region=9)
    try:
        expected = list(model.predict(strange))
    except ValueError:
        with pytest.raises(InputError, match="Choose from 'clerk', 'cook'"):
            judge(compiled, strange)
    else:
        assert judge(compiled, strange)[0] == expected


@pytest.mark.parametrize(
    "step",
    [
        pre.StandardScaler(),
        pre.RobustScaler(),
        pre.MinMaxScaler(clip=True),
        pre.PowerTransformer(),
        pre.QuantileTransformer(n_quantiles=50, output_distribution="normal"),
        pre.KBinsDiscretizer(encode="ordinal"),
        pre.KBinsDiscretizer(12, strategy="uniform"),
        pre.Binarizer(threshold=0.3),
        pre.FunctionTransformer(np.negative),
        pre.FunctionTransformer(np.arcsinh),
    ],
    ids=str,
)
def test_a_step_on_single_columns_leaves_exact_cuts_on_the_raw_number(step):
    agreed(make_pipeline(clone(step), forest()).fit(PLAIN, GOOD), PLAIN, "good")


def test_small_integers_beside_float32_columns_are_scaled_in_float32():
    data = PLAIN.astype({"age": "int8", "income": "float32", "ratio": "float32"})
    model = make_pipeline(pre.StandardScaler(), RandomForestClassifier(30, random_state=0))
    compiled = compile_model(model.fit(data, GOOD), data, "good")
    for age in range(18, 70, 3):
        rows = data[:40].assign(age=np.int8(age))
        assert np.array_equal(judge(compiled, rows)[1], model.predict_proba(rows))


def test_float32_columns_are_scaled_in_float32():
    data = PLAIN.astype(np.float32)
    agreed(make_pipeline(pre.StandardScaler(), forest()).fit(data, GOOD), data, "good")


@pytest.mark.parametrize(
    ("step", "least"),
    [(pre.FunctionTransformer(np.log1p), -1), (pre.PowerTransformer("box-cox"), 0)],
)
def test_a_number_that_the_pipeline_cannot_take_is_refused(step, least):
    front = make_column_transformer((step, ["income"]), remainder="passthrough")
    compiled = agreed(make_pipeline(front, forest()).fit(PLAIN, GOOD), PLAIN, "good")
    assert axis(compiled, "income").bin(least + 1e-9) == 1
    with pytest.raises(InputError, match="too low"):
        axis(compiled, "income").bin(least)


@pytest.mark.parametrize("output", ["default", "pandas"])
def test_a_typical_pipeline_speaks_of_raw_columns(output):
    data = holed(DATA, "age", "job").assign(note="x", opened=pd.Timestamp("2020-01-01"))
    text = make_pipeline(SimpleImputer(strategy="constant"), pre.OneHotEncoder(sparse_output=False))
    numbers = make_pipeline(SimpleImputer(add_indicator=True), pre.StandardScaler())
    front = ColumnTransformer(
        [("cat", text, TEXT), ("num", numbers, make_column_selector("age|income|ratio"))]
    )
    rest = make_pipeline(make_pipeline(front), forest())
    model = Pipeline([("skip", "passthrough"), ("rest", rest)]).set_output(transform=output)
    compiled = agreed(model.fit(data, GOOD), data, "good")
    assert names(compiled) == ["age", "job", "income", "home", "ratio"]
    assert axis(compiled, "job").categories == JOBS


def test_a_union_may_read_a_column_twice():
    data = holed(PLAIN, "age")
    front = make_union(SimpleImputer(), MissingIndicator(), pre.StandardScaler())
    agreed(make_pipeline(front, forest()).fit(data, GOOD), data, "good")


def test_an_imputers_marker_is_a_missing_value():
    data = holed(holed(DATA, "age", blank=-1), "job", blank="?")
    imputer = SimpleImputer(missing_values="?", strategy="most_frequent")
    text = make_pipeline(imputer, pre.OneHotEncoder())
    model = encoded(forest(), text, SimpleImputer(missing_values=-1)).fit(data, GOOD)
    compiled = agreed(model, data, "good")
    assert axis(compiled, "age").bin(-1) == axis(compiled, "job").bin("?") == MISSING
    assert axis(compiled, "job").categories == JOBS


def test_none_is_missing_where_the_encoder_was_fitted_on_it():
    data = DATA.astype({"job": object})
    data.loc[::5, "job"] = None
    compiled = agreed(encoded(forest(), pre.OneHotEncoder()).fit(data, GOOD), data, "good")
    assert axis(compiled, "job").takes_missing
    assert not axis(compiled, "home").takes_missing


def test_columns_that_a_selector_drops_are_not_features():
    model = make_pipeline(SelectKBest(k=2), forest()).fit(PLAIN, GOOD)
    assert names(agreed(model, PLAIN, "good")) == list(model[0].get_feature_names_out())


def test_booleans_nullable_numbers_and_pandas_categories_all_work():
    data = DATA.assign(home=DATA.home == "own").astype({"job": "category", "age": "Int64"})
    data["job"] = data.job.cat.add_categories("never used")
    front = make_column_transformer((pre.OneHotEncoder(), ["job"]), remainder="passthrough")
    compiled = agreed(make_pipeline(front, forest()).fit(data, GOOD), data, "good")
    assert axis(compiled, "home") == CategoryAxis("home", (False, True), True, False)
    assert isinstance(axis(compiled, "age"), NumberAxis)


def test_a_function_of_the_users_own_may_map_text():
    def rank(rows):
        return rows.assign(home=rows.home.map({"own": 1, "rent": 0}))

    data = DATA.drop(columns="job")
    model = make_pipeline(pre.FunctionTransformer(rank), forest()).fit(data, GOOD)
    assert not axis(agreed(model, data, "good"), "home").takes_unseen


def test_one_row_is_enough_for_the_same_form():
    model = encoded(forest(), numbers=pre.StandardScaler()).fit(DATA, GOOD)
    whole = compile_model(model, DATA, "good")
    assert compile_model(model, DATA[5:6], "good").fingerprint == whole.fingerprint


def test_a_resampling_step_plays_no_part():
    class Sampler(BaseEstimator):
        def fit_resample(self, data, target):
            return data[::2], target[::2]

    class Resampling(Pipeline):  # as imbalanced-learn's, which skips samplers when it predicts
        def _iter(self, *args, **options):
            return (each for each in super()._iter(*args, **options) if each[1] != "sample")

    inner = forest().fit(*Sampler().fit_resample(PLAIN, GOOD))
    agreed(Resampling([("sample", Sampler()), ("model", inner)]), PLAIN, "good")


def test_searches_and_frozen_models_are_looked_through():
    search = GridSearchCV(encoded(forest()), {"randomforestclassifier__max_depth": [2, 4]}, cv=2)
    best = compile_model(search.fit(DATA, GOOD).best_estimator_, DATA, "good")
    assert agreed(FrozenEstimator(search), DATA, "good").fingerprint == best.fingerprint


def test_shuffled_and_extra_columns_give_the_same_form_and_nothing_is_altered():
    model = encoded(forest()).fit(DATA, GOOD)
    shuffled = DATA.assign(target=GOOD).iloc[::-1, ::-1]
    before, saved = shuffled.copy(), pickle.dumps(model)
    ours = compile_model(model, shuffled, "good")
    assert ours.fingerprint == compile_model(model, DATA, "good").fingerprint
    assert shuffled.equals(before)
    assert pickle.dumps(model) == saved


def test_a_step_that_works_in_place_leaves_the_table_alone():
    model = make_pipeline(pre.StandardScaler(copy=False), forest()).fit(PLAIN * 1.0, GOOD)
    data = PLAIN * 1.0
    compiled = compile_model(model, data, "good")
    assert data.equals(PLAIN * 1.0)
    assert judge(compiled, PLAIN)[0] == list(model.predict(data))


def test_position_decides_for_a_model_without_names():
    front = make_column_transformer(
        (pre.OneHotEncoder(), [1, 3, 5]), (pre.StandardScaler(), [0, 4])
    )
    model = make_pipeline(front, forest()).fit(DATA.to_numpy(), GOOD)
    compiled = compile_model(model, DATA, "good")
    assert names(compiled) == ["age", "job", "home", "ratio", "region"]
    assert judge(compiled, DATA)[0] == list(model.predict(DATA.to_numpy()))
    with pytest.raises(ModelError, match="takes 6 unnamed columns, and the table has 7"):
        compile_model(model, DATA.assign(target=GOOD), "good")


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (DATA.drop(columns=["age", "job"]), ModelError, "needs the columns age, job"),
        (DATA.assign(job="juggler"), ModelError, "unknown categories.*juggler"),
        (DATA.assign(age="old"), ModelError, "can't be run on the table"),
        (DATA.assign(age=pd.Timestamp("2020-01-01")), ModelError, "column age holds"),
        (DATA[:0], InputError, "at least one row"),
        (DATA.to_numpy(), InputError, "must be a pandas DataFrame"),
        (DATA[[*DATA, "age"]], InputError, "two columns named 'age'"),
    ],
)
def test_a_table_that_does_not_fit_is_refused_with_the_cause(data, error, cause):
    with pytest.raises(error, match=cause):
        compile_model(encoded(forest(), pre.OneHotEncoder()).fit(DATA, GOOD), data, "good")


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        (PCA(2), "mixes the columns age and income"),
        (pre.Normalizer(), "mixes the columns"),
        (pre.PolynomialFeatures(interaction_only=True), "mixes the columns"),
        (pre.FunctionTransformer(np.abs), "both rises and falls with age"),
        (KNNImputer(), "does something that can't be followed"),
    ],
)
def test_a_step_that_cannot_be_followed_is_named(step, fault):
    front = ColumnTransformer([("cat", pre.OneHotEncoder(), TEXT), ("num", step, NUMBERS)])
    model = Pipeline([("front", front), ("model", forest())]).fit(DATA, GOOD)
    with pytest.raises(ModelError, match=rf"'front__num' \({type(step).__name__}\) {fault}"):
        compile_model(model, DATA, "good")
