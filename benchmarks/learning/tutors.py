"""Arguendo and its baselines. A tutor gives lines, and the learner reads each before the next."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import cycle, tee

from arguendo.dialogue import answers as a
from arguendo.dialogue.dialogue import Dialogue
from arguendo.dialogue.moves import Kind, Move
from arguendo.engine.answer import Answer
from arguendo.engine.case import Case
from benchmarks.learning import reading
from benchmarks.learning import statements as s
from benchmarks.learning.learner import Learner
from benchmarks.learning.statements import Line
from benchmarks.learning.world import Exam


def dialogue(case: Case) -> Dialogue:
    return Dialogue(case, "applicant", lambda minutes: a.Receipt("", sent=False))


class Tutors:
    """Every tutor for one case. Its learners share the baselines' searches."""

    def __init__(self, exam: Exam) -> None:
        self.case, self.practice = exam.case, exam.practice
        self._ways = self.case.counterfactuals()

    @property
    def all(self) -> dict[str, Callable[[Learner], Iterable[Line]]]:
        return {
            "Arguendo": self.arguendo,
            "Arguendo, no quiz": partial(self.arguendo, quiz=False),
            "Arguendo, lessons only": partial(self.arguendo, why=False, quiz=False),
            "Glass-Box": lambda _: cycle(self.glass_box(longer=True)),
            "Glass-Box, shortest only": lambda _: cycle(self.glass_box(longer=False)),
            "Shapley, top 3": lambda _: cycle(self.shapley(3)),
            "Shapley, top 6": lambda _: cycle(self.shapley(6)),
            "Random quiz": self.random_quiz,
        }

    def arguendo(self, learner: Learner, why: bool = True, quiz: bool = True) -> Iterator[Line]:
        talk = dialogue(self.case)

        def play(kind: Kind, **fields: object) -> Iterator[Line]:
            return reading.lines(self.case, talk.play([Move(kind, **fields)]).answers)

        yield from play(Kind.WHY if why else Kind.TEACH)
        while a.Remark(a.Cue.NOTHING_NEW) not in talk.log[-1].answers:
            yield from play(Kind.TEACH)
        while quiz:
            yield from play(Kind.QUIZ)
            if not isinstance(asked := talk.state.pending, a.Question):
                return
            guess = self.case.foil if learner.guess(asked.changes) else self.case.outcome
            yield from play(Kind.ANSWER, outcome=guess)

    def glass_box(self, longer: bool) -> Iterator[Line]:
        """Each counterfactual with its whole range. Unless `longer`, only those of one feature.

        The end of those shows that no other feature works alone, and learners see that for free.
        """
        self._ways, ways = tee(self._ways)
        found = (way for way in ways if way.exists)
        way, singles = next(found, None), True
        while way:
            following = next(found, None)
            last = singles and (following is None or len(following.changes) > 1)
            yield self._counterfactual(way, (s.NoOthers(),) if last else ())
            if last and not longer:
                return
            way, singles = following, singles and not last

    def _counterfactual(self, way: Answer, implied: tuple[s.Fact, ...]) -> Line:
        holds = {name: way.holds[name] for name in way.changes}
        (name, extent), *others = holds.items()
        fact = s.Together(holds) if others else s.Range(name, (extent,))
        values = sum(s.values_named(self.case.schema[name], holds[name]) for name in holds)
        return Line("Way", len(holds), values + 1, (fact, *implied))

    def shapley(self, count: int) -> Iterator[Line]:
        """The features that weigh most toward the outcome. That the rest do not comes free."""
        names = self._blamed[:count]
        for name in names:
            implied = (s.NoOthers(),) if name == names[-1] else ()
            yield Line("Factors", 1, 1, (s.Matters(name, blamed=True), *implied))

    @cached_property
    def _blamed(self) -> list[str]:
        shares = self.case.contributions()
        return sorted((name for name in shares if shares[name] < 0), key=shares.get)

    def random_quiz(self, learner: Learner) -> Iterator[Line]:
        """Questions like the test's, half of which flip the outcome; none twice in a round."""
        shuffled = learner.random.sample(self.practice, len(self.practice))
        for each in cycle({tuple(each.changes.items()): each for each in shuffled}.values()):
            yield s.question(each.changes)
            yield s.mark(each.changes, each.flips)
