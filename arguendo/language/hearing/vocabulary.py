"""The words by which a schema's features, categories and outcomes can be named."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from arguendo.language.hearing.measures import Measure
from arguendo.language.hearing.phrasebook import Phrasebook
from arguendo.language.hearing.tokens import Gap, Mask, Sense, Token, fold, tokenise
from arguendo.schema import Feature, Schema, Value

HUMP = re.compile(r"(?<=[a-z])(?=[A-Z]\w)|(?<=[A-Z])(?=[A-Z][a-z]{2})")
SYNONYM = 0.8  # the worth of another word for a word of a name
WEAK = 0.25  # the weight in a name of a word such as "total"
DIVISOR = 0.05  # and of a word that a ratio is divided by
CLOSE = 0.12  # names whose scores differ by less are both meant, until something tells them apart
LEAST_COVER = 0.3  # of a category's label, for some of its words to name it
MOST = 0.55  # several words that cover this much of a name mean it, however ordinary they are
CROWD = 16  # the most names that are followed from one word
EXACT = 2.0  # the score of a whole name, word for word


@dataclass(frozen=True)
class Name:
    """One way to name a sense: its words, each with its share of the whole."""

    sense: Sense
    shares: dict[str, float]


@dataclass(frozen=True)
class Match:
    """Tokens that name some senses. A shy match could as well be ordinary words."""

    length: int
    senses: tuple[Sense, ...]
    exact: bool
    shy: bool
    rivals: tuple[
        Sense, ...
    ] = ()  # features that the words of a category or an outcome would name as well


class Vocabulary:
    """Finds a name whole, or by some of its words and their synonyms, in any order."""

    def __init__(self, schema: Schema, book: Phrasebook) -> None:
        self.schema = schema
        self.book = book
        self.spellings: list[str] = []
        self.measures: dict[str, Measure] = {}
        self._weak = book.lists["weak"].union(book.units)
        # In a model of "heart risk", "heart" alone is not the heart rate.
        self._vague = book.lists["weak"].union(self._read(schema.target))
        self._exact: dict[tuple[str, ...], dict[Sense, None]] = {}
        self._forms: dict[Sense, set[str]] = {}  # the words of its names, with their endings
        self._names: list[Name] = []
        self._holders: dict[str, dict[int, dict[str, float]]] = {}  # stem: name: its words: worth
        for feature in schema.features:
            self._add_feature(feature)
        self._add_outcomes()
        self._reach = {phrase[0]: len(phrase) for phrase in sorted(self._exact, key=len)}

    def _add_feature(self, feature: Feature) -> None:
        measure = Measure(feature, self._read(f"{feature.name} {feature.label}"), self.book)
        self.measures[feature.name] = measure
        for text in (feature.name, feature.label, *feature.aliases):
            self._add(Sense(feature.name), text, in_part=text not in feature.aliases)
        for phrase in (each for stem in measure.words for each in self.book.called.get(stem, ())):
            self._add(Sense(feature.name), phrase, in_part=False)
        words = re.findall(r"[^\W_]+", HUMP.sub(" ", feature.name).lower())
        for initials in ("".join(word[0] for word in each) for each in (words, words[:-1])):
            if len(initials) > 2 and initials.isalpha() and initials not in self.book.real_words:
                self._add(Sense(feature.name), initials, in_part=False)
        for each in feature.categories:
            sense = Sense(feature.name, each.value)
            in_part = each.value not in measure.bands and not measure.truth
            self._add(sense, str(each.value), in_part=in_part and not each.label)
            self._add(sense, each.label, in_part=in_part)
            for alias in (each.phrase, *each.aliases):
                self._add(sense, alias, in_part=False)

    def _add_outcomes(self) -> None:
        schema = self.schema
        others = [each.value for each in schema.outcomes if each.value != schema.desired]
        for each in schema.outcomes:
            for text in (
                str(each.value),
                f"{schema.target} {each.value}",
                each.label,
                *each.aliases,
            ):
                self._add(Sense(value=each.value), text, in_part=False)
            # "Under 50k" is near enough to "<=50K".
            self._add(Sense(value=each.value), str(each.value).replace("=", ""), in_part=False)
        if len(others) == 1:
            self._add_target(schema.desired, others[0])
            self._add_target(others[0], schema.desired)
        generic = {Mask.WIN: schema.desired, Mask.LOSE: others[0] if len(others) == 1 else None}
        for mask, value in generic.items():
            for phrase in self.book.verdicts[mask]:
                self._exact.setdefault(phrase, {Sense(value=value): None})

    def _add_target(self, yes: Value, no: Value) -> None:
        """A model of "default" or "stroke" answers yes or no, and its target names the yes."""
        lists = self.book.lists
        if not lists["true"].intersection(self._read(str(yes))):
            return
        for stem in self._read(self.schema.target):
            if stem not in self._holders and stem not in lists["weak"] | lists["plain"]:
                self._exact.setdefault((stem,), {Sense(value=yes): None})
                for absent in lists["absent"]:
                    self._exact.setdefault((absent, stem), {Sense(value=no): None})

    def _read(self, text: str) -> tuple[str, ...]:
        return tuple(token.stem for token in tokenise(HUMP.sub(" ", text), self.book))

    def _add(self, sense: Sense, text: str, *, in_part: bool) -> None:
        stems = self._read(text)
        if not stems or (stems[0] in self.book.lists["comparatives"] and not in_part):
            return  # as an alias, "older" would hide its direction
        words = list(map(fold, re.findall(r"[^\W\d_]{3,}", HUMP.sub(" ", text))))
        self.spellings += words
        self._forms.setdefault(sense, set()).update(words)
        as_typed = tuple(token.stem for token in tokenise(text, self.book))
        for phrase in (stems, as_typed):
            self._exact.setdefault(phrase, {})[sense] = None
        if in_part:
            self._add_words(sense, stems)
            if (parts := self._compound(text)) and sense.value is None:
                self._add_words(sense, parts)

    def _compound(self, name: str) -> tuple[str, ...]:
        """The words run together in "studytime", or the one after an initial in "Mjob"."""
        word, real = name.lower(), self.book.real_words
        for cut in range(len(word) - 3, 0, -1) if word not in real else ():
            if word[cut:] in real and (cut == 1 or word[:cut] in real):
                return self.book.stems(f"{word[:cut] if cut > 1 else ''} {word[cut:]}")
        return ()

    def _add_words(self, sense: Sense, stems: Sequence[str]) -> None:
        lists = self.book.lists
        # A category's label says little by repeating its feature's name.
        weak = self._weak if sense.value is None else self.measures[sense.feature].words
        weights = {stem: WEAK if stem in weak else 1 for stem in stems if stem not in lists["glue"]}
        if sense.value is None and not lists["quotients"].isdisjoint(stems):
            # "My income" is not the "rent to income ratio", if it can be anything else.
            below = dropwhile(lambda stem: stem not in lists["dividers"], stems)
            weights |= dict.fromkeys((weights.keys() & below) - lists["quotients"], DIVISOR)
        whole = sum(weights.values())
        place = len(self._names)
        self._names.append(Name(sense, {stem: each / whole for stem, each in weights.items()}))
        for stem in weights:
            for said in (*self.book.kin(stem), stem):
                worths = self._holders.setdefault(said, {}).setdefault(place, {})
                worths[stem] = 1 if said == stem else SYNONYM

    def match(self, tokens: Sequence[Token], at: int) -> Match | None:
        """The longest name that starts at a token, or failing that the most complete."""
        stem, joined = tokens[at].stem, "".join([each.stem for each in tokens[at : at + 2]])
        if not (stem in self._reach or stem in self._holders or joined in self._reach):
            return None
        found = [*self._whole(tokens, at), *self._partial(tokens, at)]
        if not found:
            return None
        # "Married" and "owned a home" hint at a feature, but they spell out one of its categories.
        spelled = {sense.feature for *_, sense in found if sense.value is not None} - {""}
        hinted = {name for name in spelled if tokens[at].stem not in self.measures[name].words}
        found = [
            (length, score, sense)
            for length, score, sense in found
            if score == EXACT or sense.value is not None or sense.feature not in hinted
        ]
        length = max(length for length, *_ in found)
        scores = [(score, sense) for size, score, sense in found if size == length]
        best = max(score for score, _ in scores)
        scores.sort(key=lambda each: -each[0])
        senses = _best(scores)
        # Of `claim_amount` and `num_claims`, "claims" is the second.
        last = tokens[at + length - 1]
        if any(last.word in self._forms.get(e, ()) for e in senses if e.value is None):
            senses = tuple(e for e in senses if not self._in_another_form(e, last))
        shy = all(self._ordinary(token, best == EXACT) for token in tokens[at : at + length])
        if senses[0].feature:
            spelt = best == EXACT and length > 2 and not tokens[at].mask  # "month to month"
            verb = best < EXACT and stem in self.book.lists["carriers"]  # "repay the loan"
            telling = spelt or (length > 1 and best > MOST and senses[0].value is None and not verb)
        else:
            telling = length > 1 and not any(token.mask for token in tokens[at : at + length])
        rivals: tuple[Sense, ...] = ()
        if all(each.value is not None or not each.feature for each in senses):
            rivals = _best(
                [
                    (n, each)
                    for n, each in scores
                    if each.feature and each.value is None and n > LEAST_COVER
                ]
            )
        return Match(length, senses, best == EXACT, shy and not telling, rivals)

    def _in_another_form(self, sense: Sense, token: Token) -> bool:
        feature = sense.feature and sense.value is None
        spelt = feature and token.stem in self.measures[sense.feature].words
        return bool(spelt) and token.word not in self._forms[sense]

    def holds(self, sense: Sense, stem: str) -> bool:
        """Whether a word is part of a name for a sense."""
        return any(self._names[place].sense == sense for place in self._holders.get(stem, ()))

    def _ordinary(self, token: Token, exact: bool) -> bool:
        stem, lists = token.stem, self.book.lists
        if token.mask or len(stem) == 1 or stem in lists["plain"] or stem in lists["glue"]:
            return True
        return stem in self.book.units or (not exact and stem in self._vague)

    def _whole(self, tokens: Sequence[Token], at: int) -> Iterator[tuple[int, float, Sense]]:
        phrase = tuple(each.stem for each in tokens[at : at + self._reach.get(tokens[at].stem, 0)])
        for length in range(len(phrase), 0, -1):
            for sense in self._exact.get(phrase[:length], ()):
                yield length, EXACT, sense
        if len(pair := tokens[at : at + 2]) == 2:  # "semi urban"
            for sense in self._exact.get((pair[0].stem + pair[1].stem,), ()):
                yield 2, EXACT, sense

    def _partial(self, tokens: Sequence[Token], at: int) -> Iterator[tuple[int, float, Sense]]:
        if tokens[at].mask:
            return
        for place in self._candidates(tokens, at):
            name = self._names[place]
            length, worths = self._follow(tokens, at, place)
            score = sum(name.shares[word] * worth for word, worth in worths.items())
            if name.sense.value is None:
                yield length, score, name.sense
                continue
            # "Married" is not "never married", and "savings" is not "no savings".
            negators = self.book.lists["negators"] - worths.keys()
            flipped = any(a in negators and b in worths for a, b in pairwise(name.shares))
            own = self.measures[name.sense.feature].words
            telling = worths.keys() - own or (score > MOST and tokens[at].stem not in own)
            generic = tokens[at].stem in self.book.lists["generic"]
            if telling and score >= LEAST_COVER and not (flipped or generic):
                yield length, score * SYNONYM, name.sense

    def _candidates(self, tokens: Sequence[Token], at: int) -> list[int]:
        """The names that hold a word. If they are many, the words after it thin them out."""
        places = set(self._holders.get(tokens[at].stem, ()))
        for token in tokens[at + 1 : at + 4] if len(places) > CROWD else ():
            places = places.intersection(self._holders.get(token.stem, ())) or places
        return sorted(places)[:CROWD]

    def _follow(self, tokens: Sequence[Token], at: int, place: int) -> tuple[int, dict[str, float]]:
        """How many tokens from `at` keep to one name, and the worth of each word that they give."""
        worths: dict[str, float] = {}
        length = 0
        for step, token in enumerate(tokens[at : at + 2 * len(self._names[place].shares) + 2]):
            if step and token.gap is not Gap.NONE:
                break
            given = self._holders.get(token.stem, {}).get(place)
            if given and step > length and given.keys() <= worths.keys():
                break  # "the purpose is a used car" does not name the purpose twice
            if given and worths.get(token.stem) != 1:
                worths |= {word: max(each, worths.get(word, 0)) for word, each in given.items()}
                length = step + 1
            elif token.stem not in self.book.lists["glue"]:
                break
        return length, worths


def _best(scores: Sequence[tuple[float, Sense]]) -> tuple[Sense, ...]:
    """The senses that score about as well as the first, which is the best."""
    return tuple(dict.fromkeys(sense for score, sense in scores if score > scores[0][0] - CLOSE))
