"""What kind of request a masked clause is: by a sure cue, or else by its likeness to examples."""

from arguendo.language.hearing.clauses import Clause

OFF_TOPIC = "unknown"
ELLIPSIS = "ellipsis"

FLOOR = 0.24  # below this score, a clause is like nothing that can be asked
SURE = 0.32  # below this, the best reading is only offered
MARGIN = 0.9  # a rival that reaches this share of the best score is offered too


def classify(clause: Clause) -> list[str]:
    """The one intent of a clause, or the several that it might have, or none."""
    book = clause.book
    literal = clause.literal
    for name, intent in book.intents.items():
        if intent.claims(clause.masked, literal):
            return [name]
    ranked = [
        (name, score)
        for name, score in book.classifier.rank(clause.words)[:8]
        if book.intents[name].allows(clause.masked)
    ]
    if not ranked or ranked[0][0] == OFF_TOPIC or ranked[0][1] < FLOOR:
        return []
    best = ranked[0][1]
    names = [name for name, score in ranked[:3] if score >= best * MARGIN]
    if best < SURE and len(names) == 1:
        names = [name for name, _ in ranked[:2]]
    return [] if OFF_TOPIC in names else names
