"""What becomes of an estimator's scores, through the wrappers around it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor

from arguendo.engine.floats import HUGE, between
from arguendo.engine.importers.core import Core, Flags
from arguendo.engine.link import Floats, Link
from arguendo.errors import ModelError
from arguendo.schema import Value, plain

TOLERANCE = 1e-7  # of a curve that is stored as points
MOST_POINTS = 100_000


@dataclass(frozen=True)
class Head:
    link: Link  # to be stored
    respond: Callable[[Floats], Floats]  # the same by the wrappers' own code, to place cutoffs
    labels: tuple[Value, ...]
    second: Callable[[Floats], Flags] | None  # as in `Core`
    width: int
    pivot: int | None  # the one score that decides, if one does
    span: tuple[float, float]  # of that score


def follow(core: Core, wrappers: list[Any]) -> Head:
    width = len(core.form.base)
    head = Head(
        core.link,
        core.link,
        tuple(map(plain, core.classes)),
        core.second,
        width,
        pivot=0 if width == 1 else None,
        span=(0, 1) if core.link.scale == "probability" else (-HUGE, HUGE),
    )
    for wrapper in wrappers:
        if isinstance(wrapper, CalibratedClassifierCV):
            head = _calibrated(head, wrapper.calibrated_classifiers_[0])
        elif isinstance(wrapper, TransformedTargetRegressor):
            head = _retargeted(replace(head, span=core.form.span()), wrapper.transformer_)
        else:
            head = _thresholded(head, wrapper)
    return head


def _calibrated(head: Head, fitted: Any) -> Head:
    calibrator, binary = fitted.calibrators[0], len(head.labels) == 2
    raw = hasattr(fitted.estimator, "decision_function")
    link = replace(head.link, gives="probabilities", stages=() if raw else head.link.stages)
    respond = (lambda scores: scores) if raw else head.respond
    pivot = head.width - 1 if binary else None
    if fitted.method == "temperature":
        link = link.then("affine", 1, 1e-12).then("log") if not raw else link
        link = link.then("signed") if raw and binary else link
        link = link.then("affine", calibrator.beta_, 0).then("softmax")
        return replace(head, link=link, respond=link, second=None, pivot=pivot)
    if not binary:
        raise ModelError(
            f"{fitted.method.capitalize()} calibration of several classes can reorder them in ways "
            "that can't be explained exactly. Use method='temperature', or the uncalibrated model."
        )
    link = link.then("last")
    if fitted.method == "sigmoid":
        link = link.then("affine", -calibrator.a_, -calibrator.b_).then("logistic")
    else:
        link = _through(link, calibrator.X_thresholds_, calibrator.y_thresholds_)

    def calibrate(scores: Floats) -> Floats:
        chance = calibrator.predict(respond(scores)[:, -1]).astype(float)
        return np.column_stack([1 - chance, chance])

    return replace(head, link=link.then("pair"), respond=calibrate, second=None, pivot=pivot)


def _thresholded(head: Head, wrapper: Any) -> Head:
    """After FixedThresholdClassifier or TunedThresholdClassifierCV."""
    inner = getattr(wrapper, "estimator_", wrapper.estimator)
    raw = wrapper.response_method == "decision_function" or not hasattr(inner, "predict_proba")
    if hasattr(wrapper, "best_threshold_"):
        cutoff, label = wrapper.best_threshold_, wrapper._curve_scorer._get_pos_label()
    else:
        auto = 0 if raw else 0.5
        cutoff, label = (
            auto if wrapper.threshold == "auto" else wrapper.threshold,
            wrapper.pos_label,
        )
    positive = 1 if label is None else head.labels.index(label)

    def second(scores: Floats) -> Flags:
        own = scores[:, 0] * (2 * positive - 1) if raw else head.respond(scores)[:, positive]
        return np.asarray((own >= cutoff) == positive)

    return replace(head, second=second, pivot=positive if head.pivot is None else head.pivot)


def _retargeted(head: Head, transformer: Any) -> Head:
    """After TransformedTargetRegressor, which turns predictions back into original units."""

    def restore(predictions: Floats) -> Floats:
        return np.asarray(transformer.inverse_transform(predictions))

    low, high = head.link(np.array(head.span)[:, None])[:, 0].astype(float)
    link = replace(head.link, scale="transformed prediction")
    return replace(
        head,
        link=_imitate(link, restore, between(low, high)),
        respond=lambda scores: restore(head.respond(scores)),
    )


def _imitate(link: Link, curve: Callable[[Floats], Floats], points: Floats) -> Link:
    """`link` and then `curve`, as plain data: by name if it is well known, or else as points."""
    zero, one = curve(np.array([[0.0], [1.0]]))[:, 0]
    heights = curve(points[:, None])
    bare, scale = replace(link, stages=()), abs(one - zero)
    line, power = bare.then("affine", one - zero, zero), bare.then("affine", np.log(one), 0)
    for guess in (line, power.then("exp"), bare.then("expm1")):
        ours = guess(points[:, None]).clip(max=HUGE)
        if np.allclose(ours, heights.clip(max=HUGE), TOLERANCE, TOLERANCE * scale):
            return replace(link, stages=link.stages + guess.stages)
    points = points[np.isfinite(heights[:, 0])]
    while len(points) < MOST_POINTS:
        heights, middles = curve(points[:, None])[:, 0], (points[:-1] + points[1:]) / 2
        errors = curve(middles[:, None])[:, 0] - (heights[:-1] + heights[1:]) / 2
        rough = np.abs(errors) > TOLERANCE * (np.abs(heights[1:]) + scale)
        if not rough.any():
            return _through(link, points, heights)
        points = np.append(points, middles[rough])
        points.sort()
    raise ModelError(
        "The target's transformation is too irregular to store. Use a logarithm or a scaler."
    )


def _through(link: Link, points: Floats, heights: Floats) -> Link:
    return link.then("interpolate", *np.column_stack([points, heights]).ravel())
