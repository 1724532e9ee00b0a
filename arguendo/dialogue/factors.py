"""The main factors of a case, at the level of detail that the person has asked for."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Move
from arguendo.dialogue.scene import Answers, Scene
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
    aside = {*apart, *scene.state.dispute.contested}
    pulls = _pulls(scene, aside, -1 if against else 1)
    ranked = sorted((name for name in pulls if pulls[name] > 0), key=lambda name: -pulls[name])
    told = {name for name in ranked if only_new and Fact.factor(name) in mind.told}
    chosen = [name for name in ranked if name not in aside | told][: count or COUNTS[mind.detail]]
    if count is None:
        chosen = [name for name in chosen if pulls[name] >= SLIGHT * pulls[chosen[0]]]
    heavier = takewhile(lambda name: name not in chosen[-1:], ranked)
    skipped = tuple(name for name in heavier if name in aside and name not in told)
    features = [name for name in chosen if name in schema.positions]
    chosen.sort(key=lambda name: -scene.survey.recency({name}.intersection(features)))
    values = scene.values(features)
    return a.Factors(tuple(chosen), values, scene.case.outcome, against, skipped, bool(told))


def _pulls(scene: Scene, aside: set[str], sign: int) -> dict[str, float]:
    """Contributions toward the case's outcome. At the simple level, a group's are added up."""
    case, grouped = scene.case, scene.state.mind.detail is Detail.GROUPS
    pulls: dict[str, float] = defaultdict(float)
    for name, pull in case.contributions(toward=case.outcome).items():
        group = case.schema[name].group if grouped and name not in aside else ""
        pulls[group if group and group not in case.schema.positions else name] += sign * pull
    return pulls
