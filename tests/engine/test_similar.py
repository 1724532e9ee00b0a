import numpy as np
import pytest

from arguendo import InputError
from tests.engine.loans import loans


def distances(loan, position):
    data, own = loan.data, loan.data.iloc[position]
    widths = {name: loan.domain.schema[name].range for name in ("age", "debt")}
    numbers = sum((data[n] - own[n]).abs() / (w.high - w.low) for n, w in widths.items())
    return numbers + sum(data[name] != own[name] for name in ("grade", "job", "sex"))


def test_neighbours_are_the_nearest_rows_with_the_models_outcome_and_the_truth():
    loan = loans()
    outcomes = loan.model.predict(loan.data)
    for position, case in enumerate(loan.cases()):
        distance, neighbours = distances(loan, position), case.similar(7)
        nearest = sorted(distance[distance > 0])[:7]
        assert [distance[each.position] for each in neighbours] == pytest.approx(nearest)
        for each in neighbours:
            row = loan.data.iloc[each.position]
            assert (each.outcome, each.truth) == (
                outcomes[each.position],
                loan.truth[each.position],
            )
            assert set(each.differs) == set(row.index[row != loan.data.iloc[position]])


def test_the_cases_own_row_is_never_one_even_after_a_correction():
    case = loans(gaps=True).domain.case(7)
    assert case.values["debt"] is None
    for asked in case, case.what_if({"debt": 3}).what_if({"age": 20}):
        positions = {each.position for each in asked.similar(10_000)}
        assert len(positions) > 590
        assert 7 not in positions


@pytest.mark.parametrize("kind", ["tree", "forest"])
def test_same_leaf_gives_the_rows_that_share_most_leaves(kind):
    loan = loans(kind)
    leaves = loan.model[-1].apply(loan.model[:-1].transform(loan.data)).reshape(len(loan.data), -1)
    for position, case in enumerate(loan.cases()):
        shared = (leaves == leaves[position]).sum(axis=1)
        others = shared[(shared > 0) & (distances(loan, position) > 0)]
        found = [shared[each.position] for each in case.similar(20, same_leaf=True)]
        assert found == np.sort(others)[::-1][:20].tolist()


def test_a_count_below_one_is_refused():
    with pytest.raises(InputError, match="count"):
        loans().domain.case(0).similar(0)
