"""The whole way from a typed line to its moves."""

from collections.abc import Sequence

from arguendo.dialogue.moves import Awaiting, Context, Kind, Move, Problem, bare
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.composing import Composer
from arguendo.language.hearing.doubts import settled
from arguendo.language.hearing.enquiries import SOCIAL, Enquiry
from arguendo.language.hearing.groups import grouped, opened
from arguendo.language.hearing.intents import Ranker, classify, cued
from arguendo.language.hearing.linking import link
from arguendo.language.hearing.merging import merge
from arguendo.language.hearing.phrasebook import Phrasebook, english
from arguendo.language.hearing.references import resolved
from arguendo.language.hearing.replies import reply
from arguendo.language.hearing.spelling import Speller
from arguendo.language.hearing.tables import headings, unfolded
from arguendo.language.hearing.tokens import tokenise
from arguendo.language.hearing.vocabulary import Vocabulary
from arguendo.language.hearing.withheld import veiled
from arguendo.plumbing.frozen import replace
from arguendo.schema import Schema

LONGEST_LINE = 10_000  # characters


class Listener:
    """Hears lines about one schema. It keeps no state, so conversations can share it.

    A `ranker` takes the place of the embedded classifier.
    """

    def __init__(
        self, schema: Schema, book: Phrasebook | None = None, ranker: Ranker | None = None
    ) -> None:
        self._book = book or english()
        self._ranker = ranker or self._book.classifier
        self._vocabulary = Vocabulary(schema, self._book)
        self._headings = headings(schema)
        self._speller = Speller(self._book, self._vocabulary.spellings)
        self._wordings = [
            Clause(tokenise(each, self._book, self._speller.mend), each, self._book)
            for each in schema.withheld
        ]

    def hear(self, text: str, context: Context) -> tuple[Move, ...]:
        """The moves in a line, in order. There is always one, if only `Kind.UNKNOWN`."""
        if len(text) > LONGEST_LINE:
            return (Move(Kind.UNKNOWN, problem=Problem.TOO_LONG),)
        text = unfolded(text, self._headings)
        tokens = tokenise(text, self._book, self._speller.mend)
        if not tokens:
            return (Move(Kind.UNKNOWN),)
        if context.awaiting is Awaiting.DETAIL and context.choices:
            pending = context.choices[0]
            lacking = tuple(name for name in pending.features if name not in pending.changes)
            context = replace(context, focus=lacking or context.focus)
        line = link(Clause(tokens, text, self._book), self._vocabulary, context)
        if line.has("farewell"):
            return (Move(Kind.BYE),)
        return tuple(veiled(line, self._wordings, self._moves(line, context)))

    def _moves(self, line: Clause, context: Context) -> list[Move]:
        if replied := reply(line, self._vocabulary, context, self._ranker):
            return [settled(replied)]
        first, *rest = grouped(line).split()
        # "Yes, and why?" opens with its reply. "Ok, why?" does not.
        may_open = rest and (context.awaiting is not Awaiting.CONSENT or line.has("firm_reply"))
        if may_open and (replied := reply(opened(first), self._vocabulary, context, self._ranker)):
            others = self._requests(rest, context)
            idle = (Kind.UNKNOWN, Kind.AFFIRM, Kind.DENY)
            return [settled(replied), *(move for move in others if move.kind not in idle)]
        moves = self._requests([first, *rest], context)
        appeal = bare(Kind.APPEAL)
        offered = context.awaiting is Awaiting.CONSENT and appeal in context.choices
        if offered and moves == [Move(Kind.AFFIRM)]:  # "I see" is not enough to send it
            return [settled([appeal], sure=False)]
        return moves

    def _requests(self, clauses: Sequence[Clause], context: Context) -> list[Move]:
        heard: list[tuple[Clause, Move]] = []
        for clause in clauses:
            if heard and clause is clauses[-1] and clause.has("farewell"):
                move = Move(Kind.BYE)
            else:
                move = self._request(clause, context, heard[-1][1] if heard else None)
            heard.append((opened(clause), move))
            if move.features and clause is not clauses[-1]:
                context = replace(context, focus=move.features, last=move)
        return merge(heard, context.values)

    def _request(self, clause: Clause, context: Context, before: Move | None) -> Move:
        """`before` is the move of the clause before it in the line."""
        vocabulary = self._vocabulary
        rows = Enquiry(clause, vocabulary, context, before)
        clause = clause if rows.grouped else resolved(clause, vocabulary.measures, context)
        intents, sure = classify(clause, self._ranker, rows.intents)
        if rows.grouped and (social := cued(opened(clause))) in SOCIAL and rows.impersonal:
            intents, sure = [social], True
        composer = Composer(opened(clause), vocabulary, context)
        readings, rash = [], False
        for intent in intents or [Kind.WHAT_IF] * rows.evident:
            tabular = rows.readings(intent)
            readings += (found := tabular or composer.readings(intent))
            rash |= rows.doubtful if tabular else any(map(composer.rash, found))
        return settled(readings, sure=(sure or rows.evident) and not rash)
