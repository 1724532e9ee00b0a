"""The flip check as an argument needs it: nothing hides a flip, and the evidence is plain."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from weakref import WeakKeyDictionary

from arguendo.argumentation.objections import Evidence
from arguendo.engine.answer import Answer
from arguendo.engine.case import Case
from arguendo.engine.fairness import with_siblings
from arguendo.engine.model import Model
from arguendo.schema import AtMost, Schema

_settled: WeakKeyDictionary[Case, dict[frozenset[str], Answer]] = WeakKeyDictionary()


def flip_check(case: Case, names: Iterable[str]) -> Answer:
    """Every objection weighs all the earlier ones again, so a case keeps its settled checks."""
    free, settled = frozenset(names), _settled.setdefault(case, {})
    flip = settled.get(free) or _flip(case, free)
    if flip.status != "unknown":
        settled[free] = flip
    return flip


def _flip(case: Case, free: frozenset[str]) -> Answer:
    """Where one feature flips the outcome alone, that is the evidence given."""
    schema = case.schema
    flip = case.flip(with_siblings(schema, free))
    if flip.status == "impossible" and tied(schema, free):
        # Twenty years in a job rule out being 25, but don't make the decision blind to age.
        freer = Case(untied(case.model), case.rows, case.inputs)
        flip = freer.flip(with_siblings(schema, free))
        flip = replace(flip, remote=flip.exists)
    if not flip.exists or len(free) == 1:
        return flip
    singly = sorted(free, key=lambda name: (schema[name].permitted, schema.position(name)))
    alone = (flip_check(case, [name]) for name in singly)
    return next((each for each in alone if each.exists and each.remote <= flip.remote), flip)


def evidence(flip: Answer) -> Evidence | None:
    return Evidence(tuple(flip.changes.items()), flip.outcome) if flip.exists else None


def tied(schema: Schema, names: frozenset[str]) -> tuple[str, ...]:
    """The features that a link lets limit the values of these."""
    links = (link for link in schema.links if isinstance(link, AtMost))
    pairs = (pair for link in links for pair in (link.features, link.features[::-1]))
    return tuple(dict.fromkeys(other for own, other in pairs if own in names))


@lru_cache(maxsize=16)
def untied(model: Model) -> Model:
    """The model without the links that let one number limit another."""
    links = model.whole.schema.links
    kept = tuple(link for link in links if not isinstance(link, AtMost))
    return model if kept == links else model.rebound(links=kept)
