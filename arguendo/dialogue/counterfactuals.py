"""Answers "why?" and "what can I do?" with a counterfactual that the person has not heard."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

from arguendo.dialogue import answers as a
from arguendo.dialogue.explaining import turning
from arguendo.dialogue.factors import all_told, main_factors
from arguendo.dialogue.following import left_alone
from arguendo.dialogue.moves import Kind, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.dialogue.survey import sway
from arguendo.engine.answer import Answer, Objective
from arguendo.engine.plausibility import too_narrow, unseen_together
from arguendo.mentalmodel import Fact, Sway, worth
from arguendo.plumbing.frozen import replace
from arguendo.schema import Value

# How many pieces of advice are passed over, at most, in favour of one that is plausible.
IMPLAUSIBLE_SKIPS = 3


def why(scene: Scene, move: Move) -> Answers:
    inquiry = _inquiry(scene, move, advice=False)
    if scene.case.outcome == move.outcome or scene.case.outcome != scene.record.outcome:
        yield _as_it_is(scene)
    if not (inquiry.given or inquiry.asked_before):
        factors = main_factors(scene, apart=move.despite)
        if not all_told(scene, factors):
            yield factors
    yield inquiry.answer()


def recourse(scene: Scene, move: Move) -> Answers:
    desired = scene.case.schema.desired
    if move.outcome not in (None, desired) and move.outcome != scene.case.outcome:
        yield _inquiry(scene, move, advice=False).answer()
        return
    if scene.case.outcome == desired:
        yield _as_it_is(scene)
        yield a.Remark(a.Cue.ALREADY_DESIRED)
        yield from (turning(scene, name) for name in move.features)
        return
    inquiry = _inquiry(scene, move, advice=True)
    named = tuple(
        name for name in move.features if name not in (*move.despite, *inquiry.given, *move.ranges)
    )
    if named and not inquiry.asked_before:
        alone = replace(inquiry, advice=False, only=named).answer()
        yield alone
        if isinstance(alone, a.Way):
            return
    answer = inquiry.answer()
    yield answer
    if cue := _under_successor(scene, answer):
        yield a.Remark(cue)
    if isinstance(answer, a.Way):
        cues = [a.Cue.LEAVES_ROOM] * (answer.spare and not cue) + [a.Cue.NOT_AN_OFFER]
        yield from (a.Remark(each) for each in cues if each not in scene.state.cues)


def _under_successor(scene: Scene, answer: a.Way | a.NoWay) -> a.Cue | None:
    """What the model that decides today makes of the advice, if another decided this case."""
    case = scene.case
    if case.model.whole.successor is None:
        return None
    if case.today() == answer.outcome:
        return a.Cue.DESIRED_NOW
    if not isinstance(answer, a.Way):
        return None
    outcome = case.what_if(answer.changes).today()
    if outcome is None:
        return a.Cue.UNCHECKED_NOW
    return a.Cue.HOLDS_NOW if outcome == answer.outcome else a.Cue.FAILS_NOW


@dataclass(frozen=True)
class _Inquiry:
    """A question with all that the conversation requires of its answer."""

    scene: Scene
    question: Move
    foil: Value
    advice: bool
    frozen: tuple[str, ...]
    given: tuple[str, ...]
    deadline: float  # past it, no search is started merely to better an answer
    only: tuple[str, ...] = ()

    @property
    def asked_before(self) -> bool:
        return any(way.question == self.question for way in self.scene.state.engine.ways)

    @property
    def late(self) -> bool:
        return monotonic() > self.deadline

    def answer(self) -> a.Way | a.NoWay:
        engine = self.scene.state.engine
        for end in engine.dead_ends:
            if (end.question, end.frozen, end.only) == (self.question, self.frozen, self.only):
                return end
        told = [way for way in engine.ways if way.outcome == self.foil]
        own = [way for way in told if way.question == self.question]
        best = self._search(own)
        if not best.exists:
            proven = best.status == "impossible"
            exhausted = bool(own) and self._search([]).exists
            return a.NoWay(
                self.foil, self.question, self.advice, proven, exhausted, self.frozen, self.only
            )
        particular = self.question.easiest or self.given or self.only or self.question.ranges
        if not (particular or self.late):
            best = self._most_worth(best, own, told)
        known = any(way.changes == best.changes for way in told)
        return a.Way(
            best.changes,
            best.holds,
            self.scene.values(best.changes),
            best.outcome,
            self.question,
            self.advice or bool(self.only),
            best.status == "optimal" or self._none_shorter(best),
            best.idle,
            "known" if known else "another" if own else "first",
            tuple(self.scene.state.corrections),
            self._unseen(best),
            self._sway(best),
            best.margin > 0 or best.current is True,
        )

    def _none_shorter(self, best: Answer) -> bool:
        """A black box may have been asked about every shorter change, though not about all."""
        counted = not (self.scene.case.schema.exact or self.question.easiest)
        return counted and best.lower_bound >= len(best.changes) > 1

    def _most_worth(self, best: Answer, own: list[a.Way], told: list[a.Way]) -> Answer:
        """Among answers with as few changes, the one that this person gains most from."""
        mind, survey = self.scene.state.mind, self.scene.survey
        rivals = []
        if len(best.changes) == 1 and (mind.knowledge or mind.cares or survey.times):
            after = [way.changes for way in own]
            schema = survey.case.schema
            barred = {*self.frozen, *schema.derived, *(schema.immutable if self.advice else ())}
            movable = (name for name in survey.decisive if name not in barred)
            rivals = [replace(self, only=(name,))._best(after) for name in movable if not self.late]
        elif Fact.way(best.changes) in mind.told:
            rivals = [self._search(told)]
        rivals = [each for each in rivals if each.exists and len(each.changes) == len(best.changes)]
        rivals = [e for e in rivals if e.margin >= best.margin and (e.current or not best.current)]
        rivals.sort(key=lambda each: each.effort)
        if not rivals:
            return best
        reading = self.scene.case.schema.reading
        chosen = max([best, *rivals], key=lambda each: worth(self._fact(each), mind, reading))
        return best if chosen is not best and self.advice and self._unfit(chosen) else chosen

    def _fact(self, answer: Answer) -> Fact:
        sways = dict.fromkeys(answer.changes, taught) if (taught := self._sway(answer)) else {}
        weight = self.scene.survey.recency(answer.changes)
        return replace(Fact.way(answer.changes), sways=sways, weight=weight)

    def _sway(self, answer: Answer) -> Sway | None:
        if len(answer.changes) != 1:
            return None
        ((name, value),) = answer.changes.items()
        return sway(self.scene.case.schema[name], self.scene.case.values[name], [(value,)])

    def _search(self, told: Sequence[a.Way]) -> Answer:
        """The best answer that repeats none of `told`; as advice, a plausible one comes first."""
        after = [way.changes for way in told]
        first = answer = self._best(after)
        skipped = 0
        while self.advice and answer.exists and self._unfit(answer):
            if skipped == IMPLAUSIBLE_SKIPS or self.late:
                return first
            after.append(answer.changes)
            answer, skipped = self._best(after), skipped + 1
        return answer if answer.exists and (answer.current or not first.current) else first

    def _best(self, after: Sequence[a.Values]) -> Answer:
        case, pinned = self.scene.case, self.question.changes
        despite = left_alone(case.schema, self.frozen, self.only)
        given = [name for name in self.given if name not in pinned]
        ranges = {**self.question.ranges}
        ranges |= {name: (case.schema[name].check(value),) for name, value in pinned.items()}
        objective: Objective = "effort" if self.question.easiest else "fewest"
        if self.advice:
            return case.advice(despite, given, objective, ranges=ranges, after=after)
        return case.why(despite, given, self.foil, objective, ranges=ranges, after=after)

    def _unfit(self, answer: Answer) -> bool:
        return bool(self._unseen(answer)) or too_narrow(self.scene.case.schema, answer.holds)

    def _unseen(self, answer: Answer) -> tuple[str, ...]:
        return unseen_together(self.scene.case, answer.changes)


def _inquiry(scene: Scene, move: Move, advice: bool) -> _Inquiry:
    """Earlier objections rule features out, unless this question asks about them."""
    case, state = scene.case, scene.state
    given = tuple(dict.fromkeys((*move.given, *move.changes)))
    asked = set(move.features) - set(move.despite)
    ruled_out = {*move.despite, *((state.person.cannot | state.dispute.contested) - asked)}
    frozen = tuple(name for name in case.schema.names if name in ruled_out and name not in given)
    foil = case.foil if move.outcome in (None, case.outcome) else move.outcome
    advice = advice and case.schema.immutable.isdisjoint(given)
    question = replace(move, words="", outcome=foil if move.kind is Kind.WHY else move.outcome)
    return _Inquiry(scene, question, foil, advice, frozen, given, monotonic() + case.patience)


def _as_it_is(scene: Scene) -> a.Answer:
    outcome = scene.case.outcome
    return a.Supposed({}, outcome, same=True) if scene.state.corrections else a.Decided(outcome)
