"""Which features a line names, and what it says of them."""

import pytest

from arguendo.dialogue.moves import Kind, Move
from tests.language.tables import credit, loans, patients


@pytest.mark.parametrize(
    ("words", "number"),
    [
        *(("5k", 5000), ("2.5K", 2500), ("2,400", 2400), ("12 000", 12000), ("$3,000.00", 3000)),
        *(("3000 DM", 3000), ("€3000", 3000), ("2 thousand", 2000), ("a grand", 1000)),
        *(("two and a half thousand", 2500), ("twelve hundred", 1200), ("1.200.000", 1200000)),
        *(("three thousand four hundred and twenty-six", 3426), ("half a million", 500000)),
    ],
)
def test_numbers_are_read_however_they_are_written(words, number):
    assert credit().moves(f"what if i borrowed {words}")[0].changes == {"amount": number}


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("what if the term was 2 years", "duration=24"),
        ("what if the term was a year and a half", "duration=18"),
        ("what if the term was two and a half years", "duration=30"),
        ("what if he owned", "housing=owned"),
        ("what if i had 600 saved", "savings=500 to 1000"),
        ("with no savings at all", "savings=none known"),
        ("what if i quit my job", "employment=unemployed"),
        ("five years older", "age=37"),
        ("half the amount", "amount=5880"),
        ("what if i borrowed 10% less", "amount=10584"),
        ("what if i borrowed 2000 more", "amount=13760"),
        ("cut the amount by 2000", "amount=9760"),
        ("cut the amount to 2000", "amount=2000"),
        ("cut the amount from 11760 to 2000", "amount=2000"),
        ("if she asked for less", "amount:down"),
        ("what if i borrowed less and saved more", "amount:down savings:up"),
        ("what if i asked for 5000 over 2 years", "amount=5000 duration=24"),
        ("waht if the amuont was 4000", "amount=4000"),
    ],
)
def test_what_ifs_on_an_annotated_table(line, changes):
    assert credit().hear(line) == f"what_if {changes}"


@pytest.mark.parametrize(
    ("table", "line", "changes"),
    [
        (loans, "what if i earned 5k", "MonthlyIncome=5000"),
        (loans, "what if my salary was 60000 a year", "MonthlyIncome=5000"),
        (loans, "what if my husband made 2000", "Spouse_Income=2000"),
        (loans, "what if MonthlyIncome = 4000", "MonthlyIncome=4000"),
        (loans, "what if i was married", "Married=Yes"),
        (loans, "what if she wasn't a graduate", "Education=Not Graduate"),
        (loans, "what if i had no kids", "Dependents=0"),
        (loans, "what if the debt to income ratio was 30%", "DebtToIncomeRatio=0.3"),
        (loans, "what if i'd been employed for 18 months", "employment=1 <= ... < 4 yrs"),
        (loans, "what about a smaller loan", "LoanAmount:down"),
        (patients, "what if my blood pressure dropped to 120", "systolic_bp=120"),
        (patients, "lower the cholestrol by 40", "cholesterol=220"),
        (patients, "what if he never smoked", "smoking_status=never smoked"),
        (patients, "what if i didn't have hypertension", "hypertension=0"),
        (patients, "what if i had a family history", "family_history=True"),
        (patients, "what if i exercised 1 hour a day", "exercise_hours_per_week=7"),
        (patients, "what if i quit smoking", "smoking_status=formerly smoked"),
        (patients, "what if i had low stress", "stress=low"),
        (patients, "lower my blood pressure by 20", "systolic_bp=130"),
        (loans, "knock 50k off", "LoanAmount=70000"),
        (patients, "what if he was a woman", "sex=F"),
        (patients, "what if my stress was very low", "stress=very low"),
    ],
)
def test_what_ifs_on_tables_with_no_annotations(table, line, changes):
    assert table().hear(line) == f"what_if {changes}"


@pytest.mark.parametrize("line", ["does the lender matter", "does my wage matter"])
def test_a_real_word_is_not_mended_into_a_feature(line):
    assert not {"Gender", "Age"} & set(loans().moves(line)[0].features)


@pytest.mark.parametrize(
    ("table", "line", "heard"),
    [
        (credit, "i'm 200", "age words:200"),
        (credit, "what if the amount was -5", "amount words:-5"),
        (credit, "what if the purpose was skydiving", "purpose words:skydiving"),
        (loans, "what if i had 2.5 kids", "Dependents words:2.5"),
    ],
)
def test_a_value_that_cannot_be_right_is_named(table, line, heard):
    assert table().hear(line) == f"unknown/bad_value {heard}"


def test_a_number_that_suits_several_features_is_asked_about():
    (move,) = credit().moves("what if i had 600")
    assert move.kind is Kind.UNKNOWN
    assert {"checking_account": "200 or more"} in [each.changes for each in move.readings]
    assert {"savings": "500 to 1000"} in [each.changes for each in move.readings]


def test_the_value_on_file_tells_which_feature_is_corrected():
    assert credit().hear("it's 24, not 39") == "correct duration=24"
    assert credit().hear("you have me down as 32 but i'm 40") == "correct age=40"
    assert credit().hear("i'm not 32") == "correct age"


def test_ellipsis_goes_on_from_the_last_turn():
    hear = credit().hear
    tried = {"focus": ("duration",), "supposed": {"duration": 24}, "offer": {"duration": 18}}
    assert hear("what about 30", **tried) == "what_if duration=30"
    assert hear("and 6 months less?", **tried) == "what_if duration=18 from:last"
    assert hear("same but renting", **tried) == "what_if housing=rented from:last"
    assert hear("make it shorter", **tried) == "what_if duration:down"
    assert hear("that's irrelevant", **tried) == "object/irrelevant duration"
    assert hear("what if i rented, with the change you suggested", **tried).endswith("from:offer")
    assert hear("and her job?") == "influence employment"
    assert hear("and her job?", last=Move(Kind.RECORD, ("age",))) == "record employment"


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("how many women get approved", "outcome [Gender=Female]"),
        ("average income of people over 50", "data MonthlyIncome [Age>50]"),
        ("how many people are between 30 and 40 with no kids", "data [Age>=30<=40 Dependents=0]"),
        (
            "how accurate is it for people with a credit score under 600",
            "accuracy [CreditScore<600]",
        ),
        ("what if everyone over 50 earned 5000", "what_if MonthlyIncome=5000 [Age>50]"),
        ("does income matter in general", "influence MonthlyIncome []"),
    ],
)
def test_filters_pick_out_a_cohort(line, heard):
    assert loans().hear(line) == heard


@pytest.mark.parametrize(
    "record",
    [
        "Gender: Male, Married: Yes, MonthlyIncome: 5400. Would he be approved?",
        "Gender: Male\nMarried: Yes\nMonthlyIncome: 5400",
        "Gender\tMarried\tMonthlyIncome\nMale\tYes\t5400\nwhat is the decision",
    ],
)
def test_a_pasted_record_is_a_case_to_try(record):
    assert loans().hear(record) == "what_if Gender=Male Married=Yes MonthlyIncome=5400"
