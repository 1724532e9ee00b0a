import pytest

from arguendo.dialogue import answers as a
from arguendo.dialogue.minutes import Minutes
from arguendo.dialogue.moves import Kind, Move
from arguendo.engine.case import Case
from tests.dialogue import toy
from tests.dialogue.toy import declined, objection, only

UNDO, APPEAL = Move(Kind.UNDO), Move(Kind.APPEAL)


def test_undo_passes_over_lines_that_changed_nothing():
    dialogue = toy.dialogue(declined())
    start = dialogue.state
    for move in (objection("protected", "age"), Move(Kind.UNKNOWN), Move(Kind.HELP), UNDO):
        dialogue.play([move])
    assert dialogue.state == start
    assert dialogue.play([UNDO]).answers == (a.Remark(a.Cue.NOTHING_TO_UNDO),)


def test_undo_does_not_recall_an_appeal():
    dialogue = toy.dialogue(declined())
    dialogue.play([APPEAL])
    assert a.Remark(a.Cue.APPEAL_STAYS) in dialogue.play([UNDO]).answers
    assert only(dialogue.play([Move(Kind.SUMMARY)]), Minutes).appeals == ("1",)


def test_a_second_appeal_is_lodged_only_with_new_points():
    dialogue = toy.dialogue(declined())
    assert only(dialogue.play([APPEAL]), a.Appealed).again is False
    assert only(dialogue.play([APPEAL]), a.Appealed).again is True
    turn = dialogue.play([objection("circumstance", words="I was ill"), APPEAL])
    assert only(turn, a.Appealed).receipt.reference == "2"


def test_repeating_a_reply_does_nothing_again():
    dialogue = toy.dialogue(declined())
    dialogue.play([Move(Kind.WHY)])
    dialogue.play([Move(Kind.WHY)])
    undone, state = dialogue.play([UNDO]), dialogue.state
    for _ in range(2):
        assert only(dialogue.play([Move(Kind.REPEAT)]), a.Again).answers == undone.answers
    assert dialogue.state is state


def test_a_replay_runs_no_search(monkeypatch):
    dialogue = toy.dialogue(declined())
    dialogue.play([Move(Kind.WHY), objection("protected", "age")])
    for search in ("why", "recourse", "flip"):
        monkeypatch.delattr(Case, search)
    assert toy.dialogue(dialogue.record, log=dialogue.log).state == dialogue.state


def test_the_log_matches_the_state_when_a_turn_is_interrupted(monkeypatch):
    def interrupt(*args, **options):
        raise KeyboardInterrupt

    dialogue = toy.dialogue(declined())
    monkeypatch.setattr(Case, "why", interrupt)
    with pytest.raises(KeyboardInterrupt):
        dialogue.play([objection("protected", "age"), Move(Kind.WHY)])
    assert dialogue.state.dispute.points
    assert toy.dialogue(dialogue.record, log=dialogue.log).state == dialogue.state


def test_an_internal_error_is_logged_and_said_to_be_one(monkeypatch, caplog):
    dialogue = toy.dialogue(declined())
    with monkeypatch.context() as patch:
        patch.setattr(Case, "why", lambda *args, **options: 1 / 0)
        assert dialogue.play([Move(Kind.WHY)]).answers == (a.Remark(a.Cue.FAILED),)
    assert "ZeroDivisionError" in caplog.text
    assert only(dialogue.play([Move(Kind.WHY)]), a.Way)


def test_a_value_that_the_model_cannot_take_is_refused_with_the_cause():
    dialogue = toy.dialogue(declined())
    start = dialogue.state
    assert "'nurse'" in only(dialogue.play([toy.correction(job="judge")]), a.Refused).message
    assert dialogue.state == start


def test_an_applicant_hears_of_other_people_only_in_groups():
    few = Move(Kind.DATA, ("income",), cohort={k: (v[0],) for k, v in toy.VALUES.items()})
    applicant, analyst = (toy.dialogue(declined(), role) for role in ("applicant", "analyst"))
    assert [each.size for each in applicant.play([few]).answers] == [None]
    assert only(analyst.play([few]), a.Described).description.count == 1
    nearest = Move(Kind.SIMILAR, count=1)
    told = only(applicant.play([nearest]), a.Similar)
    assert (told.rows, sum(told.outcomes.values())) == ((), 5)
    assert len(only(analyst.play([nearest]), a.Similar).rows) == 1
