"""What the person might say next."""

from arguendo.argumentation.dispute import Verdict
from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Awaiting, Ground, Kind, Move, Task, bare
from arguendo.dialogue.scene import Scene
from arguendo.engine.plausibility import typical_values

SUGGESTIONS = 4

_CANNOT = Move(Kind.OBJECT, ground=Ground.CANNOT)


def suggestions(scene: Scene) -> tuple[Move, ...]:
    """The answers to an open question; else follow-ups, then what has not been asked yet."""
    state, schema = scene.state, scene.case.schema
    match state.pending:
        case a.Question(task=Task.VERIFY | Task.COUNTERFACTUAL):
            return tuple(Move(Kind.ANSWER, agrees=each) for each in (True, False, None))
        case a.Question(options=options):
            return tuple(Move(Kind.ANSWER, outcome=each) for each in (*options, None))
        case a.Prompt(awaiting=Awaiting.CONSENT):
            return bare(Kind.AFFIRM), bare(Kind.DENY)
    if scene.record.overruled:
        return Move(Kind.OBJECT), Move(Kind.RECORD), Move(Kind.APPEAL), Move(Kind.SUMMARY)
    adverse = scene.case.outcome != schema.desired
    offered = any(isinstance(each, a.Way) for last in state.history[-1:] for each in last.answers)
    follow_ups = ((bare(Kind.MORE), offered), (_CANNOT, offered and adverse))
    topics = {
        Kind.APPEAL: state.dispute.verdict is not Verdict.STANDS,
        Kind.WHY: True,
        Kind.RECOURSE: adverse,
        Kind.FAIRNESS: bool(schema.protected),
        Kind.CONVINCE: adverse,
        **dict.fromkeys((Kind.TEACH, Kind.QUIZ, Kind.CONFIDENCE, Kind.SIMILAR), True),
    }
    moves = (
        *(move for move, apt in follow_ups if apt),
        *(bare(kind) for kind, apt in topics.items() if apt and kind not in state.kinds),
        bare(Kind.SUMMARY),
    )
    return moves[:SUGGESTIONS]


def examples(scene: Scene) -> a.Help:
    """One move of each sort, about the feature that weighs most in this case."""
    schema = scene.case.schema
    name = next(
        (each for each in scene.survey.weights if not schema[each].protected), schema.names[0]
    )
    values = typical_values(scene.case, name, schema[name].values or schema[name].range)
    return a.Help(
        (
            Move(Kind.WHY),
            Move(Kind.WHY, (name,), despite=(name,)),
            Move(Kind.RECOURSE),
            *(Move(Kind.WHAT_IF, (name,), {name: value}) for value in values[:1]),
            Move(Kind.FAIRNESS),
        ),
        (
            Move(Kind.CORRECT, (name,)),
            *(Move(Kind.OBJECT, (each,), ground=Ground.PROTECTED) for each in schema.forbidden[:1]),
            _CANNOT,
            Move(Kind.CONVINCE),
            Move(Kind.APPEAL),
        ),
        tuple(
            map(
                Move,
                (
                    Kind.TEACH,
                    Kind.SIMPLER,
                    Kind.QUIZ,
                    Kind.RECORD,
                    Kind.SUMMARY,
                    Kind.UNDO,
                    Kind.BYE,
                ),
            )
        ),
    )
