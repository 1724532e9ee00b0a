"""Each answer is compared with every combination of values, as the fitted model judges it."""

from functools import cache
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from arguendo import Domain
from arguendo.engine.case import Case
from arguendo.engine.importers import compile_model
from arguendo.engine.linear import search
from arguendo.engine.rows import Rows
from arguendo.schema import AtMost, Interval, OneHot
from tests.engine.importers.support import DATA, GOOD, bind, encoded

VALUES = {
    "age": range(20, 32),
    "years": range(9),
    "debt": [each / 10 for each in range(11)],
    "job": ["clerk", "cook", "nurse"],
    "north": [0, 1],
    "south": [0, 1],
}
WIDTHS = {"age": 11, "years": 8, "debt": 1, "north": 1, "south": 1}
EVERY = pd.DataFrame(product(*VALUES.values()), columns=list(VALUES))
LINKED = (EVERY.years <= EVERY.age - 20) & (EVERY.north + EVERY.south == 1)
LINKS = (AtMost("years", "age", -20), OneHot(("north", "south")))
NOTES = {name: {"limits": Interval(min(VALUES[name]), max(VALUES[name]))} for name in WIDTHS}
NOTES["age"] |= {"direction": "up"}
KINDS = pytest.mark.parametrize("kind", ["two", "three", "within"])


@cache
def world(kind):
    """A bound model, and the fitted model's own outcome for every combination of values."""
    random = np.random.default_rng(0)
    rows = EVERY.sample(400, random_state=0)
    merit = (
        rows.years / 4
        - np.log(rows.age) * 4
        - rows.debt * 2
        + (rows.job == "cook")
        + rows.north / 2
    )
    merit += random.normal(0, 0.3, len(rows)) - merit.mean()
    front = make_column_transformer(
        (OneHotEncoder(), ["job"]),
        (FunctionTransformer(np.log), ["age"]),
        remainder=StandardScaler(),
    )
    if kind == "within":
        model = make_pipeline(front, LinearRegression()).fit(rows, merit)
        compiled = compile_model(model, rows, "within", (0.9, 1.3))
        outcomes = np.array(["below", "within", "above"])[
            np.digitize(model.predict(EVERY), [0.9, 1.3])
        ]
    else:
        target = (merit > 1.3) * 1 if kind == "two" else np.where(rows.age > 28, 2, merit > 0.8)
        model = make_pipeline(front, LogisticRegression(C=100, max_iter=500)).fit(rows, target)
        compiled, outcomes = compile_model(model, rows, 1), model.predict(EVERY)
    return bind(compiled, EVERY, LINKS, **NOTES), outcomes


def cases(kind, count):
    model, _ = world(kind)
    for values in EVERY[LINKED].sample(count, random_state=1).to_dict("records"):
        yield Case(model, Rows({}), values)


def differing(values):
    return pd.DataFrame({name: EVERY[name] != value for name, value in values.items()})


def moves(case):
    """For every combination: which features differ from the case, and the effort of that."""
    changed = differing(case.values)
    distances = [(EVERY[name] - case.values[name]).abs() / width for name, width in WIDTHS.items()]
    return changed, sum(distances) + changed.job


def assert_best(case, answer, allowed, objective):
    changed, effort = moves(case)
    if not allowed.any():
        assert (answer.status, answer.changes) == ("impossible", {})
        return
    assert answer.status == "optimal"
    (row,) = np.flatnonzero(~differing({**case.values, **answer.changes}).any(axis=1))
    assert allowed[row]
    count = changed.sum(axis=1)
    if objective == "fewest":
        assert len(answer.changes) == answer.lower_bound == count[allowed].min()
        allowed = allowed & (count == len(answer.changes))
    assert answer.effort == pytest.approx(effort[row]) == effort[allowed].min()


@KINDS
@pytest.mark.parametrize(("objective", "pieces"), [("fewest", 4), ("effort", 4), ("effort", 100)])
def test_answers_are_the_best_there_are_under_every_constraint(
    kind, objective, pieces, monkeypatch
):
    monkeypatch.setattr(search, "PIECES", pieces)
    outcomes = world(kind)[1]
    for case in cases(kind, 3):
        changed, _ = moves(case)
        wins = LINKED & (outcomes == case.foil)
        ask = {"objective": objective, "time_limit": 60}
        assert_best(case, case.why(**ask), wins, objective)
        answer = case.why(despite=["debt", "job"], **ask)
        assert_best(case, answer, wins & ~changed.debt & ~changed.job, objective)
        answer = case.why(given=["north"], ranges={"debt": Interval(0.35, 0.6)}, **ask)
        assert_best(case, answer, wins & changed.north & EVERY.debt.between(0.35, 0.6), objective)
        answer = case.why(given={"job": "nurse"}, **ask)
        assert_best(case, answer, wins & (EVERY.job == "nurse"), objective)
        older = LINKED & (outcomes == case.schema.desired) & (EVERY.age >= case.values["age"])
        assert_best(case, case.recourse(**ask), older, objective)


def test_a_link_that_the_case_breaks_binds_only_answers_that_touch_it():
    model, outcomes = world("two")
    values = {"age": 22, "years": 4, "debt": 0.9, "job": "clerk", "north": 0, "south": 0}
    case = Case(model, Rows({}), values)
    changed, _ = moves(case)
    tenure = (EVERY.years <= EVERY.age - 20) | ~(changed.age | changed.years)
    wins = tenure & (EVERY.north + EVERY.south <= 1) & (outcomes == case.foil)
    assert_best(case, case.why(), wins, "fewest")
    answer = case.why(given="years", despite="job", objective="effort", time_limit=60)
    assert_best(case, answer, wins & changed.years & ~changed.job, "effort")


@KINDS
def test_asking_again_gives_the_next_best_until_there_are_no_more(kind):
    case = min(cases(kind, 6), key=lambda case: case.why().effort)
    changed, _ = moves(case)
    allowed, earlier = LINKED & (world(kind)[1] == case.foil), []
    while True:
        answer = case.why(after=earlier, time_limit=60)
        assert_best(case, answer, allowed, "fewest")
        if not answer.exists:
            break
        earlier.append(answer.changes)
        allowed &= ~changed[list(answer.changes)].all(axis=1)
    assert len(earlier) > 1


@KINDS
def test_an_answer_holds_over_its_ranges_in_any_combination(kind):
    widened = 0
    for case in cases(kind, 6):
        answer = case.why(despite="years", time_limit=60)
        extents = {name: (value,) for name, value in case.values.items()} | answer.holds
        inside = np.all(
            [EVERY[name].map(own.__contains__) for name, own in extents.items()], axis=0
        )
        assert not answer.exists or set(world(kind)[1][inside]) == {case.foil}
        widened += inside.sum() > 1
    assert widened


@KINDS
def test_a_flip_is_found_if_there_is_one_and_denied_only_if_there_is_none(kind):
    statuses = set()
    for case in cases(kind, 5):
        changed, _ = moves(case)
        for names in (
            ["job"],
            ["age"],
            ["years"],
            ["north"],
            ["north", "south", "debt"],
            ["age", "years"],
        ):
            only = ~changed.drop(columns=names).any(axis=1)
            flips = (LINKED & only & (world(kind)[1] != case.outcome)).any()
            answer = case.flip(names, 60)
            statuses.add(answer.status)
            if answer.exists:
                assert set(answer.changes) <= set(names)
                assert case.what_if(answer.changes).outcome == answer.outcome != case.outcome
            assert answer.exists == flips or (answer.exists and "debt" in names)
    assert statuses >= {"found", "impossible"}


@KINDS
def test_an_effect_gives_the_models_outcome_for_every_value(kind):
    for case in cases(kind, 4):
        alone = ~moves(case)[0].drop(columns="debt").any(axis=1)
        stretches = case.effect("debt").stretches
        for debt, outcome in zip(EVERY.debt[alone], world(kind)[1][alone], strict=True):
            assert [each.outcome for each in stretches if debt in each.extent] == [outcome]


@pytest.fixture(scope="module")
def loans():
    model = encoded(LogisticRegression(), numbers=StandardScaler()).fit(DATA, GOOD)
    return model, Domain.from_model(model, DATA, desired="good")


def test_contributions_add_up_to_the_log_odds_from_their_mean(loans):
    model, domain = loans
    shares, scores = domain.case(0).contributions(), model.decision_function(DATA)
    assert shares.base == pytest.approx(scores.mean())
    assert shares.base + sum(shares.values()) == pytest.approx(scores[0])
    average = model.decision_function(DATA[:1].assign(age=DATA.age.mean()))[0]
    assert shares["age"] == pytest.approx(scores[0] - average)


def test_on_a_fine_grid_the_advice_works_and_one_step_less_does_not(loans):
    model, domain = loans
    others = [name for name in DATA if name != "income"]
    answers = {row: domain.case(row).why(despite=others) for row in range(12)}
    found = {row: answer for row, answer in answers.items() if answer.exists}
    assert len(found) > 5
    for row, answer in found.items():
        income, step = answer.changes["income"], domain.schema["income"].step
        short = income + step * np.sign(DATA.income[row] - income)
        outcomes = model.predict(DATA.iloc[[row, row]].assign(income=[income, short]))
        assert list(outcomes) == [answer.outcome, domain.case(row).outcome]


def test_a_flip_over_a_number_without_limits_is_shown_by_a_modest_value(loans):
    answer = loans[1].case(0).flip("ratio")
    assert abs(answer.changes["ratio"]) <= 10


def test_a_required_change_that_plays_no_part_is_named(loans):
    case = loans[1].case(0)
    needed = case.why(despite=[name for name in DATA if name != "ratio"]).changes
    assert case.why(given=needed | {"income": case.values["income"] + 1}).idle == ("income",)


def test_a_search_out_of_time_claims_no_proof(loans):
    case = loans[1].case(0)
    assert case.why(time_limit=1e-9).status == case.flip(list(DATA), 1e-9).status == "unknown"
    assert case.why(despite=list(DATA)).status == "impossible"
