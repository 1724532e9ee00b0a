"""What kind of request a masked clause is: by a sure cue, or else by its likeness to examples."""

from typing import NamedTuple

from arguendo.dialogue.moves import Kind
from arguendo.language.hearing.clauses import Clause

OFF_TOPIC = "unknown"
ELLIPSIS = "ellipsis"
CIRCUMSTANCE = "object_on_circumstance"
ARGUING = Kind.CORRECT, Kind.OBJECT  # how the names of these intents begin
MAYBE = "maybe_"  # before the name of an intent that is only ever offered

FLOOR = 0.22  # below this score, a clause is like nothing that can be asked
SURE = 0.36  # below this, the best reading is only offered
SURE_TO_RECORD = 0.42  # the same, for what would go on the person's record
MARGIN = 0.75  # a rival that reaches this share of the best score is offered too


class Guess(NamedTuple):
    """The intents that a clause might have, the likeliest first."""

    intents: list[str]
    sure: bool = True  # else the person is asked, even if only one reading comes of them


def cued(line: Clause) -> str:
    """The first intent that has a sure cue in a clause, if any does."""
    clause = _request(line)
    masked, literal = clause.masked, clause.literal
    return next((n for n, each in line.book.intents.items() if each.claims(masked, literal)), "")


def classify(line: Clause) -> Guess:
    book, clause = line.book, _request(line)
    if name := cued(line):
        return Guess([name.removeprefix(MAYBE)], not name.startswith(MAYBE))
    ranked = [
        (name, score)
        for name, score in book.classifier.rank(clause.words)
        if book.intents[name].allows(clause.masked)
        and not (name.startswith(ARGUING) and clause.has("inverted"))
    ]
    best = ranked[0][1] if ranked else 0
    names = [name for name, score in ranked[:3] if score >= best * MARGIN]
    if best < FLOOR or OFF_TOPIC in names:
        # No list of examples can hold all that people tell of their lives.
        telling = clause.has("telling") and OFF_TOPIC not in names[:1]
        return Guess([CIRCUMSTANCE] if telling else [], line.has("protesting"))
    if names[0] == CIRCUMSTANCE and line.has("protesting"):
        return Guess([CIRCUMSTANCE])
    recorded = names[0].startswith(ARGUING) and names[0] != Kind.OBJECT
    return Guess(names, best >= (SURE_TO_RECORD if recorded else SURE))


def _request(line: Clause) -> Clause:
    """A clause without its "ok, so can you tell me"."""
    return line.part(len(line.marked("courtesy")), len(line.tokens))
