import json
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from arguendo import Conversation, Domain, InputError
from arguendo.dialogue.moves import Kind, Move
from tests.dialogue import toy

CREDIT = Domain.load("credit")
MARKUP = st.text("ab <>[]()*_`#!&;:/\\@=1~|.-\"'\u200c\xa0", min_size=1).filter(str.strip)


def talk(*lines):
    chat = Conversation(CREDIT.persona(1))
    for line in lines:
        chat.say(line)
    return chat


def section(chat, heading):
    return chat.transcript().partition(f"## {heading}\n\n")[2].partition("\n## ")[0]


def answer_quiz(chat, rightly, until=lambda changes: True):
    """Answer the first question that suits, and skip those before it."""
    questions = (chat.play(Move(Kind.QUIZ)).quiz for _ in range(40))
    changes = next(filter(until, questions))
    truth = CREDIT.persona(1).what_if(changes).outcome
    chat.play(Move(Kind.ANSWER, outcome=truth if rightly else ({"good", "bad"} - {truth}).pop()))
    return changes, truth


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


def test_an_ordinary_conversation_fits_a_page_and_speaks_for_nobody():
    chat = talk("why", "i cant do that", "you cant use my age", "my housing is irrelevant")
    chat.say("my savings are wrong, mine are 1200")
    answer = chat.transcript()
    assert len(answer.split()) < 400
    assert CREDIT.fingerprint in section(chat, "Decision")
    assert "Point 2, conceded" in section(chat, "Objections")
    assert "under 100 DM on file, 1,000 DM or more" in section(chat, "Corrections")
    assert section(chat, "For the reviewer").count("Decide point") == 2
    said_by_us = (line for line in answer.splitlines() if "They said" not in line)
    assert {"I", "you", "your"}.isdisjoint(" ".join(said_by_us).split())


def test_an_explanation_is_left_out_once_affirmed_unless_it_is_challenged():
    assert "26 months" in section(talk("why"), "Other explanations")
    agreed = talk("why", "i see")
    assert "26 months" not in agreed.transcript()
    assert section(agreed, "Decision") == section(talk(), "Decision")
    agreed.say("the loan term is irrelevant")
    assert "26 months" in section(agreed, "Other explanations")


def test_advice_stays_though_affirmed_and_says_what_they_cannot_do():
    assert "26 months" in section(talk("what can i do", "thanks"), "Advice")
    usable, refused = section(talk("what can i do", "i cant do that"), "Advice").splitlines()
    assert "8,650" in usable
    assert "can't change the loan term" in refused


def test_what_assumed_a_correction_goes_when_the_correction_does():
    chat = talk("i am 50", "what can i do")
    assert "Going by the corrected age" in section(chat, "Advice")
    chat.say("i take that back")
    assert not section(chat, "Advice")
    assert "Withdrawn: that the record should have the age at 50" in section(chat, "Objections")


def test_only_a_missed_quiz_question_is_minuted_with_the_truth_and_what_came_of_it():
    chat = talk()
    answer_quiz(chat, rightly=True)
    assert chat.transcript() == talk().transcript()
    missed, truth = answer_quiz(chat, rightly=False)
    assert f"would be {CREDIT.schema.outcome(truth).label}. No later" in chat.transcript()
    answer_quiz(chat, rightly=True, until=lambda changes: changes.keys() == missed.keys())
    assert "a later question on it right" in section(chat, "Misconceptions")


def test_a_long_conversation_loses_explanations_but_no_objection():
    chat = Conversation(CREDIT.persona(1))
    for _ in range(5):
        chat.say("why")
    for number in range(30):
        chat.play(toy.objection("circumstance", words=f"reason {number}"))
    assert section(chat, "Other explanations").splitlines()[3:] == ["- 2 more, not listed here."]
    assert all(f"“reason {number}”" in section(chat, "Objections") for number in range(30))


@settings(max_examples=60)
@given(MARKUP)
@example("<script>alert(1)</script> <img src=x> [a](b) &amp; {title}")
def test_a_persons_words_stay_text_in_every_format(words):
    chat = talk()
    chat.play(toy.objection("circumstance", words=words))
    blocks = MarkdownIt().enable("strikethrough").parse(chat.transcript())
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text"}
    assert any(f"“{words}”" in token.content for token in inline)
    html = Parsed(chat.transcript(format="html"))
    assert html.tags == {"html", "meta", "title", "style", "main", "h1", "h2", "ul", "li"}
    assert html.attributes == {"lang", "charset", "http-equiv", "name", "content"}
    assert f"“{words}”" in html.text


def test_line_breaks_and_control_codes_reach_only_the_json():
    chat, words = talk(), "a\n# b\x1b[2J\u202e\ud800"
    chat.play(toy.objection("circumstance", words=words))
    assert "“a # b [2J  ”" in chat.transcript("html")
    assert "“a # b [2J  ”" in chat.summary()
    objections = json.loads(chat.transcript("json"))["page"]["sections"][1]
    assert objections["entries"][0]["notes"][0] == f"They said “{words}”"


def test_json_has_every_line_as_typed_with_its_reply_even_if_undone_or_resumed():
    chat, lines = talk(), ["  WHY?\t", "", "i'm 50", "undo"]
    replies = [chat.say(line).text for line in lines]
    chat.play(Move(Kind.RECORD))
    turns = json.loads(chat.transcript("json"))["turns"]
    assert [turn["words"] for turn in turns] == [*lines, None]
    assert [turn["reply"] for turn in turns[:4]] == replies
    assert [turn["undone"] for turn in turns] == [False, False, True, False, False]
    assert turns[2]["moves"][0]["changes"] == {"age": 50}
    assert "50" not in section(chat, "Objections")
    resumed = Conversation(CREDIT.persona(1), log=chat.log)
    assert resumed.transcript("json") == chat.transcript("json")


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="Choose from 'markdown', 'html', 'json'"):
        talk().transcript("pdf")
