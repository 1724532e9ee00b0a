"""What the dialogue says of derived features: that they follow, and never change alone."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from arguendo.argumentation.objections import Ground
from arguendo.dialogue import answers as a
from arguendo.dialogue.scene import Scene
from arguendo.schema import Schema


@dataclass(frozen=True)
class Follows(a.Answer):
    """The changes just named move these derived features too."""

    features: a.Names
    values: a.Values  # empty where thresholds are not to be told
    corrected: bool = False


@dataclass(frozen=True)
class WorkedOut(a.Answer):
    """A feature is derived, so it changes only with its sources."""

    feature: str
    sources: a.Names


@dataclass(frozen=True)
class Feeds(a.Answer):
    """The weight just given leaves out what the feature does through these derived ones."""

    features: a.Names


def worked_out(schema: Schema, name: str) -> WorkedOut:
    return WorkedOut(name, schema.sources(name))


def with_followers(scene: Scene, answers: Iterable[a.Answer]) -> Iterator[a.Answer]:
    """Each answer, and after one that changes something, what that means for derived features."""
    schema = scene.case.schema
    if not schema.derived:
        yield from answers
        return
    noted = {each.feature for each in scene.state.said(WorkedOut)}
    for answer in answers:
        yield answer
        if isinstance(answer, WorkedOut):
            noted.add(answer.feature)
        changes = _changes(answer)
        corrected = isinstance(answer, a.Argued)
        # A derived value that the person has corrected stays as they gave it.
        if moved := _moved(scene, changes, scene.state.corrections if corrected else ()):
            yield Follows(tuple(moved), {} if scene.terms.vague else moved, corrected)
        if isinstance(answer, a.Weight) and (fed := schema.followers([answer.feature])):
            yield Feeds(fed)
        alone = [answer.feature] if isinstance(answer, a.Turning) else []
        for name in (*changes, *alone):
            if name in schema.derived and (name in changes or name not in noted):
                noted.add(name)
                yield worked_out(schema, name)


def left_alone(schema: Schema, frozen: Collection[str], only: Collection[str] = ()) -> a.Names:
    """What a search must leave as it is, to keep `frozen` and change nothing but `only`.

    To hold a derived feature holds all its sources. That is not meant of one that is merely not
    among `only`, nor of one that is protected for the sake of a source.
    """
    free = {*only, *(source for name in only for source in schema.sources(name))}
    barred = set(frozen).intersection(schema.protected)
    return tuple(
        name
        for name in schema.names
        if (name in frozen and barred.isdisjoint(schema.sources(name)))
        or (only and name not in free and name not in schema.derived)
    )


def _changes(answer: a.Answer) -> a.Values:
    match answer:
        case a.Way() | a.Supposed() | a.Marked():
            return answer.changes
        case a.Fairness(flip=flip) if flip:
            return dict(flip.changes)
        case a.Argued(event="raised", subjects=subjects):
            corrections = (each for each in subjects if each.ground is Ground.WRONG_DATA)
            return dict(change for each in corrections for change in each.changes)
    return {}


def _moved(scene: Scene, changes: a.Values, kept: Collection[str]) -> a.Values:
    followers = [k for k in scene.case.schema.followers(changes) if k not in (*changes, *kept)]
    before = scene.case.values
    after = scene.case.what_if(changes).values if followers else before
    return {name: after[name] for name in followers if after[name] != before[name]}
