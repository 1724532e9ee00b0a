"""Reads scikit-learn's own tree models."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn import ensemble, tree
from sklearn.base import is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble._iforest import _average_path_length

from arguendo.engine.importers.core import (
    BINARY,
    LOG_ODDS,
    LOG_PREDICTION,
    PREDICTION,
    SOFTMAX,
    Core,
    Tree,
    Trees,
    dense,
    last_to_round_to,
    one_score,
    several_targets,
)
from arguendo.engine.link import Floats, Link
from arguendo.errors import ModelError


def _forest(model: Any) -> Core:
    if model.n_outputs_ > 1:
        raise several_targets()
    members = getattr(model, "estimators_", [model])
    trees = [_tree(each.tree_, each.tree_.value[:, 0]) for each in members]
    form = Trees(trees, np.zeros(trees[0].values.shape[1]), divisor=len(trees))
    if is_classifier(model):
        return Core(form, Link("probability", "probabilities"), model.classes_)
    return Core(form, PREDICTION)


def _isolation_forest(model: Any) -> Core:
    """The score is the mean path length, as a share of that of an ordinary row."""
    trees = []
    for member, inputs in zip(model.estimators_, model.estimators_features_, strict=True):
        nodes = member.tree_
        unbuilt = _average_path_length(nodes.n_node_samples)
        read = _tree(nodes, (nodes.compute_node_depths() + unbuilt - 1.0)[:, None])
        subset = len(inputs) < model.n_features_in_  # else the tree was given every column
        trees.append(replace(read, input=inputs[read.input.clip(0)]) if subset else read)
    divisor = len(trees) * _average_path_length([model.max_samples_])[0]
    link = Link("path length", "prediction").then("affine", -1, 0).then("exp2")
    return Core(
        Trees(trees, np.zeros(1), divisor),
        link,
        classes=(-1, 1),
        second=lambda scores: -link(scores) - model.offset_ >= 0,
    )


def _boosting(model: Any) -> Core:
    constant = isinstance(model.init_, str | DummyClassifier | DummyRegressor)
    if not constant or getattr(model.init_, "strategy", "") in ("stratified", "uniform"):
        raise ModelError(
            f"The boosting starts from the predictions of a {type(model.init_).__name__}, which "
            "differ from row to row. Fit it without init."
        )
    width = model.estimators_.shape[1]
    trees = [
        _tree(each.tree_, one_score(model.learning_rate * each.tree_.value[:, 0, 0], at, width))
        for stage in model.estimators_
        for at, each in enumerate(stage)
    ]
    form = Trees(trees, model._raw_predict_init(np.zeros((1, model.n_features_in_)))[0])
    if not is_classifier(model):
        return Core(form, PREDICTION)
    link = SOFTMAX if width > 1 else BINARY
    if model.loss == "exponential":
        halved = replace(LOG_ODDS, scale="half log-odds").then("affine", 2, 0)
        link = halved.then("logistic").then("pair")
    return Core(form, link, model.classes_, second=lambda scores: scores >= 0)


def _histogram_boosting(model: Any) -> Core:
    width = model.n_trees_per_iteration_
    trees = [
        _binned_tree(each, at, width) for row in model._predictors for at, each in enumerate(row)
    ]
    categories = {}
    if model._preprocessor is not None:
        known = model._preprocessor.named_transformers_["encoder"].categories_
        categories = dict(zip(np.flatnonzero(model.is_categorical_).tolist(), known, strict=True))
    core = Core(
        Trees(trees, model._baseline_prediction[0].astype(float)),
        LOG_PREDICTION.then("exp") if model.loss in ("poisson", "gamma") else PREDICTION,
        encode=lambda given: dense(model._preprocess_X(given, reset=False)),
        categories=categories,
    )
    if not is_classifier(model):
        return core
    link = SOFTMAX if width > 1 else BINARY
    return replace(core, link=link, classes=model.classes_, second=lambda scores: scores > 0)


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


def _binned_tree(predictor: Any, position: int, width: int) -> Tree:
    nodes = predictor.nodes
    leaf = nodes["is_leaf"].astype(bool)
    bits = np.unpackbits(predictor.raw_left_cat_bitsets.view(np.uint8), axis=1, bitorder="little")
    return Tree(
        np.where(leaf, -1, nodes["left"].astype(int)),
        nodes["right"].astype(int),
        nodes["feature_idx"],
        nodes["num_threshold"],
        nodes["missing_go_to_left"].astype(bool),
        one_score(nodes["value"], position, width),
        nodes["count"],
        {
            node: np.flatnonzero(bits[nodes["bitset_idx"][node]]).tolist()
            for node in np.flatnonzero(nodes["is_categorical"] & ~leaf).tolist()
        },
    )


READERS: dict[tuple[type, ...], Callable[[Any], Core]] = {
    (tree.DecisionTreeClassifier, tree.DecisionTreeRegressor): _forest,
    (ensemble.RandomForestClassifier, ensemble.RandomForestRegressor): _forest,
    (ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor): _forest,
    (ensemble.IsolationForest,): _isolation_forest,
    (ensemble.GradientBoostingClassifier, ensemble.GradientBoostingRegressor): _boosting,
    (ensemble.HistGradientBoostingClassifier,): _histogram_boosting,
    (ensemble.HistGradientBoostingRegressor,): _histogram_boosting,
}
