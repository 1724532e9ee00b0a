from arguendo.mentalmodel import Belief, Detail, Fact, MentalModel, Sway, worth

BLANK = MentalModel()


def effect(name, sway=Sway.DOWN):
    return Fact("effect", frozenset([name]), {name: sway})


def test_a_new_fact_beats_a_told_one_and_a_short_one_a_long_one():
    mind = BLANK.tell(Fact.way(["term"]))
    assert worth(Fact.way(["amount"]), mind) > worth(Fact.way(["term"]), mind)
    assert worth(Fact.way(["amount"]), mind) > worth(Fact.way(["job", "home"]), mind)


def test_what_they_care_about_comes_first_and_what_they_do_not_last():
    mind = BLANK.care(["term"]).care(["home"], -1)
    assert worth(effect("term"), mind) > worth(effect("job"), mind) > worth(effect("home"), mind)


def test_an_interest_fades_as_the_talk_moves_on():
    mind = BLANK.care(["term"]).care(["job"])
    assert 0 < mind.cares["term"] < mind.cares["job"]


def test_correcting_a_belief_is_worth_more_than_building_on_one():
    mind = BLANK.infer("term", Belief(Sway.UP, 0.9)).infer("job", Belief(Sway.DOWN, 0.9))
    assert worth(effect("term"), mind) > worth(effect("job"), mind) > worth(effect("home"), mind)


def test_a_firm_wrong_belief_is_slower_to_mend():
    stubborn = BLANK.infer("term", Belief(Sway.NONE, 0.9))
    assert stubborn.teach("term", Sway.DOWN).knows("term") < BLANK.teach("term", Sway.DOWN).knows(
        "term"
    )


def test_wondering_does_not_displace_what_was_told():
    mind = BLANK.teach("term", Sway.NONE).infer("term", Belief(Sway.SOMEHOW, 0.3))
    assert mind.beliefs["term"].sway is Sway.NONE


def test_mistakes_are_asked_about_first_and_what_was_shown_last():
    mind = BLANK.teach("term", Sway.DOWN).teach("amount", Sway.DOWN)
    mind = mind.mark("amount", True, True).mark("job", False, True)
    assert mind.least_sure(["amount", "home", "term", "job"]) == ["job", "term", "home", "amount"]


def test_a_corrected_case_keeps_only_interests_and_the_level_of_detail():
    mind = MentalModel(detail=Detail.FULL).care(["term"])
    assert mind.teach("term", Sway.DOWN).tell(effect("term")).afresh() == mind
