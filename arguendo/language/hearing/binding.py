"""Bind the numbers, categories and comparatives of a clause to the features they are for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from arguendo.dialogue.moves import Context
from arguendo.language.hearing.clauses import Clause
from arguendo.language.hearing.measures import STRETCH, Measure, interval_at
from arguendo.language.hearing.tokens import Mask, Token
from arguendo.language.hearing.vocabulary import Vocabulary
from arguendo.schema import Direction, Extent, Interval, Value

NEAR = 12  # how many tokens may part a number from its feature
MOST_OWNERS = 4  # more than are ever offered as readings
MOST_STRAYS = 4  # numbers in a clause for which every feature is tried
OLDEST = 1000  # a larger number is no attempt at an age
FACTORS = {"half": 0.5, "double": 2, "triple": 3}  # by cue


@dataclass(frozen=True)
class Setting:
    """What a clause says of one feature. With nothing but a name, it only mentions it."""

    feature: str
    value: Value = None
    direction: Direction | None = None
    extent: Extent | None = None  # the rows that it picks out, if it is a filter
    bad: str = ""  # the words of a value that can't be right
    denied: bool = False  # "not 45", "instead of renting"

    @property
    def definite(self) -> bool:
        return not self.denied and (self.value is not None or bool(self.extent or self.bad))


@dataclass(frozen=True)
class Slot:
    """The readings of one token, the likeliest first."""

    at: int
    options: tuple[Setting, ...]

    @property
    def features(self) -> set[str]:
        return {each.feature for each in self.options}


class Binder:
    """Reads one clause's slots. Relative changes start from the values in `base`."""

    def __init__(
        self, clause: Clause, vocabulary: Vocabulary, context: Context, base: Mapping[str, Value]
    ) -> None:
        self._clause = clause
        self._vocabulary = vocabulary
        self._measures = vocabulary.measures
        self._context = context
        self._base = base
        self._free = set(clause.positions(Mask.FEATURE))  # mentions that have no number yet
        self._strays = 0
        self._named = {name for at in self._free for name in self._features_at(at)}

    def slots(self) -> list[Slot]:
        clause = self._clause
        slots = [Slot(at, self._categories(at)) for at in clause.positions(Mask.VALUE)]
        slots += self._numbers()
        # In "I work 45 hours", "work" only carries a number that is for another feature.
        idle = self._free - clause.marked("carrier")
        slots += [Slot(at, self._mentions(at)) for at in sorted(idle)]
        slots = [slot for slot in slots if slot.options]
        # "I own the flat" and "27, not 45" each say one thing of one feature.
        settled = {each.feature for slot in slots for each in slot.options if each.definite}
        return sorted(
            (slot for slot in slots if slot.options[0].definite or not slot.features & settled),
            key=lambda slot: slot.at,
        )

    def unnamed(self) -> list[Slot]:
        """For "what if it were lower" and "double it": the change, of the feature in focus."""
        places = [*sorted(self._clause.marked("up") | self._clause.marked("down"))]
        places += [at for cue in FACTORS for at in self._clause.marked(cue)]
        names = [name for name in self._context.focus if self._measures[name].numeric]
        if not places or not names:
            return []
        return [Slot(places[0], tuple(self._mention(name, places[0]) for name in names))]

    def _features_at(self, at: int) -> list[str]:
        return [sense.feature for sense in self._clause.tokens[at].senses]

    def _prefer(self, names: Sequence[str], *groups: Sequence[str] | set[str]) -> list[str]:
        """Narrow `names` to each group in turn, where that leaves any."""
        for group in groups:
            names = [name for name in names if name in group] or names
        return list(dict.fromkeys(names))

    def _categories(self, at: int) -> tuple[Setting, ...]:
        senses = self._clause.tokens[at].senses
        before = self._features_at(at - 2) if at - 2 in self._free else []
        names = self._prefer(self._features_at(at), before, self._named, self._context.focus)
        options = []
        for name in names:
            values = tuple(sense.value for sense in senses if sense.feature == name)
            if at in self._clause.marked("former"):
                options.append(Setting(name, denied=True))
            elif at in self._clause.marked("negated"):
                rest = tuple(v for v in self._measures[name].feature.values if v not in values)
                only = rest[0] if len(rest) == 1 else None
                options.append(Setting(name, only, extent=rest, denied=only is None))
            else:
                options += [Setting(name, value, extent=values) for value in values]
        return tuple(options)

    def _numbers(self) -> list[Slot]:
        clause = self._clause
        places = [at for at in clause.positions(Mask.NUMBER) if at not in clause.marked("count")]
        old = (clause.marked("former") | clause.marked("negated")).intersection(places)
        slots = []
        for at in [at for at in places if at not in old] or places:
            if at - 2 in clause.marked("between") and at in clause.marked("between"):
                continue
            names = self._owners(at, sorted(old)[:1])[:MOST_OWNERS]
            options = (self._number(self._measures[name], at) for name in names)
            slots.append(Slot(at, tuple(replace(each, denied=at in old) for each in options)))
        return slots

    def _owners(self, at: int, old: Sequence[int]) -> list[str]:
        """The features that a number could be for: one named nearby, else one that it suits."""
        if age := self._age(at):
            return age
        token = self._quantity(at)
        relative = self._direction(at) if at in self._clause.marked("relative") else None
        unit = None if relative and token.unit and token.unit.dimension == "share" else token.unit
        for place in self._neighbours(at):
            measures = [self._measures[name] for name in self._features_at(place)]
            fitting = [m for m in measures if m.numeric and m.takes(unit)]
            if not fitting and place in self._clause.marked("assigned") and at - place <= 2:
                fitting = measures
            if fitting:
                self._free.discard(place)
                usual = {m.feature.name for m in fitting if m.usual(m.convert(token), STRETCH)}
                names = [m.feature.name for m in fitting]
                return self._prefer(names, usual if not relative else (), self._context.focus)
        self._strays += 1
        if self._strays > MOST_STRAYS:
            return []
        return self._suited(replace(token, unit=unit), old, relative=bool(relative))

    def _quantity(self, at: int) -> Token:
        """A number. The first of "2 to 4 years" takes its unit from the second."""
        tokens, between = self._clause.tokens, self._clause.marked("between")
        if at in between and at + 2 in between and not tokens[at].unit:
            return replace(tokens[at], unit=tokens[at + 2].unit)
        return tokens[at]

    def _neighbours(self, at: int) -> list[int]:
        """The mentions still free, the likeliest owner of a number first."""
        tokens, attached = self._clause.tokens, self._clause.marked("attached")
        joints = self._clause.marked("joint")

        def distance(place: int) -> float:
            between = range(min(at, place) + 1, max(at, place) + 1)
            breaks = sum(bool(tokens[each].gap) or each in joints for each in between)
            follows = place > at and all(each in attached for each in between)
            return breaks * NEAR + (1.5 if follows else abs(at - place) + 3 * (place > at))

        near = [place for place in range(at - NEAR, at + NEAR) if place in self._free]
        return sorted(near, key=distance)

    def _suited(self, token: Token, old: Sequence[int], *, relative: bool) -> list[str]:
        measures = [m for m in self._measures.values() if m.numeric and m.takes(token.unit)]
        names = [m.feature.name for m in measures]

        def suits(stretch: float) -> list[str]:
            return [m.feature.name for m in measures if m.usual(m.convert(token), stretch)]

        # "24, not 36" is about whatever is 36 on file.
        on_file = [
            m.feature.name
            for place in old
            for m in measures
            if m.convert(self._clause.tokens[place]) == self._context.values.get(m.feature.name)
        ]
        alike = [m.feature.name for m in measures if token.unit and m.unit]
        same = [
            m.feature.name for m in measures if token.unit and m.unit == token.unit and not m.bands
        ]
        focus = [name for name in self._context.focus if name in names]
        if relative:
            return self._prefer(names, alike, focus, same)
        if len(focus) == 1 and (self._context.awaiting and self._context.choices) and not on_file:
            return focus
        plausible = suits(STRETCH)
        if not plausible and not focus and not alike:
            return []
        terms = self._vocabulary.named("term") if token.unit and self._clause.has("lasting") else []
        return self._prefer(names, on_file, alike, plausible, focus, terms, suits(1), same)

    def _age(self, at: int) -> list[str]:
        """The age, if the number is one: "I'm 27", but not "I'm 500 in debt"."""
        token = self._clause.tokens[at]
        if at not in self._clause.marked("own_age") or at in self._clause.marked("attached"):
            return []
        measures = [self._measures[name] for name in self._vocabulary.named("age")]
        fitting = [m for m in measures if m.numeric and token.unit in (None, m.unit)]
        return [m.feature.name for m in fitting[:1] if token.number < OLDEST]

    def _number(self, measure: Measure, at: int) -> Setting:
        clause, feature = self._clause, measure.feature
        token = self._quantity(at)
        number = measure.convert(token)
        if at in clause.marked("times"):
            return self._scaled(measure, token.number)
        if at in clause.marked("relative") and (direction := self._direction(at)):
            sign = 1 if direction == "up" else -1
            share = token.unit and token.unit.dimension == "share"
            if share and token.unit != measure.unit:
                return self._scaled(measure, 1 + sign * token.number / 100)
            return self._shifted(measure, sign * number)
        if interval := self._interval(measure, at, number):
            extent = measure.within(interval) if feature.categories else interval
            # "Over 30" is 31 at the least, but a loan "over 2 years" lasts just that.
            beyond = interval.open_low and feature.name not in self._vocabulary.named("term")
            nudge = feature.step * (beyond - interval.open_high)
            return Setting(feature.name, measure.value(round(number + nudge, 9)), extent=extent)
        return self._exactly(measure, number, clause.line[token.start : token.end])

    def _interval(self, measure: Measure, at: int, number: float) -> Interval | None:
        between = self._clause.marked("between")
        if at in between and at + 2 in between:
            other = measure.convert(self._clause.tokens[at + 2])
            return Interval(min(number, other), max(number, other))
        return interval_at(self._clause, at, number)

    def _exactly(self, measure: Measure, number: float, words: str = "") -> Setting:
        name, value = measure.feature.name, measure.value(number)
        if value is None:
            return Setting(name, bad=words or f"{number:.15g}")
        extent = (value,) if measure.feature.categories else Interval(number, number)
        return Setting(name, value, extent=extent)

    def _shifted(self, measure: Measure, amount: float) -> Setting:
        feature, start = measure.feature, self._base.get(measure.feature.name)
        if feature.categories or not isinstance(start, int | float):
            return Setting(feature.name, direction="up" if amount > 0 else "down")
        return self._exactly(measure, round(start + amount, 9))

    def _scaled(self, measure: Measure, factor: float) -> Setting:
        feature, start = measure.feature, self._base.get(measure.feature.name)
        if feature.categories or not isinstance(start, int | float):
            return Setting(feature.name, direction="up" if factor > 1 else "down")
        return self._exactly(measure, round(start * factor, 0 if feature.whole else 9))

    def _direction(self, at: int) -> Direction | None:
        """The way that the nearest comparative points, within the same phrase."""
        clause = self._clause
        open_steps = {-1, 1}
        for distance in range(5):
            for step in (-1, 1):
                place = at + step * distance
                if place in clause.marked("joint") or not 0 <= place < len(clause.tokens):
                    open_steps.discard(step)
                if step in open_steps and place in clause.marked("up"):
                    return "up"
                if step in open_steps and place in clause.marked("down"):
                    return "down"
        return None

    def _mentions(self, at: int) -> tuple[Setting, ...]:
        names = self._prefer(self._features_at(at), self._context.focus)
        return tuple(self._mention(name, at) for name in names)

    def _mention(self, name: str, at: int) -> Setting:
        """A feature with no number: "half the amount", "no savings", "a phone", "less debt"."""
        clause, measure = self._clause, self._measures[name]
        for cue, factor in FACTORS.items():
            if at in clause.marked(cue):
                return self._scaled(measure, factor)
        if at in clause.marked("one_more") and measure.feature.whole:
            return self._shifted(measure, 1)
        value = None
        if at in clause.marked("lacked"):
            value = measure.nothing
        elif at in clause.marked("held"):
            value = measure.truth.get(True)
        if value is not None:
            return Setting(name, value, extent=(value,))
        if direction := self._direction(at):
            return Setting(name, direction=direction)
        return Setting(name, bad=self._stranger(measure, at))

    def _stranger(self, measure: Measure, at: int) -> str:
        """The words given as a category in "if my job were astronaut", if it has no such one."""
        tokens, marked = self._clause.tokens, self._clause.marked("given_word")
        if at not in marked or not measure.feature.categories:
            return ""
        lists = self._clause.book.lists
        rest = [
            token
            for place, token in enumerate(tokens[at + 1 : at + NEAR], at + 1)
            if place in marked and token.stem not in lists["glue"] | lists["plain"]
        ]
        return self._clause.line[rest[0].start : rest[-1].end] if rest else ""
