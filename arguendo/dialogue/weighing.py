"""Checks objections against the model and the operator's policy, to make a dispute of them.

The result depends on the set of objections alone, so neither order nor repetition can matter.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from arguendo.argumentation.dispute import Dispute
from arguendo.argumentation.objections import (
    Evidence,
    Ground,
    Objection,
    Point,
    Reason,
    Rebuttal,
    Standing,
)
from arguendo.engine.answer import Answer
from arguendo.engine.case import Case
from arguendo.engine.fairness import with_siblings
from arguendo.schema import Value


def weigh(
    record: Case,
    objections: Sequence[Objection] = (),
    rulings: Mapping[Objection, bool] | None = None,
    advice: Iterable[frozenset[str]] = (),
) -> Dispute:
    forbidden = frozenset(record.schema.forbidden)
    live = _merge_corrections(objections)

    def ruled(point: Point) -> Point:
        upheld = (rulings or {}).get(point.objection)
        stands = upheld is not None and point.standing is Standing.OPEN
        return replace(point, upheld=upheld) if stands else point

    # Objections to a feature's use come first, as the other checks depend on what they contest.
    points = {each: ruled(_check_use(record, each)) for each in live if each.ground in _USES}
    firm = _contested((each for each in points.values() if each.firm or each.upheld), forbidden)
    contested = _contested(points.values(), forbidden)
    for each in live:
        if each not in points:
            points[each] = ruled(_check(record, each, contested, forbidden))

    flips = {aside: flip_check(record, aside) for aside in (firm, contested) if aside}
    reasons = [Reason(frozenset())]
    for aside, flip in flips.items():
        # A flip at a number that nobody may have, such as an age of 300, defeats nothing by itself.
        if flip.remote or not flip.exists:
            reasons.append(Reason(aside, proved=flip.status == "impossible"))
    found = [flip for flip in flips.values() if flip.exists]
    return Dispute(
        record.outcome,
        record.schema.names,
        forbidden,
        tuple(points[each] for each in live),
        tuple(reasons),
        contested,
        evidence(min(found, key=lambda flip: flip.remote)) if found else None,
        tuple(dict.fromkeys(advice)),
    )


def flip_check(case: Case, names: Iterable[str]) -> Answer:
    """Where one feature flips the outcome alone, that is given, as the plainest evidence."""
    schema, free = case.schema, frozenset(names)
    flip = case.flip(with_siblings(schema, free))
    if not flip.exists or len(free) == 1:
        return flip
    singly = sorted(free, key=lambda name: (schema[name].permitted, schema.position(name)))
    alone = (flip_check(case, [name]) for name in singly)
    return next((each for each in alone if each.exists and each.remote <= flip.remote), flip)


def evidence(flip: Answer) -> Evidence | None:
    return Evidence(tuple(flip.changes.items()), flip.outcome) if flip.exists else None


_USES = (Ground.PROTECTED, Ground.IRRELEVANT)


def _merge_corrections(objections: Sequence[Objection]) -> list[Objection]:
    """Corrections are judged together: one may undo what another would win."""
    corrections = [each for each in objections if each.ground is Ground.WRONG_DATA]
    merged = Objection(
        Ground.WRONG_DATA,
        changes=tuple(sorted(change for each in corrections for change in each.changes)),
        words=tuple(dict.fromkeys(words for each in corrections for words in each.words)),
    )
    return list(dict.fromkeys(merged if each in corrections else each for each in objections))


def _contested(points: Iterable[Point], forbidden: frozenset[str]) -> frozenset[str]:
    return frozenset(
        name
        for point in points
        if not point.rebuttal and point.upheld is not False
        for name in (
            forbidden if point.objection.ground is Ground.PROTECTED else point.objection.features
        )
    )


def _check_use(record: Case, objection: Objection) -> Point:
    feature = record.schema[objection.feature] if objection.feature else None
    if objection.ground is Ground.IRRELEVANT:
        return Point(objection, rebuttal=Rebuttal.GROUNDS if feature and feature.grounds else None)
    if feature and feature.permitted:
        return Point(objection, rebuttal=Rebuttal.PERMITTED)
    return Point(objection, firm=True)


def _check(
    record: Case, objection: Objection, contested: frozenset[str], forbidden: frozenset[str]
) -> Point:
    match objection.ground:
        case Ground.WRONG_DATA:
            return _check_correction(record, objection, contested)
        case Ground.SIMILAR_CASE:
            return _check_similar(record, objection, contested | forbidden)
        case Ground.REVERSAL:
            return _check_reversal(record, objection)
        case _:
            return Point(objection, firm=objection.ground is Ground.CANNOT)


def _check_correction(record: Case, objection: Objection, contested: frozenset[str]) -> Point:
    corrected = record.what_if(dict(objection.changes))
    answered = corrected.outcome == record.outcome and (
        not contested or flip_check(corrected, contested).status == "impossible"
    )
    return Point(
        objection,
        rebuttal=Rebuttal.SAME_OUTCOME if answered else None,
        evidence=Evidence(objection.changes, corrected.outcome),
    )


def _check_similar(record: Case, objection: Objection, suspect: frozenset[str]) -> Point:
    theirs = _try(record, objection.changes)
    if theirs.outcome == record.outcome:
        return Point(objection, rebuttal=Rebuttal.SAME_OUTCOME, evidence=theirs)
    copied = _try(record, [change for change in objection.changes if change[0] in suspect])
    if copied.outcome == record.outcome:
        return Point(objection, rebuttal=Rebuttal.FAIR_DIFFERENCE, evidence=theirs)
    return Point(objection, evidence=copied)


def _check_reversal(record: Case, objection: Objection) -> Point:
    (name,) = objection.features
    worse = _worse_that_wins(record, name, objection)
    if worse is None:
        return Point(objection, rebuttal=Rebuttal.NO_WORSE_WINS)
    firm = record.schema[name].expected is not None
    return Point(objection, firm=firm, evidence=_try(record, [(name, worse)]))


def _worse_that_wins(record: Case, name: str, objection: Objection) -> Value:
    """Where values have no order, the person's claim is that theirs is the best."""
    effect = record.effect(name)
    if objection.better:
        return effect.reversal(objection.better)
    winners = (each.extent for each in effect.stretches if each.outcome == record.schema.desired)
    return next((extent[0] for extent in winners if isinstance(extent, tuple)), None)


def _try(record: Case, changes: Sequence[tuple[str, Value]]) -> Evidence:
    return Evidence(tuple(changes), record.what_if(dict(changes)).outcome)
