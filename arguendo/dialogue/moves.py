"""What a person can do in the dialogue. Typing, speech and buttons all come down to these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from typing import Literal

from arguendo.argumentation.objections import Ground as Ground
from arguendo.engine.appraisal import Metric
from arguendo.engine.selection import Nudge, Selection
from arguendo.schema import Direction, Extent, Value


class Kind(StrEnum):
    """The kinds of move, each with the fields of `Move` that it reads."""

    # Questions about the case. Those marked * are about a group of rows if given a `cohort`.
    OUTCOME = auto()  # *
    RECORD = auto()  # what is on file: features, or all
    WHY = auto()  # * despite, given, changes (given values), ranges, outcome (the foil), easiest
    RECOURSE = auto()  # * as WHY, and features: "how low must the amount go?"
    MORE = auto()
    WHAT_IF = auto()  # * changes, basis; features with no value, with directions if any
    REASONS = auto()  # * count; side
    INFLUENCE = auto()  # * features
    CONFIDENCE = auto()  # *
    FAIRNESS = auto()  # * features; changes: "would a man get it?"
    SUFFICIENT = auto()  # "what alone is enough to decide it?"
    MONOTONE = auto()  # features: "is a shorter term always better?"
    RULE = auto()  # branch: a leaf of a black box's surrogate tree
    TREE = auto()  # features or cohort: the branch to show; count: how many levels; branch
    SIMILAR = auto()  # count; same_leaf

    # Of a black box
    TUNE = auto()  # settings of its surrogate tree; features, for "bins"
    EXAMPLES = auto()  # branch, count
    JOIN = auto()  # features: parts of a text or a picture; words: a name for the whole
    SPLIT = auto()  # features
    NAME = auto()  # features; words: the name

    # Questions about the model and its data
    IMPORTANCE = auto()  # * count
    DATA = auto()  # * how many rows; with features, their statistics
    ACCURACY = auto()  # * metric
    MISTAKES = auto()  # * count; typical: their patterns, and not examples
    LABELS = auto()  # * the true outcomes
    ROWS = auto()  # * features, count: "show me people over 50"
    INTERACTIONS = auto()  # * features, count
    DEFINE = auto()  # features: "what does instalment rate mean?"

    # Arguing
    CORRECT = auto()  # changes; features alone if the right value was not given
    OBJECT = auto()  # ground (None for a bare "I disagree"), features, changes, words
    RETRACT = auto()  # the objections that match ground and features; else the last
    CONCEDE = auto()  # "fair enough, you're right"
    DEFENCE = auto()  # "why does it still stand?", "where are we?"
    CONVINCE = auto()  # "what would convince you?"
    APPEAL = auto()
    UPHOLD = auto()  # count: the open point's number. A reviewer's move, which is never heard
    REJECT = auto()  # likewise

    # Understanding
    TEACH = auto()  # "what else should I know?"
    SIMPLER = auto()
    FULLER = auto()  # "more detail"
    GENERALISE = auto()  # "so short loans always pass": changes, ranges, directions, outcome
    MIND = auto()  # "what do you think I know?"
    KNOWN = auto()  # features: "I know about the term already"
    UNSURE = auto()  # features: "I don't understand the part about savings"
    INDIFFERENT = auto()  # features: "I don't care about housing"
    QUIZ = auto()  # task
    ANSWER = auto()  # outcome, or agrees; neither for "I don't know" or "skip"

    # Steering
    AFFIRM = auto()  # "yes", "I see", "thanks"
    DENY = auto()  # "no", "not now", "stop"
    REPEAT = auto()
    SUMMARY = auto()
    UNDO = auto()
    HELP = auto()  # greetings too
    DISTRESS = auto()
    BYE = auto()
    UNKNOWN = auto()  # readings, if some are close; or a problem, with its features and words


class Basis(StrEnum):
    """What a what-if starts from."""

    CASE = auto()
    OFFER = auto()  # the last counterfactual: "with the change you suggested"
    LAST = auto()  # the last counterfactual or what-if: "and also", "and 3000?"


class Task(StrEnum):
    """The three ways in which Lage et al. test understanding."""

    SIMULATE = auto()  # "What if ...?", answered with an outcome
    VERIFY = auto()  # "... it would be approved: true or false?"
    COUNTERFACTUAL = auto()  # "Would ... change the outcome?"


class Problem(StrEnum):
    """Why a line that was partly understood can't be acted on."""

    BAD_VALUE = auto()  # `words` is not a value that the feature can take
    NO_SUCH_DETAIL = auto()  # `words` names no feature that is known
    TOO_LONG = auto()
    WITHHELD = auto()  # it is about a hidden feature


@dataclass(frozen=True)
class Move:
    """One request. `Kind` says which fields each kind reads."""

    kind: Kind
    features: tuple[str, ...] = ()  # every feature named outside the cohort, in order
    changes: Mapping[str, Value] = field(default_factory=dict)  # absolute values
    directions: Mapping[str, Direction] = field(default_factory=dict)
    ranges: Mapping[str, Extent] = field(default_factory=dict)  # "at least 30 months"
    despite: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    outcome: Value = None
    easiest: bool = False  # least effort, and not fewest changes
    basis: Basis = Basis.CASE
    cohort: Mapping[str, Extent] | None = None  # empty for the whole table
    count: int | None = None
    side: Literal["for", "against"] | None = None  # only what helps, or only what hurts
    same_leaf: bool = False
    task: Task | None = None
    agrees: bool | None = None  # with a quiz statement; false in a generalisation means "never"
    ground: Ground | None = None
    words: str = ""  # the person's own, where they go on the record
    readings: tuple["Move", ...] = ()
    problem: Problem | None = None
    selection: Selection | None = None  # with a cohort: alternatives, ids, outcomes
    nudges: Mapping[str, Nudge] = field(default_factory=dict)  # relative changes to a cohort
    metric: Metric | None = None
    typical: bool = False
    branch: int | None = None
    settings: Mapping[str, int] = field(default_factory=dict)  # depth, leaf, split, bins


bare = cache(Move)
"""The one move of a kind with nothing more to it. A move has many fields, so is slow to build."""

ARGUING = frozenset({Kind.CORRECT, Kind.OBJECT})
OF_BLACK_BOXES = frozenset({Kind.TUNE, Kind.EXAMPLES, Kind.JOIN, Kind.SPLIT, Kind.NAME})

_UNPROBING = frozenset(
    {
        *(Kind.RECORD, Kind.RETRACT, Kind.CONCEDE, Kind.DEFENCE, Kind.APPEAL, Kind.UPHOLD),
        *(Kind.REJECT, Kind.MIND, Kind.KNOWN, Kind.INDIFFERENT, Kind.ANSWER, Kind.AFFIRM),
        *(Kind.DENY, Kind.REPEAT, Kind.SUMMARY, Kind.UNDO, Kind.HELP, Kind.DISTRESS, Kind.BYE),
        *(Kind.JOIN, Kind.SPLIT, Kind.NAME, Kind.DEFINE, Kind.UNKNOWN),
    }
)


def queries(move: Move) -> int:
    """How many questions a move puts to the model: one, or one for each feature left open."""
    if move.kind in _UNPROBING or (move.kind, move.ground) == (Kind.OBJECT, Ground.CIRCUMSTANCE):
        return 0
    return max(1, len({*move.features} - {*move.changes, *move.nudges, *move.despite}))


class Awaiting(StrEnum):
    """What the engine has just asked the person for."""

    CONSENT = auto()  # yes or no, to the one move in `choices`
    CHOICE = auto()  # one of `choices`
    OUTCOME = auto()  # a quiz answer
    TRUTH = auto()  # a quiz answer that is true or false, yes or no
    DETAIL = auto()  # the feature or value that the one move in `choices` lacks


@dataclass(frozen=True)
class Context:
    """What a listener needs of the conversation so far, to resolve "that" and "and 3000?"."""

    values: Mapping[str, Value]  # the case, with any corrections
    outcome: Value
    offer: Mapping[str, Value] = field(default_factory=dict)  # the last counterfactual
    supposed: Mapping[str, Value] = field(default_factory=dict)  # that, or a later what-if
    focus: tuple[str, ...] = ()  # the features last spoken of, by either side
    last: Move | None = None
    awaiting: Awaiting | None = None
    choices: tuple[Move, ...] = ()
