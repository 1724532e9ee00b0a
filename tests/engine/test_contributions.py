from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import comb

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from arguendo import InputError
from tests.engine.loans import MODELS, fitted, loans


def expected_leaf(tree, cells, known, node=0):
    """scikit-learn's own tree, followed where a column is known and averaged where it is not."""
    column, children = tree.feature[node], [tree.children_left[node], tree.children_right[node]]
    if column < 0:
        return tree.value[node, 0]
    if known[column]:
        missing = np.isnan(cells[column])
        left = tree.missing_go_to_left[node] if missing else cells[column] <= tree.threshold[node]
        return expected_leaf(tree, cells, known, children[not left])
    leaves = [expected_leaf(tree, cells, known, child) for child in children]
    return np.average(leaves, axis=0, weights=tree.weighted_n_node_samples[children])


def by_definition(estimator, cells, owners):
    """The base and the Shapley values, by class, where `owners` names each column's player."""
    trees = [each.tree_ for each in getattr(estimator, "estimators_", [estimator])]
    players = sorted(set(owners))
    worth = {
        frozenset(team): np.mean(
            [expected_leaf(tree, cells, np.isin(owners, team)) for tree in trees], axis=0
        )
        for size in range(len(players) + 1)
        for team in combinations(players, size)
    }
    return worth[frozenset()], {
        player: sum(
            (worth[team | {player}] - worth[team]) / comb(len(players) - 1, len(team))
            for team in worth
            if player not in team
        )
        / len(players)
        for player in players
    }


@pytest.mark.parametrize("kind", ["tree", "forest", "three classes"])
def test_contributions_are_the_shapley_values_of_the_raw_columns(kind):
    domain, model, data, _ = loans(kind, gaps=True)
    owners = [name.split("__")[1].split("_")[0] for name in model[:-1].get_feature_names_out()]
    assert data.debt[:8].isna().any()
    for position, cells in enumerate(model[:-1].transform(data[:8])):
        base, values = by_definition(model[-1], cells, owners)
        for column, outcome in enumerate(model.classes_):
            found = domain.case(position).contributions(toward=outcome)
            assert found.base == pytest.approx(base[column], abs=1e-12)
            assert dict(found) == pytest.approx(
                {n: v[column] for n, v in values.items()}, abs=1e-12
            )


def test_they_stay_exact_with_more_features_on_a_path_than_one_walk_can_integrate():
    random = np.random.default_rng(0)
    data = pd.DataFrame(random.random((3000, 10)) < 0.8, columns=list("abcdefghij")).astype(int)
    tree = DecisionTreeClassifier(random_state=0)
    domain = fitted(tree, data, data.all(axis=1))
    assert tree.get_depth() == 10
    _, values = by_definition(tree, data.to_numpy()[0], list(data))
    expected = {name: value[1] for name, value in values.items()}
    assert dict(domain.case(0).contributions()) == pytest.approx(expected, abs=1e-14)


@pytest.mark.parametrize("kind", MODELS)
def test_base_plus_contributions_is_the_score_on_the_stated_scale(kind):
    loan = loans(kind, gaps=True)
    chances = loan.model.predict_proba(loan.data)[:, list(loan.model.classes_).index("yes")]
    for case, chance in zip(loan.cases(), chances, strict=False):
        found = case.contributions()
        score = {
            "probability": chance,
            "log-odds": np.log(chance + 1e-99) - np.log1p(1e-15 - chance),
        }
        assert found.toward == "yes"
        assert found.score == pytest.approx(score[found.scale], abs=1e-5)


def test_they_add_up_on_a_tree_that_is_hundreds_deep():
    data = pd.DataFrame(np.eye(240, 120) + np.eye(240, 120, -120) * 2).add_prefix("x")
    tree = DecisionTreeClassifier(random_state=0)
    domain = fitted(tree, data, data.index < 120)
    assert tree.get_depth() > 100
    scores = domain.cohort().contributions().sum(axis=1) + domain.case(0).contributions().base
    assert scores == pytest.approx(tree.predict_proba(data)[:, 1], abs=1e-11)


def test_a_model_without_a_split_credits_nothing():
    data = pd.DataFrame({"x": range(8)})
    stump = RandomForestClassifier(3, min_samples_split=99, bootstrap=False)
    found = fitted(stump, data, data.x > 5).case(0).contributions()
    assert (dict(found), found.base) == ({"x": 0}, 0.25)


def test_threads_sharing_a_model_get_the_same_values_as_a_cohort():
    domain = loans().domain
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda row: list(domain.case(row).contributions().values()), range(150))
    assert np.array(list(found)) == pytest.approx(domain.cohort().contributions()[:150], abs=1e-14)


def test_an_unknown_outcome_is_refused_with_the_choice():
    with pytest.raises(InputError, match="'no', 'yes'"):
        loans().domain.case(0).contributions(toward="perhaps")
