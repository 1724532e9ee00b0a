"""Tests a claim such as "so short loans always pass", by looking for a counter-example."""

from dataclasses import replace

from arguendo.dialogue import answers as a
from arguendo.dialogue.explaining import supposed
from arguendo.dialogue.moves import Awaiting, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.engine.plausibility import tail
from arguendo.schema import Direction, Extent, Interval


def generalise(scene: Scene, move: Move) -> Answers:
    """The counter-example is the person's own case, changed, so it shows nobody else's record."""
    case, where = scene.case, _covered(scene, move)
    vague = [name for name in move.features if name not in where]
    if vague or not where:
        yield _ask(scene, move, vague)
        return
    named = case.schema.desired if move.outcome is None else move.outcome
    always = move.agrees is not False
    outcomes = [each.value for each in case.schema.outcomes]
    refuting = tuple(each for each in outcomes if (each == named) != always)
    searches = [case.why(foil=outcome, ranges=where) for outcome in refuting]
    if found := [each for each in searches if each.exists]:
        example = min(found, key=lambda each: len(each.changes))
        yield a.Generalised(where, named, always, refuting, refuted=True, proven=True)
        yield supposed(scene, scene.values(where) | example.changes)
    elif any(each.status == "unknown" for each in searches):
        yield a.Generalised(where, named, always, refuting, refuted=False, proven=False)
    elif any(case.why(foil=each, ranges=where).exists for each in outcomes if each not in refuting):
        yield a.Generalised(where, named, always, refuting, refuted=False, proven=True)
    else:  # it covers no case, so it and its opposite would both hold
        yield a.Remark(a.Cue.NO_SUCH_CASE)


def _covered(scene: Scene, move: Move) -> dict[str, Extent]:
    """The cases that the claim is about. If it names none, those like the last hypothetical."""
    case = scene.case
    named = move.features or move.directions or move.changes or move.ranges
    values = move.changes if named else scene.state.supposed
    where = {
        name: _meant(scene, name, direction)
        for name, direction in move.directions.items()
        if case.schema[name].ranks(case.values[name])
    }
    return where | {name: (value,) for name, value in values.items()} | {**move.ranges}


def _meant(scene: Scene, name: str, direction: Direction) -> Extent:
    """What "short" means: far enough to change this outcome, or else the table's end quarter."""
    stretch = scene.survey.effect(name).beyond(direction)
    if stretch and isinstance(extent := stretch.extent, Interval):
        edge = extent.low if direction == "up" else extent.high
        if edge in scene.case.schema[name].range:
            return Interval(low=edge) if direction == "up" else Interval(high=edge)
    return tail(scene.case, name, direction)


def _ask(scene: Scene, move: Move, vague: list[str]) -> a.Prompt:
    name = vague[0] if vague else None
    if name is None or not scene.case.schema[name].ranks(scene.case.values[name]):
        return a.Prompt(Awaiting.DETAIL, (move,))
    ways: tuple[Direction, ...] = ("up", "down")
    readings = (replace(move, directions={name: way, **move.directions}) for way in ways)
    return a.Prompt(Awaiting.CHOICE, tuple(readings))
