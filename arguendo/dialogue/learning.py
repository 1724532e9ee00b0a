"""What each move and answer shows about the person, or teaches them."""

from dataclasses import replace
from functools import reduce

from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Ground, Kind, Move
from arguendo.mentalmodel import Belief, Fact, MentalModel, Sway
from arguendo.mentalmodel.mind import ASSERTED, WONDERED


def from_move(mind: MentalModel, move: Move) -> MentalModel:
    match move.kind:
        case Kind.KNOWN:
            return mind.grant(move.features)
        case Kind.UNSURE:
            return mind.forget(move.features).care(move.features)
        case Kind.INDIFFERENT:
            return mind.care(move.features, -1)
    for name in move.features:
        if belief := _shown(move, name):
            mind = mind.infer(name, belief)
    return mind.care(name for name in move.features if name not in move.despite)


def _shown(move: Move, name: str) -> Belief | None:
    sway = Sway(move.directions.get(name, Sway.SOMEHOW))
    if move.ground is Ground.IRRELEVANT:
        return Belief(Sway.NONE, ASSERTED)
    if move.kind is Kind.GENERALISE or move.ground in (Ground.REVERSAL, Ground.SIMILAR_CASE):
        return Belief(sway, ASSERTED)
    return Belief(sway, WONDERED) if move.kind in (Kind.WHAT_IF, Kind.FAIRNESS) else None


def from_answer(mind: MentalModel, answer: a.Answer) -> MentalModel:
    match answer:
        case a.Factors(names=names):
            return mind.tell(*map(Fact.factor, names))
        case a.Way(changes=changes, sway=sway):
            mind = mind.tell(Fact.way(changes))
            return mind.teach(next(iter(changes)), sway) if sway else mind
        case a.Turning(feature=name, sway=sway) if sway:
            return mind.tell(Fact("effect", frozenset([name]))).teach(name, sway)
        case a.Fairness(features=names, status="impossible"):
            return _inert(mind, names)
        case a.Decisive(others=others):
            return _inert(mind.tell(Fact("decisive", frozenset())), others)
        case a.Marked(changes=changes, correct=correct, flips=flips) if correct is not None:
            return reduce(lambda m, name: m.mark(name, correct, flips == correct), changes, mind)
        case a.Levelled(detail=detail):
            return replace(mind, detail=detail)
    return mind


def _inert(mind: MentalModel, names: a.Names) -> MentalModel:
    return reduce(lambda each, name: each.teach(name, Sway.NONE), names, mind)
