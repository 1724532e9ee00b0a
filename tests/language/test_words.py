import math

import pytest

from arguendo.language.speaking import Words
from arguendo.language.speaking.words import percent
from arguendo.schema import Category, Feature, Interval, Outcome, Schema

BANDS = (
    Category("none", band=Interval(0, 0)),
    Category("low", band=Interval(0, 100, open_low=True, open_high=True)),
    Category("mid", band=Interval(100, 500, open_high=True)),
    Category("high", band=Interval(500, math.inf)),
)
SCHEMA = Schema(
    (
        Feature("rate"),
        Feature("pay", unit="$"),
        Feature("term", unit="months", whole=True),
        Feature("built", whole=True, range=Interval(1900, 2020)),
        Feature("savings", unit="DM", categories=BANDS),
        Feature("owner", categories=(Category(0), Category(1))),
        Feature("region", categories=(Category(1), Category(2), Category(3))),
    ),
    (Outcome(0), Outcome(1)),
    desired=1,
    target="repaid",
)
WORDS = Words(SCHEMA, "analyst")


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("rate", 103.67, "103.67"),
        ("rate", 0.0000123, "0.0000123"),
        ("rate", None, "unknown"),
        ("pay", -2400.0, "-$2,400"),
        ("term", 1, "1 month"),
        ("built", 1999, "1999"),
        ("owner", 1, "yes"),
        ("savings", "\x1b[2Jlow", " [2Jlow"),
    ],
)
def test_a_value_is_said_exactly_in_its_own_unit(name, value, said):
    assert WORDS.value(name, value) == said


@pytest.mark.parametrize(
    ("name", "extent", "said"),
    [
        ("term", Interval(high=18), "the term at 18 months or less"),
        ("term", Interval(12, 18), "the term at 12 to 18 months"),
        ("savings", ("mid", "high"), "the savings at 100 DM or more"),
        ("savings", ("low", "mid", "high"), "the savings at over 0 DM"),
        ("savings", ("none", "low"), "the savings at under 100 DM"),
        ("savings", ("low", "high"), "the savings as “low” or “high”"),
        ("region", (1, 2), "the region as “1” or “2”"),
    ],
)
def test_a_range_is_said_without_taking_in_other_values(name, extent, said):
    assert WORDS.within(name, extent) == said


def test_a_bare_number_as_an_outcome_is_named_by_its_column():
    assert WORDS.outcome(1) == "classed as “repaid: 1”"


@pytest.mark.parametrize(
    ("share", "said"),
    [(0.724, "72%"), (0.998, "99.8%"), (0.502, "50.2%"), (0.5, "50%"), (1, "100%")],
)
def test_rounding_makes_no_certainty_and_no_tie(share, said):
    assert percent(share) == said


def test_a_count_is_never_said_to_be_zero_or_less():
    count, change = (Feature("n", whole=True, range=Interval(low, 5)) for low in (0, -5))
    assert WORDS.interval(count, Interval(high=0)) == "0"
    assert WORDS.interval(change, Interval(high=0)) == "0 or less"
