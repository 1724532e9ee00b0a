import threading

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arguendo import Conversation, Domain, ModelError
from arguendo.dialogue import answers as a
from arguendo.dialogue import codec
from arguendo.dialogue.moves import OF_BLACK_BOXES, Ground, Kind, Move
from arguendo.engine.blackbox import guard
from arguendo.engine.case import Case
from arguendo.language.speaking.transcript_file import Transcript
from tests.engine.blackbox.boxes import Moody, declined, domain, rule, table
from tests.engine.media.exhibits import flags

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.fixture
def unhurried(monkeypatch, tmp_path):
    monkeypatch.setattr(Case, "patience", 60.0)
    monkeypatch.chdir(tmp_path)


def findings(chat, of, tmp_path, edit=str):
    (path := tmp_path / "transcript.json").write_text(edit(chat.transcript("json")))
    return {finding.status for *_, finding in Transcript.read(path).verify(of, 60)}


def resumed(case, chat):
    return Conversation(case, log=[codec.loads(codec.dumps(turn)) for turn in chat.log])


def boxed(model=rule, **features):
    return Domain.from_model(model, table(), "good", "age", annotations={"features": features})


def test_to_find_no_counter_example_proves_nothing():
    chat = Conversation(declined(domain())[0])
    assert "proves nothing" in chat.say("is it fair?").text
    assert "couldn't try them all" in chat.say("what is the effect of my age?").text
    assert "that I tried" in chat.say("is a higher income always better?").text
    assert chat.say("you can't use my age").verdict == "undecided"
    chat.say("undo")
    reply = chat.play(
        Move(Kind.OBJECT, ("income",), directions={"income": "up"}, ground=Ground.REVERSAL)
    )
    assert reply.verdict == "undecided" and "couldn't try them all" in reply.text


def test_to_have_tried_every_value_does_prove_it():
    chat = Conversation(declined(boxed(age={"limits": [18, 120]}))[0])
    assert "whatever your age may be" in chat.say("what is the effect of my age?").text
    assert chat.say("you can't use my age").verdict == "stands"


def test_a_verified_counter_example_defeats_the_decision():
    biased = boxed(lambda rows: np.where(rows["age"] > 65, "good", rule(rows)))
    assert Conversation(declined(biased)[0]).say("you can't use my age").verdict == "defeated"


def test_weights_are_said_to_be_estimates_and_rules_give_their_fidelity():
    chat = Conversation(declined(domain())[0])
    assert "estimates" in chat.say("why?").text
    assert "estimates" not in chat.say("what is the effect of my job?").text
    assert all("fresh trials" in chat.say(line).text for line in ("show the rule", "show the tree"))


def test_settings_are_replayed_undone_and_verified(tmp_path):
    case = declined(domain())[0]
    chat = Conversation(case)
    deep = chat.say("show the tree").text
    assert "depth of up to 1" in chat.say("set the depth to 1").text
    shallow = chat.say("show the tree").text
    assert resumed(case, chat).say("show the tree").text == shallow != deep
    assert findings(chat, domain(), tmp_path) == {"holds"}
    assert "fails" in findings(
        chat, domain(), tmp_path, lambda t: t.replace('"depth": 1', '"depth": 3')
    )
    chat.play(Move(Kind.UNDO)), chat.play(Move(Kind.UNDO))
    assert chat.say("show the tree").text == deep


def test_a_survey_of_a_group_is_verified_on_the_same_rows(tmp_path):
    chat = Conversation(domain().case(0), "analyst")
    assert (
        "couldn't try everything" in chat.play(Move(Kind.FAIRNESS, cohort={"age": (20, 21)})).text
    )
    assert findings(chat, domain(), tmp_path) == {"holds"}


def test_a_hidden_feature_is_in_no_tree_or_example_that_an_applicant_gets():
    chat = Conversation(declined(boxed(debt={"hidden": True}))[0])
    for line in ("why?", "what else?", "show the tree", "set the depth to 4", "examples of leaf 2"):
        assert "debt" not in chat.say(line).text


def secret(rows):
    raise ValueError(f"could not read {rows.iloc[0].to_dict()}")


@pytest.mark.parametrize(
    ("mood", "said"),
    [
        (secret, "raised ValueError"),
        (lambda rows: exit(3), "raised SystemExit"),
        (lambda rows: np.full(len(rows), np.nan), "NaN"),
        (lambda rows: np.zeros((len(rows), 3)), "shape"),
        (lambda rows: ["maybe"] * len(rows), "not known to have"),
    ],
)
def test_a_model_that_fails_is_said_to_and_the_conversation_goes_on(mood, said):
    chat = Conversation(declined(boxed(model := Moody()))[0])
    model.mood = mood
    text = chat.say("why?").text
    assert said in text and "income" not in text
    model.mood = rule
    assert chat.say("why?").changes


@pytest.mark.parametrize("hidden", [False, True])
def test_a_models_own_words_are_logged_unless_they_may_hold_a_hidden_value(hidden, caplog):
    chat = Conversation(declined(boxed(model := Moody(), debt={"hidden": hidden}))[0])
    model.mood = secret
    chat.say("why?")
    assert "ValueError" in caplog.text and "in secret" in caplog.text
    assert ("'debt':" in caplog.text) != hidden


def test_a_model_that_hangs_misses_the_deadline_and_then_is_given_up_on(monkeypatch):
    case, freed = declined(boxed(model := Moody()))[0], threading.Event()
    model.mood = lambda rows: freed.wait() and rule(rows)
    assert case.why(time_limit=0.01).status == "unknown"
    with monkeypatch.context() as hurried:
        hurried.setattr(guard, "PATIENCE", 0.05)
        with pytest.raises(ModelError, match="no answer in"):
            case.what_if({"debt": 1})
    model.mood = rule
    assert case.why().exists  # while the first call still hangs
    freed.set()


@pytest.mark.parametrize("kind", sorted(OF_BLACK_BOXES))
def test_an_exact_model_says_that_it_has_no_use_for_these(kind):
    chat = Conversation(Domain.load("credit-tree").persona(1))
    chat.play(Move(kind, ("age",)))
    assert chat.log[-1].answers[-1].cue in (a.Cue.NO_PARTS, a.Cue.NO_SURROGATE)


def test_joining_words_changes_the_features_until_it_is_undone(tmp_path):
    sentiment = Domain.load("sentiment")
    case = sentiment.case("Not bad, and not dull.")
    chat = Conversation(case)
    chat.say("treat 'not bad' as one")
    assert chat.case.schema.names == ("not bad", "and", "not", "dull")
    assert chat.say("why, despite 'not'?").changes == {"not bad": False, "dull": False}
    assert resumed(case, chat).case.parts == chat.case.parts
    chat.say("undo"), chat.say("undo")
    assert chat.case.parts == case.parts
    assert chat.say("why?").changes == {"not": False}
    assert findings(chat, sentiment, tmp_path) == {"holds"}
    assert "fails" in findings(
        chat, sentiment, tmp_path, lambda t: t.replace("dull.", "dull, super.")
    )
    assert "Not bad, and not dull." in chat.transcript()


def test_an_objection_outlasts_the_regrouping_of_other_parts_and_guards_its_own():
    chat = Conversation(Domain.load("sentiment").case("A killer curry, I said, and good."))
    assert chat.say("'killer' should not count").verdict == "undecided"
    assert chat.say("join 'i' and 'said'").verdict == "undecided"
    assert "Take it back first" in chat.say("treat killer curry as one").text


def moves(case):
    names = st.lists(st.sampled_from(case.schema.names), max_size=2, unique=True).map(tuple)
    values = {each.name: st.sampled_from(each.values or (20, 60)) for each in case.schema.features}
    return st.builds(
        Move,
        kind=st.sampled_from([*Kind, *sorted(OF_BLACK_BOXES) * 2, Kind.WHY, Kind.OBJECT]),
        features=names,
        changes=st.just({})
        | names.flatmap(lambda n: st.fixed_dictionaries({k: values[k] for k in n})),
        despite=st.just(()) | names,
        ground=st.none() | st.sampled_from(Ground),
        words=st.sampled_from(["", "disc"]),
        branch=st.none() | st.integers(1, 3),
        settings=st.sampled_from([{"depth": 2}, {"leaf": 9}, {"bins": 3}]),
    )


@pytest.mark.parametrize(
    "made", [domain, lambda: Domain.load("sentiment"), flags], ids=["table", "text", "picture"]
)
def test_whatever_is_played_has_words_and_pictures_replays_and_verifies(made, tmp_path):
    of = made()
    case = declined(of)[0] if of.schema.medium == "table" else of.persona(1)

    @settings(max_examples=6, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
    @given(st.data())
    def play(data):
        chat = Conversation(case)
        for _ in range(10):
            reply = chat.play(data.draw(moves(chat.case)))
            assert reply.text and "went wrong" not in reply.text
            assert all(each.lines for each in reply.pictures())
        assert resumed(case, chat).summary() == chat.summary()
        assert findings(chat, of, tmp_path) == {"holds"}

    play()
