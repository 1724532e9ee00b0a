import pickle
import sys

import joblib
import lightgbm
import pytest
import sklearn
import skops.io
import xgboost
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from arguendo.engine.importers import compile_model, open_model
from arguendo.errors import InputError, ModelError
from tests.engine.importers.support import BINARY, DATA, GRADE, PLAIN, TEXT, encoded, judge

TYPED = DATA.astype(dict.fromkeys(TEXT, "category"))


def forest():
    return encoded(RandomForestClassifier(3), numbers=SimpleImputer()).fit(DATA, BINARY)


def fingerprint(model):
    return compile_model(model, DATA, 1).fingerprint


def test_joblib_and_pickle_files_open(tmp_path):
    model = forest()
    joblib.dump(model, tmp_path / "packed", compress=3)
    (tmp_path / "plain").write_bytes(pickle.dumps(model))
    assert {fingerprint(open_model(each)) for each in tmp_path.iterdir()} == {fingerprint(model)}


@pytest.mark.parametrize(
    "model",
    [
        encoded(RandomForestClassifier(3), numbers=SimpleImputer()),
        encoded(
            CalibratedClassifierCV(GradientBoostingClassifier(n_estimators=3), cv=2, ensemble=False)
        ),
        HistGradientBoostingClassifier(max_iter=3),
        encoded(xgboost.XGBClassifier(n_estimators=3, n_jobs=1)),
        lightgbm.LGBMClassifier(n_estimators=3, n_jobs=1, verbose=-1),
    ],
)
def test_skops_files_open(model, tmp_path):
    skops.io.dump(model.fit(TYPED, BINARY), tmp_path / "model.skops")
    assert fingerprint(open_model(tmp_path / "model.skops")) == fingerprint(model)


def test_a_skops_file_with_a_function_of_its_own_is_not_trusted(tmp_path):
    skops.io.dump(make_pipeline(FunctionTransformer(fingerprint), forest()), tmp_path / "model")
    with pytest.raises(ModelError, match=r"not known to be safe: \S*fingerprint"):
        open_model(tmp_path / "model")


@pytest.mark.parametrize("name", ["model.json", "model.ubj"])
def test_an_xgboost_file_stops_where_its_model_does(name, tmp_path):
    model = xgboost.XGBClassifier(early_stopping_rounds=5, enable_categorical=True, n_jobs=1)
    model.fit(TYPED[:200], GRADE[:200], eval_set=[(TYPED[200:], GRADE[200:])], verbose=False)
    for saved in (model, model.get_booster().copy()):
        if saved is not model:
            saved.set_attr(scikit_learn=None)
        saved.save_model(tmp_path / name)
        assert fingerprint(open_model(tmp_path / name)) == fingerprint(saved)


def test_a_lightgbm_file_opens_with_its_categories(tmp_path):
    model = lightgbm.LGBMClassifier(n_estimators=5, n_jobs=1, verbose=-1).fit(TYPED, BINARY)
    model.booster_.save_model(tmp_path / "model.txt")
    compiled = compile_model(open_model(tmp_path / "model.txt"), DATA, "1")
    assert judge(compiled, DATA)[0] == list(model.predict(TYPED))


def test_a_model_from_another_version_is_named_as_such(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sklearn.base, "__version__", "99.0")
        joblib.dump(forest(), tmp_path / "model")
    with pytest.raises(ModelError, match=f"scikit-learn 99.0, and this is {sklearn.__version__}"):
        open_model(tmp_path / "model")


def test_a_missing_library_is_named_with_its_install_command(tmp_path, monkeypatch):
    model = lightgbm.LGBMClassifier(n_estimators=1, n_jobs=1, verbose=-1).fit(PLAIN, BINARY)
    model.booster_.save_model(tmp_path / "model.txt")
    monkeypatch.setitem(sys.modules, "lightgbm", None)
    with pytest.raises(ModelError, match=r"pip install 'arguendo\[lightgbm\]'"):
        open_model(tmp_path / "model.txt")


@pytest.mark.parametrize("content", [b"", b"age,income\n1,2\n", b"PK..", b'{"a": 1}', b"tree\n"])
def test_a_file_that_is_no_model_is_refused_in_one_line(content, tmp_path):
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(ModelError, match=r"\A.*can't be read as a model.*\Z"):
        open_model(tmp_path / "model")


def test_a_missing_file_or_another_object_is_refused(tmp_path):
    with pytest.raises(InputError, match="no model file"):
        open_model(tmp_path / "model")
    with pytest.raises(ModelError, match="A dict can't be explained"):
        compile_model({"model": forest()}, DATA, 1)
