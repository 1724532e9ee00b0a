"""The roles reverse: the engine asks "What if?", and marks the answer against the model."""

import random
from collections.abc import Iterator
from itertools import islice

from arguendo.dialogue import answers as a
from arguendo.dialogue.explaining import turning
from arguendo.dialogue.moves import Awaiting, Kind, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.engine.plausibility import typical_values

# How many features are looked through for a question with the wanted answer.
FEATURES_TRIED = 8


def quiz(scene: Scene, move: Move) -> Answers:
    state = scene.state
    told: list[a.Question | a.Supposed | a.Way]
    told = [*state.said(a.Question), *state.said(a.Supposed), *state.said(a.Way)]
    heard = [each.changes for each in told]
    fresh = [each for each in _candidates(scene) if each[0] not in heard]
    if not fresh:
        yield a.Remark(a.Cue.NO_QUESTION)
        return
    flipped = _wants_flip(scene)
    changes = next((changes for changes, flips in fresh if flips == flipped), fresh[0][0])
    yield a.Question(changes, tuple(each.value for each in scene.case.schema.outcomes))


def answer(scene: Scene, move: Move) -> Answers:
    question = scene.state.pending
    if not isinstance(question, a.Question):
        yield a.Remark(a.Cue.NO_QUIZ_OPEN)
        return
    outcome = scene.case.what_if(question.changes).outcome
    correct = None if move.outcome is None else move.outcome == outcome
    yield a.Marked(question.changes, outcome, correct)
    if not correct and len(question.changes) == 1:
        yield turning(scene, next(iter(question.changes)))
    yield a.Prompt(Awaiting.CONSENT, (Move(Kind.QUIZ),))


def _candidates(scene: Scene) -> Iterator[tuple[a.Values, bool]]:
    """Changes to ask about, each with whether it flips the outcome; the most telling first."""
    case = scene.case
    corrected = scene.state.corrections
    names = scene.state.mind.least_sure(name for name in scene.weights if name not in corrected)
    names.sort(key=lambda name: case.schema[name].protected)
    for name in islice(names, FEATURES_TRIED):
        for stretch in case.effect(name).stretches:
            for value in typical_values(case, name, stretch.extent):
                yield {name: value}, stretch.outcome != case.outcome
    # Some cases turn on no single feature, and "no change" would always be the right answer.
    if len((way := case.why()).changes) > 1:
        yield way.changes, True


def _wants_flip(scene: Scene) -> bool:
    """Keep the right answers balanced, in an order with no pattern that is the same every run."""
    marked = [each.outcome != scene.case.outcome for each in scene.state.said(a.Marked)]
    surplus = 2 * sum(marked) - len(marked)
    if abs(surplus) >= 2:
        return surplus < 0
    return random.Random(f"{dict(scene.case.values)} {len(scene.state.history)}").random() < 0.5
