"""What can be told about a table that has no annotations."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arguendo.corpora import keys, names
from arguendo.corpora.columns import as_numbers
from arguendo.engine.axes import Axis, CategoryAxis
from arguendo.engine.compiled import Compiled
from arguendo.engine.rows import Column
from arguendo.schema import Interval, Value

_SEPARATOR = re.compile(r"[_=.: ]")
_FLAG_PREFIXES = {"is", "has", "had", "was", "can"}  # flags that exclude each other by chance


def label_outcomes(compiled: Compiled, threshold: Any) -> list[dict[str, Any]]:
    """A regressor's "above" means nothing without its cutoff, nor does an anomaly detector's -1."""
    if compiled.link.gives != "prediction":
        return []
    if compiled.desired in (-1, 1):
        unusual = {"value": -1, "label": "flagged as unusual", "aliases": ["unusual", "flagged"]}
        return [unusual, {"value": 1, "label": "taken as normal", "aliases": ["normal"]}]
    ends = np.atleast_1d(threshold).astype(float)[[0, -1]]
    low, high = (np.format_float_positional(end, trim="-") for end in ends)
    labels: dict[Value, str] = {
        "below": f"estimated at under {low}",
        "above": f"estimated at over {high}",
    }
    labels[compiled.desired] = {
        "below": f"estimated at {high} or less",
        "within": f"estimated at {low} to {high}",
        "above": f"estimated at {low} or more",
    }[str(compiled.desired)]
    return [{"value": value, "label": labels[value]} for value in compiled.outcomes]


def infer(
    given: Mapping[str, Any],
    axes: Mapping[str, Axis],
    columns: Mapping[str, Column],
    orders: Mapping[str, list[Value]],
) -> dict[str, Any]:
    """The `given` annotations, with what names and values suggest wherever they are silent.

    `orders` lists the categories of the columns whose type says that they are ordered.
    """
    flags = {name for name, column in columns.items() if _is_flag(column)}
    labels = _labels(list(axes))
    guessed: dict[str, dict[str, Any]] = {}
    for name, axis in axes.items():
        categorical = isinstance(axis, CategoryAxis) or name in flags
        guessed[name] = {
            "label": labels[name],
            "categorical": categorical or "categories" in given["features"].get(name, ()),
            "unit": "" if categorical else names.unit(name),
            "fixed": names.looks_protected(name),
        }
        if isinstance(axis, CategoryAxis) and set(orders.get(name, ())) == set(axis.categories):
            guessed[name] |= {"ordered": True, "categories": orders[name]}
    notes = keys.merge({"features": guessed}, given)
    links = keys.read(notes, keys.DOMAIN).get("links", ())
    if any(isinstance(link, Mapping) and "one_hot" in link for link in links):
        return notes
    dummies = [name for name in axes if name in flags and notes["features"][name]["categorical"]]
    return notes | {"links": [*links, *_dummy_groups({name: columns[name] for name in dummies})]}


def measure(column: Column, marker: float | None) -> dict[str, Any]:
    """`whole`, `step` and `range` of a column of numbers."""
    numbers = column.cells[np.isfinite(column.cells)]
    if marker is not None:
        numbers = numbers[numbers != marker]
    if not len(numbers):
        return {"whole": False, "step": 1, "range": Interval(0, 1)}
    whole = bool((numbers == numbers.round()).all())
    low, high = numbers.min().item(), numbers.max().item()
    if whole:
        low, high = int(low), int(high)
    if low == high:  # one value says little about the others: allow from nothing to twice it
        low, high = sorted((0, 2 * low or 1))
    return {"whole": whole, "step": 1 if whole else _step(numbers), "range": Interval(low, high)}


def _step(numbers: NDArray[Any]) -> float:
    """The data's own resolution, or a power of ten near a hundredth of its spread if coarser."""
    spread = float(numbers.std() if np.ptp(numbers) else abs(numbers[0]))
    finest = round(math.log10(spread / 100))
    for exponent in range(-1, finest - 1, -1):
        for digit in (5, 2.5, 1):
            step = float(f"{digit}e{exponent}")
            if np.allclose(numbers, (numbers / step).round() * step, rtol=1e-7, atol=0):
                return step
    return float(f"1e{finest}")


def _labels(columns: list[str]) -> dict[str, str]:
    """Plain words for each column, or its own name where the words would not tell two apart."""
    sharing = defaultdict(list)
    for name in columns:
        sharing[names.label(name)].append(name)
    return {
        name: name if alike[1:] else label for label, alike in sharing.items() for name in alike
    }


def _is_flag(column: Column) -> bool:
    """Whether it holds booleans, or both 0 and 1 and nothing else."""
    if column.categories is not None:
        booleans = all(isinstance(each, bool) for each in column.categories)
        return set(column.categories) == {0, 1} or (booleans and bool(column.categories))
    zeros, ones = column.cells == 0, column.cells == 1
    return bool(zeros.any() and ones.any() and (zeros | ones | np.isnan(column.cells)).all())


def _dummy_groups(flags: Mapping[str, Column]) -> list[dict[str, Any]]:
    """Links for the flags that share a prefix and are never set together."""
    groups = defaultdict(list)
    for name in flags:
        for separator in _SEPARATOR.finditer(name):
            groups[name[: separator.start()]].append(name)
    links: list[dict[str, Any]] = []
    linked: set[str] = set()
    for prefix in sorted(groups, key=len):
        group = [name for name in groups[prefix] if name not in linked]
        if len(group) < 2:
            continue
        counts = np.sum([as_numbers(name, flags[name]).cells == 1 for name in group], axis=0)
        optional = bool(counts.min() == 0)
        if counts.max() == 1 and not (optional and prefix.lower() in _FLAG_PREFIXES):
            links.append({"one_hot": group, "optional": optional})
            linked.update(group)
    return links
