"""Words for the quiz, and for what the person knows."""

from arguendo.dialogue import answers as a
from arguendo.language.speaking.explanations import Sentences
from arguendo.language.speaking.steering import clauses
from arguendo.language.speaking.words import Words
from arguendo.mentalmodel import Detail, Sway
from arguendo.mentalmodel.mind import TOLD


def question(w: Words, answer: a.Question) -> Sentences:
    asked = w(
        f"quiz.{answer.task}",
        clauses=clauses(w, answer.changes, fact=False),
        options=w.list(map(w.option, answer.options), "or"),
        claimed=None if answer.claimed is None else w.outcome(answer.claimed),
    )
    yield w("quiz.resumed", rest=asked) if answer.resumed else asked


def marked(w: Words, answer: a.Marked) -> Sentences:
    key = {True: "right", False: "wrong", None: "passed"}[answer.correct]
    result = w("quiz.flips" if answer.flips else "quiz.stays", outcome=w.outcome(answer.outcome))
    yield w(f"quiz.{key}", result=result)


def learnt(w: Words, answer: a.Learnt) -> Sentences:
    if answer.right:
        yield w("quiz.learnt", features=w.the(answer.right))
    if answer.wrong:
        yield w("quiz.shaky", features=w.the(answer.wrong))


def decisive(w: Words, answer: a.Decisive) -> Sentences:
    key = ("no_other" if answer.more else "none") + ("_but" if answer.features else "")
    names = w.list(map(w.label, answer.features), "or")
    yield w(f"lesson.{key}", features=w("words.the", label=names))


def generalised(w: Words, answer: a.Generalised) -> Sentences:
    claim = "always" if answer.always else "never"
    key = "gave_up" if not answer.proven else f"not_{claim}" if answer.refuted else claim
    yield w(
        f"lesson.{key}", where=w.general.conditions(answer.where), outcome=w.outcome(answer.outcome)
    )


def mind(w: Words, answer: a.Mind) -> Sentences:
    if not (answer.known or answer.beliefs or answer.cares or answer.cannot):
        yield w("mind.blank")
    if answer.known:
        yield w("mind.known", features=w.the(answer.known))
    for key, firm in (("mind.believes", True), ("mind.suspects", False)):
        held: dict[Sway, list[str]] = {}
        for name, belief in answer.beliefs.items():
            if (belief.firmness >= TOLD) == firm:
                held.setdefault(belief.sway, []).append(name)
        if held:
            beliefs = (w(f"mind.{sway}", features=w.the(held[sway], "or")) for sway in held)
            yield w(key, beliefs=w.list(beliefs))
    if answer.cares:
        yield w("mind.cares", features=w.the(answer.cares))
    if answer.cannot:
        yield w("mind.cannot", features=w.the(answer.cannot))
    if answer.detail is not Detail.FEATURES:
        yield w(f"mind.wants_{answer.detail.name.lower()}")
    yield w("mind.invite")


def revised(w: Words, answer: a.Revised) -> Sentences:
    yield w(f"mind.now_{answer.kind}", features=w.the(answer.features))


def levelled(w: Words, answer: a.Levelled) -> Sentences:
    level = answer.detail.name.lower()
    yield w(f"level.{level}" if answer.moved else f"level.already_{level}")
