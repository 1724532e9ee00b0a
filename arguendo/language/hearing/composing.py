"""Fill in the move that a clause makes, once its intent is known."""

from collections.abc import Iterable, Mapping
from itertools import islice, product

from arguendo.dialogue.moves import Basis, Context, Ground, Kind, Move, Problem, Task, bare
from arguendo.language.hearing.binding import Binder, Slot
from arguendo.language.hearing.caution import rash
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.doubts import MOST_READINGS, distinct
from arguendo.language.hearing.intents import ELLIPSIS
from arguendo.language.hearing.settings import Setting, extents, names
from arguendo.language.hearing.tokens import SLOTS, Mask
from arguendo.language.hearing.vocabulary import Vocabulary
from arguendo.plumbing.frozen import replace
from arguendo.schema import Extent, Value

EXPLAINING = {Kind.WHY, Kind.RECOURSE}
COUNTED = {Kind.REASONS, Kind.SIMILAR}
VALUED = EXPLAINING | {Kind.WHAT_IF, Kind.CORRECT, Kind.FAIRNESS, Kind.GENERALISE}
# These make no sense without a feature.
POINTED = {Kind.INFLUENCE, Kind.MONOTONE, Kind.KNOWN, Kind.INDIFFERENT, Kind.DEFINE}
UNFEATURED = {Kind.OUTCOME, Kind.CONFIDENCE, Kind.REASONS}  # a feature makes these another kind
FEATURED = UNFEATURED | VALUED | POINTED | {Kind.RECORD, Kind.OBJECT, Kind.RETRACT, Kind.UNSURE}
REPEATABLE = POINTED | {Kind.RECORD, Kind.FAIRNESS, Kind.RECOURSE, Kind.OBJECT}
TASKS = {"verifying": Task.VERIFY, "changing": Task.COUNTERFACTUAL}  # by cue


class Composer:
    """Makes the moves that one clause could be."""

    def __init__(self, clause: Clause, vocabulary: Vocabulary, context: Context) -> None:
        self._clause = clause
        self._measures = vocabulary.measures
        self._context = context
        self._unused = False  # a number in the clause is for no feature

    def readings(self, intent: str) -> list[Move]:
        """The move for an intent, or several if its words could be for several features."""
        return self.complete(self._elided() if intent == ELLIPSIS else self._bare(intent))

    def complete(self, move: Move) -> list[Move]:
        """Each way to fill in a move of a known kind from the clause."""
        if move.ground is Ground.CIRCUMSTANCE:
            return [self._circumstance()]
        if move.kind is Kind.QUIZ:
            return [
                replace(
                    move, task=next((t for cue, t in TASKS.items() if self._clause.has(cue)), None)
                )
            ]
        if move.kind not in FEATURED:
            return [self._counted(move)]
        slots = self._slots(move)
        choices = islice(product(*(slot.options for slot in slots)), 4 * MOST_READINGS)
        places = [slot.at for slot in slots]
        moves = [self._filled(move, dict(zip(places, each, strict=True))) for each in choices]
        if move.kind is Kind.WHAT_IF:  # nobody supposes what is so already
            moves = [
                each for each in moves if not each.changes or self._news(each.changes)
            ] or moves
        if move.kind is Kind.CORRECT and not self._clause.marked("negated"):
            # "I'm married" disputes no kind of "married" on file.
            moves = [each for each in moves if each.kind is Kind.RECORD][:1] or moves
        return distinct(moves)

    def rash(self, move: Move) -> bool:
        return rash(move, self._clause, self._measures, self._context, unused=self._unused)

    def _bare(self, intent: str) -> Move:
        name, _, ground = intent.partition("_on_")
        move = replace(bare(Kind(name)), ground=Ground(ground)) if ground else bare(Kind(name))
        clause, last = self._clause, self._context.last
        supposing = clause.asked or (last and last.kind is Kind.WHAT_IF and clause.has("adding"))
        if move.kind is Kind.CORRECT and supposing and not clause.has("mistake"):
            move = Move(Kind.WHAT_IF)
        return replace(move, basis=self._basis()) if move.kind is Kind.WHAT_IF else move

    def _elided(self) -> Move:
        """The kind that "and 3000?" or "what about her job" leaves unsaid."""
        clause, last = self._clause, self._context.last or Move(Kind.UNKNOWN)
        supposing = Move(Kind.WHAT_IF, basis=self._basis())
        settings = [slot.options[0] for slot in self._slots(supposing)]
        valued = any(each.definite or each.direction for each in settings)
        on_file = _changes(settings) and not self._news(_changes(settings))  # "my overdraft?"
        if (valued and not on_file) or clause.positions(Mask.NUMBER):
            amends = last.kind in (Kind.CORRECT, Kind.RECORD) and clause.has("amending")
            insists = last.kind is not Kind.WHAT_IF and clause.has("insisting")
            return Move(Kind.CORRECT) if (amends or insists) and not clause.asked else supposing
        if last.kind is Kind.OBJECT and (clause.asked or not clause.has("adding")):
            return Move(Kind.INFLUENCE)
        if last.kind in REPEATABLE:
            return Move(last.kind, ground=last.ground, cohort=last.cohort)
        return Move(Kind.INFLUENCE)

    def _basis(self) -> Basis:
        if self._clause.has("on_offer"):
            return Basis.OFFER
        return Basis.LAST if self._clause.has("adding") else Basis.CASE

    def _slots(self, move: Move) -> list[Slot]:
        context = self._context
        earlier = {Basis.OFFER: context.offer, Basis.LAST: context.supposed}.get(move.basis, {})
        binder = Binder(self._clause, self._measures, context, {**context.values, **earlier})
        slots = binder.slots(self._clause.marked("count") if move.kind in COUNTED else ())
        self._unused = binder.unused
        if move.kind in (Kind.CORRECT, Kind.WHAT_IF):
            others = self._clause.marked("of_another")
            if move.kind is Kind.WHAT_IF:  # "what if my mum was a teacher" may have its column
                others = others.intersection(self._clause.positions(Mask.NUMBER))
            slots = [slot for slot in slots if slot.at not in others]
        if move.kind is Kind.OBJECT:  # "my dog has nothing to do with paying rent"
            beside = self._clause.marked("beside")
            slots = [slot for slot in slots if slot.at not in beside] or slots
        if not slots and move.kind in (Kind.WHAT_IF, Kind.GENERALISE):
            return binder.unnamed()
        if move.kind in VALUED or move.ground is Ground.SIMILAR_CASE:
            return slots
        # Elsewhere a number only points at a feature, and is no reason to ask which.
        tokens = self._clause.tokens
        return [s for s in slots if len(s.features) == 1 or tokens[s.at].mask is not Mask.NUMBER]

    def _filled(self, move: Move, settings: dict[int, Setting]) -> Move:
        move = self._counted(self._asked(move, settings))
        if move.kind in (Kind.WHAT_IF, Kind.CORRECT) or move.ground is Ground.SIMILAR_CASE:
            settings = self._to_the_point(settings)
        features = names(settings.values()) or move.features or self._pointed_at(move)
        move = replace(move, features=() if move.kind in UNFEATURED else features)
        if words := self._stranger(move):
            return Move(Kind.UNKNOWN, words=words, problem=Problem.NO_SUCH_DETAIL)
        if move.kind in VALUED or move.ground is Ground.SIMILAR_CASE:
            if bad := next(filter(self._refused, settings.values()), None):
                return Move(Kind.UNKNOWN, (bad.feature,), words=bad.bad, problem=Problem.BAD_VALUE)
            blanks = {each.feature: None for each in settings.values() if each.missing}
            changes = _changes(settings.values())
            if move.kind is Kind.WHAT_IF:
                changes |= self._turned(move, changes) | blanks
            move = replace(move, changes=changes)
        if (
            move.kind in (Kind.WHAT_IF, Kind.MONOTONE, Kind.GENERALISE)
            or move.ground is Ground.REVERSAL
        ):
            ways = {each.feature: each.direction for each in settings.values() if each.direction}
            move = replace(move, directions=ways)
        return self._finished(move, settings)

    def _finished(self, move: Move, settings: dict[int, Setting]) -> Move:
        """Add what only some kinds have."""
        if move.kind in EXPLAINING:
            return self._explaining(move, settings)
        if move.kind is Kind.GENERALISE:
            return self._generalisation(move, settings)
        if move.kind is Kind.FAIRNESS:
            return self._fairness(move)
        if move.kind is Kind.CORRECT:
            return self._correction(move)
        return replace(move, words=self._clause.typed) if move.kind is Kind.OBJECT else move

    def _to_the_point(self, settings: dict[int, Setting]) -> dict[int, Setting]:
        """In "if the car were in a garage", the car is only what the new value is said of."""
        valued = [at for at, each in settings.items() if each.definite]
        return {
            at: each
            for at, each in settings.items()
            if each.definite or each.direction or not any(self._clause.joins(at, v) for v in valued)
        }

    def _turned(self, move: Move, given: Mapping[str, Value]) -> dict[str, Value]:
        """To suppose a thing that the case lacks ("if self-employed") is to give it."""
        truths = {name: self._measures[name].truth for name in move.features if name not in given}
        held = {} if self._clause.has("different") else self._context.values
        return {n: each[True] for n, each in truths.items() if each and held.get(n) == each[False]}

    def _stranger(self, move: Move) -> str:
        """The words for a detail that the move is about, if the table has none such."""
        if move.features:
            return ""
        ruled_out = move.kind in EXPLAINING and self._clause.has("despite_detail")
        needs_one = move.kind in (Kind.INFLUENCE, Kind.WHAT_IF) and move.basis is not Basis.OFFER
        return self._clause.stranger() if ruled_out or needs_one else ""

    def _refused(self, setting: Setting) -> bool:
        """Whether to stop at a bad value. In "my job is outdated", the last word is none."""
        if not setting.bad or setting.denied:
            return False
        return bool(self._clause.positions(Mask.NUMBER)) or not self._clause.has("mistake")

    def _asked(self, move: Move, settings: dict[int, Setting]) -> Move:
        """The kind that is really asked for, where the features named change it."""
        clause = self._clause
        meant = names(settings.values()) or self._pointed_at(move)
        named = [self._measures[name] for name in meant]
        sensitive = named and all(m.feature.protected or m.is_named("traits") for m in named)
        if move.kind is Kind.INFLUENCE and sensitive and clause.has("blaming"):
            return replace(move, kind=Kind.FAIRNESS, features=meant)
        if move.kind is Kind.FAIRNESS and named and not sensitive and clause.has("hypothetical"):
            return replace(move, kind=Kind.WHAT_IF)  # "would a degree get it?"
        supposed = _changes(each for at, each in settings.items() if at in clause.marked("given"))
        if move.kind in (Kind.OUTCOME, Kind.CONFIDENCE) and self._news(supposed):
            return replace(move, kind=Kind.WHAT_IF)  # "is it approved at 24 months?"
        stated = _changes(settings.values())
        on_file = stated and not self._news(stated)
        if move.kind is Kind.WHAT_IF and on_file and clause.has("judging"):
            return replace(move, kind=Kind.INFLUENCE)  # "is 4000 a lot?", where 4000 is on file
        weighed = self._context.last and self._context.last.kind is Kind.INFLUENCE
        if move.kind is Kind.RECOURSE and weighed and clause.has("extent"):
            return replace(move, kind=Kind.INFLUENCE, features=meant)
        if move.kind is Kind.REASONS and named:
            return replace(move, kind=Kind.WHY if clause.has("despite") else Kind.INFLUENCE)
        return move

    def _counted(self, move: Move) -> Move:
        clause = self._clause
        if move.kind not in COUNTED:
            return move
        every = move.kind is Kind.REASONS and clause.has("least")  # they end the full list
        move = replace(move, count=len(self._measures) if every else clause.count() or move.count)
        if move.kind is Kind.REASONS and clause.has("against") != clause.has("in_favour"):
            return replace(move, side="against" if clause.has("against") else "for")
        return replace(move, same_leaf=move.kind is Kind.SIMILAR and clause.has("same_leaf"))

    def _pointed_at(self, move: Move) -> tuple[str, ...]:
        """The features that "it" or "that" stands for."""
        needs_one = move.kind in POINTED or move.ground in (Ground.IRRELEVANT, Ground.REVERSAL)
        may_have_one = move.ground is Ground.PROTECTED or move.kind is Kind.RECOURSE
        if needs_one and self._clause.has("pronoun"):
            return self._context.focus
        return self._context.focus if may_have_one and self._clause.has("pointing") else ()

    def _explaining(self, move: Move, settings: dict[int, Setting]) -> Move:
        clause = self._clause
        despite = [each for at, each in settings.items() if at in clause.marked("despite")]
        conditions = clause.marked("given") - clause.marked("despite")
        given = [each for at, each in settings.items() if at in conditions]
        if not clause.has("granted"):  # "at what income?" asks for the value and gives none
            given = [each for each in given if each.definite]
        excluded = names(despite) or (self._context.focus if clause.has("despite_that") else ())
        if move.kind is Kind.WHY and move.features and not (despite or given):
            # "Why my age?" asks after the age; "why was my car loan declined?" does not.
            if clause.positions(Mask.FEATURE, Mask.VALUE) and not clause.has("decision"):
                return self._asked(replace(move, kind=Kind.INFLUENCE, changes={}), settings)
            move = replace(move, features=())
        ranges = _ranges(given)
        given = [each for each in given if each.feature not in ranges]
        return replace(
            move,
            ranges=ranges,
            features=move.features or excluded,
            despite=excluded,
            given=names(given),
            changes=_changes(given),
            outcome=self._foil(),
            easiest=clause.has("easiest"),
        )

    def _foil(self) -> Value:
        """The other outcome that is named: "why not approved", "what would lose her the loan"."""
        named = [self._clause.tokens[at] for at in self._clause.positions(Mask.WIN, Mask.LOSE)]
        others = [t.senses[0].value for t in named if t.senses[0].value != self._context.outcome]
        return others[-1] if others else None

    def _generalisation(self, move: Move, settings: dict[int, Setting]) -> Move:
        """With no outcome named, the claim is that such cases win. "Never" turns it round."""
        clause, ranges = self._clause, _ranges(settings.values())
        named = [clause.tokens[at].senses[0].value for at in clause.positions(Mask.WIN, Mask.LOSE)]
        changes = {name: each for name, each in move.changes.items() if name not in ranges}
        outcome = named[-1] if named else None
        # Where there are several ways to lose, "always lose" is "never win".
        never = clause.has("universal_no") != bool(clause.positions(Mask.LOSE) and outcome is None)
        agrees = False if never else None
        return replace(move, changes=changes, ranges=ranges, outcome=outcome, agrees=agrees)

    def _fairness(self, move: Move) -> Move:
        """Keep a value only where it is supposed: "would a man get it?"."""
        supposed = self._clause.has("hypothetical") and self._news(move.changes)
        cohort = {} if self._clause.has("whole_table") else move.cohort
        return replace(move, changes=move.changes if supposed else {}, cohort=cohort)

    def _correction(self, move: Move) -> Move:
        changes = self._news(move.changes)
        if move.changes and not changes:
            kind = Kind.INFLUENCE if self._clause.has("protesting") else Kind.RECORD
            return Move(kind, move.features)
        prompted = any(each.kind is Kind.CORRECT for each in self._context.choices)
        told = self._clause.positions(*SLOTS) and self._clause.has("boasting")
        if told and not (changes or prompted or self._clause.has("mistake")):
            # "She has a steady job" gives no value that the table holds, and disputes none.
            return self._circumstance()
        # Beside a new value, a feature with none is only mentioned, unless it is called wrong.
        disputed = self._clause.has("disputed") or not changes
        lacking = set(move.features) - move.changes.keys() if disputed else ()
        features = tuple(name for name in move.features if name in changes or name in lacking)
        return replace(move, features=features, changes=changes, words=self._clause.typed)

    def _circumstance(self) -> Move:
        """It has no words if it is only announced: "there is something you don't know"."""
        words = "" if self._clause.has("announcing") else self._clause.typed
        return Move(Kind.OBJECT, ground=Ground.CIRCUMSTANCE, words=words)

    def _news(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """The values that differ from those on file."""
        return {name: new for name, new in values.items() if new != self._context.values.get(name)}


def _ranges(settings: Iterable[Setting]) -> dict[str, Extent]:
    """The settings that name several values: "at least 30 months", "not renting"."""
    return extents(each for each in settings if each.extent and not each.exact)


def _changes(settings: Iterable[Setting]) -> dict[str, Value]:
    return {
        each.feature: each.value for each in settings if each.definite and each.value is not None
    }
