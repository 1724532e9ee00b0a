"""Reads scikit-learn's own tree models."""

from typing import Any

import numpy as np
from sklearn import ensemble, tree
from sklearn.base import is_classifier

from arguendo.engine.importers.core import Core, Tree, Trees, last_to_round_to
from arguendo.engine.link import Floats, Link
from arguendo.errors import ModelError


def _forest(model: Any) -> Core:
    if model.n_outputs_ > 1:
        raise ModelError("The model predicts several targets. Fit one model to each.")
    members = [each.tree_ for each in getattr(model, "estimators_", [model])]
    trees = [_tree(each, each.value[:, 0]) for each in members]
    form = Trees(trees, np.zeros(trees[0].values.shape[1]), divisor=len(trees))
    if is_classifier(model):
        return Core(model, form, Link("probability", "probabilities"), tuple(model.classes_))
    return Core(model, form, Link("prediction", "prediction"))


def _tree(nodes: Any, values: Floats) -> Tree:
    return Tree(
        nodes.children_left,
        nodes.children_right,
        nodes.feature,
        last_to_round_to(nodes.threshold),
        nodes.missing_go_to_left.astype(bool),
        values,
        nodes.weighted_n_node_samples,
    )


READERS = {
    tree.DecisionTreeClassifier: _forest,
    tree.DecisionTreeRegressor: _forest,
    ensemble.RandomForestClassifier: _forest,
    ensemble.RandomForestRegressor: _forest,
    ensemble.ExtraTreesClassifier: _forest,
    ensemble.ExtraTreesRegressor: _forest,
}
