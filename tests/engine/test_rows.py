import numpy as np
import pytest

from arguendo import InputError
from arguendo.engine.axes import CategoryAxis, NumberAxis
from arguendo.engine.rows import REFUSED, Column
from arguendo.schema import Interval

COLUMNS = [
    Column(np.array([np.nan, -999, -5, 0, 0.5, 1, 2, 2.5, 3])),
    Column(np.array([-999, 0, 1, 2, 3])),
    Column(np.array([0, 1, -1, 2, 1], np.int32), (1, 2.5, "other")),
]


def values(column):
    return [column[position] for position in range(len(column.cells))]


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize(
    "axis",
    [
        NumberAxis("x", (0.5, 2.0), takes_missing=True, marker=-999, least=0, most=2.5),
        NumberAxis("x", (), takes_missing=False),
        CategoryAxis("x", (2, 1, "other"), takes_missing=True, takes_unseen=False),
        CategoryAxis("x", (2, 1), takes_missing=False, takes_unseen=True),
    ],
)
def test_a_column_is_binned_as_its_values_would_be_one_by_one(column, axis):
    for value, bin in zip(values(column), column.bins(axis), strict=True):
        if bin == REFUSED:
            with pytest.raises(InputError):
                axis.bin(value)
        else:
            assert bin == axis.bin(value)


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("extent", [Interval(0, 2.5, open_low=True), (None, 1), ("other", 3), ()])
def test_a_column_lies_within_an_extent_as_its_values_do(column, extent):
    assert column.within(extent).tolist() == [value in extent for value in values(column)]
