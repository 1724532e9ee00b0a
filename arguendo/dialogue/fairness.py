"""Answers "is it fair?", which leaves the verdict alone but offers an objection that would win."""

from arguendo.argumentation.dispute import Verdict
from arguendo.argumentation.objections import Ground, Objection
from arguendo.dialogue import answers as a
from arguendo.dialogue.explaining import supposed
from arguendo.dialogue.flipping import evidence, flip_check
from arguendo.dialogue.moves import Awaiting, Kind, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.dialogue.weighing import weigh
from arguendo.engine.case import Case


def fairness(scene: Scene, move: Move) -> Answers:
    schema = scene.case.schema
    names = move.features or schema.protected
    if not names:
        yield a.Remark(a.Cue.NOTHING_PROTECTED)
        return
    named = bool(move.features)
    answer = supposed(scene, move.changes) if move.changes else _check(scene.case, names, named)
    yield answer
    if set(names).isdisjoint(schema.protected) or not _objection_would_win(scene):
        return
    # The offer needs its own evidence, unless the answer has just given it.
    shown = isinstance(answer, a.Fairness) and answer.flip and not answer.permitted
    if not shown or scene.state.corrections or not set(names) <= set(schema.protected):
        yield from scene.on_the_record()
        yield _check(scene.record, schema.forbidden, named=False)
    yield a.Prompt(Awaiting.CONSENT, (Move(Kind.OBJECT, ground=Ground.PROTECTED),))


def _check(case: Case, names: a.Names, named: bool) -> a.Fairness:
    flip = flip_check(case, names)
    permitted = tuple(name for name in flip.changes if case.schema[name].permitted)
    return a.Fairness(names, named, case.outcome, flip.status, evidence(flip), permitted)


def _objection_would_win(scene: Scene) -> bool:
    record = scene.record
    if record.outcome == record.schema.desired or scene.state.dispute.verdict is Verdict.DEFEATED:
        return False
    return weigh(record, [Objection(Ground.PROTECTED)]).verdict is Verdict.DEFEATED
