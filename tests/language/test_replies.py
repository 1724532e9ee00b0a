"""Lines that answer a question of the engine's."""

import pytest

from arguendo.dialogue.moves import Awaiting, Basis, Ground, Kind, Move
from tests.language.tables import Table, credit, loans, number, patients

CHOICES = (
    Move(Kind.WHAT_IF, ("amount",), {"amount": 600}),
    Move(Kind.WHAT_IF, ("savings",), {"savings": "500 to 1000"}),
)
QUESTIONS = {
    Awaiting.CHOICE: CHOICES,
    Awaiting.CONSENT: (Move(Kind.APPEAL),),
    Awaiting.DETAIL: (Move(Kind.CORRECT, ("age",)),),
    Awaiting.OUTCOME: (),
    Awaiting.TRUTH: (),
}


def answer(line, awaiting, choices=None, table=credit):
    return table().hear(line, awaiting=awaiting, choices=choices or QUESTIONS[awaiting])


@pytest.mark.parametrize(
    ("line", "place"),
    [
        *(("the first one", 0), ("1", 0), ("the amount", 0), ("2", 1), ("2nd", 1)),
        *(("second", 1), ("the last one", 1), ("i meant savings", 1), ("number two", 1)),
    ],
)
def test_a_choice_is_returned_itself(line, place):
    (move,) = credit().moves(line, awaiting=Awaiting.CHOICE, choices=CHOICES)
    assert move is CHOICES[place]


def test_every_choice_can_be_turned_down():
    assert answer("neither", Awaiting.CHOICE) == "deny"


@pytest.mark.parametrize(
    ("pending", "line", "heard"),
    [
        (Move(Kind.CORRECT), "my age", "correct age"),
        (Move(Kind.CORRECT), "i'm 27", "correct age=27"),
        (Move(Kind.CORRECT, ("age",)), "27", "correct age=27"),
        (Move(Kind.CORRECT, ("age",)), "it's twenty seven", "correct age=27"),
        (Move(Kind.CORRECT, ("age",)), "200", "unknown/bad_value age words:200"),
        (Move(Kind.CORRECT, ("savings",)), "about 1200", "correct savings=1000 or more"),
        (Move(Kind.CORRECT, ("savings",)), "none", "correct savings=none known"),
        (Move(Kind.CORRECT, ("housing",)), "i rent", "correct housing=rented"),
        (Move(Kind.WHAT_IF), "the term", "what_if duration"),
        (Move(Kind.WHAT_IF, ("duration",)), "2 years", "what_if duration=24"),
        (Move(Kind.WHAT_IF, ("age",), basis=Basis.LAST), "50", "what_if age=50 from:last"),
        (Move(Kind.OBJECT, ground=Ground.PROTECTED), "my age", "object/protected age"),
        (Move(Kind.OBJECT), "it's discrimination", "object/protected"),
        (Move(Kind.OBJECT), "my data is wrong", "correct"),
        (Move(Kind.OBJECT, ("savings",)), "irrelevant", "object/irrelevant savings"),
        (Move(Kind.OBJECT, ("savings",)), "it's wrong", "correct savings"),
    ],
)
def test_a_detail_completes_the_move_that_lacked_it(pending, line, heard):
    assert answer(line, Awaiting.DETAIL, (pending,)) == heard


def test_yes_or_no_is_the_value_of_a_feature_that_one_has_or_lacks():
    pending = (Move(Kind.CORRECT, ("Married",)),)
    assert answer("yes", Awaiting.DETAIL, pending, loans) == "correct Married=Yes"


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("approved", "answer to:good"),
        ("i think it'd be turned down", "answer to:bad"),
        ("not approved", "answer to:bad"),
        ("i don't think it would be declined", "answer to:good"),
        ("good", "answer to:good"),
        ("still the same", "answer to:bad"),
        ("don't know", "answer"),
        ("skip", "answer"),
        ("stop", "deny"),
        ("yes", "affirm"),
        ("no", "deny"),
        ("no, declined", "answer to:bad"),
        ("why was i declined", "why"),
    ],
)
def test_a_quiz_answer(line, heard):
    assert answer(line, Awaiting.OUTCOME) == heard


def test_a_quiz_is_answered_in_the_models_own_words():
    assert answer("no stroke", Awaiting.OUTCOME, table=patients) == "answer to:0"
    assert answer("1", Awaiting.OUTCOME, table=patients) == "answer to:1"
    incomes = Table.of((number("age", 17, 90), 39), outcomes=("<=50K", ">50K"))
    assert incomes.hear("more than 50k", awaiting=Awaiting.OUTCOME) == "answer to:>50K"
    assert incomes.hear("under 50,000", awaiting=Awaiting.OUTCOME) == "answer to:<=50K"


def test_ruling_out_one_of_three_outcomes_leaves_a_question():
    grades = Table.of((number("age", 17, 90), 39), outcomes=("bronze", "silver", "gold"))
    heard = grades.hear("not gold", awaiting=Awaiting.OUTCOME)
    assert heard == "ask answer to:bronze | answer to:silver"


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        *(("y", "affirm"), ("yes please, send it", "affirm"), ("sure, why not", "affirm")),
        *(("n", "deny"), ("no thanks", "deny"), ("don't send it", "deny"), ("not yet", "deny")),
        *(("yes, and what can i do?", "affirm; recourse"), ("why not?", "why")),
    ],
)
def test_consent(line, heard):
    assert answer(line, Awaiting.CONSENT) == heard


@pytest.mark.parametrize("line", ["thanks", "i see", "hmm", "ok wait", "yes but not now"])
def test_only_a_clear_yes_is_consent(line):
    assert answer(line, Awaiting.CONSENT) != "affirm"


@pytest.mark.parametrize(
    ("line", "move"),
    [
        *((each, Move(Kind.ANSWER, agrees=True)) for each in ("true", "yes", "yes it would")),
        *((each, Move(Kind.ANSWER, agrees=False)) for each in ("false", "no", "that's not true")),
        *((each, Move(Kind.DENY)) for each in ("stop", "no more")),
        ("approved", Move(Kind.ANSWER, outcome="good")),
        ("no idea", Move(Kind.ANSWER)),
    ],
)
def test_a_true_or_false_question_is_answered_skipped_or_stopped(line, move):
    assert credit().moves(line, awaiting=Awaiting.TRUTH) == (move,)


@pytest.mark.parametrize("awaiting", Awaiting)
@pytest.mark.parametrize("line", ["why", "what if i borrowed 3000", "is it fair?", "help", "bye"])
def test_any_other_request_is_heard_as_usual(awaiting, line):
    assert answer(line, awaiting) == credit().hear(line)
