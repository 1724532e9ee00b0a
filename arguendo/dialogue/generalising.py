"""Tests a claim such as "so short loans always pass", by looking for a counter-example."""

from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Awaiting, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.engine.plausibility import tail
from arguendo.schema import Direction, Extent, Interval


def generalise(scene: Scene, move: Move) -> Answers:
    """The counter-example is the person's own case, changed, so it shows nobody else's record."""
    case = scene.case
    where: dict[str, Extent] = {name: (value,) for name, value in move.changes.items()}
    vague = (name for name in move.directions if case.schema[name].ranks(case.values[name]))
    where |= {name: _meant(scene, name, move.directions[name]) for name in vague} | {**move.ranges}
    if not where:
        yield a.Prompt(Awaiting.DETAIL, (move,))
        return
    claimed = case.schema.desired if move.outcome is None else move.outcome
    others = (each.value for each in case.schema.outcomes if each.value != claimed)
    searches = [case.why(foil=outcome, ranges=where) for outcome in others]
    example = min(
        (each for each in searches if each.exists), key=lambda each: len(each.changes), default=None
    )
    proven = all(each.status != "unknown" for each in searches)
    if example is None:
        yield a.Generalised(where, claimed, None, None, proven)
    else:
        changes = scene.values(where) | example.changes
        yield a.Generalised(where, claimed, changes, example.outcome, proven=True)


def _meant(scene: Scene, name: str, direction: Direction) -> Extent:
    """What "short" means: far enough to change this outcome, or else the table's end quarter."""
    stretch = scene.survey.effect(name).beyond(direction)
    if stretch and isinstance(extent := stretch.extent, Interval):
        return Interval(low=extent.low) if direction == "up" else Interval(high=extent.high)
    return tail(scene.case, name, direction)
