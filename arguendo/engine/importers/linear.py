"""Reads scikit-learn's linear models, and rewrites their weights as terms of raw columns."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from sklearn import linear_model, svm
from sklearn._loss.link import LogLink
from sklearn.base import is_regressor
from sklearn.linear_model._base import LinearClassifierMixin, LinearModel

from arguendo.engine.axes import MISSING
from arguendo.engine.importers.columns import Column, as_rows
from arguendo.engine.importers.core import (
    BINARY,
    LOG_ODDS,
    LOG_PREDICTION,
    PREDICTION,
    SOFTMAX,
    Core,
    Flags,
    Weights,
    dense,
    several_targets,
)
from arguendo.engine.importers.tracing import Trace, Tracer
from arguendo.engine.linear.form import Linear
from arguendo.engine.link import Floats, Link, Stage
from arguendo.errors import ModelError

GENERALISED = (
    linear_model.PoissonRegressor,
    linear_model.GammaRegressor,
    linear_model.TweedieRegressor,
)
KINDS = (LinearClassifierMixin, LinearModel, linear_model.SGDRegressor, svm.LinearSVR, *GENERALISED)

STRAIGHT = Stage("affine", (1.0, 0.0))
CURVES = (STRAIGHT, Stage("log"), Stage("log1p"), Stage("sqrt"))
PRECISION, PRECISION32 = 1e-13, 1e-6  # the relative rounding error of a sum of many terms


def read(model: Any) -> Core:
    weights = np.atleast_2d(dense(model.coef_)).T
    form = Weights(weights, np.full(weights.shape[1], model.intercept_, float))
    if is_regressor(model):
        if weights.shape[1] > 1:
            raise several_targets()
        logged = isinstance(model, GENERALISED) and isinstance(model._base_loss.link, LogLink)
        return Core(form, LOG_PREDICTION.then("exp") if logged else PREDICTION)
    return Core(
        form, _link(model, weights.shape[1] == 1), model.classes_, second=lambda scores: scores > 0
    )


def _link(model: Any, binary: bool) -> Link:
    if not hasattr(model, "predict_proba"):
        return Link("score", "nothing")
    if getattr(model, "loss", "") == "modified_huber":
        if not binary:
            raise ModelError("Several classes under modified_huber can't be read. Use log_loss.")
        return Link("score", "probabilities").then("interpolate", -1, 0, 1, 1).then("pair")
    if binary:
        return BINARY
    one_against_the_rest = isinstance(model, linear_model.SGDClassifier)
    return LOG_ODDS.then("logistic").then("shares") if one_against_the_rest else SOFTMAX


class Fit(NamedTuple):
    """Each input that follows a number is `gain * curve(number) + offset`, or moves in steps."""

    curve: Stage
    gains: Floats  # 0 for steps
    offsets: Floats
    steps: dict[int, Floats]  # the heights that each stepping input steps up from


class Summer:
    def __init__(self, form: Weights) -> None:
        self.form = form

    def build(self, tracer: Tracer, **common: Any) -> Linear:
        single = any(each.single for each in tracer.inputs)
        precision = PRECISION32 if single else PRECISION
        fits = _fits(tracer, precision)
        steps = {input: own for fit in fits.values() for input, own in fit.steps.items()}
        traces = tracer.trace(steps)
        terms = [self._term(trace, fits.get(trace.column)) for trace in traces]
        levels, slopes, curves = zip(*terms, strict=True)
        constant = tracer.usual.copy()
        constant[np.concatenate([trace.inputs for trace in traces])] = 0
        linear = Linear(
            tuple(trace.axis for trace in traces),
            np.concatenate(levels),
            np.array(slopes),
            curves,
            self.form.base + constant @ self.form.weights,
            means=np.zeros_like(slopes),
            rounding=0,
            **common,
        )
        means, size = [], np.abs(linear.base).max()
        for feature, trace in enumerate(traces):
            cells, taken = linear.cells(feature, as_rows(trace.column.cells, trace.axis))
            own = linear.term(feature, cells[taken])
            means.append(own.mean(axis=0))
            size += np.abs(own).max() + np.abs(levels[feature]).max()
        return replace(linear, means=np.array(means), rounding=float(size * precision))

    def _term(self, trace: Trace, fit: Fit | None) -> tuple[Floats, Floats, Stage]:
        weights, heights = self.form.weights[trace.inputs], trace.heights.copy()
        heights[MISSING] *= trace.axis.takes_missing
        if fit is None:
            return heights @ weights, np.zeros(weights.shape[1]), STRAIGHT
        heights[1:] = np.where(fit.gains, fit.offsets, heights[1:])
        return heights @ weights, fit.gains @ weights, fit.curve


def _fits(tracer: Tracer, precision: float) -> dict[Column, Fit]:
    """Recognise what each number's inputs are, from their heights at and between the knots."""
    steps = [step.transformer for step in tracer.table.parts.steps()]
    powers = [Stage(s.method, (float(p),)) for s in steps for p in getattr(s, "lambdas_", [])]
    knots = {each: tracer.knots[each] for each in tracer.inputs if each.categories is None}
    knots = {each: own[own != each.marker] for each, own in knots.items()}
    between = tracer.respond({each: own[:-1] / 2 + own[1:] / 2 for each, own in knots.items()})
    fits = {}
    for column, heights in tracer.respond(knots).items():
        stepping = np.array(
            [np.isin(own, at).all() for own, at in zip(between[column].T, heights.T, strict=True)]
        )
        for curve in (*CURVES, *powers):
            gains, offsets, close = _line(curve(knots[column]), heights, precision)
            if (close | stepping).all():
                own = zip(tracer.inputs[column][stepping], heights.T[stepping], strict=True)
                levels = {int(input): np.unique(each)[:-1] for input, each in own}
                fits[column] = Fit(curve, np.where(stepping, 0, gains), offsets, levels)
                break
        else:
            raise tracer.blame(f"bends {column.name} in a way that a linear form can't hold")
    return fits


def _line(along: Floats, heights: Floats, precision: float) -> tuple[Floats, Floats, Flags]:
    """The straight line through each column of `heights`, and whether the column keeps to it."""
    gains = (heights[-1] - heights[0]) / (along[-1] - along[0])
    centre = np.abs(along).argmin()
    offsets, rises = heights[centre] - gains * along[centre], np.outer(along, gains)
    slack = precision * (np.abs(rises) + np.abs(offsets) + np.abs(gains))
    return gains, offsets, (np.abs(rises + offsets - heights) <= slack).all(axis=0)
