"""Nothing goes on a person's record that they did not mean, and they are not asked in vain."""

import pytest

from arguendo.dialogue.moves import Awaiting, Ground, Kind, Move, Problem
from tests.language.tables import Table, credit, loans, number, patients


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("my sister got it and shes 40", "object/similar_case age=40"),
        ("my friend was approved. He is 25 and rents", "object/similar_case age=25 housing=rented"),
        ("a guy at work got it with no job", "object/similar_case employment=unemployed"),
        ("my husband is 50", "object/circumstance"),
        ("i'm 27 and my husband is 50", "correct age=27"),
        ("my sister got it. i'm 40", "object/similar_case; correct age=40"),
        ("shes 40", "correct age=40"),
    ],
)
def test_what_is_said_of_someone_else_is_never_the_applicants(line, heard):
    assert credit().hear(line) == heard


def test_a_pronoun_stays_with_the_person_of_the_last_line():
    similar = Move(Kind.OBJECT, ground=Ground.SIMILAR_CASE)
    asked = {"last": similar, "awaiting": Awaiting.DETAIL, "choices": (similar,)}
    assert credit().hear("she was 40", **asked) == "object/similar_case age=40"
    assert credit().hear("and she rents", last=similar) == "object/similar_case housing=rented"
    assert credit().hear("i'm 40", **asked) == "correct age=40"


def test_a_spouse_with_a_column_of_their_own_can_be_corrected():
    assert loans().hear("my wife's income is wrong, she earns 2500") == "correct Spouse_Income=2500"


@pytest.mark.parametrize(
    "line",
    [
        *("i wish i owned a house", "i used to rent", "i hope to save 2000", "i want 5000"),
        *("i was 25 when i took my first loan", "i have been a customer for 20 years"),
        *("we have paid on time for ten years", "get the term down to 12", "i have 5000 in shares"),
        *("my landlord owns the flat", "my mum thinks im 25", "im not saying im 40"),
        *("i will have 1200 in savings next year", "i've had this car for 3 years"),
    ],
)
def test_a_wish_a_plan_or_a_story_corrects_nothing(line):
    assert not any(move.kind is Kind.CORRECT for move in credit().moves(line))


@pytest.mark.parametrize(
    ("table", "line", "heard"),
    [
        (credit, "i'm 44, the 32 is a mistake", "correct age=44"),
        (credit, "i'm 40, you have me as 32", "correct age=40"),
        (credit, "the term should say 20 months, i never asked for 39", "correct duration=20"),
        (credit, "The amount is wrong. It was 8,500.", "correct amount=8500"),
        (loans, "you have the Married wrong", "correct Married"),
        (patients, "i gave up smoking years ago", "correct smoking_status=formerly smoked"),
    ],
)
def test_a_correction_takes_only_the_new_value(table, line, heard):
    assert table().hear(line) == heard


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("i have always paid my bills, so why was i refused", "why"),
        ("i really need this money, what are my options", "recourse"),
        ("i start a new job next week. what can i do?", "object/circumstance; recourse"),
    ],
)
def test_the_story_before_a_question_is_no_objection(line, heard):
    assert credit().hear(line) == heard


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("can I appeal?", "ask appeal"),
        ("can i undo?", "ask undo"),
        ("i want 5000", "ask correct amount=5000"),
        ("i breed pigeons", "ask object/circumstance"),
        ("but i breed pigeons", "object/circumstance"),
        ("you cant count my kids", "object/protected dependants"),
    ],
)
def test_a_doubt_is_put_as_one_reading_where_one_will_do(line, heard):
    assert credit().hear(line) == heard


@pytest.mark.parametrize(
    ("line", "focus", "heard"),
    [
        ("no", "checking_account", "deny"),
        ("my sister got it with 12 months", "employment", "object/similar_case duration=12"),
        ("and 18 months?", "employment", "what_if employment=1 to 4 years from:last"),
        ("how many people are over 50", "duration", "data [age>50]"),
        ("what happens to people under 30", "duration", "outcome [age<30]"),
    ],
)
def test_the_feature_last_spoken_of_takes_only_what_points_at_it(line, focus, heard):
    assert credit().hear(line, focus=(focus,)) == heard


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("what if my salary was 5000", "salary"),
        ("does my postcode matter", "postcode"),
        ("why, despite my criminal convictions?", "criminal convictions"),
        ("what if i had a dog", "dog"),
    ],
)
def test_a_detail_that_the_table_lacks_is_named_and_not_guessed_at(line, words):
    assert credit().hear(line) == f"unknown/no_such_detail words:{words}"


def test_a_line_with_too_many_requests_is_refused():
    asked = [f"what if i borrowed {amount}?" for amount in range(1000, 8000, 1000)]
    assert len(credit().moves(" ".join(asked[:6]))) == 6
    assert credit().moves(" ".join(asked)) == (Move(Kind.UNKNOWN, problem=Problem.TOO_LONG),)


def test_an_income_is_not_a_ratio_to_it_and_no_ratio_is_in_the_thousands():
    pay = number("average_monthly_household_income_after_tax", 400, 12_000), 2000
    ratio = number("rent_to_income_ratio", 0.01, 0.8), 0.3
    both = Table.of(pay, ratio)
    assert both.moves("does my income matter")[0].features == (pay[0].name,)
    assert both.moves("my income is wrong, it is 4000")[0].changes == {pay[0].name: 4000}
    assert both.moves("what if my rent to income were 0.2")[0].changes == {ratio[0].name: 0.2}
    assert Table.of(ratio).moves("my income is wrong, it is 4000")[0].kind is Kind.UNKNOWN
