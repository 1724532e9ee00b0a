"""Turns a column of numbers into categories or back."""

from collections.abc import Iterable

import numpy as np

from arguendo.engine.rows import Column
from arguendo.errors import InputError
from arguendo.schema import Value


def as_categories(column: Column) -> Column:
    if column.categories is not None:
        return column
    numbers, codes = np.unique(column.cells, return_inverse=True)
    values = [int(each) if each % 1 == 0 else each for each in numbers.tolist() if each == each]
    return Column(np.where(codes < len(values), codes, -1).astype(np.int32), tuple(values))


def as_numbers(name: str, column: Column) -> Column:
    if column.categories is None:
        return column
    if text := [each for each in column.categories if isinstance(each, str)]:
        raise InputError(f"{name} must hold numbers, but it holds {text[0]!r}.")
    exact = np.array(column.categories)
    if exact.dtype.kind == "i" and column.cells.min() >= 0:
        return Column(exact.astype(np.int64)[column.cells.astype(np.intp)])
    numbers = np.array([*column.categories, np.nan], np.float64)  # the code -1 reads the NaN
    if rounded := set(column.categories).difference(numbers.tolist()):
        raise InputError(
            f"{name} holds {rounded.pop()}, too large to keep exactly in that column. "
            "Rescale the column, or fill its gaps."
        )
    return Column(numbers[column.cells.astype(np.intp)])


def in_order(values: Iterable[Value]) -> list[Value]:
    """The distinct values: numbers by size, then text by the alphabet."""
    return sorted(dict.fromkeys(values), key=lambda each: (isinstance(each, str), each))
