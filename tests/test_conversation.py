import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from arguendo import Conversation, Domain, InputError
from arguendo.dialogue import answers as a
from arguendo.dialogue.moves import Kind, Move
from arguendo.dialogue.suggesting import examples
from arguendo.language.speaking import Words
from arguendo.language.speaking.steering import utterance
from tests.dialogue import toy
from tests.engine.loans import fitted

CREDIT = Domain.load("credit")


class Desk:
    def __init__(self):
        self.transcripts = []

    def lodge(self, transcript):
        self.transcripts.append(transcript)
        return str(len(self.transcripts))


@pytest.fixture(autouse=True)
def elsewhere(monkeypatch, tmp_path):
    """An appeal is written to the working folder."""
    monkeypatch.chdir(tmp_path)


def test_a_person_asks_objects_corrects_appeals_and_is_tested():
    case, desk = CREDIT.persona(1), Desk()
    chat = Conversation(case, store=desk)

    why = chat.say("why")
    assert case.what_if(why.changes).outcome == "good"
    assert f"{why.changes['duration']} months or less" in why.text

    other = chat.say("i cant pay it off that fast")
    assert [*other.changes] == ["amount"]

    supposed = chat.say("and 9000?")
    assert (supposed.moves[0].changes, supposed.changes) == ({"amount": 9000}, {})
    assert "still be declined" in supposed.text

    fair = chat.say("its because im young isnt it")
    assert (fair.moves[0].kind, fair.verdict) == ("fairness", "stands")
    assert "stand in for" in fair.text

    assert chat.say("my savings are wrong, i have 1200").verdict == "undecided"
    assert "appeal 1" in chat.say("yes").text
    assert "“my savings are wrong, i have 1200”" in desk.transcripts[0]

    quiz = chat.say("test me")
    assert "corrected savings" in quiz.text
    outcome = case.what_if({"savings": "1000 or more", **quiz.quiz}).outcome
    marked = chat.say(CREDIT.schema.outcome(outcome).label)
    assert (marked.correct, marked.quiz) == (True, None)


def test_some_personas_can_win_and_most_cannot():
    verdicts = [
        Conversation(CREDIT.persona(number)).say("you can't use my age").verdict
        for number in range(1, 11)
    ]
    assert 2 <= verdicts.count("defeated") <= 3
    assert verdicts.count("stands") == 10 - verdicts.count("defeated")


def test_a_concession_does_not_sound_like_an_approval():
    assert "remains declined" in Conversation(CREDIT.persona(2)).say("you can't use my age").text


@pytest.mark.parametrize("case", [CREDIT.persona(1), CREDIT.persona(2), toy.declined()], ids="abc")
def test_every_line_that_it_suggests_is_understood_as_meant(case):
    chat = Conversation(case)
    disagreeing = toy.dialogue(case).play([toy.Move(toy.Kind.OBJECT)])
    helping = examples(toy.dialogue(case).scene)
    for move in (
        *helping.ask,
        *helping.argue,
        *helping.steer,
        *toy.only(disagreeing, a.Suggested).moves,
    ):
        line = utterance(Words(case.schema, "applicant"), move)
        (heard,) = Conversation(case, store=Desk()).say(line).moves
        meant = move.kind, move.ground, move.features, move.changes
        assert (heard.kind, heard.ground, heard.features, heard.changes) == meant, line
    for _ in range(8):
        assert chat.say(chat.suggestions()[-2:][0]).moves[0].kind != "unknown"


@settings(max_examples=100)
@given(st.lists(st.text(), max_size=3))
def test_any_text_gets_a_reply(lines):
    chat = Conversation(CREDIT.persona(1), store=Desk())
    for line in lines:
        assert "went wrong" not in chat.say(line).text


@pytest.mark.parametrize(
    "line",
    ["what if i quit my job", "stop", "i want to end my overdraft", "no", "close my account"],
)
def test_no_sentence_ends_it_by_accident(line):
    chat = Conversation(CREDIT.persona(1))
    chat.say(line)
    assert not chat.ended


def test_a_fault_in_hearing_is_not_passed_off_as_a_misunderstanding(monkeypatch, caplog):
    chat = Conversation(CREDIT.persona(1))
    with monkeypatch.context() as patch:
        patch.setattr(type(chat.listener), "hear", lambda *args: 1 / 0)
        assert "went wrong on my side" in chat.say("why").text
    assert "ZeroDivisionError" in caplog.text
    assert [turn.words for turn in chat.log] == ["why"]
    assert chat.say("why").changes


def test_conversations_at_once_do_not_affect_each_other():
    def talk(number):
        chat = Conversation(CREDIT.persona(number))
        return [chat.say(line).text for line in ("why", "i'm 50", "why", "you can't use my age")]

    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(talk, [1, 2, 1, 2])] == [talk(1), talk(2)] * 2


def test_a_conversation_resumes_from_its_log():
    first = Conversation(CREDIT.persona(1))
    first.say("why")
    resumed = Conversation(CREDIT.persona(1), log=first.log)
    assert resumed.say("what else") == first.say("what else")


def test_with_no_store_an_appeal_is_a_private_new_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "arguendo-appeal-1.md").write_text("someone else's")
    chat = Conversation(CREDIT.persona(1))
    before = chat.transcript()
    assert "arguendo-appeal-2.md" in chat.say("appeal").text
    assert (tmp_path / "arguendo-appeal-1.md").read_text() == "someone else's"
    assert (tmp_path / "arguendo-appeal-2.md").read_text(encoding="utf-8") == before
    assert stat.S_IMODE((tmp_path / "arguendo-appeal-2.md").stat().st_mode) == 0o600


def test_an_appeal_that_cannot_be_saved_says_so_and_can_be_made_again(tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    chat = Conversation(CREDIT.persona(1))
    assert "not saved" in chat.say("appeal").text
    monkeypatch.chdir(tmp_path)
    assert "Written to" in chat.say("appeal").text


def test_the_map_of_a_dispute_has_the_verdicts_label():
    chat = Conversation(CREDIT.persona(2))
    chat.say("you can't use my age")
    assert chat.framework().labelling()["Decision: declined"] == "out"


def test_a_regressors_outcome_is_said_with_its_cutoff():
    data = toy.EVERYONE[["income"]]
    domain = fitted(DecisionTreeRegressor(), data, 50 * data.income, "above", threshold=100)
    said = Conversation(domain.case({"income": 1})).say("did i get it? why").text
    assert "was estimated at under 100" in said
    assert "would have been estimated at 100 or more" in said


def test_an_unknown_role_is_refused():
    with pytest.raises(InputError, match="Did you mean 'analyst'"):
        Conversation(CREDIT.persona(1), role="analist")


def test_a_turn_that_appeals_does_not_first_offer_to():
    point = Move(Kind.CORRECT, ("age",), {"age": 30})
    chats = (Conversation(Domain.load("credit").persona(1)) for _ in range(2))
    assert "Shall I" in next(chats).play(point).text
    text = next(chats).play(point, Move(Kind.APPEAL)).text
    assert "Shall I" not in text and "arguendo-appeal-1.md" in text
