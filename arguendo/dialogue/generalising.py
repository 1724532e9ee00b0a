"""Tests a claim such as "so short loans always pass", by looking for a counter-example."""

from arguendo.dialogue import answers as a
from arguendo.dialogue.explaining import supposed
from arguendo.dialogue.moves import Awaiting, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.engine.plausibility import tail
from arguendo.schema import Direction, Extent, Interval


def generalise(scene: Scene, move: Move) -> Answers:
    """The counter-example is the person's own case, changed, so it shows nobody else's record."""
    case = scene.case
    where: dict[str, Extent] = {name: (value,) for name, value in move.changes.items()}
    vague: dict[str, Direction] = {
        **dict.fromkeys(move.features, "up"),
        **move.directions,
    }  # "anyone with savings"
    for name, direction in vague.items():
        if name not in (*where, *move.ranges) and case.schema[name].ranks(case.values[name]):
            where[name] = _meant(scene, name, direction)
    where = where | {**move.ranges} or {
        name: (value,) for name, value in scene.state.supposed.items()
    }
    if not where:
        yield a.Prompt(Awaiting.DETAIL, (move,))
        return
    named, always = (
        case.schema.desired if move.outcome is None else move.outcome,
        move.agrees is not False,
    )
    refuting = tuple(each.value for each in case.schema.outcomes if (each.value == named) != always)
    searches = [case.why(foil=outcome, ranges=where) for outcome in refuting]
    found = (each for each in searches if each.exists)
    example = min(found, key=lambda each: len(each.changes), default=None)
    proven = example is not None or all(each.status == "impossible" for each in searches)
    yield a.Generalised(where, named, always, refuting, example is not None, proven)
    if example:
        yield supposed(scene, scene.values(where) | example.changes)


def _meant(scene: Scene, name: str, direction: Direction) -> Extent:
    """What "short" means: far enough to change this outcome, or else the table's end quarter."""
    stretch = scene.survey.effect(name).beyond(direction)
    if stretch and isinstance(extent := stretch.extent, Interval):
        return Interval(low=extent.low) if direction == "up" else Interval(high=extent.high)
    return tail(scene.case, name, direction)
