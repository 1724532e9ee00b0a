"""What kind of request a masked clause is: by a sure cue, or else by its likeness to examples."""

from arguendo.dialogue.moves import Kind
from arguendo.language.hearing.clauses import Clause

OFF_TOPIC = "unknown"
ELLIPSIS = "ellipsis"

FLOOR = 0.22  # below this score, a clause is like nothing that can be asked
SURE = 0.34  # below this, the best reading is only offered
MARGIN = 0.75  # a rival that reaches this share of the best score is offered too

# Either answer serves the other question, so it is not worth asking which was meant.
KINDRED = ({Kind.WHY, Kind.REASONS}, {Kind.RECOURSE, Kind.MORE})


def classify(clause: Clause) -> list[str]:
    """The one intent of a clause, or the several that it might have, or none."""
    book = clause.book
    clause = clause.part(len(clause.marked("courtesy")), len(clause.tokens))
    literal = clause.literal
    for name, intent in book.intents.items():
        if intent.claims(clause.masked, literal):
            return name.split("_or_")
    ranked = [
        (name, score)
        for name, score in book.classifier.rank(clause.words)
        if book.intents[name].allows(clause.masked)
    ]
    if not ranked or ranked[0][0] == OFF_TOPIC or ranked[0][1] < FLOOR:
        return []
    best = ranked[0][1]
    names = [name for name, score in ranked[:3] if score >= best * MARGIN]
    if best < SURE:
        names = [name for name, _ in ranked[: max(2, len(names))]]
    if set(names) in KINDRED:
        return names[:1]
    return [] if OFF_TOPIC in names else names
