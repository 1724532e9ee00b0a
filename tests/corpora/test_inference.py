import numpy as np
import pandas as pd
import pytest

from arguendo.corpora import names
from arguendo.schema import Interval, OneHot
from tests.corpora.loans import domain_of, loans, with_columns


@pytest.mark.parametrize(
    ("name", "label", "unit"),
    [
        ("age", "age", "years"),
        ("AGE", "age", "years"),
        ("hours_per_week", "hours per week", "hours"),
        ("loan_term_months", "loan term", "months"),
        ("term_in_months", "term", "months"),
        ("years_employed", "years employed", "years"),
        ("LoanAmountUSD", "loan amount", "USD"),
        ("account_age_days", "account age", "days"),
        ("FICOScore", "FICO score", ""),
        ("MARITAL_STATUS", "marital status", ""),
        ("capital-gain", "capital gain", ""),
        ("cost_per_km", "cost per km", ""),
        ("größeKlasse", "größe klasse", ""),
        ("G1", "G1", ""),
        ("%", "%", ""),
        ("NumberOfTimes90DaysLate", "number of times 90 days late", ""),
        ("LateInLastTwentyFourMonths", "late in last twenty four months", ""),
        ("spend_last_6_months_usd", "spend last 6 months", "USD"),
        ("last_job_tenure_months", "last job tenure", "months"),
    ],
)
def test_a_name_gives_a_label_and_a_unit(name, label, unit):
    assert (names.label(name), names.unit(name)) == (label, unit)


def test_protected_traits_are_found_by_whole_words():
    assert all(map(names.looks_protected, ["Age", "applicantSex", "marital_status", "race_white"]))
    assert not any(map(names.looks_protected, ["wage", "mortgage", "trace", "average"]))


def test_advice_leaves_a_column_that_looks_protected_alone_unless_told_otherwise():
    assert domain_of(loans()).schema.immutable == {"age"}
    assert not domain_of(loans()).schema["age"].protected
    free = domain_of(loans(), annotations={"features": {"age": {"fixed": False}}})
    assert not free.schema.immutable


@pytest.mark.parametrize(
    ("values", "whole", "step", "span"),
    [
        ([3, 100_000], True, 1, (3, 100_000)),
        ([2.0, np.nan, 7.0], True, 1, (2, 7)),
        ([1.5, 2.0, 4.5], False, 0.5, (1.5, 4.5)),
        ([0.1, 0.7, 2.3], False, 0.1, (0.1, 2.3)),
        ([0.012345678, 0.031234567], False, 0.0001, (0.012345678, 0.031234567)),
        ([10_000.17, 30_000.42], False, 100, (10_000.17, 30_000.42)),
        ([5, 5], True, 1, (0, 10)),
        ([0, 0], True, 1, (0, 1)),
        ([-2.5], False, 0.5, (-5, 0)),
    ],
)
def test_a_number_gets_a_step_that_a_person_would_say(values, whole, step, span):
    feature = with_columns(x=values, other=[1, 2, 3]).schema["x"]
    assert (feature.whole, feature.step, feature.range) == (whole, step, Interval(*span))
    assert feature.limits == Interval()


def test_booleans_and_zeros_with_ones_are_categories():
    schema = with_columns(owner=[True, False], flag=[0, 1, 1], gappy=[0, 1, np.nan]).schema
    assert repr([each.values for each in schema.features]) == "[(False, True), (0, 1), (0, 1)]"


def test_codes_are_numbers_until_declared_categorical():
    assert not domain_of(loans()).schema["region"].categories
    assert domain_of(loans(), categorical="region").schema["region"].values == (1, 2, 3, 4, 5)


def test_an_ordered_type_gives_ordered_categories():
    sizes = pd.Categorical(["small", "large", "medium"], ["small", "medium", "large"], ordered=True)
    size = with_columns(size=sizes).schema["size"]
    assert (size.ordered, size.values) == (True, ("small", "medium", "large"))


def test_dummies_of_one_category_are_linked():
    domain = with_columns(
        job_type_cook=[1, 0],
        job_type_clerk=[0, 1],
        job_secure=[1, 1, 0],
        city_rome=[True, False, False],
        city_oslo=[False, True, False],
        has_car=[1, 0, 0],
        has_boat=[0, 1, 0],
    )
    assert set(domain.schema.links) == {
        OneHot(("job_type_cook", "job_type_clerk")),
        OneHot(("city_rome", "city_oslo"), optional=True),
    }


def test_columns_with_the_same_words_keep_their_names():
    schema = with_columns(net_pay_usd=[2, 3], net_pay_eur=[4, 5]).schema
    assert [each.label for each in schema.features] == ["net_pay_usd", "net_pay_eur"]
