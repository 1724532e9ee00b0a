"""Schemas to hear lines against: the bundled one, and two with no annotations."""

from functools import cache

from arguendo.corpora.domain import Domain
from arguendo.dialogue.moves import Context
from arguendo.language.hearing import Listener
from arguendo.schema import Category, Feature, Interval, Outcome, Schema
from tests.language.notation import spell


def number(name, low, high, **options):
    return Feature(name, whole=isinstance(high, int), range=Interval(low, high), **options)


def choice(name, *values):
    return Feature(name, categories=tuple(map(Category, values)))


class Table:
    """A listener, with a case on file that got an outcome other than the desired one."""

    def __init__(self, schema, values):
        self.schema = schema
        self.values = values
        self.outcome = next(each.value for each in schema.outcomes if each.value != schema.desired)
        self.listener = Listener(schema)

    @classmethod
    def of(cls, *columns, outcomes=("no", "yes"), target=""):
        """From pairs of a feature and its value on file. The last outcome is the desired one."""
        features = tuple(feature for feature, _ in columns)
        schema = Schema(features, tuple(map(Outcome, outcomes)), outcomes[-1], target=target)
        return cls(schema, {feature.name: value for feature, value in columns})

    def moves(self, text, **context):
        return self.listener.hear(text, Context(self.values, self.outcome, **context))

    def hear(self, text, **context):
        return spell(self.moves(text, **context))


@cache
def credit():
    """A man of 32, overdrawn and living rent-free, who asks for 11,760 DM over 39 months."""
    domain = Domain.load("credit")
    return Table(domain.schema, dict(domain.case(395).values))


@cache
def loans():
    return Table.of(
        (choice("Gender", "Male", "Female"), "Female"),
        (choice("Married", "Yes", "No"), "No"),
        (number("Dependents", 0, 5), 2),
        (choice("Education", "Graduate", "Not Graduate"), "Graduate"),
        (number("MonthlyIncome", 800, 15000), 3000),
        (number("Spouse_Income", 0, 9000), 0),
        (number("LoanAmount", 5000, 400000), 120000),
        (number("Loan_Term", 12, 360), 240),
        (number("CreditScore", 300, 850), 610),
        (number("DebtToIncomeRatio", 0.0, 1.0), 0.45),
        (choice("employment", "< 1 yr", "1 <= ... < 4 yrs", ">= 4 yrs"), "< 1 yr"),
        (choice("HomeOwnership", "RENT", "OWN", "MORTGAGE"), "RENT"),
        (number("Age", 18, 75), 41),
        outcomes=("N", "Y"),
    )


@cache
def patients():
    return Table.of(
        (number("age", 25, 85), 67),
        (choice("sex", "M", "F"), "M"),
        (number("bmi", 18.0, 43.0), 31.5),
        (number("systolic_bp", 90, 200), 150),
        (number("cholesterol", 120, 400), 260),
        (choice("smoking_status", "never smoked", "formerly smoked", "smokes"), "smokes"),
        (choice("hypertension", 0, 1), 1),
        (choice("family_history", False, True), False),
        (choice("stress", "very low", "low", "high", "very high"), "high"),
        (number("exercise_hours_per_week", 0, 20), 1),
        outcomes=(1, 0),
        target="stroke",
    )
