"""From a fitted model to advice, and back into that model's own `predict`."""

import numpy as np
import pytest
from lightgbm import LGBMClassifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.ensemble import (
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    IsolationForest,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, OneHotEncoder, StandardScaler
from xgboost import XGBClassifier

from arguendo import Domain
from tests.engine.importers.support import (
    AMOUNT,
    BINARY,
    DATA,
    GOOD,
    GRADE,
    PLAIN,
    TEXT,
    above,
    encoded,
    holed,
)

SPARSE = make_column_transformer(
    (OneHotEncoder(), TEXT), remainder="passthrough", sparse_threshold=1
)
SMALL = {"n_estimators": 10, "n_jobs": 1, "random_state": 0}
CALIBRATED = CalibratedClassifierCV(RandomForestClassifier(**SMALL), ensemble=False, cv=2)


def advice(domain, data, decide):
    """The answers for some rows and every other outcome, each checked by `decide`."""
    found = []
    for row in range(6):
        case = domain.case(row)
        assert case.outcome == decide(data.iloc[[row]])[0]
        for foil in {each.value for each in domain.schema.outcomes} - {case.outcome}:
            if (answer := case.why(foil=foil)).exists:
                assert decide(data.iloc[[row]].assign(**answer.changes))[0] == foil
                found.append(answer.changes)
    assert len(found) > 3
    return found


@pytest.mark.parametrize(
    ("model", "data", "target"),
    [
        (encoded(CALIBRATED, numbers=StandardScaler()), DATA, GOOD),
        (encoded(RandomForestClassifier(**SMALL), numbers=KBinsDiscretizer()), DATA, GOOD),
        (HistGradientBoostingClassifier(max_iter=10, categorical_features=TEXT), DATA, GRADE),
        (make_pipeline(SPARSE, XGBClassifier(**SMALL)), DATA.round(), GRADE),
        (encoded(LogisticRegression(), numbers=StandardScaler()), DATA, GRADE),
        (IsolationForest(contamination=0.2, **SMALL), PLAIN, np.ones(len(PLAIN), int)),
    ],
)
def test_advice_gives_the_promised_outcome(model, data, target):
    advice(Domain.from_model(model.fit(data, target), data, desired=target[0]), data, model.predict)


@pytest.mark.parametrize(
    ("model", "marker"),
    [
        (XGBClassifier(missing=-999, **SMALL), -999),
        (LGBMClassifier(zero_as_missing=True, verbose=-1, **SMALL), 0),
    ],
)
def test_a_missing_marker_is_never_advised(model, marker):
    data = holed(PLAIN, *PLAIN, blank=marker)
    domain = Domain.from_model(model.fit(data, BINARY), data, desired=1)
    assert all(marker not in each.values() for each in advice(domain, data, model.predict))


def test_advice_reaches_a_cutoff_in_original_units():
    inner = GradientBoostingRegressor(n_estimators=20, random_state=0)
    model = TransformedTargetRegressor(inner, func=np.log1p, inverse_func=np.expm1).fit(
        PLAIN, AMOUNT
    )
    advice(
        Domain.from_model(model, PLAIN, desired="above", threshold=100), PLAIN, above(model, 100)
    )
