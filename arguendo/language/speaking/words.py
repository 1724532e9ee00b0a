"""The phrase book, and how a schema's features, values and outcomes are said."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache, reduce
from importlib.resources import files
from itertools import pairwise
from typing import Any, Literal

from arguendo.dialogue.scene import Role
from arguendo.engine.grid import closed
from arguendo.language.speaking.blur import Blur
from arguendo.language.speaking.parts import Spoken
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Extent, Feature, Interval, Schema, Value

# A longer list is cut short, and ends with how many were left out.
LONGEST_LIST = 6
# More values than this are not spelt out where there is a shorter way to say them.
ALTERNATIVES = 3
MOST_DECIMALS = 8
YEARS = Interval(1800, 2200)


@cache
def _book(exact: bool, medium: str) -> dict[str, dict[str, Any]]:
    """A black box, a text and a picture each have some phrases of their own."""
    pages = (page.read_text("utf-8") for page in (files(__package__) / "english").iterdir())
    book = reduce(_merged, map(tomllib.loads, pages))
    layers = ["opaque"] * (not exact) + ["parts", f"of_{medium}"] * (medium != "table")
    return reduce(_merged, (book[layer] for layer in layers), book)


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = (key for key in over if isinstance(under.get(key), dict))
    return under | over | {key: _merged(under[key], over[key]) for key in both}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Words:
    """Call it with a phrase's key and blanks: `words("case.decided", outcome=...)`."""

    def __init__(
        self, schema: Schema, voice: Role | Literal["self"], blur: Blur | None = None
    ) -> None:
        self.blur = blur
        self.voice = voice
        self.book = _book(schema.exact, schema.medium)
        self.schema = schema if schema.medium == "table" else Spoken.of(schema, self.book["part"])
        subject = schema.subject or self.book["words"]["subject"]
        self._blanks = {**self.book["voice"][voice], "subject": subject}

    def __call__(self, key: str, /, *items: str, **blanks: object) -> str:
        section, name = key.split(".")
        phrase: str = self.book[section][name]
        return phrase.format(*items, **self._blanks, **blanks)

    @cached_property
    def general(self) -> "Words":
        """The voice for what is not about the person: other cases, rules, transcripts."""
        return Words(self.schema, "analyst", self.blur)

    @cached_property
    def theirs(self) -> "Words":
        """The voice in which the person would speak."""
        return Words(self.schema, "self", self.blur) if self.voice == "applicant" else self

    def has(self, key: str) -> bool:
        section, name = key.split(".")
        return name in self.book[section]

    def list(self, items: Iterable[str], joint: str = "and", most: int | None = None) -> str:
        listed = [*items]
        if most and len(listed) > most:
            listed[most - 1 :] = [self("words.more", count=len(listed) - most + 1)]
        if len(listed) < 2:
            return "".join(listed)
        # An item with an "and" of its own would run into the next one.
        nested = len(listed) > 2 and any(self(f"words.{joint}", "", "") in each for each in listed)
        head = self("words.comma").join(listed[:-1]) + (self("words.last_comma") if nested else "")
        return self(f"words.{joint}", head, listed[-1])

    def quote(self, text: str) -> str:
        return self("words.quoted", printable(text))

    def outcome(self, value: Value) -> str:
        """What follows "it would be"."""
        return self.schema.outcome(value).label or self("words.classed", name=self.option(value))

    def option(self, value: Value) -> str:
        """An outcome on its own, as one of a choice."""
        bare = isinstance(value, str) or not self.schema.target
        name = str(value) if bare else self("words.target", target=self.schema.target, value=value)
        return self.schema.outcome(value).label or self.quote(name)

    def label(self, name: str) -> str:
        return self.schema[name].label or name

    def labels(self, names: Iterable[str]) -> str:
        return self.list(map(self.label, names), most=LONGEST_LIST)

    def the(self, names: Iterable[str], joint: str = "and") -> str:
        """Features in the schema's own order if they come as a set, so that runs agree."""
        if isinstance(names, set | frozenset):
            names = sorted(names, key=self.schema.position)
        return self("words.the", label=self.list(map(self.label, names), joint, LONGEST_LIST))

    def value(self, name: str, value: Value) -> str:
        """A value on its own, as in a table."""
        feature = self.schema[name]
        category = feature.category(value)
        if category and category.label:
            return category.label
        if value is None:
            return self("words.missing")
        if isinstance(value, bool) or set(feature.values) == {0, 1}:
            return self("words.yes" if value else "words.no")
        if isinstance(value, str):
            return printable(value)
        # Nobody wrote down the endless digits of a quotient.
        worked_out = feature.derived and not feature.categories
        return self.brief(name, value) if worked_out else self._measure(feature, value)

    def named(self, name: str, value: Value) -> str:
        """A value within a sentence, where a category needs quoting to stand apart."""
        said = self.value(name, value)
        return self.quote(said) if self.schema[name].categories and value is not None else said

    def brief(self, name: str, value: Value, unit: bool = True) -> str:
        """A value within a sentence. One with too many decimals to read is said to be rounded."""
        feature = self.schema[name]
        if feature.categories or not isinstance(value, int | float):
            return self.value(name, value)
        short = value if round(value, MOST_DECIMALS) == value else rounded(value)
        said = self._measure(feature, short) if unit else self.figure(feature, short)
        return said if short == value else self("words.about", value=said)

    def phrase(self, name: str, value: Value) -> str:
        """The operator's own wording of a category, if there is one."""
        category = self.schema[name].category(value)
        return category.phrase if category else ""

    def own(self, name: str, value: Value) -> str:
        """A value that the case has: "an overdrawn account", "your age (27 years)"."""
        if self.schema.medium != "table" and value:
            return self.label(name)
        plain = self("words.own_value", label=self.label(name), value=self.brief(name, value))
        return self.phrase(name, value) or plain

    def having(self, name: str, value: Value) -> str:
        """What follows "with": "an overdrawn account", "the age at 27 years"."""
        return self.within(name, (value,))

    def changes(self, changes: Mapping[str, Value] | Iterable[tuple[str, Value]]) -> str:
        values = dict(changes)
        if self.schema.medium != "table" and len(set(values.values())) == 1:
            state = self.value(*next(iter(values.items())))
            return self("part.state", self.list(map(self.label, values)), state)
        return self.list(self.having(name, value) for name, value in values.items())

    def within(self, name: str, *extents: Extent) -> str:
        """As `having`, for any value in one of the extents."""
        feature = self.schema[name]
        label = self.label(name)
        if self.blur and self.blur.hides(feature, extents):
            places = (self(f"blurred.{key}") for key in self.blur.places(feature, extents))
            return self("blurred.within", label=label, place=self.list(places, "or"))
        intervals = [each for each in extents if isinstance(each, Interval)]
        values = [value for each in extents if isinstance(each, tuple) for value in each]
        if band := band_of(feature, values):
            intervals, values = [band], []
        if intervals or (not feature.categories and None not in values):
            spans = [self.interval(feature, each) for each in intervals]
            spans += (self.value(name, value) for value in values)
            return self("words.at", label=label, value=self("words.or_at").join(spans))
        others = [each for each in feature.values if each not in values]
        listed = len(others) + len(values) == len(feature.values)
        if listed and len(values) > ALTERNATIVES >= len(others) > 0:
            excluded = self.list((self.named(name, each) for each in others), "or")
            return self("words.as", label=label, value=self("words.but", value=excluded))
        if all(phrases := [self.phrase(name, each) for each in values]):
            return self.list(phrases, "or", LONGEST_LIST)
        named = (self.named(name, each) for each in values)
        return self("words.as", label=label, value=self.list(named, "or", LONGEST_LIST))

    def conditions(self, extents: Mapping[str, Extent]) -> str:
        return self.list(self.within(name, extent) for name, extent in extents.items())

    def interval(self, feature: Feature, span: Interval) -> str:
        def end(key: str, **ends: float) -> str:
            return self(key, **{k: self._measure(feature, each) for k, each in ends.items()})

        if feature.whole and feature.range.low == 0 and span == Interval(high=0):
            return self._measure(feature, 0)  # a count is never "0 or less"
        lower = upper = ""
        if span.low > -math.inf:
            lower = end("words.above" if span.open_low else "words.at_least", low=span.low)
        if span.high < math.inf:
            upper = end("words.below" if span.open_high else "words.at_most", high=span.high)
        if not (lower and upper):
            return lower or upper or self("words.any")
        if span.open_low or span.open_high:
            return self("words.ends", lower=lower, upper=upper)
        high = self._measure(feature, span.high)
        if span.low == span.high:
            return high
        return self("words.between", low=self.figure(feature, span.low), high=high)

    def figure(self, feature: Feature, value: float) -> str:
        """A number with every digit that it has, and no unit but a currency sign."""
        year = feature.whole and feature.range.low in YEARS and feature.range.high in YEARS
        digits = number(value, grouped=not year)
        if feature.unit in self.book["words"]["leading_units"]:
            return f"-{feature.unit}{digits[1:]}" if value < 0 else feature.unit + digits
        return digits

    def _measure(self, feature: Feature, value: float) -> str:
        figure, unit = self.figure(feature, value), feature.unit
        if not unit or unit in (*self.book["words"]["leading_units"], *feature.label.split()):
            return figure
        if unit in self.book["words"]["tight_units"]:
            return figure + unit
        return f"{figure} {self.book['singular'].get(unit, unit) if value == 1 else unit}"


def band_of(feature: Feature, values: Iterable[Value]) -> Interval | None:
    """The numbers that several categories stand for together, if their bands leave no gap."""
    categories = [feature.category(value) for value in values]
    bands = sorted((each.band for each in categories if each and each.band), key=closed)
    if len(categories) < 2 or len(bands) < len(categories):
        return None
    pairs = pairwise(bands)
    if any(a.high != b.low or (a.open_high and b.open_low) for a, b in pairs):
        return None
    lowest = all(each.band and closed(each.band) >= closed(bands[0]) for each in feature.categories)
    low = -math.inf if lowest else bands[0].low
    return Interval(low, bands[-1].high, bands[0].open_low, bands[-1].open_high)


def number(value: float, grouped: bool = True) -> str:
    exact = Decimal(int(value) if value == int(value) else repr(value))
    return format(exact, ",f" if grouped else "f")


def rounded(value: float) -> float:
    """An estimate, to four significant figures or the nearest whole number."""
    return round(value) if abs(value) >= 1000 else float(f"{value:.4g}")


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly that, nor 50% for a narrow majority."""
    for decimals in range(4):
        text = f"{share:.{decimals}%}"
        if float(text[:-1]) not in (0, 50, 100) or float(text[:-1]) == 100 * share:
            break
    return text


def printable(text: str) -> str:
    """Text from a person or a table, on one line and with nothing that a terminal would obey."""
    return "".join(char if char.isprintable() else " " for char in text)
