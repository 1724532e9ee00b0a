"""Answers the questions about one case that need no counterfactual search."""

from collections import Counter
from dataclasses import replace

from arguendo.dialogue import answers as a
from arguendo.dialogue.flipping import flip_check, tied
from arguendo.dialogue.following import worked_out
from arguendo.dialogue.moves import Awaiting, Basis, Move
from arguendo.dialogue.scene import Answers, Scene
from arguendo.dialogue.survey import survey, sway
from arguendo.engine.case import Case
from arguendo.engine.derived.reaching import reaching
from arguendo.engine.fairness import with_siblings
from arguendo.schema import Direction, Interval

SOURCES_SHOWN = 2
NEIGHBOURS = 5
MOST_NEIGHBOURS = 50
NOISE = 0.03  # of the heaviest weight


def decision(record: Case, opening: bool = False) -> a.Decided | a.Overruled:
    if record.overruled:
        return a.Overruled(record.decided, record.decision.rule, opening)
    return a.Decided(record.outcome, opening)


def outcome(scene: Scene, move: Move) -> Answers:
    yield a.Decided(scene.record.outcome)
    if corrections := scene.state.corrections:
        yield a.Supposed(
            corrections, scene.case.outcome, scene.case.outcome == scene.record.outcome
        )


def record(scene: Scene, move: Move) -> Answers:
    names = move.features or scene.record.schema.names
    corrections = scene.state.corrections
    yield a.Record(
        {name: scene.record.values[name] for name in names},
        {name: corrections[name] for name in names if name in corrections},
    )


def what_if(scene: Scene, move: Move) -> Answers:
    state = scene.state
    basis = {Basis.CASE: {}, Basis.OFFER: state.offer, Basis.LAST: state.supposed}[move.basis]
    open_ended = [name for name in move.features if name not in move.changes]
    changes = {
        name: each for name, each in {**basis, **move.changes}.items() if name not in open_ended
    }
    if changes and not open_ended and (ways := _by_sources(scene, changes)):
        yield from ways
    elif changes:
        yield supposed(scene, changes)
    elif not open_ended:
        yield a.Prompt(Awaiting.DETAIL, (move,))
    for name in open_ended:
        yield turning(scene, name, move.directions.get(name), changes)


def _by_sources(scene: Scene, changes: a.Values) -> list[a.Answer]:
    """A supposed derived value has to come about, and how it does may decide the outcome."""
    schema = scene.case.schema
    derived = [name for name in changes if name in schema.derived]
    if len(derived) != 1 or not isinstance(wanted := changes[derived[0]], int | float):
        return []
    rest = {name: value for name, value in changes.items() if name not in derived}
    ways = reaching(scene.case.what_if(rest), derived[0], wanted)
    found = [supposed(scene, rest | way) for way in ways if way.keys().isdisjoint(rest)]
    return [worked_out(schema, derived[0]), *found[:SOURCES_SHOWN]] if found else []


def supposed(scene: Scene, changes: a.Values) -> a.Supposed:
    schema, other = scene.case.schema, scene.case.what_if(changes)
    broken = (link for link in schema.links if link.holds(scene.case.values))
    clash = next((link.features for link in broken if not link.holds(other.values)), ())
    values = {name: other.values[name] for name in changes}
    return a.Supposed(values, other.outcome, other.outcome == scene.case.outcome, clash)


def turning(
    scene: Scene, name: str, direction: Direction | None = None, on_top_of: a.Values | None = None
) -> a.Answer:
    """Where one feature changes the outcome; the stretches that give the foil come first."""
    case, alone = scene.case.what_if(on_top_of) if on_top_of else scene.case, frozenset([name])
    feature = case.schema[name]
    if (
        not feature.derived and with_siblings(case.schema, alone) != alone
    ):  # a dummy column can't change by itself
        if (flip := flip_check(case, alone)).exists:
            return replace(supposed(scene, {**(on_top_of or {}), **flip.changes}), same=False)
        if flip.status == "unknown":
            return a.Fairness((name,), True, case.outcome, flip.status)
        return a.Turning(name, case.outcome, (), on_top=bool(on_top_of))
    effect = case.effect(name) if on_top_of else scene.survey.effect(name)
    others = [each for each in effect.stretches if each.outcome != case.outcome]
    if direction and feature.ranks(case.values[name]):
        others = [nearest] if (nearest := effect.beyond(direction)) else []
    else:
        direction = None
    others.sort(key=lambda each: each.outcome != case.foil)
    taught = sway(feature, case.values[name], (each.extent for each in others))
    whole = not on_top_of and (others or not direction)
    return a.Turning(
        name,
        case.outcome,
        tuple(others),
        direction,
        bool(on_top_of),
        tied(case.schema, alone),
        taught if whole else None,
        effect.tried,
    )


def influence(scene: Scene, move: Move) -> Answers:
    if not move.features:
        yield a.Prompt(Awaiting.DETAIL, (move,))
    for name in sorted(move.features, key=list(scene.survey.weights).index):
        rank, sign = weighed(scene.case, name)
        yield a.Weight(name, scene.case.values[name], sign, rank)
        if len(move.features) == 1:
            yield turning(scene, name)


def weighed(case: Case, name: str) -> tuple[int, int]:
    """As `place`. The sign of a slight weight in a black box is only the noise of sampling."""
    weights = survey(case).weights
    rank, sign = place(weights, name)
    slight = abs(weights[name]) < NOISE * max(map(abs, weights.values()))
    return rank, 0 if slight and not case.schema.exact else sign


def place(weights: dict[str, float], name: str) -> tuple[int, int]:
    """A feature's rank by size, from 1, and the sign of its weight."""
    weight = weights[name]
    return 1 + sum(abs(each) > abs(weight) for each in weights.values()), (weight > 0) - (
        weight < 0
    )


def monotone(scene: Scene, move: Move) -> Answers:
    if not move.features:
        yield a.Prompt(Awaiting.DETAIL, (move,))
    for name in move.features:
        if trend := scene.survey.effect(name).trend:
            yield a.Trending(name, trend)
        yield turning(scene, name)


def confidence(scene: Scene, move: Move) -> Answers:
    yield a.Sure(scene.case.outcome, scene.case.confidence())


def sufficient(scene: Scene, move: Move) -> Answers:
    aside = {*move.despite, *scene.state.dispute.contested}
    avoiding = tuple(name for name in scene.case.schema.names if name in aside)
    reason = scene.case.sufficient_reason(avoid=avoiding)
    if reason.features is None:
        yield a.Sufficient(None, scene.case.outcome, reason.status == "impossible", avoiding)
    else:
        yield a.Sufficient(
            scene.values(reason.features), scene.case.outcome, reason.minimal, avoiding
        )


def rule(scene: Scene, move: Move) -> Answers:
    if path := scene.case.rule():
        yield a.Path(path, counted=_counted(scene))
    else:
        yield a.Remark(a.Cue.NOT_A_TREE)
        yield from sufficient(scene, move)


def _counted(scene: Scene) -> bool:
    return scene.role == "analyst" and len(scene.case.rows) > 0


def tree(scene: Scene, move: Move) -> Answers:
    """Features that are named without values pick the branch that the case is on."""
    own = {
        name: (value,)
        if scene.case.schema[name].categories or value is None
        else Interval(value, value)  # type: ignore[arg-type]
        for name, value in {**scene.values(move.features), **move.changes}.items()
    }
    if root := scene.case.tree({**own, **(move.cohort or {})}, move.count):
        yield a.Tree(root, counted=_counted(scene))
    else:
        yield a.Remark(a.Cue.NOT_A_TREE)
        yield from sufficient(scene, move)


def similar(scene: Scene, move: Move) -> Answers:
    """An applicant gets counts alone, and never of so few rows that they describe one person."""
    count = min(move.count or NEIGHBOURS, MOST_NEIGHBOURS)
    if scene.role == "applicant":
        count = max(count, NEIGHBOURS)
    neighbours = scene.case.similar(count, move.same_leaf)
    outcomes = dict(Counter(each.outcome for each in neighbours).most_common())
    yield a.Similar(outcomes, move.same_leaf, neighbours if scene.role == "analyst" else ())
