"""The main factors of a case, at the level of detail that the person has asked for."""

from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import takewhile

from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.dialogue.survey import survey
from arguendo.engine.case import Case
from arguendo.mentalmodel import Detail, Fact

COUNTS = {Detail.GROUPS: 1, Detail.FEATURES: 2, Detail.FULL: 4}
# A factor lighter than this share of the heaviest is too slight to call a main one.
SLIGHT = 0.1


def reasons(scene: Scene, move: Move) -> Answers:
    """`side` is relative to the desired outcome, unless "more" names the outcome it continues."""
    desired = scene.case.outcome == scene.case.schema.desired
    against = move.side == ("against" if move.outcome is not None or desired else "for")
    factors = main_factors(scene, move.despite, move.count, against)
    # To ask for a number of them is to ask to hear them, told or not.
    if move.outcome is not None or (move.count is None and all_told(scene, factors)):
        factors = main_factors(scene, move.despite, move.count, against, only_new=True)
    yield factors


def all_told(scene: Scene, factors: a.Factors) -> bool:
    return all(Fact.factor(name) in scene.state.mind.told for name in factors.names)


def main_factors(
    scene: Scene,
    apart: Iterable[str] = (),
    count: int | None = None,
    against: bool = False,
    only_new: bool = False,
) -> a.Factors:
    """A heavier factor is passed over only if it has been told, or is named as set aside."""
    schema, mind = scene.case.schema, scene.state.mind
    aside, grouped = {*apart, *scene.state.dispute.contested}, mind.detail is Detail.GROUPS
    weights = pulls(scene.case, against, grouped, aside)
    ranked = sorted(
        (name for name in weights if weights[name] > 0), key=lambda name: -weights[name]
    )
    told = {name for name in ranked if only_new and Fact.factor(name) in mind.told}
    chosen = [name for name in ranked if name not in aside | told][: count or COUNTS[mind.detail]]
    if count is None:
        chosen = [name for name in chosen if weights[name] >= SLIGHT * weights[chosen[0]]]
    heavier = takewhile(lambda name: name not in chosen[-1:], ranked)
    skipped = tuple(name for name in heavier if name in aside and name not in told)
    values = scene.values(name for name in chosen if name in schema.positions)
    if not grouped:
        chosen.sort(key=lambda name: -scene.survey.recency(values.keys() & {name}))
    return a.Factors(
        tuple(chosen), values, scene.case.outcome, against, skipped, bool(told), grouped
    )


def pulls(case: Case, against: bool, grouped: bool, aside: Container[str]) -> dict[str, float]:
    """Contributions toward the case's outcome, or against it. A group's may be added up."""
    contributions, sign = survey(case).contributions(case.outcome), -1 if against else 1
    totals = defaultdict(float, {k: sign * pull for k, pull in contributions.withheld.items()})
    for name, pull in contributions.items():
        group = case.schema[name].group if grouped and name not in aside else ""
        totals[name if not group or group in case.schema.positions else group] += sign * pull
    return dict(totals)
