"""Answers questions about a group of reference rows, or about all of them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import islice

from arguendo.dialogue import answers as a
from arguendo.dialogue.explaining import place
from arguendo.dialogue.moves import Awaiting, Kind, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.engine.cohort import Cohort

# An applicant hears nothing of a smaller group, as it could describe one person.
SMALLEST_GROUP = 10
RANKED = 3


def answer(scene: Scene, move: Move) -> Answers:
    cohort = scene.case.cohort(move.cohort)
    if scene.role == "applicant" and cohort.where and len(cohort) < SMALLEST_GROUP:
        yield a.Group(dict(cohort.where), None)
        return
    if cohort.where or (move.kind is Kind.DATA and not move.features):
        yield a.Group(dict(cohort.where), len(cohort))
    if len(cohort) > cohort.refused:
        yield from KINDS[move.kind](scene, cohort, move)


def _outcomes(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    if move.kind is Kind.WHAT_IF and not move.changes:
        yield a.Prompt(Awaiting.DETAIL, (move,))
        return
    yield a.Shares(cohort.outcomes(), {})
    if move.changes:
        yield a.Shares(cohort.what_if(move.changes).outcomes(), move.changes)


def _importance(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    importance = cohort.importance()
    total = sum(importance.values())
    weighty = ((name, each / total) for name, each in importance.items() if each > 0)
    yield a.Ranking(dict(islice(weighty, move.count or RANKED)), cohort.sampled)


def _influence(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    if not move.features:
        yield from _importance(scene, cohort, move)
    for name in move.features:
        rank, _ = place(cohort.importance(), name)
        # Over the whole table a feature's contributions all but cancel, so their sign is noise.
        sign = place(cohort.mean_contributions(), name)[1] if cohort.where else None
        yield a.Leaning(name, rank, sign)


def _confidence(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    yield a.Likelihood(cohort.confidence())


def _accuracy(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    yield a.Scored(cohort.accuracy())


def _data(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    if not move.features:
        yield a.Shares(cohort.outcomes(), {})
    for name in move.features:
        description = cohort.describe(name)
        if scene.role == "applicant":  # an extreme is one person's value
            description = replace(description, low=None, high=None)
        yield a.Described(name, description)


def _why(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    yield from _importance(scene, cohort, move)
    yield a.Surveyed("why", cohort.counterfactuals(actionable=False))


def _recourse(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    yield a.Surveyed("recourse", cohort.counterfactuals())


def _fairness(scene: Scene, cohort: Cohort, move: Move) -> Answers:
    if names := move.features or scene.case.schema.protected:
        yield a.Surveyed("fairness", cohort.fairness(names), names)
    else:
        yield a.Remark(a.Cue.NOTHING_PROTECTED)


KINDS: Mapping[Kind, Callable[[Scene, Cohort, Move], Answers]] = {
    Kind.OUTCOME: _outcomes,
    Kind.WHAT_IF: _outcomes,
    Kind.WHY: _why,
    Kind.RECOURSE: _recourse,
    Kind.REASONS: _importance,
    Kind.IMPORTANCE: _influence,
    Kind.INFLUENCE: _influence,
    Kind.CONFIDENCE: _confidence,
    Kind.FAIRNESS: _fairness,
    Kind.DATA: _data,
    Kind.ACCURACY: _accuracy,
}
