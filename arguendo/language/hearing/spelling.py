"""Mend typos by edit distance. The first letter is trusted, and real words are left alone."""

import re
from collections import Counter
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from arguendo.language.hearing.phrasebook import Phrasebook

DRAWL = re.compile(r"(.)\1{2,}")  # "whyyy"
SHORT = 4  # up to here, one changed letter usually makes another real word
LONG = 8  # from here, two slips are allowed


class Speller:
    """Knows a table's own words, and then the phrasebook's."""

    def __init__(self, book: Phrasebook, own_words: Iterable[str]) -> None:
        self._book = book
        self._own = dict.fromkeys(own_words)
        self._by_initial: dict[str, list[str]] = {}
        for word in (*self._own, *book.spellings):
            self._by_initial.setdefault(word[0], []).append(word)

    def mend(self, word: str) -> str:
        if len(word) < 3 or not word.isalpha() or self._is_real(word):
            return word
        if self._is_real(squeezed := DRAWL.sub(r"\1", word)):
            return squeezed
        near = process.extract(
            word,
            self._by_initial.get(word[0], ()),
            scorer=OSA.distance,
            score_cutoff=2 if len(word) >= LONG else 1,
        )
        # A letter left out or two swapped is likelier than a wrong letter.
        slips = [each for each, *_ in near if not Counter(word) - Counter(each)]
        if len(word) > SHORT:
            slips = [each for each, distance, _ in near if distance == near[0][1]]
            slips.sort(key=lambda each: bool(Counter(word) - Counter(each)))
        return slips[0] if slips else word

    def _is_real(self, word: str) -> bool:
        stem = self._book.stem(word)
        return any(word in known or stem in known for known in (self._own, self._book.real_words))
