from dataclasses import replace

from hypothesis import given, settings

from arguendo import Domain
from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Kind, Move
from arguendo.engine.case import Case
from arguendo.mentalmodel import Sway
from arguendo.schema import Interval
from tests.dialogue import strategies, toy
from tests.dialogue.toy import VALUES, declined, forced, objection, only

CREDIT = Domain.load("credit")
JONAS = CREDIT.persona(1)
TEACH, MIND, WHY = Move(Kind.TEACH), Move(Kind.MIND), Move(Kind.WHY)


def lessons(dialogue):
    move, taught = TEACH, []
    while (lesson := dialogue.play([move]).answers[0]) != a.Remark(a.Cue.NOTHING_NEW):
        taught.append(lesson)
        move = Move(Kind.MORE)
    return taught


@settings(max_examples=40)
@given(strategies.cases)
def test_lessons_cover_every_feature_once_and_then_say_there_is_nothing_new(case):
    taught = lessons(toy.dialogue(case))
    turning = [each.feature for each in taught if isinstance(each, a.Turning)]
    inert = [name for each in taught if isinstance(each, a.Decisive) for name in each.others]
    assert sorted([*turning, *inert, *taught[-1].features]) == sorted(VALUES)
    assert all(forced(case.values, [name]) == (name in inert) for name in VALUES)


def test_what_they_say_they_know_is_not_taught_until_they_say_otherwise():
    dialogue = toy.dialogue(JONAS)
    dialogue.play([Move(Kind.KNOWN, ("duration",))])
    assert only(dialogue.play([MIND]), a.Mind).known == ("duration",)
    assert "duration" not in [getattr(each, "feature", "") for each in lessons(dialogue)]
    assert only(dialogue.play([Move(Kind.UNSURE, ("duration",))]), a.Turning).feature == "duration"
    assert "duration" not in only(dialogue.play([MIND]), a.Mind).known


def test_questions_and_objections_show_beliefs_interests_and_limits():
    dialogue = toy.dialogue(JONAS)
    dialogue.play([objection("irrelevant", "housing"), objection("cannot", "duration")])
    dialogue.play([Move(Kind.WHAT_IF, ("purpose",), {"purpose": "business"})])
    mind = only(dialogue.play([MIND]), a.Mind)
    assert mind.beliefs["housing"].sway is Sway.NONE
    assert mind.beliefs["housing"].firmness > mind.beliefs["purpose"].firmness
    assert "purpose" in mind.cares
    assert mind.cannot == ("duration",)


def test_among_equally_short_ways_it_picks_the_one_they_care_about():
    assert [*only(toy.dialogue(JONAS).play([WHY]), a.Way).changes] == ["duration"]
    dialogue = toy.dialogue(JONAS)
    dialogue.play([Move(Kind.RECORD, ("savings",))])
    assert [*only(dialogue.play([WHY]), a.Way).changes] == ["savings"]


def test_factors_are_not_repeated_unless_a_number_of_them_is_asked_for():
    dialogue = toy.dialogue(JONAS)
    first, second = (only(dialogue.play([Move(Kind.REASONS)]), a.Factors) for _ in range(2))
    assert set(first.names).isdisjoint(second.names)
    assert only(dialogue.play([Move(Kind.REASONS, count=2)]), a.Factors).names == first.names


def test_simpler_moves_to_groups_and_the_level_sticks():
    dialogue, pulls = toy.dialogue(JONAS), JONAS.contributions()
    groups = {each.group or each.name: 0 for each in CREDIT.schema.features}
    for each in CREDIT.schema.features:
        groups[each.group or each.name] += pulls[each.name]
    heaviest, second, *_ = sorted(groups, key=groups.get)
    assert only(dialogue.play([Move(Kind.SIMPLER)]), a.Factors).names == (heaviest,)
    assert only(dialogue.play([Move(Kind.REASONS)]), a.Factors).names == (second,)
    assert len(only(dialogue.play([Move(Kind.FULLER)]), a.Factors).values) == 2
    assert len(only(dialogue.play([Move(Kind.FULLER)]), a.Factors).values) == 4


def test_recent_events_come_first():
    times = {"amount": 1, "checking_account": 2}
    features = tuple(replace(each, time=times.get(each.name)) for each in CREDIT.schema.features)
    model = CREDIT.model.compiled.bind(replace(CREDIT.schema, features=features))
    turn = toy.dialogue(Case(model, CREDIT.rows, JONAS.values)).play([WHY])
    assert only(turn, a.Factors).names == ("checking_account", "amount")
    assert [*only(turn, a.Way).changes] == ["checking_account"]


def test_a_shift_onto_a_hypothetical_and_back_is_announced_once():
    dialogue, supposing = toy.dialogue(declined()), Move(Kind.WHAT_IF, ("age",), {"age": 23})
    moves = supposing, supposing, Move(Kind.CONFIDENCE), Move(Kind.CONFIDENCE)
    leads = [dialogue.play([move]).answers[0] for move in moves]
    assert [getattr(each, "supposing", None) for each in leads] == [True, None, False, None]


def test_a_generalisation_gets_a_counter_example_within_what_was_meant():
    claim = Move(Kind.GENERALISE, ("duration",), directions={"duration": "down"}, outcome="good")
    tested, example = toy.dialogue(JONAS).play([claim]).answers
    assert tested.where == {"duration": Interval(high=JONAS.why().changes["duration"])}
    assert example.changes["duration"] in tested.where["duration"]
    assert JONAS.what_if(example.changes).outcome == "bad"


def test_a_generalisation_that_covers_no_usual_case_is_not_confirmed():
    claim = Move(Kind.GENERALISE, ("age",), ranges={"age": Interval(100)})
    assert toy.dialogue(JONAS).play([claim]).answers == (a.Remark(a.Cue.NO_SUCH_CASE),)


def test_a_generalisation_with_no_direction_is_asked_for_one():
    prompt = only(toy.dialogue(JONAS).play([Move(Kind.GENERALISE, ("age",))]), a.Prompt)
    assert [each.directions for each in prompt.choices] == [{"age": "up"}, {"age": "down"}]


def test_a_range_that_is_asked_for_is_kept_to():
    move = Move(Kind.RECOURSE, ("duration",), ranges={"duration": Interval(30)})
    changes = only(toy.dialogue(JONAS).play([move]), a.Way).changes
    assert changes.get("duration", JONAS.values["duration"]) >= 30
