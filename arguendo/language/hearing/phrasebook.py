"""Everything that is known of one language, read from a folder of TOML files."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from arguendo.language.hearing.classifier import Classifier
from arguendo.plumbing.frozen import cached_property

# In this order, the first intent with a sure cue wins.
INTENT_FILES = ("learning", "steering", "arguing", "questions")
SHORTEST = 3  # letters of an abbreviation
COMMON = 4  # a word that is this often in the files belongs to the conversation itself
GAPS = {"~ ": r"(?:\S+ ){0,3}?", "... ": r"(?:\S+ ){0,12}?"}


@dataclass(frozen=True)
class Unit:
    """A unit converts to any other of its dimension by the ratio of their sizes."""

    dimension: str
    size: float = 1


@dataclass(frozen=True)
class Intent:
    """The cues for and against one kind of clause."""

    sure: re.Pattern[str] | None = None
    literal: re.Pattern[str] | None = None  # as `sure`, but on the words before masking
    needs: re.Pattern[str] | None = None
    unless: re.Pattern[str] | None = None

    def claim(self, masked: str, literal: str) -> re.Match[str] | None:
        """The words of a clause that cue this intent, if any do."""
        found = self.sure and self.sure.search(masked)
        found = found or (self.literal and self.literal.search(literal))
        return None if not found or _found(self.unless, masked) else found

    def allows(self, masked: str) -> bool:
        """Whether the classifier may give a clause this intent."""
        return not (_found(self.unless, masked) or (self.needs and not _found(self.needs, masked)))


class Phrasebook:
    """A language's words, cues and examples, all reduced to the same stems."""

    def __init__(self, folder: Path) -> None:
        files = {
            path.stem: tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml")
        }
        self.stem = lru_cache(maxsize=20_000)(self._stem)
        self._read_words(files["words"])
        self._read_names(files["names"])
        self._classes: dict[str, str] = files["cues"]["classes"]
        self.cues = {name: self._compile(cue) for name, cue in files["cues"]["cues"].items()}
        self.as_typed = {
            name: re.compile(rf"\b(?:{cue})\b", re.IGNORECASE)
            for name, cue in files["cues"]["as_typed"].items()
        }
        intents = {name: each for file in INTENT_FILES for name, each in files[file].items()}
        self._examples = {
            path.stem: split_phrases(path.read_text("utf-8"))
            for path in sorted(folder.glob("examples/*.txt"))
        }
        self.examples = list(chain.from_iterable(self._examples.values()))
        self.intents = {
            name: Intent(**{key: self._compile(cue) for key, cue in intents.get(name, {}).items()})
            for name in (*intents, *self._examples)
        }
        # Typos are mended toward the words that mean something here, the commonest first.
        counts = _word_counts(
            [intents, self.examples, files["cues"], files["words"], files["names"]]
        )
        self.spellings = [word for word, _ in counts.most_common() if word.islower()]
        self.common = frozenset(self.stem(word) for word in counts if counts[word] >= COMMON)
        self.real_words = frozenset(files["dictionary"]["words"].split()).union(self.spellings)
        self.real_stems = frozenset(map(self._stem, self.real_words))

    def _read_words(self, words: Mapping[str, Any]) -> None:
        self._endings: list[tuple[re.Pattern[str], str]] = [
            (re.compile(form), ending) for form, ending in words["stems"]
        ]
        self._rewrites = {
            tuple(phrase.split()): tuple(plain.split())
            for plain, phrases in words["rewrites"].items()
            for phrase in split_phrases(phrases)
        }
        self._reach = {phrase[0]: len(phrase) for phrase in sorted(self._rewrites, key=len)}
        pairs = [a + b for row in words["confusable"].split() for a, b in pairwise(row)]
        self.confusable = frozenset(pairs).union(pair[::-1] for pair in pairs)
        self._derived = re.compile(words["derived"])
        self.marks: dict[str, str] = words["marks"]
        self.stand_ins: dict[str, str] = words["stand_ins"]
        self.contractions: dict[str, str] = words["contractions"]
        self.crowd: str = words["crowd"]
        self.groups = frozenset(words["groups"].split())
        self.numerals: dict[str, float] = words["numerals"]
        self.scales: dict[str, float] = words["scales"]
        self.joiners = self._stem_set(words["joiners"])
        self.ordinals = {self.stem(word): place for word, place in words["ordinals"].items()}
        self.units = {
            stem: Unit(dimension, size)
            for dimension, sizes in words["units"].items()
            for spellings, size in sizes.items()
            for stem in self.stems(spellings)
        }

    def _read_names(self, names: Mapping[str, Any]) -> None:
        self.lists = {name: self._stem_set(words) for name, words in names["lists"].items()}
        self.verdicts = {
            mask: [self.stems(phrase) for phrase in split_phrases(phrases)]
            for mask, phrases in names["verdicts"].items()
        }
        self.implied_units = {
            stem: self.units[self.stem(unit)]
            for unit, words in names["implied_units"].items()
            for stem in self.stems(words)
        }
        self.called = {
            self.stem(word): split_phrases(each) for word, each in names["called"].items()
        }
        groups = [self.stems(line) for line in names["alike"].strip().splitlines()]
        self._alike = {stem: group[0] for group in groups for stem in group}
        self.synonyms: dict[str, set[str]] = {}
        for line in names["synonyms"].strip().splitlines():
            alike, _, everyday = map(self.stems, line.partition(":"))
            for stem in alike:
                self.synonyms.setdefault(stem, set()).update(alike, everyday)
        self._column_words: dict[str, list[str]] = {}
        for stem in sorted({*self.synonyms, *self.lists["columns"]}):
            self._column_words.setdefault(stem[0], []).append(stem)

    @cached_property
    def taught(self) -> dict[str, list[list[str]]]:
        """Each intent's examples in plain words, as a back end learns them."""
        return {name: list(map(self._plain, each)) for name, each in self._examples.items()}

    @cached_property
    def usual(self) -> frozenset[tuple[str, str]]:
        """The pairs of stems that the conversation itself is often made of. "" is a line's end."""
        lines = chain.from_iterable(self.taught.values())
        pairs = Counter(pair for words in lines for pair in pairwise([*map(self.stem, words), ""]))
        return frozenset(pair for pair, count in pairs.items() if count >= COMMON)

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self.taught, lru_cache(maxsize=20_000)(self._term))

    def rewrite(self, words: Sequence[str]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        """Cut `words` into stretches: the start and stop of each, and its plainest wording."""
        start = 0
        while start < len(words):
            phrase = tuple(words[start : start + self._reach.get(words[start], 1)])
            while len(phrase) > 1 and phrase not in self._rewrites:
                phrase = phrase[:-1]
            yield start, start + len(phrase), self._rewrites.get(phrase, phrase)
            start += len(phrase)

    def stems(self, phrase: str) -> tuple[str, ...]:
        """The stems of a phrase from the data files."""
        return tuple(map(self.stem, self._plain(phrase)))

    def kin(self, stem: str) -> set[str]:
        """Other words for a word of a name: its synonyms, its full form, "evict" for "eviction"."""
        roots = {self.stem(found[1]) for found in [self._derived.fullmatch(stem)] if found}
        full = self._spelt_out(stem)
        others = (self.synonyms.get(each, ()) for each in (stem, *full))
        return (roots - self.common).union(full, *others)

    def _spelt_out(self, short: str) -> list[str]:
        """The words of columns that one which is no word may stand for: "delinq", "amnt"."""
        if len(short) < SHORTEST or short in self.real_stems or not short.isalpha():
            return []
        letters = re.compile(f"{self.marks['vowels']}*".join(short))
        return [stem for stem in self._column_words.get(short[0], ()) if letters.match(stem)]

    def _plain(self, phrase: str) -> list[str]:
        return [word for *_, plain in self.rewrite(phrase.split()) for word in plain]

    def _term(self, word: str) -> str:
        stem = self.stem(word)
        return self._alike.get(stem, stem)

    def _stem(self, word: str) -> str:
        for form, ending in self._endings:
            if match := form.fullmatch(word):
                return match[1] + ending
        return word

    def _stem_set(self, words: str) -> frozenset[str]:
        return frozenset(stem for word in words.split() for stem in self.stems(word))

    def _expanded(self, cue: str) -> str:
        cue = "|".join(line.strip() for line in cue.strip().splitlines())
        return re.sub(
            r"\{([a-z]+)\}", lambda name: f"({self._expanded(self._classes[name[1]])})", cue
        )

    def _compile(self, cue: str) -> re.Pattern[str]:
        """Turn a cue, one alternative a line, into a pattern over stems."""
        cue = self._expanded(cue)
        cue = re.sub(r"(?<!\\)\b[a-z][a-z0-9]*", lambda word: rf"{self.stem(word[0])}\b", cue)
        cue = re.sub(r"\((?!\?)", "(?:", cue)
        for sign, gap in GAPS.items():
            cue = cue.replace(sign, gap)
        return re.compile(rf"(?<!\S)(?:{cue})(?!\S)")


@cache
def english() -> Phrasebook:
    return Phrasebook(Path(__file__).with_name("english"))


def _found(cue: re.Pattern[str] | None, text: str) -> re.Match[str] | None:
    return cue.search(text) if cue else None


def split_phrases(text: str) -> list[str]:
    """As a phrase book lists them: apart by bars or line ends."""
    return [phrase.strip() for phrase in re.split(r"[|\n]", text) if phrase.strip()]


def _word_counts(data: object) -> Counter[str]:
    return Counter(re.findall(r"[^\W\d_]{2,}", str(data).replace("\\n", " ")))
