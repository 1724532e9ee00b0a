"""Compares a compiled model with the model's own predictions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from arguendo.engine import rows
from arguendo.engine.axes import Axis, NumberAxis
from arguendo.engine.compiled import Compiled
from arguendo.engine.importers.columns import Column, as_rows
from arguendo.engine.importers.outcomes import Rule
from arguendo.engine.importers.table import Table
from arguendo.engine.linear.form import Linear
from arguendo.engine.link import Floats
from arguendo.errors import ModelError
from arguendo.schema import Feature, Schema

MOST_ROWS = 10_000  # of the table, evenly spaced
PROBES = (256, 4_096)  # the least and the most made-up rows
TOLERANCE = 1e-5  # on a reported number, relative to its size; outcomes must be the same


def verify(compiled: Compiled, model: Any, table: Table, rule: Rule) -> None:
    """Check the table's rows, and then rows in which every value is at or next to a split."""
    named = {column.name: column for column in table.columns}
    columns = [named[axis.name] for axis in compiled.axes]
    some = slice(None, None, -(-table.length // MOST_ROWS))
    own = [column.cells[some] for column in columns]
    _compare(compiled, own, model, table.rows(some), rule, "rows of the table")
    edges = [_edges(axis, column) for axis, column in zip(compiled.axes, columns, strict=True)]
    count = int(np.clip(max(map(len, edges)), *PROBES))
    random = np.random.default_rng(0)
    picked = [random.permutation(np.resize(random.permutation(each), count)) for each in edges]
    given = table.probe(dict(zip(columns, picked, strict=True)))
    _compare(compiled, list(map(pd.Series, picked)), model, given, rule, "rows made up at splits")


def _edges(axis: Axis, column: Column) -> Any:
    """The values most likely to show a fault."""
    blank = [column.blank] * axis.takes_missing
    if not isinstance(axis, NumberAxis):
        return np.array([*axis.categories, *blank, *column.strangers * axis.takes_unseen], object)
    numbers = np.concatenate([axis.cuts, np.nextafter(axis.cuts, np.inf), column.seen[:1]])
    if axis.marker is not None:  # a booster reads numbers within rounding of it as missing too
        numbers = np.append(numbers[~np.isclose(numbers, axis.marker, 1e-7, 1e-34)], axis.marker)
    return np.append(numbers, np.array(blank, float))


def _compare(
    compiled: Compiled,
    cells: Sequence["pd.Series[Any]"],
    model: Any,
    given: Any,
    rule: Rule,
    where: str,
) -> None:
    """`cells` and `given` are the same rows, as each side takes them."""
    pairs = zip(compiled.axes, cells, strict=True)
    own = rows.Rows({axis.name: as_rows(each, axis) for axis, each in pairs})
    bare = Schema(tuple(map(Feature, own.columns)), (), compiled.desired)
    bound = compiled.bind(bare)
    points, taken = bound.place_rows(own)
    judged, theirs = bound.judge(points), _outputs(model, given.copy(), rule)
    if rule.cutoffs:
        expected = rule.judge(theirs)
    else:
        expected = np.array([rule.labels.index(each) for each in model.predict(given).tolist()])
    size = np.abs(theirs) + np.nanmedian(np.abs(theirs)) + (theirs.shape[1] > 1)
    apart = np.abs(compiled.link(judged.scores) - theirs) > TOLERANCE * size
    differs = judged.outcomes != expected
    if isinstance(compiled, Linear):  # a score within rounding of a cutoff may fall either way
        differs &= judged.margins[expected, np.arange(len(expected))] < -2 * compiled.rounding
    if (wrong := ~taken | apart.any(axis=1) | differs).any():
        example = own[int(wrong.argmax())]
        raise Disagreement(f"on {wrong.sum()} of {len(wrong)} {where}, such as {example}")


class Disagreement(ModelError):
    """The compiled form and the model differ. The message says where."""


def _outputs(model: Any, given: Any, rule: Rule) -> Floats:
    """The model's own numbers, as the link gives them."""
    if rule.head.link.gives == "probabilities":
        outputs = model.predict_proba(given)
    elif rule.head.link.gives == "nothing":
        outputs = model.decision_function(given)
    else:
        outputs = -model.score_samples(given) if rule.head.labels else model.predict(given)
    return np.asarray(outputs).reshape(len(given), -1)
