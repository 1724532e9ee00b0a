"""Picks out what a reviewer needs to know of a dialogue."""

from dataclasses import dataclass, replace

from arguendo.argumentation.dispute import Dispute
from arguendo.argumentation.objections import Objection
from arguendo.dialogue import answers as a
from arguendo.dialogue.explaining import main_factors
from arguendo.dialogue.scene import Scene
from arguendo.dialogue.state import State
from arguendo.dialogue.weighing import weigh

PRINCIPAL_REASONS = 3
MOST_WAYS = 5


@dataclass(frozen=True)
class Minutes(a.Answer):
    """What a transcript holds. What was undone or withdrawn is left out."""

    record: a.Record
    factors: a.Factors
    dispute: Dispute
    conceded: frozenset[Objection]
    ways: tuple[a.Way, ...]
    marks: tuple[a.Marked, ...]
    appeals: a.Names


def minutes(scene: Scene) -> Minutes:
    """The principal reasons are those of the record, whatever was corrected or contested."""
    record, state = scene.record, scene.state
    untouched = replace(scene, case=record, state=State(weigh(record)))
    ways = {tuple(way.changes.items()): replace(way, novelty="first") for way in state.said(a.Way)}
    return Minutes(
        a.Record(record.values, state.corrections),
        main_factors(untouched, count=PRINCIPAL_REASONS),
        state.dispute,
        state.person.conceded,
        tuple(ways.values())[:MOST_WAYS],
        tuple(state.said(a.Marked)),
        tuple(receipt.reference for receipt in scene.appeals),
    )
