"""The minutes of a dialogue as a short document for a reviewer."""

import re
from collections.abc import Iterable, Iterator

from arguendo.argumentation.dispute import Verdict
from arguendo.argumentation.objections import Ground, Point, Standing
from arguendo.dialogue import answers as a
from arguendo.dialogue.minutes import Minutes
from arguendo.language.speaking import disputes, explanations
from arguendo.language.speaking.explanations import Sentences, lines
from arguendo.language.speaking.words import Words, capital

_MARKUP = re.compile(r"[\\`*_\[\]~]|&(?=#?\w+;)|^[#>+=-]")
_TAG = re.compile(r"<(?=[^\s=\d])|<(?=\S*@)")


def markdown(w: Words, minutes: Minutes) -> str:
    parts = [f"# {w('transcript.title')}"]
    for heading, items in _sections(w, minutes):
        parts += [f"## {heading}", "\n".join(f"- {_escape(item)}" for item in items)]
    return "\n\n".join(parts) + "\n"


def summary(w: Words, minutes: Minutes) -> Sentences:
    """The same in plain text, without the record, which the person has before them."""
    *sections, _ = _sections(w, minutes)
    yield lines([line for head, items in sections for line in (head, *(f"  {e}" for e in items))])


def _escape(text: str) -> str:
    """People's words and a table's values stay text: no link, tag or emphasis comes of them."""
    return _TAG.sub("&lt;", _MARKUP.sub(r"\\\g<0>", text))


def _sections(w: Words, minutes: Minutes) -> Iterator[tuple[str, list[str]]]:
    w = w.general
    sections = {
        "decision": _decision(w, minutes),
        "objections": _objections(w, minutes),
        "review": _review(w, minutes),
        "explanations": _explanations(w, minutes),
        "quiz": _quiz(w, minutes),
        "record": (
            w("case.row", label=k, value=v) for k, v in explanations.rows(w, minutes.record)
        ),
    }
    for name, section in sections.items():
        if items := [capital(item) for item in section]:
            yield w(f"transcript.{name}"), items


def _paragraph(sentences: Iterable[str]) -> str:
    return " ".join(map(capital, sentences))


def _decision(w: Words, minutes: Minutes) -> Sentences:
    decided = explanations.decided(w, a.Decided(minutes.dispute.outcome))
    yield _paragraph([*decided, *explanations.factors(w, minutes.factors)])
    yield w(f"transcript.{minutes.dispute.verdict}")


def _objections(w: Words, minutes: Minutes) -> Sentences:
    dispute = minutes.dispute
    for number, point in enumerate(dispute.points, 1):
        objection = point.objection
        standing = w(f"transcript.{_standing(point, minutes)}")
        parts = [
            w(
                "transcript.point",
                number=number,
                standing=standing,
                claim=disputes.claim(w, objection),
            )
        ]
        if objection.words and objection.ground is not Ground.CIRCUMSTANCE:
            parts.append(w("transcript.said", words=w.list(map(w.quote, objection.words))))
        yield _paragraph(
            [*parts, w("transcript.answer", answer=disputes.response(w, point, dispute))]
        )
    if dispute.contested:
        yield _paragraph(disputes.contest(w, dispute))


def _standing(point: Point, minutes: Minutes) -> str:
    if point.upheld is not None:
        return "upheld" if point.upheld else "rejected"
    return "accepted" if point.objection in minutes.conceded else point.standing


def _review(w: Words, minutes: Minutes) -> Sentences:
    for number, point in enumerate(minutes.dispute.points, 1):
        if point.standing is Standing.OPEN and point.upheld is None:
            yield w("transcript.decide", number=number, claim=disputes.claim(w, point.objection))
        elif point.rebuttal and point.objection.ground is Ground.WRONG_DATA:
            yield w("transcript.check_record", number=number)
    if minutes.dispute.verdict is Verdict.DEFEATED:
        yield w("transcript.rule_afresh")
    for reference in minutes.appeals:
        yield w("transcript.appeal", reference=reference)


def _explanations(w: Words, minutes: Minutes) -> Sentences:
    for way in minutes.ways:
        first, *rest = explanations.way(w, way)
        assuming = a.Assuming(way.corrected) if way.corrected else None
        yield _paragraph([explanations.assumed(w, assuming, first), *rest])


def _quiz(w: Words, minutes: Minutes) -> Sentences:
    if marks := minutes.marks:
        yield w("transcript.score", right=sum(bool(e.correct) for e in marks), asked=len(marks))
    if missed := dict.fromkeys(name for each in marks if not each.correct for name in each.changes):
        yield w("transcript.missed", features=w.the(missed))
