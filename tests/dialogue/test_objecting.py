from dataclasses import replace

import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier

from arguendo import Domain
from arguendo.dialogue import answers as a
from arguendo.dialogue import objecting, weighing
from arguendo.dialogue.moves import Awaiting, Ground, Kind, Move
from arguendo.dialogue.protocol import Stage
from arguendo.engine.answer import Answer
from tests.dialogue import toy
from tests.dialogue.toy import FORBIDDEN, correction, declined, forced, objection, only, predict
from tests.engine.loans import dummies, fitted


def verdict_after(case, *moves):
    dialogue = toy.dialogue(case)
    for move in moves:
        dialogue.play([move])
    return dialogue.state.dispute.verdict


def unfair():
    return declined(lambda values: not forced(values, ["age"]))


def fair():
    return declined(lambda values: forced(values, FORBIDDEN))


def test_a_decision_that_turns_on_a_protected_feature_is_defeated():
    assert verdict_after(unfair(), objection("protected", "age")) == "defeated"


def test_a_decision_that_needs_no_protected_feature_stands():
    assert verdict_after(fair(), objection("protected", "age")) == "stands"


def test_objecting_to_one_protected_feature_objects_to_all():
    case = declined(lambda values: forced(values, ["age"]) and not forced(values, FORBIDDEN))
    assert verdict_after(case, objection("protected", "age")) == "defeated"


def test_policy_rebuts_objections_to_permitted_and_grounded_features():
    case = declined(lambda each: not forced(each, ["children"]) and not forced(each, ["income"]))
    moves = objection("protected", "children"), objection("irrelevant", "income")
    assert verdict_after(case, *moves) == "stands"


def test_a_decisive_feature_with_no_grounds_goes_to_a_reviewer():
    case = declined(lambda values: not forced(values, ["debt"]))
    assert verdict_after(case, objection("irrelevant", "debt")) == "undecided"


@pytest.mark.parametrize(("kind", "verdict"), [(Kind.UPHOLD, "defeated"), (Kind.REJECT, "stands")])
def test_a_ruling_settles_an_open_point_and_is_not_undone(kind, verdict):
    moves = objection("circumstance", words="I was ill"), Move(kind, count=1), Move(Kind.UNDO)
    assert verdict_after(fair(), *moves) == verdict


def test_a_rejected_correction_is_not_used_and_is_not_revived_by_saying_it_again():
    dialogue = toy.dialogue(declined(lambda values: predict(values | {"income": 4}) == "yes"))
    dialogue.play([correction(income=4), Move(Kind.REJECT, count=1)])
    assert dialogue.scene.case.outcome == "no"
    dialogue.play([Move(Kind.RETRACT), correction(income=4)])
    assert dialogue.state.dispute.verdict == "stands"


def test_a_later_correction_does_not_undo_an_upheld_one():
    case = declined(lambda each: each["age"] == 20 and predict(each | {"income": 4}) == "yes")
    moves = correction(income=4), Move(Kind.UPHOLD, count=1), correction(age=21)
    assert verdict_after(case, *moves) == "defeated"


def test_a_direction_that_the_policy_denies_is_rebutted_as_it_was_put():
    dialogue = toy.dialogue(fair())
    dialogue.play([objection("reversal", "income", directions={"income": "down"})])
    (point,) = dialogue.state.dispute.points
    assert (point.objection.better, point.rebuttal) == ("down", "expected")


def test_a_link_does_not_hide_that_a_decision_turns_on_age():
    data = pd.DataFrame({"age": range(20, 60), "employed": [0, 4] * 20})
    link = {"lesser": "employed", "greater": "age", "offset": -16}
    domain = fitted(
        DecisionTreeClassifier(),
        data,
        data.age <= 30,
        protected="age",
        annotations={"links": [link]},
    )
    case = domain.case({"age": 50, "employed": 20})
    assert verdict_after(case, objection("protected", "age")) == "undecided"


def test_a_dummy_column_is_argued_over_with_its_siblings():
    case = dummies().case({"north": 1, "south": 0, "west": 0})
    assert verdict_after(case, objection("protected", "north")) == "defeated"
    influence = toy.dialogue(case).play([Move(Kind.INFLUENCE, ("north",))])
    assert only(influence, a.Supposed).outcome is True


def test_only_an_open_point_can_be_ruled_on():
    dialogue = toy.dialogue(unfair())
    dialogue.play([objection("protected", "age")])
    assert "not open" in only(dialogue.play([Move(Kind.REJECT, count=1)]), a.Refused).message
    assert dialogue.state.dispute.verdict == "defeated"


def test_a_worse_value_that_wins_is_firm_only_against_a_declared_direction():
    richer = declined(lambda each: each["income"] > 1 and predict(each | {"income": 1}) == "yes")
    assert verdict_after(richer, objection("reversal", "income")) == "defeated"
    clearer = declined(lambda each: each["debt"] < 2 and predict(each | {"debt": 2}) == "yes")
    less_is_better = objection("reversal", "debt", directions={"debt": "down"})
    assert verdict_after(clearer, less_is_better) == "undecided"


def test_a_later_objection_can_undo_a_rebuttal():
    case = declined(lambda values: predict(values | {"debt": 0}) == "yes")
    dialogue = toy.dialogue(case)
    dialogue.play([objection("similar_case", changes={"debt": 0})])
    assert dialogue.state.dispute.points[0].rebuttal
    dialogue.play([objection("irrelevant", "debt")])
    assert not dialogue.state.dispute.points[0].rebuttal


def test_corrections_are_judged_together():
    def cancels(each):
        better = each | {"income": 4}
        return predict(better) == "yes" and predict(better | {"debt": 2}) == "no"

    case = declined(cancels)
    assert verdict_after(case, correction(income=4)) == "undecided"
    assert verdict_after(case, correction(income=4), correction(debt=2)) == "stands"


def test_review_is_offered_even_for_a_correction_that_changes_nothing():
    case = declined(lambda each: each["age"] == 20 and predict(each | {"age": 21}) == "no")
    dialogue = toy.dialogue(case)
    assert only(dialogue.play([correction(age=21)]), a.Prompt).choices == (Move(Kind.APPEAL),)
    assert only(dialogue.play([Move(Kind.AFFIRM)]), a.Appealed).receipt.reference == "1"


def test_later_answers_use_a_correction_and_say_so_while_the_record_stays():
    case = declined(lambda values: predict(values | {"income": 4}) == "yes")
    dialogue = toy.dialogue(case)
    dialogue.play([correction(income=4)])
    turn = dialogue.play([Move(Kind.CONFIDENCE)])
    assert only(turn, a.Assuming).corrected == ("income",)
    assert only(turn, a.Sure).outcome == "yes"
    assert only(dialogue.play([Move(Kind.OUTCOME)]), a.Decided).outcome == "no"


def test_a_contradiction_is_put_to_the_person():
    dialogue = toy.dialogue(declined(lambda values: values["age"] == 20))
    dialogue.play([correction(age=21)])
    prompt = only(dialogue.play([correction(age=23)]), a.Prompt)
    assert [each.changes for each in prompt.choices] == [{"age": 21}, {"age": 23}]
    assert dialogue.state.corrections == {"age": 21}
    dialogue.play([prompt.choices[1]])
    assert dialogue.state.corrections == {"age": 23}


def test_insisting_wins_nothing():
    dialogue = toy.dialogue(fair())
    dialogue.play([objection("irrelevant", "income")])
    before = dialogue.state.dispute
    assert only(dialogue.play([objection("irrelevant", "income")]), a.Repeated)
    assert only(dialogue.play([Move(Kind.OBJECT)]), a.Insisted)
    assert dialogue.state.dispute == before


def test_a_bare_disagreement_is_asked_for_its_ground():
    turn = toy.dialogue(fair()).play([Move(Kind.OBJECT)])
    assert only(turn, a.Prompt).awaiting is Awaiting.DETAIL
    assert Ground.PROTECTED in {each.ground for each in only(turn, a.Suggested).moves}


def test_a_rebuttal_can_be_conceded():
    dialogue = toy.dialogue(fair())
    dialogue.play([objection("irrelevant", "income")])
    assert dialogue.state.stage is Stage.COUNTERED
    accepted = only(dialogue.play([Move(Kind.CONCEDE)]), a.Accepted)
    assert dialogue.state.person.conceded == {accepted.objection}


def test_retracting_restores_the_verdict():
    moves = objection("protected", "age"), objection("irrelevant", "income")
    assert verdict_after(unfair(), *moves, Move(Kind.RETRACT)) == "defeated"
    assert verdict_after(unfair(), *moves, Move(Kind.RETRACT, ("age",))) == "stands"


def test_a_fairness_question_leaves_the_verdict_alone_and_offers_the_objection():
    assert verdict_after(unfair(), Move(Kind.FAIRNESS)) == "stands"
    assert verdict_after(unfair(), Move(Kind.FAIRNESS), Move(Kind.AFFIRM)) == "defeated"
    assert toy.dialogue(fair()).play([Move(Kind.FAIRNESS)]).answers[-1].status == "impossible"


def test_on_the_desired_outcome_an_objection_is_answered_as_a_question():
    approved = unfair().what_if(unfair().why().changes)
    dialogue = toy.dialogue(approved)
    assert only(dialogue.play([objection("protected", "age")]), a.Fairness)
    assert not dialogue.state.dispute.points


def test_a_check_that_times_out_proves_nothing_either_way(monkeypatch):
    monkeypatch.setattr(weighing, "flip_check", lambda case, names: Answer("unknown"))
    assert verdict_after(unfair(), objection("protected", "age")) == "undecided"


def test_a_linear_model_that_flips_only_at_an_absurd_age_is_not_defeated():
    data = toy.EVERYONE[["age", "income"]]
    model = LinearRegression().fit(data, data.income + 0.01 * data.age)
    domain = Domain.from_model(model, data, "above", protected="age", threshold=3.225)
    far, near = ({"age": 20, "income": income} for income in (1, 3))
    assert verdict_after(domain.case(far), objection("protected", "age")) == "undecided"
    assert verdict_after(domain.case(near), objection("protected", "age")) == "defeated"


def test_what_would_convince_it_does_convince_it():
    dialogue = toy.dialogue(unfair())
    openings = only(dialogue.play([Move(Kind.CONVINCE)]), a.Openings)
    assert Ground.PROTECTED in {each.ground for each in openings.objections}
    assert all(not forced(dialogue.record.values, [name]) for name in openings.decisive)
    for each in openings.objections:
        assert weighing.weigh(dialogue.record, [each]).verdict != "stands"


def test_the_line_of_defence_holds_one_reason_and_only_the_rebuttals_that_it_needs():
    dialogue = toy.dialogue(fair())
    dialogue.play([objection("protected", "age"), objection("protected", "children")])
    line = dialogue.state.dispute.line()
    assert [each.part for each in line] == ["challenge", "reason"]
    assert line[1].source.aside == FORBIDDEN


def test_objections_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(objecting, "MOST_OBJECTIONS", 2)
    dialogue, move = toy.dialogue(fair()), objection("circumstance")
    turn = dialogue.play([replace(move, words=words) for words in "abc"])
    assert turn.answers[-1] == a.Remark(a.Cue.TOO_MANY_OBJECTIONS)
    assert len(dialogue.state.dispute.points) == 2
