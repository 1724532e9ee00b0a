"""What the bundled domains promise. `tools/build_credit.py` rebuilds them."""

from collections import Counter
from itertools import product

import pytest

from arguendo import Domain


@pytest.fixture(scope="module")
def credit():
    return Domain.load("credit")


def choices(feature):
    if feature.categories:
        return feature.values
    span = feature.limits if feature.protected else feature.range
    return range(span.low, span.high + 1, feature.step)


def flips(case, *names):
    """By brute force, the values of these features that change the outcome."""
    tried = product(*(choices(case.schema[name]) for name in names))
    changes = (dict(zip(names, values, strict=True)) for values in tried)
    return [each for each in changes if case.what_if(each).outcome != case.outcome]


def test_the_rows_carry_the_corrected_labels(credit):
    rows = range(len(credit.rows))
    assert Counter(credit.rows.truth[row] for row in rows) == {"good": 700, "bad": 300}
    accounts = Counter(credit.rows[row]["checking_account"] for row in rows)
    assert accounts == {"no account": 274, "overdrawn": 269, "under 200": 63, "200 or more": 394}


def test_the_forest_beats_approving_everyone_on_held_out_rows(credit):
    accuracy = credit.cohort().accuracy()
    assert accuracy.held_out
    assert accuracy.right / accuracy.checked > 0.7


def test_everything_can_be_spoken(credit):
    features = credit.schema.features
    assert all(each.label and each.aliases for each in features)
    assert all(category.phrase for each in features for category in each.categories)
    assert 0 < sum(bool(each.grounds) for each in features) < len(features)


@pytest.mark.parametrize("amount", [0, 0.5, 99, 100, 499, 500, 999.5, 1000, 1200])
def test_any_amount_of_savings_names_one_category(credit, amount):
    assert sum(amount in each.band for each in credit.schema["savings"].categories) == 1


def test_a_story_tells_its_own_row(credit):
    for persona in credit.personas:
        values = credit.rows[persona.row]
        assert persona.story.startswith(str(values["age"]))
        assert f"{values['amount']:,} DM" in persona.story


def test_some_declined_personas_win_the_protected_objection_and_most_do_not(credit):
    cases = {number: credit.persona(number) for number in range(1, len(credit.personas) + 1)}
    forbidden = [feature.name for feature in credit.schema.features if feature.forbidden]
    assert [case.outcome for case in cases.values()] == ["bad"] * 7 + ["good"] * 3
    assert [number for number, case in cases.items() if flips(case, *forbidden)] == [2, 4, 8]
    assert [number for number, case in cases.items() if flips(case, "age")] == [2, 8]
    assert [number for number, case in cases.items() if case.flip(forbidden).exists] == [2, 4, 8]


def test_the_first_persona_carries_the_opening_conversation(credit):
    case = credit.persona(1)
    assert (case.outcome, case.values["checking_account"]) == ("bad", "overdrawn")
    assert [each["duration"] for each in flips(case, "duration")] == list(range(4, 27))
    assert [each["amount"] for each in flips(case, "amount")] == list(range(250, 8700, 50))
    assert {"savings": "1000 or more"} in flips(case, "savings")
    assert case.why().changes == case.recourse().changes == {"duration": 26}
    assert case.recourse(despite="duration").changes == {"amount": 8650}


def test_the_tree_shares_the_table_and_annotations(credit):
    tree = Domain.load("credit-tree")
    assert (tree.schema, tree.personas) == (credit.schema, credit.personas)
    assert (tree.name, len(tree.rows)) == ("credit-tree", len(credit.rows))
    assert len(tree.model.compiled.roots) == 1
    assert len(credit.model.compiled.roots) == 100
    assert tree.persona(1).outcome == "bad"
