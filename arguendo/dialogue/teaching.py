"""Moves about the person's own understanding: showing it, correcting it and adding to it."""

from collections.abc import Iterator
from dataclasses import replace

from arguendo.dialogue import answers as a
from arguendo.dialogue.explaining import turning
from arguendo.dialogue.factors import main_factors
from arguendo.dialogue.moves import Awaiting, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.engine.plausibility import share
from arguendo.mentalmodel import Detail, Fact, Sway, worth
from arguendo.mentalmodel.mind import KNOWN, UNTOLD

# How many of the decisive features, heaviest first, compete to be taught next.
CANDIDATES = 12
# The chance that someone who has not been told expects a flip where there is none.
FALSE_ALARM = 0.25
# An interest that has faded below this is no longer shown.
KEEN = 0.4


def mind(scene: Scene, move: Move) -> Answers:
    model = scene.state.mind
    yield a.Mind(
        tuple(name for name in model.knowledge if model.knows(name) >= KNOWN),
        {name: each for name, each in model.beliefs.items() if model.knows(name) < KNOWN},
        tuple(name for name, each in model.cares.items() if each >= KEEN),
        tuple(name for name in scene.case.schema.names if name in scene.state.person.cannot),
        model.detail,
    )


def revise(scene: Scene, move: Move) -> Answers:
    """The fold revises the mental model from the move itself."""
    if not move.features:
        yield a.Prompt(Awaiting.DETAIL, (move,))
    else:
        yield a.Revised(move.kind, move.features)


def unsure(scene: Scene, move: Move) -> Answers:
    if not move.features:
        yield from simpler(scene, move)
    for name in move.features:
        yield turning(scene, name)


def simpler(scene: Scene, move: Move) -> Answers:
    return _at_level(scene, max(scene.state.mind.detail - 1, Detail.GROUPS))


def fuller(scene: Scene, move: Move) -> Answers:
    return _at_level(scene, min(scene.state.mind.detail + 1, Detail.FULL))


def _at_level(scene: Scene, detail: int) -> Answers:
    levelled = a.Levelled(Detail(detail), moved=detail != scene.state.mind.detail)
    yield levelled
    if levelled.moved:
        yield from scene.assuming()
        yield main_factors(replace(scene, state=scene.state.absorb(levelled)))


def teach(scene: Scene, move: Move) -> Answers:
    """The one new statement that does most for predicting the model, for the time it takes."""
    mind = scene.state.mind
    fresh = [(fact, answer) for fact, answer in _lessons(scene) if fact not in mind.told]
    best = max(fresh, key=lambda lesson: worth(lesson[0], mind), default=None)
    yield best[1] if best else a.Remark(a.Cue.NOTHING_NEW)


def _lessons(scene: Scene) -> Iterator[tuple[Fact, a.Answer]]:
    survey, mind = scene.survey, scene.state.mind
    untold = [
        name
        for name in survey.decisive
        if mind.knows(name) <= UNTOLD or mind.tested.get(name) is False
    ]
    for name in untold[:CANDIDATES]:
        lesson = turning(scene, name)
        if isinstance(lesson, a.Turning) and lesson.sway:
            # It matters as often as a plausible value lands where the outcome turns.
            common = sum(share(scene.case, name, each.extent) for each in lesson.stretches)
            weight, terms = common * survey.recency([name]), len(lesson.stretches) + 1
            yield Fact("effect", frozenset([name]), {name: lesson.sway}, weight, terms), lesson
    inert = tuple(name for name in scene.case.schema.names if name not in survey.decisive)
    if any(mind.knows(name) <= UNTOLD for name in inert):
        # Once each decisive feature has been told, none needs naming.
        named = survey.decisive if untold else ()
        sways, weight = dict.fromkeys(inert, Sway.NONE), FALSE_ALARM * len(inert)
        lesson_fact = Fact("decisive", frozenset(named), sways, weight)
        yield lesson_fact, a.Decisive(named, inert, any_at_all=bool(survey.decisive))
