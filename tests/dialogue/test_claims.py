"""Whatever the engine says can be checked, and holds."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from arguendo import Domain
from arguendo.dialogue import answers as a
from arguendo.dialogue import claims as c
from arguendo.dialogue.checking import check
from arguendo.dialogue.claiming import CLAIMS, Replay
from arguendo.dialogue.moves import Kind, Move
from arguendo.engine.answer import Answer
from arguendo.engine.trees import TreeModel
from arguendo.schema import Interval
from tests.dialogue import strategies, toy

CREDIT = Domain.load("credit")


def subclasses(kind):
    return {each for sub in kind.__subclasses__() for each in (sub, *subclasses(sub))}


def claimed(case, moves, role="applicant"):
    dialogue, replay = toy.dialogue(case, role), Replay(case, role, None)
    return [claim for move in moves for claim in replay.claims(dialogue.play([move]))]


@cache
def refitted(kind):
    """The toy lender, with another model at the end of its pipeline."""
    outcomes = [toy.predict(row) for row in toy.EVERYONE.to_dict("records")]
    encode = toy.make_column_transformer(
        (toy.OneHotEncoder(), ["sex", "job"]), remainder="passthrough"
    )
    last = DecisionTreeClassifier(max_depth=3) if kind == "tree" else LogisticRegression()
    model = toy.make_pipeline(encode, last).fit(toy.EVERYONE, outcomes)
    return Domain.from_model(model, toy.EVERYONE, "yes", annotations={"features": toy.POLICY})


def test_every_kind_of_answer_says_what_it_claims():
    assert set(CLAIMS) == subclasses(a.Answer) - {a.OfGroup, a.LeadIn}


@pytest.mark.parametrize("kind", ["forest", "tree", "linear"])
@settings(max_examples=15)
@given(
    case=strategies.cases,
    role=st.sampled_from(["applicant", "analyst"]),
    moves=st.lists(
        strategies.moves | strategies.bare_moves | strategies.objections, min_size=10, max_size=15
    ),
)
def test_all_that_a_dialogue_claims_holds(kind, case, role, moves):
    case = case if kind == "forest" else refitted(kind).case(case.values)
    for claim in claimed(case, [*moves, Move(Kind.SUMMARY)], role):
        finding = check(case, claim, 10)
        cut_short = getattr(claim, "measure", None) == "survey" and finding.status == "unchecked"
        assert finding.status == "holds" or cut_short, (claim, finding)


@given(strategies.cases, strategies.name_lists, st.integers(1, 4), st.booleans())
def test_a_box_holds_just_when_brute_force_says_so(case, names, least, rest_free):
    within = {name: tuple(toy.VALUES[name][-2:]) for name in names if name in ("sex", "job")}
    within["income"] = Interval(low=least)
    variants = toy.variants(case.values, toy.VALUES if rest_free else within)
    inside = (each for each in variants if all(each[name] in within[name] for name in within))
    holds = {toy.predict(each) for each in inside} == {case.outcome}
    finding = check(case, c.Box({}, within, case.outcome, rest_free), 10)
    assert finding.status == ("holds" if holds else "fails")


def test_a_counterfactual_claims_that_none_is_shorter():
    cases = map(toy.domain().case, range(len(toy.EVERYONE)))
    case = next(each for each in cases if len(each.why().changes) == 2)
    claim = claimed(case, [Move(Kind.WHY)])[-1]
    assert (claim.fewer_than, claim.frozen, claim.after) == (2, (), ())
    assert check(case, claim, 10).status == "holds"
    assert check(case, replace(claim, fewer_than=3), 10).status == "fails"


def test_claims_follow_a_correction_and_its_undoing():
    case, suppose = CREDIT.persona(1), Move(Kind.WHAT_IF, changes={"duration": 12})
    made = claimed(case, [toy.correction(age=50), suppose, *[Move(Kind.UNDO)] * 2, suppose])
    assert [each.changes for each in made[-2:]] == [{"age": 50, "duration": 12}, {"duration": 12}]


def test_a_check_that_runs_out_of_time_does_not_pass(monkeypatch):
    case = CREDIT.persona(1)
    stuck = Move(Kind.WHY, despite=case.schema.names)
    made = claimed(case, [Move(Kind.WHY), stuck, toy.objection("protected", "age")])
    for search in ("flip", "search"):
        monkeypatch.setattr(TreeModel, search, lambda *query: Answer("unknown"))
    afresh = CREDIT.case(case.source)  # the first has kept its proofs
    statuses = {(claim.kind, check(afresh, claim, 10).status) for claim in made}
    searched = {(kind, "unchecked") for kind in ("box", "flip", "no_counterfactual", "verdict")}
    assert statuses == {("outcome", "holds"), ("factors", "holds"), *searched}


def test_a_survey_that_was_cut_short_is_unchecked():
    partial = c.Count({}, {}, "survey", ("fairness", "age"), [len(toy.EVERYONE), 10, 3, 0])
    assert check(toy.declined(), partial, 10).status == "unchecked"
