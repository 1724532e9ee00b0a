"""What the server refuses, and what it keeps to itself."""

import json
import logging
import re
import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arguendo import Conversation
from arguendo.dialogue.moves import Ground, Kind
from arguendo.web.server import impersonal
from tests.web.serving import Caller, bearer, eventually, ok, serve

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    options = {"requests_per_minute": 10**6, "sign_ins_per_minute": 1000}
    with serve(tmp_path_factory.mktemp("site"), **options) as running:
        yield running


def routes(site, *tags):
    for path, methods in ok(site.client.get("/openapi.json"))["paths"].items():
        for method, operation in methods.items():
            if set(tags) & set(operation.get("tags", ())) and path != "/api/desk/sessions":
                yield method, re.sub(r"{\w+}", "1", path)


def statuses(site, headers, *tags):
    return {
        site.client.request(*route, headers=headers).status_code for route in routes(site, *tags)
    }


def sign_in(site, name, password):
    return site.client.post("/api/desk/sessions", json={"name": name, "password": password})


def test_every_route_of_the_desk_and_the_operator_needs_the_right_credential(site):
    staff = ("desk", "accounts", "operator")
    reviewer = ok(sign_in(site, "Cy", site.office.accounts.add("Cy", "reviewer")))["token"]
    for headers in ({}, bearer("x"), site.start(persona=1).headers):
        assert statuses(site, headers, *staff) == {401}
    assert statuses(site, site.operator.headers, "desk", "accounts") == {403}
    assert statuses(site, bearer(reviewer), "operator") == {403}
    assert site.client.get("/api/desk/accounts", headers=bearer(reviewer)).status_code == 403


def test_a_wrong_password_and_an_unknown_name_get_one_answer(site):
    tries = [sign_in(site, "admin", site.password + "x"), sign_in(site, "nobody", "")]
    tries.append(sign_in(site, "site", site.operator.token))
    assert {(each.status_code, each.text) for each in tries} == {(401, tries[0].text)}


def test_changing_a_password_or_removing_an_account_ends_its_sessions(site):
    old, new = ok(site.desk.post("/accounts", json={"name": "Di"}))["secret"], "a much longer one"
    here, there = (
        Caller(site.client, "/api/desk", ok(sign_in(site, "Di", old))["token"]) for _ in "12"
    )
    for refused in ({"old": old, "new": "short"}, {"old": "wrong", "new": new}):
        assert here.put("/password", json=refused).status_code == 422
    ok(here.put("/password", json={"old": old, "new": new}))
    assert [each.get("/session").status_code for each in (here, there)] == [200, 401]
    assert [sign_in(site, "Di", each).status_code for each in (old, new)] == [401, 201]
    ok(site.desk.delete("/accounts/Di"))
    assert here.get("/session").status_code == 401


def test_too_much_answers_413(site):
    person = site.start(persona=1)
    chunks = iter([b'{"text": "', *[b"a" * 1000] * 100, b'"}'])
    assert person.post("/turns", content=chunks, headers=JSON).status_code == 413
    for size in (10_001, 100_000):
        assert person.post("/turns", json={"text": "a" * size}).status_code == 413
    assert ok(person.get())["turns"] == []


def test_too_many_answers_429_and_holds_up_nobody_else(tmp_path):
    with serve(tmp_path, requests_per_minute=2, starts_per_minute=2, sign_ins_per_minute=1) as site:
        eager, calm = site.start(persona=1), site.start(persona=1)
        sent = [eager.post("/turns", json={"text": "why?"}) for _ in range(3)]
        assert [each.status_code for each in sent] == [200, 200, 429]
        assert 0 < int(sent[-1].headers["retry-after"]) <= 30
        calm.say("why?")
        assert site.client.post("/api/conversations", json={"persona": 1}).status_code == 429
        assert [sign_in(site, "admin", site.password).status_code for _ in "12"] == [201, 201]
        assert [sign_in(site, "admin", "guess").status_code for _ in "12"] == [401, 429]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"{}",
        b'{"persona": 99}',
        b'{"persona": 1, "link": "x"}',
        b'{"domain": "/etc/passwd"}',
        b'{"values": {"age": NaN}}',
        b'{"values": {"age": [1]}}',
        b'{"values": {"age": 30}}',
        b'{"link": "\\ud800"}',
        b'{"link": "\\u0000"}',
        pytest.param(b"[" * 20_000, id="deep"),
    ],
)
def test_a_bad_body_gets_one_line(site, body):
    response = site.client.post("/api/conversations", content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert re.fullmatch(r".+", response.json()["detail"])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"{}", "exactly one of text, moves"),
        (b'{"text": 1}', "text: Input should be a valid string"),
        (b'{"text": "why", "role": "analyst"}', "role: Extra inputs"),
        (b'{"text": "\\ud800"}', "valid Unicode"),
        (b'{"text": "\\u0000"}', "null character"),
        (b'{"moves": [{"kind": "why", "count": NaN}]}', "finite numbers"),
    ],
)
def test_a_bad_turn_is_refused_with_its_cause(site, body, cause):
    person = site.start(persona=1)
    response = person.post("/turns", content=body, headers=JSON)
    assert (response.status_code, ok(person.get())["turns"]) == (422, [])
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("kind", ["application/json; charset=utf-8", "Application/JSON"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_turn_is_read_however_its_json_is_sent(site, kind, encoding):
    body, person = '{"text": "why, café?"}'.encode(encoding), site.start(persona=1)
    reply = ok(person.post("/turns", content=body, headers={"Content-Type": kind}))
    assert reply["said"] == "why, café?"
    assert person.post("/turns", content=body).status_code == 422


@pytest.mark.parametrize(
    ("path", "kind"),
    [("turns", "application/json"), ("appeals/A/attachments", "multipart/form-data; boundary=x")],
)
def test_a_connection_lost_in_mid_body_is_no_fault_of_the_server(site, caplog, path, kind):
    person, url = site.start(persona=1), site.client.base_url
    caplog.set_level(logging.INFO, "arguendo")
    with socket.create_connection((url.host, url.port)) as connection:
        connection.sendall(
            f"POST {person.base}/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n"
            f"Authorization: Bearer {person.token}\r\nContent-Type: {kind}\r\n\r\n".encode()
        )
    logged = eventually(lambda: re.search(r"/(?:turns|attachments) (\d+)", caplog.text))
    assert (logged[1], "ERROR" in caplog.text) == ("400", False)


def test_another_sites_form_cannot_post(site):
    body = json.dumps({"persona": 1})
    for headers in ({"Content-Type": "text/plain"}, {}):
        assert (
            site.client.post("/api/conversations", content=body, headers=headers).status_code == 422
        )


NAMES = st.sampled_from(["age", "savings", "duration", "nothing"])
VALUES = st.none() | st.sampled_from(["good", "x", True, -1, 0, 30, 0.5, 1e308, 10**400])
EXTENTS = st.lists(VALUES, max_size=2) | st.fixed_dictionaries({"low": VALUES, "high": VALUES})
MOVES = st.fixed_dictionaries(
    {"kind": st.sampled_from(Kind)},
    optional={
        "features": st.lists(NAMES, max_size=2),
        "changes": st.dictionaries(NAMES, VALUES, max_size=2),
        "ground": st.sampled_from(Ground),
        "outcome": st.sampled_from(["good", "x"]),
        "count": st.sampled_from([0, 3, 10**30]),
        "ranges": st.dictionaries(NAMES, EXTENTS, max_size=1),
    },
)


@settings(max_examples=100)
@given(moves=st.lists(MOVES, min_size=1, max_size=2))
def test_no_posted_move_breaks_the_server(site, moves):
    person = site.start(persona=1)
    assert person.post("/turns", json={"moves": moves}).status_code in (200, 422)
    ok(person.get())


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("rebound.example", 400),
        ("localhost.example:80", 400),
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("192.0.2.7", 200),
    ],
)
def test_it_answers_to_no_name_that_a_stranger_could_own(site, host, status):
    assert site.client.get("/api/site", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("path", ["/api/site", "/docs", "/nowhere", "/api/desk/appeals"])
def test_every_response_is_unframed_uncached_and_self_contained(site, path):
    response = site.client.get(path)
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
    assert response.headers["referrer-policy"] == "no-referrer"
    assert response.headers["cache-control"] == "no-store"
    assert "set-cookie" not in response.headers


def test_the_log_and_the_metrics_name_nobody_even_after_a_fault(site, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "arguendo")
    monkeypatch.setattr(caplog.handler, "filters", [impersonal])
    person = site.invite(row=395, reference="QZ-1")
    person.say("I live at QZ-street")
    site.operator.get("/cases/QZ-1")
    site.client.get("/QZ-path?QZ-query")
    with monkeypatch.context() as patched:
        patched.setattr(Conversation, "suggestions", lambda chat: {}[chat.log[-1].words])
        failed = person.post("/turns", json={"text": "QZ-fault"})
    assert (failed.status_code, person.say("why?")["number"]) == (500, 2)
    metrics = site.operator.get("/metrics").text
    assert 'route="POST /api/conversations/{id}/turns",status="500"' in metrics
    assert "KeyError" in caplog.text
    for private in ("QZ-", person.id, person.token, "127.0.0.1"):
        assert private not in caplog.text + metrics + failed.text
