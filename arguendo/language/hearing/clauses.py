"""A masked clause, the cues in it, and the cutting of a line into clauses."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from arguendo.language.hearing.phrasebook import Phrasebook
from arguendo.language.hearing.tokens import Gap, Mask, Token

MOST_CLAUSES = 16  # the last takes the rest, so that no line is slow
LOOKAHEAD = 8  # tokens enough to tell how a clause opens


class Clause:
    """Some tokens of a line. Cues, by their names in the phrasebook, are matched on its masks."""

    def __init__(self, tokens: Sequence[Token], line: str, book: Phrasebook) -> None:
        self.tokens = tokens
        self.line = line
        self.book = book
        self.words = [token.mask or token.stem for token in tokens]
        self.masked = " ".join(self.words)
        self._offsets = [0, *accumulate(len(word) + 1 for word in self.words)]
        self._marked: dict[str, frozenset[int]] = {}

    @property
    def literal(self) -> str:
        return " ".join(token.stem for token in self.tokens)

    @property
    def typed(self) -> str:
        """The clause exactly as it was typed."""
        return self.line[self.tokens[0].start : self.tokens[-1].end]

    @property
    def asked(self) -> bool:
        """Whether it ends in a question mark."""
        return self.line[self.tokens[-1].end :].lstrip().startswith("?")

    def has(self, cue: str) -> bool:
        return bool(self.book.cues[cue].search(self.masked))

    def marked(self, cue: str) -> frozenset[int]:
        """The positions of the tokens that a cue covers."""
        if cue not in self._marked:
            self._marked[cue] = frozenset(
                at
                for match in self.book.cues[cue].finditer(self.masked)
                for at in range(
                    bisect_right(self._offsets, match.start()) - 1,
                    bisect_left(self._offsets, match.end()),
                )
            )
        return self._marked[cue]

    def positions(self, *masks: Mask) -> list[int]:
        return [at for at, token in enumerate(self.tokens) if token.mask in masks]

    def part(self, start: int, stop: int) -> "Clause":
        return Clause(self.tokens[start:stop], self.line, self.book)

    def split(self) -> list["Clause"]:
        """Cut where a sentence ends, and at a comma or an "and" before a new request."""
        cuts = [0]
        joints = self.marked("joint")
        for at in range(1, len(self.tokens)):
            gap = self.tokens[at].gap
            if len(cuts) == MOST_CLAUSES or (at - 1 in joints and not gap):
                continue
            if (gap or at in joints) and self._breaks(cuts[-1], at):
                cuts.append(at)
        bounds = pairwise([*cuts, len(self.tokens)])
        # An "and" that only joins two requests adds nothing to the second.
        return [self.part(a + (0 < a < b - 1 and a in self.marked("and")), b) for a, b in bounds]

    def _breaks(self, start: int, at: int) -> bool:
        ahead = self.part(at, at + LOOKAHEAD)
        if ahead.has("continuation"):
            return False
        if self.tokens[at].gap is Gap.STOP:
            return True
        behind = self.part(start, min(at, start + 3 * LOOKAHEAD))
        if behind.has("preamble") or (behind.has("condition") and ahead.has("consequence")):
            return False
        finished = behind.has("question") and not behind.has("open_ended")
        return ahead.has("opener") or (finished and ahead.has("statement"))
