from collections import Counter
from itertools import product

import numpy as np
import pytest

from arguendo import InputError
from arguendo.engine.cohort import Accuracy, Cohort, Tally
from arguendo.engine.rows import Column, Rows
from arguendo.schema import Interval
from tests.engine.loans import MODELS, TRAINED, dummies, loans

YOUNG = {"age": Interval(high=25, open_high=True), "job": ["cook", "nurse"]}


def young(loan):
    return loan.data[(loan.data.age < 25) & loan.data.job.isin(["cook", "nurse"])]


@pytest.mark.parametrize("kind", MODELS)
def test_a_cohort_is_the_matching_rows_as_the_model_judges_them(kind):
    loan = loans(kind, gaps=True)
    cohort, rows = loan.domain.cohort(YOUNG), young(loan)
    outcomes = loan.model.predict(rows)
    assert cohort.positions == tuple(rows.index)
    assert Counter(cohort.outcomes()) == Counter(outcomes)
    assert cohort.confidence() == pytest.approx(loan.model.predict_proba(rows)[:, -1].mean())
    right = (outcomes == loan.truth[rows.index])[rows.index >= TRAINED]
    assert cohort.accuracy() == Accuracy(right.sum(), len(right), held_out=True)


def test_a_missing_value_matches_only_where_it_is_asked_for():
    domain, _, data, _ = loans(gaps=True)
    assert len(domain.cohort({"debt": Interval()})) == data.debt.notna().sum()
    assert len(domain.cohort({"debt": [None, 3]})) == (data.debt.isna() | (data.debt == 3)).sum()


def test_what_if_changes_everyone_and_leaves_the_cohort_as_it_was():
    loan = loans()
    cohort, rows = loan.domain.cohort(YOUNG), young(loan)
    older = cohort.what_if({"age": 33}).what_if({"grade": "high"})
    assert Counter(older.outcomes()) == Counter(
        loan.model.predict(rows.assign(age=33, grade="high"))
    )
    assert older.positions == cohort.positions
    assert older.accuracy() is None
    assert Counter(cohort.outcomes()) == Counter(loan.model.predict(rows))


def test_what_if_clears_a_dummys_siblings():
    assert dummies().cohort().what_if({"west": 1}).outcomes() == {False: 30, True: 0}


def test_importance_is_the_mean_size_of_the_contributions_largest_first():
    domain = loans().domain
    cohort = domain.cohort(YOUNG)
    values = np.array([list(domain.case(row).contributions().values()) for row in cohort.positions])
    names, importance = domain.schema.names, cohort.importance()
    assert cohort.sampled == len(cohort)
    assert [cohort.mean_contributions()[name] for name in names] == pytest.approx(values.mean(0))
    assert [importance[name] for name in names] == pytest.approx(abs(values).mean(0))
    assert list(importance.values()) == sorted(importance.values(), reverse=True)


def test_a_large_cohort_is_sampled_the_same_way_each_time():
    loan = loans()
    copies = (loan.domain.rows.take(np.arange(6000) // 10) for _ in range(2))
    first, second = (Cohort(loan.domain.model, rows) for rows in copies)
    assert (len(first), first.sampled) == (6000, 1000)
    assert first.outcomes()["yes"] == 10 * (loan.model.predict(loan.data) == "yes").sum()
    assert first.importance() == second.importance()
    assert first.importance() == pytest.approx(loan.domain.cohort().importance(), rel=0.1)


def test_describe_summarises_numbers_and_counts_categories():
    loan = loans(gaps=True)
    cohort, rows = loan.domain.cohort(YOUNG), young(loan)
    debt, grade = cohort.describe("debt"), cohort.describe("grade")
    assert (debt.count, debt.missing) == (rows.debt.count(), rows.debt.isna().sum())
    expected = rows.debt.agg(["mean", "median", "min", "max"]).tolist()
    assert [debt.mean, debt.median, debt.low, debt.high] == pytest.approx(expected)
    assert grade.counts == rows.grade.value_counts().to_dict()
    assert grade.mean is None


def test_rows_that_the_model_cannot_take_are_counted_but_have_no_outcome():
    domain, model, data, _ = loans()
    ages = data.age.to_numpy(float, copy=True)
    ages[:2] = np.inf, 7
    cohort = Cohort(domain.model, Rows(domain.rows.columns | {"age": Column(ages)}))
    assert (len(cohort), cohort.refused) == (600, 2)
    assert Counter(cohort.outcomes()) == Counter(model.predict(data[2:]))
    assert np.isnan(cohort.contributions()).any(axis=1).tolist() == [True] * 2 + [False] * 598
    assert cohort.importance()["age"] > 0


def test_an_empty_cohort_answers_everything():
    nobody = loans().domain.cohort({"age": Interval(90)}).what_if({"debt": 1})
    assert nobody.outcomes() == {"no": 0, "yes": 0}
    assert nobody.importance() == nobody.mean_contributions() == nobody.describe("job").counts == {}
    assert nobody.confidence() is nobody.accuracy() is nobody.describe("age").mean is None
    assert nobody.fairness().checked == nobody.counterfactuals().checked == 0


def test_bad_conditions_and_changes_are_refused():
    domain = loans().domain
    with pytest.raises(InputError, match="Did you mean 'age'"):
        domain.cohort({"ages": Interval(30)})
    with pytest.raises(InputError, match="an Interval or a list"):
        domain.cohort({"job": "cook"})
    with pytest.raises(InputError, match="must be a finite number"):
        domain.cohort().what_if({"age": "old"})


def test_fairness_counts_the_rows_that_the_features_can_flip():
    loan = loans()
    cohort, rows = loan.domain.cohort(YOUNG), young(loan)
    flips = (
        loan.model.predict(rows.assign(sex="f")) != loan.model.predict(rows.assign(sex="m"))
    ).sum()
    assert cohort.fairness("sex", time_limit=20) == Tally(
        len(rows), len(rows), flips, 0, {"sex": flips}
    )
    assert cohort.fairness(time_limit=20).changed.keys() == {"age", "sex"}


def test_counterfactuals_count_the_changes_in_the_advice_to_declined_rows():
    domain = loans().domain
    cohort = domain.cohort(YOUNG)
    cases = map(domain.case, cohort.positions)
    answers = [case.recourse() for case in cases if case.outcome == "no"]
    tally = cohort.counterfactuals(time_limit=20)
    assert (tally.checked, tally.found) == (len(answers), sum(each.exists for each in answers))
    assert tally.changed == Counter(name for answer in answers for name in answer.changes)


def test_searches_stop_at_the_size_of_the_sample_or_at_the_deadline():
    everyone = loans().domain.cohort()
    tally = everyone.counterfactuals(actionable=False, time_limit=20)
    assert (tally.eligible, tally.checked, tally.found) == (600, 200, 200)
    assert everyone.counterfactuals(time_limit=1e-9).checked == 0


def test_an_answer_is_shared_only_by_the_same_question_of_the_same_rows():
    domain = loans().domain
    questions = (
        lambda cohort: cohort.importance(),
        lambda cohort: cohort.fairness("age", 60, most=20),
        lambda cohort: cohort.fairness("job", 60, most=20),
        lambda cohort: cohort.counterfactuals(True, 60, most=20),
        lambda cohort: cohort.counterfactuals(False, 60, most=20),
        lambda cohort: cohort.what_if({"age": 30}).importance(),
    )
    for where, ask in product(({}, YOUNG), questions):
        unshared = domain.rows.take(np.arange(len(domain.rows)))
        assert ask(domain.cohort(where)) == ask(Cohort(domain.model, unshared, where))
    assert questions[1](domain.cohort(YOUNG)) is questions[1](domain.cohort(YOUNG))
