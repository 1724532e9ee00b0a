import pytest

from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Kind, Move, Task
from arguendo.dialogue.protocol import Stage
from tests.dialogue import toy
from tests.dialogue.toy import declined, forced, only, predict

OTHER = {"yes": "no", "no": "yes"}


def ask(dialogue):
    changes = only(dialogue.play([Move(Kind.QUIZ)]), a.Question).changes
    return changes, predict(dict(dialogue.record.values) | dict(changes))


def started():
    return toy.dialogue(
        declined(lambda each: not forced(each, ["income"]) and not forced(each, ["debt"]))
    )


def test_an_answer_is_marked_against_the_model():
    dialogue = started()
    _, outcome = ask(dialogue)
    assert dialogue.state.stage is Stage.EXAMINATION
    assert only(dialogue.play([Move(Kind.ANSWER, outcome=outcome)]), a.Marked).correct is True


def test_a_wrong_answer_gets_that_features_effect_and_then_another_question_on_it():
    dialogue = started()
    changes, outcome = ask(dialogue)
    turn = dialogue.play([Move(Kind.ANSWER, outcome=OTHER[outcome])])
    assert only(turn, a.Marked).correct is False
    assert only(turn, a.Turning).feature in changes
    later = []
    for _ in range(3):
        asked, outcome = ask(dialogue)
        later.append(asked)
        dialogue.play([Move(Kind.ANSWER, outcome=outcome)])
    assert later[0].keys() != changes.keys()
    assert any(each.keys() == changes.keys() and each != changes for each in later)


def test_not_knowing_is_not_marked_wrong():
    dialogue = started()
    ask(dialogue)
    assert only(dialogue.play([Move(Kind.ANSWER)]), a.Marked).correct is None


def test_questions_differ_and_both_answers_come_up():
    dialogue, asked = started(), []
    for _ in range(5):
        asked.append(ask(dialogue))
        dialogue.play([Move(Kind.ANSWER, outcome=asked[-1][1])])
    assert len({tuple(changes.items()) for changes, _ in asked}) == 5
    assert {outcome for _, outcome in asked} == {"yes", "no"}


def test_a_line_that_is_not_understood_leaves_the_question_open():
    dialogue = started()
    changes, _ = ask(dialogue)
    dialogue.play([Move(Kind.UNKNOWN)])
    assert dialogue.state.pending.changes == changes
    dialogue.play([Move(Kind.DENY)])
    assert dialogue.state.pending is None


@pytest.mark.parametrize("task", [Task.VERIFY, Task.COUNTERFACTUAL])
@pytest.mark.parametrize("agrees", [True, False])
def test_a_yes_or_no_is_marked_against_the_model_and_the_task_sticks(task, agrees):
    dialogue = started()
    for move in (Move(Kind.QUIZ, task=task), Move(Kind.AFFIRM), Move(Kind.AFFIRM)):
        question = only(dialogue.play([move]), a.Question)
        outcome = predict(dict(dialogue.record.values) | question.changes)
        true = outcome == question.claimed if task is Task.VERIFY else outcome != "no"
        assert question.task is task
        marked = only(dialogue.play([Move(Kind.ANSWER, agrees=agrees)]), a.Marked)
        assert marked.correct == (agrees == true)


def test_a_question_in_return_is_answered_and_the_quiz_question_put_again_once():
    dialogue = started()
    changes, _ = ask(dialogue)
    turn = dialogue.play([Move(Kind.CONFIDENCE)])
    assert only(turn, a.Sure)
    assert only(turn, a.Question).changes == changes
    dialogue.play([Move(Kind.CONFIDENCE)])
    assert dialogue.state.pending is None


def test_it_ends_by_saying_what_they_have_right():
    dialogue = started()
    missed, outcome = ask(dialogue)
    dialogue.play([Move(Kind.ANSWER, outcome=OTHER[outcome])])
    known, outcome = ask(dialogue)
    dialogue.play([Move(Kind.ANSWER, outcome=outcome)])
    assert only(dialogue.play([Move(Kind.DENY)]), a.Learnt) == a.Learnt((*known,), (*missed,))


def test_it_is_offered_once_and_never_to_someone_in_distress():
    def offers(dialogue):
        dialogue.play([Move(Kind.INFLUENCE, ("income",)), Move(Kind.INFLUENCE, ("debt",))])
        return isinstance(dialogue.play([Move(Kind.AFFIRM)]).answers[-1], a.Prompt)

    calm, upset = started(), started()
    upset.play([Move(Kind.DISTRESS)])
    assert [offers(calm), offers(calm), offers(upset)] == [True, False, False]
