import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from arguendo import Domain, InputError
from arguendo.schema import AtMost
from tests.corpora.loans import COUNT, domain_of, fitted, loans, with_columns


@pytest.fixture(scope="module")
def domain():
    return domain_of(loans())


def test_every_row_gets_the_models_own_outcome(domain):
    data = loans()
    assert [domain.case(row).outcome for row in range(COUNT)] == list(fitted(data).predict(data))


def test_a_threshold_replaces_the_models_rule():
    data = loans()
    domain = domain_of(data, threshold=0.8)
    wins = fitted(data).predict_proba(data)[:, 1] >= 0.8
    assert [domain.case(row).outcome == "yes" for row in range(COUNT)] == list(wins)


def test_a_row_is_the_same_case_in_every_form(domain):
    data = loans()
    forms = [np.int64(3), data.iloc[3], data.iloc[[3]], data.iloc[3].to_dict(), data.iloc[3, ::-1]]
    expected = repr(dict(domain.case(3).values))
    assert [repr(dict(domain.case(form).values)) for form in forms] == [expected] * len(forms)


def test_values_echo_exactly_before_and_after_saving(tmp_path):
    row = {"debt": 103.67, "big": 2**60 + 1, "owner": True, "count": 3, "gap": None}
    domain = with_columns(
        debt=[103.67, 5.5],
        big=[2**60 + 1, 7],
        owner=[True, False],
        count=[3.0, np.nan, 4.0],
        gap=[None, "a", "b"],
    )
    domain.save(tmp_path)
    for each in (domain, Domain.load(tmp_path)):
        assert repr(dict(each.case(0).values)) == repr(row)


def test_the_callers_table_is_neither_changed_nor_shared():
    data = loans()
    domain = domain_of(data)
    assert data.equals(loans())
    data.loc[0, ["age", "debt"]] = 1
    assert domain.case(0).values["age"] == loans().age[0]
    assert domain.case(0).values["debt"] == loans().debt[0]


def test_shuffled_and_extra_columns_change_nothing(domain):
    data = loans()
    other = data.assign(note="x").iloc[:, ::-1]
    same = Domain.from_model(fitted(data), other, "yes", protected="note", target="result")
    assert same.schema == domain.schema


def test_a_model_fitted_on_an_array_takes_the_tables_names():
    data = loans()[["age", "debt", "result"]].set_axis([0, 1, "result"], axis="columns")
    model = DecisionTreeClassifier(max_depth=2).fit(data[[0, 1]].to_numpy(), data.result)
    domain = Domain.from_model(model, data, "yes", target="result")
    assert domain.schema.names == ("0", "1")
    assert domain.case(data.iloc[2]).values == domain.case(2).values


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (-1, "no row -1. Choose from 0 to 119"),
        (COUNT, "no row 120. Choose from 0 to 119"),
        (True, "not bool"),
        ([1, 2], "not list"),
        (loans().head(2), "one row, and this table has 2"),
        ({"age": 30}, "lacks IncomeUSD"),
    ],
)
def test_what_is_not_a_row_is_refused(domain, row, message):
    with pytest.raises(InputError, match=message):
        domain.case(row)


def test_policy_annotations_and_links_come_from_python():
    schema = domain_of(
        loans(),
        protected="age",
        fixed=["job"],
        annotations={
            "subject": "loan",
            "features": {"debt": {"unit": "EUR", "step": 50}, "age": {"permitted": True}},
            "links": [{"lesser": "years_employed", "greater": "age", "offset": -16}],
        },
    ).schema
    assert schema.immutable == {"age", "job"}
    assert schema["age"].protected
    assert not schema["age"].forbidden
    assert (schema.subject, schema["debt"].unit, schema["debt"].step) == ("loan", "EUR", 50)
    assert schema.links == (AtMost("years_employed", "age", -16),)


def test_held_out_rows_are_given_by_mask_or_by_label():
    data = loans().set_axis(range(1000, 1000 + COUNT))
    for marks in (data.index < 1010, data.index[:10]):
        rows = domain_of(data, held_out=marks).rows
        assert np.flatnonzero(rows.held_out).tolist() == list(range(10))
        assert [rows.truth[row] for row in range(COUNT)] == data.result.tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"protected": ["agee"]}, "no column 'agee'. Did you mean 'age'"),
        ({"target": "reslt"}, "no column 'reslt'. Did you mean 'result'"),
        ({"desired": "maybe"}, "no outcome 'maybe'"),
        ({"held_out": [True]}, "1 booleans"),
        ({"held_out": [999]}, "999, which is not in data.index"),
        ({"data": loans().head(0)}, "no rows"),
        ({"data": loans().to_numpy()}, "not ndarray"),
        ({"data": pd.concat([loans(), loans().age], axis=1)}, "Two columns are called 'age'"),
    ],
)
def test_bad_arguments_are_named(options, message):
    arguments = {"model": fitted(loans()), "data": loans(), "desired": "yes"}
    with pytest.raises(InputError, match=message):
        Domain.from_model(**arguments | options)


def test_personas_count_from_one(domain):
    credit = Domain.load("credit")
    assert credit.persona(1).values == credit.case(credit.personas[0].row).values
    for number in (0, 11):
        with pytest.raises(InputError, match="Choose from 1 to 10"):
            credit.persona(number)
    with pytest.raises(InputError, match="has no personas"):
        domain.persona(1)
