"""Whatever is said, in whatever order."""

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from arguendo.dialogue import answers as a
from arguendo.dialogue.minutes import minutes
from arguendo.dialogue.moves import Kind, Move
from arguendo.language.speaking import Words, speak
from arguendo.language.speaking.disputes import caption
from arguendo.language.speaking.transcript import page
from tests.dialogue import oracle, strategies, toy


class AnyDialogue(RuleBasedStateMachine):
    @initialize(case=strategies.cases, role=st.sampled_from(["applicant", "analyst"]))
    def start(self, case, role):
        self.dialogue = toy.dialogue(case, role)
        self.words = Words(case.schema, role)

    @rule(move=strategies.moves | strategies.bare_moves)
    def say_anything(self, move):
        self.play(move)

    @rule(move=strategies.objections)
    def argue(self, move):
        self.play(move)

    @rule(kind=st.sampled_from([Kind.UPHOLD, Kind.REJECT]), point=st.integers(1, 3))
    def review(self, kind, point):
        self.play(Move(kind, count=point))

    @rule(moves=st.lists(strategies.objections | strategies.bare_moves, min_size=1, max_size=2))
    def undo_restores_the_state(self, moves):
        before = self.dialogue.state
        self.play(*(each for each in moves if each.kind is not Kind.UNDO), Move(Kind.OUTCOME))
        self.play(Move(Kind.UNDO))
        assert self.dialogue.state == before

    def play(self, *moves):
        for exchange in (turn := self.dialogue.play(moves)).exchanges:
            assert a.Remark(a.Cue.FAILED) not in exchange.answers
            assert speak(self.words, exchange.answers)
        if len(moves) == 1:
            self.check_claims(turn.answers)

    def check_claims(self, answers):
        values = dict(self.dialogue.record.values) | self.dialogue.state.corrections
        for answer in answers:
            if isinstance(answer, a.Way | a.Supposed | a.Marked):
                supposed = values | dict(answer.changes)
                assert toy.predict(supposed) == answer.outcome
            if isinstance(answer, a.Decisive):
                assert all(toy.forced(values, [name]) for name in answer.others)
            if isinstance(answer, a.Generalised):
                self.check_generalisation(values, answer)
            if isinstance(answer, a.Turning):
                name, start = answer.feature, supposed if answer.on_top else values
                outcomes = {each[name]: toy.predict(each) for each in toy.variants(start, [name])}
                for extent, outcome in answer.stretches:
                    assert {outcomes[each] for each in outcomes if each in extent} == {outcome}
                if not answer.direction:
                    assert bool(answer.stretches) != toy.forced(start, [name])

    def check_generalisation(self, values, answer):
        members = (
            case
            for case in toy.variants(values, toy.VALUES)
            if all(case[name] in extent for name, extent in answer.where.items())
        )
        holds = all((toy.predict(each) == answer.outcome) == answer.always for each in members)
        assert answer.refuted != holds

    @invariant()
    def the_verdict_is_that_of_brute_force(self):
        state, record = self.dialogue.state, self.dialogue.record.values
        expected = oracle.verdict(record, state.person.objections, state.rulings)
        assert state.dispute.verdict == expected

    def teardown(self):
        if dialogue := getattr(self, "dialogue", None):
            replayed = toy.dialogue(dialogue.record, dialogue.role, dialogue.log)
            assert (replayed.state, replayed.appeals) == (dialogue.state, dialogue.appeals)
            assert page(self.words, minutes(dialogue.scene)).markdown()
            dispute = dialogue.state.dispute
            captions = [caption(self.words, each, dispute) for each in dispute.framework.arguments]
            assert len(set(captions)) == len(captions)
            assert toy.only(dialogue.play([Move(Kind.OUTCOME)]), a.Decided)


TestAnyDialogue = AnyDialogue.TestCase
TestAnyDialogue.settings = settings(max_examples=100, stateful_step_count=25)


@settings(max_examples=300)
@given(strategies.cases, st.lists(strategies.objections, min_size=2, max_size=5), st.randoms())
def test_the_order_of_objections_does_not_change_the_verdict(case, moves, random):
    first = toy.dialogue(case)
    turns = [first.play([move]) for move in moves]
    if any(getattr(answer, "contradiction", False) for turn in turns for answer in turn.answers):
        return  # the person has to choose between two of them
    shuffled = toy.dialogue(case)
    turns = [shuffled.play([move]) for move in random.sample(moves * 2, 2 * len(moves))]
    if not any(getattr(each, "contradiction", False) for turn in turns for each in turn.answers):
        assert shuffled.state.dispute.verdict == first.state.dispute.verdict
