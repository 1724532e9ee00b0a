"""An appeal from lodging to ruling, and what reviewers learn from appeals, on either database."""

from datetime import datetime, timedelta

import pytest

from arguendo import Conversation
from tests.web.serving import Caller, ok, serve

PDF = b"%PDF-1.7 a payslip"
IRRELEVANT = "my checking account is irrelevant"
OPEN = "the purpose is irrelevant"


@pytest.fixture(scope="module")
def site(fresh):
    with serve(None, db=fresh(), appeal_days=14, attachment_bytes=100_000, attachments=2) as site:
        yield site


def appealed(site, *lines, **case):
    """The person, and the path of their appeal."""
    person = site.invite(**{"row": 395} | case)
    for line in lines:
        person.say(line)
    return person, f"/appeals/{person.say('appeal')['appeal']}"


def reviewer(site, name):
    account = ok(site.desk.post("/accounts", json={"name": name}))
    session = site.client.post(
        "/api/desk/sessions", json={"name": name, "password": account["secret"]}
    )
    return Caller(site.client, "/api/desk", ok(session)["token"])


def test_an_appeal_is_ruled_on_by_name_and_the_person_sees_the_ruling(site):
    person, path = appealed(site, "I start a new job next week", reference="L-1")
    desk = reviewer(site, "Ana Núñez")
    queued = next(each for each in ok(desk.get("/appeals"))["items"] if each["case"] == "L-1")
    due, lodged = (datetime.fromisoformat(queued[key]) for key in ("due", "lodged"))
    assert (due - lodged, queued["verdict"]) == (timedelta(days=14), "undecided")

    (point,) = ok(desk.get(path))["points"]
    ruled = ok(desk.post(f"{path}/points/1", json={"upheld": True, "text": point["text"]}))
    assert (ruled["verdict"], ruled["points"][0]["status"]) == ("defeated", "upheld")
    ok(desk.post(f"{path}/ruling", json={"decision": "overturned", "reason": "The job is real."}))

    view = ok(person.get())
    (appeal,) = view["appeals"]
    assert (view["verdict"], len(view["turns"]), appeal["status"]) == ("defeated", 2, "overturned")
    assert (appeal["ruling"]["by"], appeal["ruling"]["reason"]) == ("Ana Núñez", "The job is real.")
    assert [each["kind"] for each in appeal["history"]] == [
        "appeal.lodged",
        "appeal.point",
        "appeal.ruled",
    ]
    assert "L-1" not in [each["case"] for each in ok(desk.get("/appeals"))["items"]]


def test_after_an_overturn_nothing_says_that_the_decision_stands(site):
    person, path = appealed(site, reference="WON")
    ok(site.desk.post(f"{path}/ruling", json={"decision": "overturned", "reason": "We erred."}))
    for each in (person, site.invite(reference="WON")):
        refused = each.post("/turns", json={"text": "you can't use my age"})
        assert (refused.status_code, refused.json()["detail"]) == (409, ok(each.get())["closed"])
    for text in (person.get("/transcript").text, site.desk.get(f"{path}/transcript").text):
        assert text.index("admin overturned") < text.index("We erred.") < text.index("Verdict")
    analyst = type(person)(site.client, **ok(site.desk.post(f"{path}/conversations")))
    assert "Mainly" in analyst.say("why?")["text"]


def test_a_case_has_one_open_appeal_however_many_conversations(site):
    person, path = appealed(site, reference="TWICE")
    turn = site.invite(reference="TWICE").say("appeal")
    assert turn["appeal"] is None
    assert f"{path.removeprefix('/appeals/')} is already open" in turn["text"]
    assert len(ok(person.get("/appeals"))) == 1


def test_a_reviewer_is_told_what_the_model_would_have_decided(site):
    person, path = appealed(site, row=0, decided="bad")
    dossier = ok(site.desk.get(path))
    assert (dossier["outcome"]["value"], dossier["modelled"]["value"]) == ("bad", "good")
    assert not ok(person.get())["explained"]


def test_a_ruling_is_final(site):
    person, path = appealed(site, "I start a new job next week")
    ruling = {"decision": "upheld", "reason": "No contract was shown."}
    before = ok(site.desk.post(f"{path}/ruling", json=ruling))
    attempts = [
        site.desk.post(f"{path}/ruling", json=ruling | {"decision": "overturned"}),
        site.desk.post(f"{path}/points/1", json={"upheld": True}),
        site.desk.post(f"{path}/questions", json={"text": "Why?"}),
        person.post(f"{path}/messages", json={"text": "Please!"}),
    ]
    assert {each.status_code for each in attempts} == {409}
    person.say("I take that back")
    assert ok(site.desk.get(path)) == before
    (listed,) = ok(site.desk.get("/appeals?status=closed&limit=1"))["items"]
    assert (listed["reference"], listed["verdict"]) == (before["reference"], before["verdict"])


def test_appealing_again_amends_an_undecided_appeal_and_follows_a_decided_one(site):
    person, path = appealed(site)
    person.say("you can't use my age")
    assert path.endswith(person.say("appeal")["appeal"])
    ok(
        site.desk.post(
            f"{path}/ruling", json={"decision": "upheld", "reason": "It played no part."}
        )
    )
    person.say("I start a new job next week")
    person.say("appeal")
    assert [each["status"] for each in ok(person.get("/appeals"))] == ["upheld", "open"]


def test_a_point_that_changed_while_it_was_read_takes_no_ruling(site):
    person, path = appealed(site, "I start a new job next week")
    (point,) = ok(site.desk.get(path))["points"]
    person.say("I take that back")
    person.say(OPEN)
    ruling = site.desk.post(f"{path}/points/1", json={"upheld": True, "text": point["text"]})
    assert ruling.status_code == 409
    assert [each["status"] for each in ok(site.desk.get(path))["points"]] == ["open"]


def test_an_appeal_that_grew_while_it_was_read_takes_no_ruling(site):
    person, path = appealed(site, IRRELEVANT)
    additions = (
        lambda: person.say(OPEN),
        lambda: ok(person.post(f"{path}/messages", json={"text": "One more thing"})),
        lambda: ok(person.post(f"{path}/attachments", files={"file": ("slip.pdf", PDF)})),
        lambda: person.say("why?"),
    )
    statuses = []
    for add in additions:
        read = {"revision": ok(site.desk.get(path))["revision"]}
        add()
        ruling = {"decision": "upheld", "reason": "Nothing new."} | read
        statuses.append(site.desk.post(f"{path}/ruling", json=ruling).status_code)
    assert statuses == [409, 409, 409, 200]


def test_only_a_reviewer_rules_and_only_on_an_open_point(site):
    person, path = appealed(site, IRRELEVANT)
    assert site.desk.post(f"{path}/points/1", json={"upheld": True}).status_code == 409
    assert site.desk.post(f"{path}/points/2", json={"upheld": True}).status_code == 404
    assert (
        person.post("/turns", json={"moves": [{"kind": "uphold", "count": 1}]}).status_code == 422
    )


def test_a_question_waits_for_its_answer(site):
    person, path = appealed(site)
    asked = ok(site.desk.post(f"{path}/questions", json={"text": "When do you start?"}))
    ok(person.put(f"{path}/contact", json={"contact": "jonas@example.org"}))
    answered = ok(person.post(f"{path}/messages", json={"text": "<b>Monday</b>"}))
    assert (asked["status"], answered["status"]) == ("waiting", "open")
    seen = ok(site.desk.get(path))
    assert (seen["contact"], seen["history"][-1]["text"]) == ("jonas@example.org", "<b>Monday</b>")


def test_an_appeal_past_its_date_is_overdue(tmp_path):
    with serve(tmp_path, appeal_days=1e-9) as site:
        appealed(site)
        assert ok(site.desk.get("/appeals"))["items"][0]["overdue"]


def test_a_document_comes_back_only_as_a_download(site):
    person, path = appealed(site)
    sent = ("..\\pay<slip>.html", PDF, "text/html")
    (listed,) = ok(person.post(f"{path}/attachments", files={"file": sent}))["attachments"]
    assert listed == {"id": 1, "name": "pay_slip_.pdf", "type": "application/pdf", "size": len(PDF)}
    for caller in (person, site.desk):
        response = caller.get(f"{path}/attachments/1")
        assert response.content == PDF
        assert response.headers["content-type"] == "application/octet-stream"
        assert response.headers["content-disposition"].startswith("attachment;")
        assert "sandbox" in response.headers["content-security-policy"]


def test_documents_are_limited_in_type_size_and_number(site):
    person, path = appealed(site)
    sizes = (100_001, 300_000, 100_000, 10, 10)
    files = [b"<svg onload=alert(1)>", b"", *(PDF[:5].ljust(size) for size in sizes)]
    sent = [person.post(f"{path}/attachments", files={"file": ("a.pdf", each)}) for each in files]
    assert [each.status_code for each in sent] == [422, 422, 413, 413, 200, 200, 409]


def test_nobody_reaches_another_persons_appeal(site):
    person, path = appealed(site)
    ok(person.post(f"{path}/attachments", files={"file": ("a.pdf", PDF)}))
    other = site.invite(row=395)
    attempts = [
        other.get(f"{path}/attachments/1"),
        other.post(f"{path}/attachments", files={"file": ("a.pdf", PDF)}),
        other.post(f"{path}/messages", json={"text": "Hello"}),
        other.put(f"{path}/contact", json={"contact": "me"}),
    ]
    assert {each.status_code for each in attempts} == {404}
    assert ok(other.get("/appeals")) == []


def test_a_reviewer_can_question_the_case_but_not_act_as_the_person(site):
    person, path = appealed(site)
    desk = reviewer(site, "Bo")
    ticket = ok(desk.post(f"{path}/conversations"))
    analyst = type(person)(site.client, **ticket)
    expected = Conversation(site.office.domain.case(395), "analyst").say("show similar cases")
    assert analyst.say("show similar cases")["text"] == expected.text
    assert analyst.say("appeal")["appeal"] is None
    assert analyst.post(f"{path}/messages", json={"text": "Hello"}).status_code == 403
    assert len(ok(person.get("/export"))["conversations"]) == 1
    ok(desk.delete("/session"))
    assert analyst.get().status_code == 401


def test_a_standing_rule_holds_for_everyone_and_lists_the_cases_it_touches(db):
    with serve(None, db=db) as site:
        cases = {f"R-{row}": site.office.domain.case(row) for row in range(40)}
        for row, reference in enumerate(cases):
            site.link(row=row, reference=reference)
        early, path = site.start(persona=2), appealed(site, OPEN, reference="X")[1]
        early.say("why?")
        made = {"appeal": path.removeprefix("/appeals/"), "point": 1}
        assert site.desk.post("/rules", json=made).status_code == 422
        ok(site.desk.post(f"{path}/points/1", json={"upheld": True}))
        rule = ok(site.desk.post("/rules", json=made))
        assert site.desk.post("/rules", json=made).status_code == 409

        def status(person):
            person.say(OPEN)
            return ok(site.desk.get(f"/appeals/{person.say('appeal')['appeal']}"))["points"][0][
                "status"
            ]

        assert status(early) == "upheld"
        touched = {
            each["reference"] for each in ok(site.desk.get(f"/rules/{rule['id']}/cases"))["items"]
        }
        flips = {
            k for k, case in cases.items() if case.outcome == "bad" and case.flip("purpose").exists
        }
        assert touched & cases.keys() == flips != set()
        ok(site.desk.delete(f"/rules/{rule['id']}"))
        assert status(site.start(persona=2)) == "open"


def test_the_overview_counts_contested_features_and_defeats(db):
    with serve(None, db=db) as site:
        for persona in (2, 2, 1):
            site.start(persona=persona).say("you can't use my age")
        undone = site.start(persona=2)
        undone.say(OPEN)
        undone.say("undo")
        site.start(persona=1).say(IRRELEVANT)
        overview = ok(site.desk.get("/overview"))
    assert overview["verdicts"] == {"stands": 3, "defeated": 2, "undecided": 0}
    counts = [
        (f["name"], f["contested"], f["defeated"], f["grounds"]) for f in overview["features"]
    ]
    assert counts == [
        ("age", 3, 2, {"protected": 3}),
        ("checking_account", 1, 0, {"irrelevant": 1}),
    ]
    assert [(each["title"], each["features"]) for each in overview["defeats"]] == [
        ("Greta", ["Age"])
    ] * 2
