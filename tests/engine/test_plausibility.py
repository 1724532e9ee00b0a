from itertools import product

from arguendo import Domain
from arguendo.engine.plausibility import EXPECTED, unseen_together


def test_the_pair_named_is_the_first_that_is_common_apart_and_never_met():
    domain = Domain.load("credit")
    rows, found = [domain.rows[at] for at in range(len(domain.rows))], 0

    def sides(name, value):
        if domain.schema[name].categories:
            return [{at for at, row in enumerate(rows) if row[name] == value}]
        beyond = (lambda x: x >= value, lambda x: x <= value)
        return [{at for at, row in enumerate(rows) if holds(row[name])} for holds in beyond]

    changes = {"amount": 500}, {"amount": 9000}, {"duration": 48}, {"purpose": "new car"}
    for case, change in product(map(domain.case, range(25)), changes):
        values, (name,) = {**case.values, **change}, change
        unmet = (
            (name, other)
            for own in sides(name, values[name])
            for other in values
            for theirs in sides(other, values[other])
            if other != name and not own & theirs and len(own) * len(theirs) >= EXPECTED * len(rows)
        )
        expected = next(unmet, ())
        assert unseen_together(case, change) == expected
        found += bool(expected)
    assert 0 < found < 100
