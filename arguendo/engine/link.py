"""How the scores that a model adds up become the numbers that it reports: plain data."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]


class Stage(NamedTuple):
    curve: str  # a key of CURVES
    parameters: tuple[float, ...] = ()

    def __call__(self, numbers: Floats) -> Floats:
        return CURVES[self.curve](numbers, *self.parameters)


@dataclass(frozen=True)
class Link:
    scale: str  # what the scores are: "probability", "log-odds", "prediction", "path length"...
    gives: Literal["probabilities", "prediction", "nothing"]
    stages: tuple[Stage, ...] = ()

    def __call__(self, scores: Floats) -> Floats:
        with np.errstate(over="ignore", under="ignore"):
            for stage in self.stages:
                scores = stage(scores)
        return scores

    def then(self, curve: str, *parameters: float) -> "Link":
        return replace(self, stages=(*self.stages, Stage(curve, tuple(map(float, parameters)))))


def _exp(x: Floats) -> Floats:
    """The C library's, as the models use. NumPy's own can differ in the last bit."""
    return np.array(list(map(math.exp, np.minimum(x, 709).ravel().tolist()))).reshape(x.shape)


def _shares(x: Floats) -> Floats:
    return np.asarray(x / x.sum(axis=1, keepdims=True))


def _interpolate(x: Floats, *knots: float) -> Floats:
    return np.interp(x, knots[::2], knots[1::2])


def _power(logs: Floats, power: float) -> Floats:
    return np.expm1(power * logs) / power if power else logs


def _yeo_johnson(x: Floats, power: float) -> Floats:
    logs = np.log1p(np.abs(x))
    return np.where(x >= 0, _power(logs, power), -_power(logs, 2 - power))


CURVES: dict[str, Callable[..., Floats]] = {
    "affine": lambda x, slope, offset: x.astype(float) * slope + offset,
    "box-cox": lambda x, power: _power(np.log(x), power),
    "exp": _exp,
    "exp32": lambda x: _exp(x).astype(np.float32),
    "exp2": lambda x: 2**x,
    "expm1": np.expm1,
    "float32": lambda x: x.astype(np.float32),
    "interpolate": _interpolate,
    "last": lambda x: x[:, -1:],
    "log": np.log,
    "log1p": np.log1p,
    "logistic": lambda x: 1 / (1 + _exp(-x)),
    "logistic32": lambda x: 1 / (1 + _exp(-x.astype(np.float32)).astype(np.float32)),
    "pair": lambda x: np.hstack([1 - x, x]),
    "shares": _shares,
    "signed": lambda x: np.hstack([-x, x]),
    "softmax": lambda x: _shares(np.exp(x - x.max(axis=1, keepdims=True))),
    "sqrt": np.sqrt,
    "square": lambda x: x * np.abs(x),
    "yeo-johnson": _yeo_johnson,
}
