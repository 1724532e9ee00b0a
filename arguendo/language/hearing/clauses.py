"""A masked clause, the cues in it, and the cutting of a line into clauses."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from operator import is_

from arguendo.language.hearing.phrasebook import Phrasebook
from arguendo.language.hearing.tokens import SLOTS, Gap, Mask, Token
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Direction

MOST_CLAUSES = 16  # the last takes the rest, so that no line is slow
PHRASE = 4  # how many tokens away a word may still qualify another
CLOSE = re.compile(r"[^,;\n]*[.!?)]")  # what ends a clause, after its last token
STORY = 3  # this many words that mean nothing here are a story, and no plain statement
NOWHERE: frozenset[int] = frozenset()
LOOKAHEAD = 8  # tokens enough to tell how a clause opens


class Clause:
    """Some tokens of a line. Cues, by their names in the phrasebook, are matched on its masks."""

    def __init__(
        self, tokens: Sequence[Token], line: str, book: Phrasebook, span: slice | None = None
    ) -> None:
        self.tokens = tokens
        self.line = line
        self.book = book
        self._span = span or slice(0, len(line))
        self.words = [token.mask or token.stem for token in tokens]
        self.masked = " ".join(self.words)
        self._marked: dict[str, frozenset[int]] = {}

    @property
    def literal(self) -> str:
        return " ".join(token.stem for token in self.tokens)

    @property
    def plain(self) -> list[str]:
        """The masked words, with their endings."""
        return [token.mask or token.word or token.stem for token in self.tokens]

    @property
    def typed(self) -> str:
        """The clause exactly as it was typed."""
        return self.line[self._span].strip()

    @property
    def asked(self) -> bool:
        """Whether it ends in a question mark."""
        return "?" in self.line[self.tokens[-1].end : self._span.stop]

    @property
    def story(self) -> bool:
        return sum(map(self.odd, range(len(self.tokens)))) >= STORY

    def has(self, cue: str) -> bool:
        return bool(self.book.cues[cue].search(self.masked))

    def types(self, cue: str) -> bool:
        """Whether it has a cue as it was typed, before "they" became "I" and plurals were lost."""
        return bool(self.book.as_typed[cue].search(self.typed))

    def count(self) -> int | None:
        """How many things it asks for: "the top 3", "the main reason"."""
        numbers = (self.tokens[at].number for at in sorted(self.marked("count")))
        return next((int(n) for n in numbers if 1 <= n < 1e6), 1 if self.has("single") else None)

    def names_more(self, cue: str) -> bool:
        """Whether a cue covers a word that is neither the table's nor common in the examples."""
        return any(map(self.rare, self.marked(cue)))

    def stranger(self) -> str:
        """What it names as a detail though the table has none such: "does my postcode matter"."""
        odd = list(filter(self.odd, range(len(self.tokens))))
        places = [at for at in odd if at in self.marked("detail")] or sorted(self.marked("gauge"))
        places = places or list(filter(self.rare, odd)) or odd
        return self._quoted(places or sorted(self.marked("up") | self.marked("down")))

    def unread(self) -> str:
        """The words of a condition on something that the table lacks: "people who play golf"."""
        places = {*filter(self.odd, self.marked("unread")), *self.marked("gauge")}
        return self._quoted(sorted(places.union(filter(self.rare, self.marked("narrowing")))))

    def _quoted(self, places: Sequence[int]) -> str:
        """The first phrase among some tokens, as it was typed."""
        phrase = [self.tokens[at] for at in places if at - places[0] < PHRASE]
        return self.line[phrase[0].start : phrase[-1].end] if phrase else ""

    def marked(self, cue: str) -> frozenset[int]:
        """The positions of the tokens that a cue covers."""
        if (places := self._marked.get(cue)) is None:
            places = NOWHERE
            for match in self.book.cues[cue].finditer(self.masked):
                first = bisect_right(self._offsets, match.start()) - 1
                places = places.union(range(first, bisect_left(self._offsets, match.end())))
            self._marked[cue] = places
        return places

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate(len(word) + 1 for word in self.words)]

    def odd(self, at: int) -> bool:
        """Whether a token is neither the table's nor a word of the conversation itself."""
        token, lists = self.tokens[at], self.book.lists
        usual = (lists["plain"], lists["glue"], lists["loose"], self.book.units)
        if token.mask or any(token.stem in words for words in usual):
            return False
        return at not in self.marked("up") and at not in self.marked("down")

    def rare(self, at: int) -> bool:
        """Whether a token is odd, and seldom found in the examples."""
        return self.tokens[at].stem not in self.book.common and self.odd(at)

    def foreign(self, at: int) -> bool:
        """Whether a quantity is said of something that the table lacks: "if I had 3 dogs"."""
        subject = self.marked("subject")
        phrase = subject.intersection(range(at - PHRASE, at + PHRASE))
        loose = (
            self.words[each] in self.book.lists["loose"] for each in phrase & self.marked("detail")
        )
        strange = (self.odd(each) or each in self.marked("gauge") for each in phrase)
        return at in subject and (any(strange) or any(loose))

    def direction(self, at: int) -> Direction | None:
        """The way that the nearest comparative points, within the same phrase."""
        reach = 3 * PHRASE if at in self.marked("relative") else PHRASE  # it must have one
        sides = (range(at, at + step * (reach + 1), step) for step in (-1, 1))
        joints = self.marked("joint")
        phrase = [p for side in sides for p in takewhile(lambda p: p not in joints, side)]
        for place in sorted(phrase, key=lambda place: abs(place - at)):
            if place in self.marked("up") or place in self.marked("down"):
                return "up" if place in self.marked("up") else "down"
        return None

    def joins(self, one: int, other: int) -> bool:
        """Whether two tokens are in one phrase, with no comma or "and" between them."""
        between = range(min(one, other) + 1, max(one, other) + 1)
        return not any(self.tokens[at].gap or at in self.marked("joint") for at in between)

    def quantity(self, at: int) -> Token:
        """A number. The first of "2 to 4 years" takes its unit from the second."""
        token = self.tokens[at]
        if {at, at + 2} <= self.marked("between") and not token.unit:
            return token._replace(unit=self.tokens[at + 2].unit)
        return token

    def positions(self, *masks: Mask) -> list[int]:
        return [at for at, token in enumerate(self.tokens) if token.mask in masks]

    def part(self, start: int, stop: int) -> "Clause":
        if start == 0 and stop >= len(self.tokens):
            return self
        left = self.tokens[start].start if start else self._span.start
        right = self._span.stop
        if stop < len(self.tokens):
            end, following = self.tokens[stop - 1].end, self.tokens[stop].start
            close = CLOSE.match(self.line, end, max(end, following))
            right = close.end() if close else end
        return Clause(self.tokens[start:stop], self.line, self.book, slice(left, right))

    def with_tokens(self, tokens: Sequence[Token]) -> "Clause":
        """The same typed words, read another way."""
        same = len(tokens) == len(self.tokens) and all(map(is_, tokens, self.tokens))
        return self if same else Clause(tokens, self.line, self.book, self._span)

    def through(self, later: "Clause") -> "Clause":
        """This clause and the next, as one."""
        span = slice(self._span.start, later._span.stop)
        return Clause([*self.tokens, *later.tokens], self.line, self.book, span)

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
        if ahead.has("alternative"):
            return behind.has("offering") and not behind.has("group")
        if ahead.has("grounding"):
            return behind.has("claim")
        if behind.has("preamble") or (behind.has("condition") and ahead.has("consequence")):
            return False
        finished = behind.has("question") or not behind.positions(*SLOTS)
        finished = finished and not behind.has("open_ended")
        return ahead.has("opener") or (finished and ahead.has("statement"))
