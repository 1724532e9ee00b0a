"""Which features' effects depend on each other, for any kind of model.

Each row borrows one feature's value from another row of the table, then a second feature's, then
both. Where the two effects just add up, the third change in score is the sum of the first two.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from arguendo.engine.cohort import Cohort
from arguendo.engine.derived.values import changed_columns
from arguendo.engine.link import Floats
from arguendo.engine.rows import Positions, Rows

WEIGHTIEST = 6  # the features that are paired, beside any that are named
DRAWS = 200
NOISE = 1e-6  # a smaller share is rounding


@dataclass(frozen=True)
class Interaction:
    features: tuple[str, str]
    share: float  # the mean size of what does not add up, over that of the largest effect alone


def interactions(cohort: Cohort, names: Sequence[str] = ()) -> tuple[Interaction, ...]:
    """The pairs that interact, strongest first: among `names`, or of one name with the rest."""
    return cohort.once(("interactions", *names), partial(_interactions, cohort, names))


def _interactions(cohort: Cohort, names: Sequence[str]) -> tuple[Interaction, ...]:
    if not len(cohort.taken):
        return ()
    schema = cohort.schema
    named = [schema[name].name for name in dict.fromkeys(names)]
    heavy = [name for name in cohort.importance() if name not in {*named, *schema.derived}]
    paired = named if len(named) > 1 else [*named, *heavy[:WEIGHTIEST]]
    pairs = [pair for pair in combinations(paired, 2) if not named or pair[0] in named]
    random = np.random.default_rng(0)
    rows = random.choice(cohort.taken, DRAWS)
    lenders = random.choice(np.flatnonzero(cohort.table.taken), DRAWS)
    own = _scores(cohort, rows, lenders, ())
    alone = {name: _scores(cohort, rows, lenders, (name,)) - own for name in paired}
    scale, found = max(map(_size, alone.values())), []
    for first, second in pairs:
        left = _scores(cohort, rows, lenders, (first, second)) - own - alone[first] - alone[second]
        if _size(left) > NOISE * max(scale, 1):
            found.append(Interaction((first, second), _size(left) / (scale or _size(left))))
    return tuple(sorted(found, key=lambda each: -each.share))


def _size(changes: Floats) -> float:
    sound = changes[np.isfinite(changes)]
    return float(np.abs(sound).mean()) if len(sound) else 0.0


def _scores(cohort: Cohort, rows: Positions, lenders: Positions, names: Sequence[str]) -> Floats:
    """Toward `desired`, on the scale of the contributions. NaN where the model refuses a row."""
    model, table = cohort.model, cohort.table.rows
    columns = table.take(rows).columns
    lent = {name: table.columns[name].take(lenders) for name in names}
    columns |= changed_columns(model.whole.schema, columns, lent)
    points, taken = model.place_rows(Rows(columns))
    weights = model.compiled.toward(cohort.schema.desired)
    return np.where(taken, model.scores(points) @ weights, np.nan)
