"""The applicant's API."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from weakref import WeakSet

import pytest

from arguendo import Conversation, Domain
from arguendo.engine.case import Case
from arguendo.review import conversations, seats
from arguendo.review.heads import Ticket
from tests.web.serving import Person, bearer, ok, serve

LINES = ["why?", "what if the term were 12 months?", "you can't use my age", "undo", "test me"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("site")) as running:
        yield running


def test_a_turn_gives_the_reply_that_python_gives(site):
    started = site.client.post("/api/conversations", json={"persona": 1})
    assert (started.status_code, set(started.json())) == (201, {"id", "token"})
    person, chat = (
        Person(site.client, **started.json()),
        Conversation(Domain.load("credit").persona(1)),
    )
    replies = [person.say(line) for line in LINES]
    for line, reply in zip(LINES, replies, strict=True):
        assert chat.say(line).json().items() <= reply.items()
    view = ok(person.get())
    assert view["turns"] == replies
    assert (view["greeting"], view["quiz"]) == (chat.greeting(), replies[-1]["quiz"])
    assert [(each["label"], each["value"]) for each in view["details"]] == chat.details()


def test_a_button_posts_moves_and_is_quoted_in_words(site):
    move = {"kind": "what_if", "changes": {"duration": 12}}
    turn = ok(site.start(persona=1).post("/turns", json={"moves": [move]}))
    assert turn["said"] == "what if my loan term were 12 months?"
    assert turn["moves"][0]["changes"] == {"duration": 12}


def test_the_form_takes_the_features_that_the_site_lists(site):
    values = dict(Domain.load("credit").persona(2).values)
    assert [each["name"] for each in ok(site.client.get("/api/site"))["features"]] == list(values)
    assert ok(site.start(values=values).get())["values"] == values


def test_a_correction_shows_in_the_details(site):
    person = site.start(persona=1)
    person.say("my age is wrong, I'm 45")
    view = ok(person.get())
    assert [each["name"] for each in view["details"] if each["corrected"]] == ["age"]
    assert view["values"]["age"] == 45


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", ""), ("POST", "/turns"), ("GET", "/transcript"), ("GET", "/export"), ("DELETE", "")],
)
def test_no_token_opens_another_conversation(site, method, path):
    one, other = site.start(persona=1), site.start(persona=1)
    for headers in ({}, bearer(other.token), site.admin, site.operator.headers):
        response = site.client.request(
            method, one.base + path, headers=headers, json={"text": "hi"}
        )
        assert response.status_code == 401
    assert ok(one.get())["turns"] == []


def test_personas_and_the_form_are_off_unless_turned_on(tmp_path):
    with serve(tmp_path, personas=False, form=False) as site:
        shown = ok(site.client.get("/api/site"))
        assert (shown["personas"], shown["form"], shown["features"]) == ([], False, [])
        for body in ({"persona": 1}, {"values": dict(site.office.domain.persona(1).values)}):
            assert site.client.post("/api/conversations", json=body).status_code == 403


def test_a_real_case_has_one_budget_for_all_its_conversations_and_links(tmp_path):
    with serve(tmp_path, budget=3) as site:
        first = site.invite(row=395, reference="A-1")
        assert [first.say(f"what if I were {age}?")["budget"] for age in (40, 41)] == [2, 1]
        second = site.invite(reference="A-1")
        assert second.say("what if I were 42?")["budget"] == 0
        assert "declined" not in first.say("what if I were 43?")["text"]
        assert first.say("appeal")["appeal"]
        assert ok(site.invite(row=395, reference="A-2").get())["budget"] == 3
        assert site.start(persona=1).say("why?")["budget"] is None


def test_vague_thresholds_are_in_nothing_that_the_applicant_gets(tmp_path):
    amount = Domain.load("credit").persona(1).recourse(despite="duration").changes["amount"]
    with serve(tmp_path, vague=True) as site:
        person = site.start(persona=1)
        ok(person.post("/turns", json={"moves": [{"kind": "recourse", "despite": ["duration"]}]}))
        appeal = person.say("appeal")["appeal"]
        for path in ("", "/export", "/transcript", "/transcript?format=json"):
            assert f"{amount}" not in person.get(path).text.replace(",", "").split()
        assert f"{amount:,}" in ok(site.desk.get(f"/appeals/{appeal}"))["transcript"]


def test_a_full_conversation_takes_only_an_appeal(site, monkeypatch):
    monkeypatch.setattr(conversations, "MOST_TURNS", 1)
    person, appeal = site.start(persona=1), {"moves": [{"kind": "appeal"}]}
    person.say("why?")
    assert person.post("/turns", json={"text": "why?"}).status_code == 409
    assert ok(person.post("/turns", json=appeal))["appeal"]
    assert person.post("/turns", json=appeal).status_code == 409


@pytest.mark.parametrize("format", ["markdown", "html", "json"])
def test_a_transcript_is_a_download(site, format):
    person = site.start(persona=1)
    person.say("you can't use my age")
    response = person.get("/transcript", params={"format": format})
    assert response.headers["content-disposition"].startswith("attachment")
    assert "you can" in response.text


def test_a_hard_search_delays_nobody_else_however_many_turns_wait_behind_it(site, monkeypatch):
    searching, finish, advice = Event(), Event(), Case.advice

    def hard(*arguments, **options):
        searching.set()
        finish.wait()
        return advice(*arguments, **options)

    slow, other = site.start(persona=1), site.start(persona=1)
    monkeypatch.setattr(Case, "advice", hard)
    with ThreadPoolExecutor(60) as pool:  # more than the server has threads
        waiting = pool.map(slow.say, ["what can I do?"])
        try:
            assert searching.wait(60)
            queued = pool.map(slow.say, ["help"] * 59)
            replies = [other.say(f"what if I were {age}?") for age in range(30, 60)]
        finally:
            finish.set()
        assert (len(replies), next(waiting)["number"], len(list(queued))) == (30, 1, 59)


def test_only_recent_conversations_stay_in_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(seats, "ROOM", 3 * seats.CASE)
    chats = WeakSet()
    with serve(tmp_path) as site:
        for _ in range(10):
            person = site.start(persona=1)
            with site.office.conversations.visit(Ticket(person.id, person.token)) as chat:
                chats.add(chat)
        assert len(chats) == 3  # with no collection, as a server makes few
