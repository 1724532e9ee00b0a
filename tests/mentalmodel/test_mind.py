from arguendo.mentalmodel import Fact, MentalModel

TERM, AMOUNT = Fact.way(["term"]), Fact.way(["amount"])
BOTH = Fact.way(["job", "home"])


def test_a_new_fact_beats_a_known_one_of_its_length_but_not_a_shorter_one():
    mind = MentalModel().tell(TERM)
    assert mind.worth(AMOUNT) > mind.worth(TERM) > mind.worth(BOTH)


def test_mistakes_are_asked_about_first_and_what_was_shown_last():
    mind = MentalModel().tell(TERM, AMOUNT).mark(["amount"], right=True).mark(["job"], right=False)
    assert mind.least_sure(["amount", "home", "term", "job"]) == ["job", "term", "home", "amount"]


def test_a_correction_makes_told_facts_new_again():
    assert not MentalModel().tell(TERM).forget().knows(TERM)
