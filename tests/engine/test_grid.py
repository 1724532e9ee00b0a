import math

from arguendo.engine.axes import CategoryAxis, NumberAxis
from arguendo.engine.grid import Grid
from arguendo.schema import Category, Feature, Interval


def number(cuts, marker=None, **annotations):
    return Grid(Feature("x", **annotations), NumberAxis("x", cuts, True, marker))


def test_grid_values_print_cleanly():
    grid = number((0.3,), step=0.1, range=Interval(0, 0.7, open_low=True))
    assert str(list(grid.values())) == "[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]"


def test_a_whole_number_has_no_value_between_two_integers():
    grid = number((1.2, 1.7, 3.0), whole=True, step=0.5, range=Interval(0, 3))
    assert grid.bins == (1, 3, 4)
    assert str(list(grid.values())) == "[0, 1, 2, 3]"


def test_limits_rule_out_bins():
    assert number((-5.0, 0.0, 9.0), limits=Interval(0, 9, open_low=True)).bins == (3,)


def test_a_number_that_the_pipeline_refuses_is_not_possible():
    axis = NumberAxis("x", (-5.0, 1.0, 9.0), True, least=0, most=2.5)
    grid = Grid(Feature("x", range=Interval(-10, 10)), axis)
    assert grid.bins == (2, 3)
    assert list(grid.values()) == [0, 1, 2]
    assert grid.value(3, near=100) <= 2.5


def test_a_value_is_as_round_as_its_bin_allows():
    grid = number((0.12345, 0.1236, 250.0), step=100)
    assert [grid.value(bin, near=1000) for bin in grid.bins] == [0, 0.1236, 200, 1000]


def test_the_missing_marker_is_never_shown():
    grid = number((-999.5, -998.5), marker=-999, whole=True, range=Interval(-1000, -998))
    assert grid.bins == (1, 3)
    assert list(grid.values()) == [-1000, -998]
    assert number((), marker=0).value(1) != 0


def test_an_extent_is_rounded_inward_and_open_at_the_last_bin():
    grid = number((103.5, 108.0, 247.0), step=10, limits=Interval(0))
    assert grid.extent([1, 2]) == Interval(-math.inf, 100)
    assert grid.extent([2, 3]) == Interval(110, 240)
    assert grid.extent([2]) == Interval(104, 108)
    assert grid.extent([2, 3, 4], holding=103.67) == Interval(103.6, math.inf)


def test_a_category_that_the_model_does_not_take_is_not_offered():
    feature = Feature("x", categories=tuple(map(Category, "abc")))
    grid = Grid(feature, CategoryAxis("x", ("c", "a"), False, False))
    assert list(grid.values()) == ["a", "c"]
    assert grid.extent([1]) == ("c",)


def test_coded_categories_may_share_a_bin():
    feature = Feature("x", categories=tuple(map(Category, (1, 2, 3))))
    grid = Grid(feature, NumberAxis("x", (2.5,), False))
    assert (grid.bins, grid.extent([1]), grid.value(2)) == ((1, 2), (1, 2), 3)
