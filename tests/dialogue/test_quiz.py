from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Kind, Move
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
    assert dialogue.state.mind.least_sure(toy.VALUES)[0] in changes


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
