"""Fill in a question about rows of the table: which rows, any change to them, and what is asked."""

from arguendo.dialogue.moves import Context, Kind, Move, Problem
from arguendo.engine.appraisal import Metric
from arguendo.language.hearing.binding import Binder, Slot
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.groups import opened
from arguendo.language.hearing.intents import ELLIPSIS
from arguendo.language.hearing.picking import Picked, picked
from arguendo.language.hearing.settings import Setting, names
from arguendo.language.hearing.tokens import Mask
from arguendo.language.hearing.vocabulary import Vocabulary
from arguendo.plumbing.frozen import cached_property, replace
from arguendo.schema import Value

# These are always about the table, so a value in them picks out rows.
TABULAR = {Kind.DATA, Kind.ACCURACY, Kind.IMPORTANCE, Kind.TREE, Kind.ROWS, Kind.MISTAKES}
TABULAR |= {Kind.LABELS, Kind.INTERACTIONS}
GROUPED = {Kind.OUTCOME, Kind.WHY, Kind.RECOURSE, Kind.WHAT_IF, Kind.REASONS, Kind.INFLUENCE}
GROUPED |= {Kind.CONFIDENCE, Kind.RECORD, *TABULAR}
# These speak of groups of people too, but in order to argue about the person's own case.
SOCIAL = {Kind.FAIRNESS, Kind.SIMILAR, Kind.GENERALISE, Kind.MONOTONE, "object_on_similar_case"}
SOCIAL |= {"object_on_protected", "object_on_irrelevant", "object_on_reversal"}
UNFEATURED = {Kind.OUTCOME, Kind.CONFIDENCE, Kind.ACCURACY, Kind.MISTAKES, Kind.LABELS, Kind.WHY}
COUNTED = {Kind.REASONS, Kind.IMPORTANCE, Kind.TREE, Kind.ROWS, Kind.MISTAKES, Kind.INTERACTIONS}
# By cue, what may be asked of rows once they are changed. With none, it is their outcomes.
AFTERWARDS = {"weighing": Kind.IMPORTANCE, "chances": Kind.CONFIDENCE, "asking_why": Kind.WHY}
MOST_CONDITIONS = 8


class Enquiry:
    """Makes the moves that one clause could be, where it is about rows.

    `before` is the request before it in the line, whose rows and changes it may share.
    """

    def __init__(
        self, clause: Clause, vocabulary: Vocabulary, context: Context, before: Move | None
    ) -> None:
        self._folded, self._clause = clause, opened(clause)
        self._vocabulary, self._context = vocabulary, context
        self._picks = bool(clause.positions(Mask.GROUP, Mask.ROW))
        self._whole = clause.has("group") or clause.types("outcomes")
        self.impersonal = not clause.positions(Mask.ROW)
        shared = before and before.cohort is not None and not clause.types("own")
        self._before = before if shared else None
        self._earlier = self._before or (context.last if self._carries_on() else None)
        self.grouped = self._picks or self._whole or bool(self._earlier)
        self.doubtful = False  # a number in it is for no feature, or for several

    @property
    def intents(self) -> frozenset[str]:
        """Those that the clause can have, or none if it can have any."""
        social = SOCIAL if self.impersonal else ()
        return frozenset({*GROUPED, ELLIPSIS, *social} if self._picks else ())

    @property
    def evident(self) -> bool:
        """Whether it changes rows, which says enough of what is asked."""
        return self.grouped and bool(self._changes)

    def readings(self, intent: str) -> list[Move]:
        """The move for an intent, or none if that is about the person's own case."""
        if self.evident and intent not in SOCIAL:
            asked = (kind for cue, kind in AFTERWARDS.items() if self._clause.has(cue))
            return [self._move(next(asked, Kind.WHAT_IF))]
        if intent == ELLIPSIS:
            return self._elided()
        if intent in TABULAR or (self.grouped and intent in GROUPED):
            return [self._move(Kind(intent))]
        return []

    def _carries_on(self) -> bool:
        """ "Those people" and "they" are the last group, and "why?" stays with the last row."""
        last = self._context.last
        if not last or not Picked.by(last) or not self.impersonal:
            return False
        one = last.selection and last.selection.named
        others = self._picks or self._whole or self._folded.types("own")
        return self._points_back or bool(one and not others)

    @property
    def _points_back(self) -> bool:
        clause = self._clause
        if clause.types("part_of_group"):
            return True
        own_rows = any(self._inside(at) for at in clause.positions(Mask.NUMBER, Mask.VALUE))
        they = clause.types("they") and not self._picks and not clause.has("group")
        return they or (clause.types("same_group") and not own_rows)

    @cached_property
    def _binder(self) -> Binder:
        last = self._context.last
        focus = last.cohort if last and self._clause.has("pointed") else None  # "and over 60?"
        context = replace(self._context, focus=tuple(focus or ()))
        return Binder(self._clause, self._vocabulary.measures, context, {})

    @cached_property
    def _slots(self) -> list[Slot]:
        return self._binder.slots(self._clause.marked("count"))

    @cached_property
    def _settings(self) -> dict[int, Setting]:
        return {slot.at: slot.options[0] for slot in self._slots}

    @cached_property
    def _changes(self) -> dict[int, Setting]:
        supposed = self._clause.marked("supposed") if self.grouped else ()
        return {
            at: each
            for at, each in self._settings.items()
            if each.nudge or (at in supposed and each.exact and not self._inside(at))
        }

    def _inside(self, at: int) -> bool:
        """Whether a token is among the conditions of a group."""
        groups = (self._folded.tokens[place] for place in self._folded.positions(Mask.GROUP))
        return any(each.start <= self._clause.tokens[at].start < each.end for each in groups)

    def _elided(self) -> list[Move]:
        """ "And over 60?" and "what about income?" ask the last question about rows again."""
        last = self._context.last or Move(Kind.UNKNOWN)
        tabular = self._picks or last.cohort is not None or last.kind in TABULAR
        if last.kind not in GROUPED - {Kind.WHAT_IF} or not tabular:
            return [self._move(Kind.DATA if self.impersonal else Kind.ROWS)] if self.grouped else []
        kind = last.kind
        if not (self._picks or any(each.definite for each in self._settings.values())):
            if kind is Kind.IMPORTANCE and last.cohort is None:
                return []
            self._earlier = last
            kind = kind if kind in (Kind.DATA, Kind.ROWS, Kind.INTERACTIONS) else Kind.INFLUENCE
        self.grouped = True
        move = self._move(kind, again=True)
        if move.kind is not last.kind:
            return [move]
        move = replace(move, features=move.features or last.features, count=last.count)
        return [replace(move, metric=last.metric, typical=last.typical)]

    def _move(self, kind: Kind, again: bool = False) -> Move:
        if problem := self._problem():
            return problem
        torn = (len(slot.features) > 1 and slot.options[0].definite for slot in self._slots)
        self.doubtful = self._binder.unused or any(torn)
        rest = {at: each for at, each in self._settings.items() if at not in self._changes}
        filters = {at: each for at, each in rest.items() if each.extent is not None}
        named = names(e for at, e in rest.items() if at not in filters and not self._inside(at))
        kind = self._kind(kind, named)
        move = self._altered(Move(kind, () if kind in UNFEATURED else named))
        rows = picked(self._clause, filters, self._outcomes())
        # After a row, "why?" is about it, but "how accurate is the model?" is not.
        stays = self._before or kind not in TABULAR or self._clause.has("about_it")
        if self._earlier and (self._points_back or (not rows and (stays or again))):
            rows = rows.within(Picked.by(self._earlier))
        if len(rows.branches) > MOST_CONDITIONS:
            return Move(Kind.UNKNOWN, problem=Problem.TOO_LONG)
        if rows or move.changes or move.nudges or kind not in TABULAR:
            move = rows.onto(move)
        return self._detailed(move)

    def _problem(self) -> Move | None:
        if len(self._settings) > MOST_CONDITIONS:
            return Move(Kind.UNKNOWN, problem=Problem.TOO_LONG)
        if words := self._clause.unread():
            return Move(Kind.UNKNOWN, words=words, problem=Problem.NO_SUCH_DETAIL)
        for at, each in self._settings.items():
            vague = each.direction and not each.nudge and self._inside(at)  # how high is "high"?
            if bad := each.bad or (vague and self._clause.tokens[at - 1].word):
                return Move(Kind.UNKNOWN, (each.feature,), words=bad, problem=Problem.BAD_VALUE)
        return None

    def _kind(self, kind: Kind, named: tuple[str, ...]) -> Kind:
        if kind is Kind.WHAT_IF and not (named or self._changes):
            return Kind.CONFIDENCE if self._clause.has("chances") else Kind.OUTCOME
        if kind is Kind.RECORD:
            return Kind.DATA if named and self.impersonal else Kind.ROWS
        if kind in (Kind.REASONS, Kind.IMPORTANCE) and self.grouped:
            return Kind.INFLUENCE if named else Kind.IMPORTANCE if self.impersonal else Kind.REASONS
        return kind

    def _outcomes(self) -> dict[int, Value]:
        """The outcomes among a group's conditions: "people who were not approved"."""
        clause, found = self._clause, {}
        for at in filter(self._inside, clause.positions(Mask.WIN, Mask.LOSE)):
            said, denied = clause.tokens[at].senses[0].value, at in clause.marked("ruled_out")
            meant = [
                e.value for e in self._vocabulary.schema.outcomes if (e.value == said) != denied
            ]
            self.doubtful |= len(meant) != 1
            found[at] = next(iter(meant), None)
        return found

    def _altered(self, move: Move) -> Move:
        changed = self._changes.values()
        changes = {each.feature: each.value for each in changed if not each.nudge}
        nudges = {each.feature: each.nudge for each in changed if each.nudge}
        if not changed and self._before and move.kind not in TABULAR - {Kind.IMPORTANCE}:
            changes, nudges = dict(self._before.changes), dict(self._before.nudges)
        if move.kind in (Kind.WHAT_IF, Kind.OUTCOME) and (changes or nudges):
            move = Move(Kind.WHAT_IF, (*changes, *nudges))
        return replace(move, changes=changes, nudges=nudges)

    def _detailed(self, move: Move) -> Move:
        clause = self._clause
        if move.kind is Kind.ACCURACY:
            return replace(move, metric=next((each for each in Metric if clause.has(each)), None))
        if move.kind is Kind.IMPORTANCE and clause.has("least"):  # they end the full ranking
            return replace(move, count=len(self._vocabulary.measures))
        move = replace(move, typical=move.kind is Kind.MISTAKES and clause.has("typical"))
        return replace(move, count=clause.count()) if move.kind in COUNTED else move
