"""Arguendo's typed answers as lines, holding just what its English says and no more."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from arguendo.dialogue import answers as a
from arguendo.engine.case import Case
from arguendo.language.speaking.words import ALTERNATIVES, LONGEST_LIST, band_of
from arguendo.schema import Extent, Feature, Interval
from benchmarks.learning import statements as s
from benchmarks.learning.statements import Line


def lines(case: Case, answers: Iterable[a.Answer]) -> Iterator[Line]:
    for answer in answers:
        if not isinstance(answer, a.LeadIn):  # a few words at the head of the next line
            yield from _lines(case, answer)


def _lines(case: Case, answer: a.Answer) -> list[Line]:
    """An answer that is not known here stops the run, so that nothing is read for free."""
    match answer:
        case a.Factors():
            return [_factors(case, answer)]
        case a.Way():
            return list(_way(case, answer))
        case a.Turning():
            return list(_turning(case, answer))
        case a.Decisive(features=names):
            return [Line("Decisive", len(names), 0, (*map(s.Matters, names), s.NoOthers()))]
        case a.Question(changes=changes):
            return [s.question(changes)]
        case a.Marked(changes=changes, flips=flips):
            return [s.mark(changes, flips)]
        case a.Supposed(changes=changes, outcome=outcome):
            example = s.Example(changes, outcome != case.outcome)
            return [Line("Supposed", len(changes), len(changes) + 1, (example,))]
        case a.Learnt(right=right, wrong=wrong):
            return [Line("Learnt", min(len(each), LONGEST_LIST)) for each in (right, wrong) if each]
        case a.Prompt() | a.Remark(cue=a.Cue.NOTHING_NEW | a.Cue.NO_QUESTION):
            return [Line(type(answer).__name__)]
    raise NotImplementedError(f"The learners can't read {answer}.")


def _factors(case: Case, answer: a.Factors) -> Line:
    blames = (answer.outcome == case.outcome) != answer.against
    facts = tuple(s.Matters(name, blamed=True) for name in answer.values if blames)
    return Line("Factors", len(answer.names) + len(answer.apart), len(answer.values), facts)


def _way(case: Case, answer: a.Way) -> Iterator[Line]:
    extents, values = {}, 1
    for name in answer.changes:
        extents[name], count = _change(case.schema[name], answer)
        values += count
    (name, extent), *others = extents.items()
    if others:
        facts = (s.Together(extents),)
    elif isinstance(extent, tuple) and len(extent) < len(answer.holds[name]):
        facts = (s.Example(answer.changes, True),)
    else:
        facts = (s.Range(name, (extent,)),)
    yield Line("Way", len(extents), values, facts)
    yield from (Line("Caveat", len(names)) for names in (answer.idle, answer.unseen) if names)
    if not answer.proven:
        yield Line("Caveat")


def _change(feature: Feature, way: a.Way) -> tuple[Extent, int]:
    """As much of the extent as is said, and the number of values that it takes."""
    value, before, holds = (each[feature.name] for each in (way.changes, way.before, way.holds))
    if isinstance(holds, Interval):
        if before is None:
            return holds, s.values_named(feature, holds)
        said = replace(holds, high=value) if value < before else replace(holds, low=value)
        return said, s.values_named(feature, said) + 1  # "(now 39)"
    if band_of(feature, holds) or (len(way.changes) == 1 and len(holds) <= ALTERNATIVES):
        return holds, s.values_named(feature, holds)
    return (value,), 1


def _turning(case: Case, answer: a.Turning) -> Iterator[Line]:
    name, feature = answer.feature, case.schema[answer.feature]
    said, values, whole = [], 1, True
    for extent, _ in answer.stretches[:ALTERNATIVES]:
        count = s.values_named(feature, extent)
        if count > LONGEST_LIST:  # "... or 4 more"
            extent, count, whole = extent[: LONGEST_LIST - 1], LONGEST_LIST - 1, False
        said.append(extent)
        values += count
    if whole:
        facts = (s.Range(name, tuple(said)),)
    else:
        facts = tuple(s.Example({name: value}, True) for extent in said for value in extent)
    yield Line("Turning", 1, values, facts)
    if len(answer.stretches) == 1 and isinstance(span := said[0], Interval):
        nearest = min(max(feature.range.low, span.low), span.high)
        if nearest not in feature.range:
            yield Line("Caveat", 1, 2)
    if len(answer.stretches) > ALTERNATIVES:
        yield Line("Caveat")
    if answer.tied:
        yield Line("Caveat", len(answer.tied))
