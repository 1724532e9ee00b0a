import re

from playwright.sync_api import expect

from tests.language.picturing.drawn import LONG, MARKUP, awkward, awkward_case
from tests.web.browser.steps import (
    at_desk,
    click_again,
    downloaded,
    fill_in,
    follow,
    heading,
    press,
    say,
    sign_in,
)
from tests.web.browsing import PHONE, assert_accessible
from tests.web.serving import ok, serve

PDF = {"name": "statement.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7 savings"}


def test_an_appeal_goes_from_a_phone_to_a_ruling_and_back(site, visit):
    link = site.link(row=395, reference="A-17")["url"]
    person = visit(link, viewport=PHONE)
    say(person, "my savings are wrong, I have 1200")
    press(person, "Appeal")
    press(person, "Ask for a review")
    person.get_by_label("anything else").fill(MARKUP)
    press(person, "Send my appeal")
    press(person, "Leave contact details")
    person.get_by_label("Email address or phone number").fill("j@example.org")
    press(person, "Save")
    press(person, "Attach a document")
    person.get_by_label("Document", exact=True).set_input_files(PDF | {"buffer": b"<html>"})
    press(person, "Attach it")
    expect(person.get_by_text("That kind of file can't be attached")).to_be_visible()
    assert_accessible(person)
    person.get_by_label("Document", exact=True).set_input_files(PDF)
    press(person, "Attach it")
    expect(person.get_by_role("button", name="Download statement.pdf")).to_be_visible()

    desk = at_desk(visit, site)
    desk.get_by_role("row", name="A-17").get_by_role("link").click()
    expect(desk.locator("blockquote").last).to_have_text(MARKUP)
    expect(desk.get_by_text("j@example.org")).to_be_visible()
    assert downloaded(desk, "Download statement.pdf") == (PDF["name"], PDF["buffer"])
    desk.get_by_label("Your question").fill("Whose account is it?")
    press(desk, "Send the question")
    expect(desk.get_by_text("Waiting for an answer")).to_be_visible()
    assert_accessible(desk)

    person.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    press(person, "Answer the question")
    person.get_by_label("Your message to the reviewer").fill("It is mine.")
    press(person, "Send it")
    expect(person.get_by_text("You wrote")).to_be_visible()

    desk.get_by_label("Reason").fill("The statement shows the savings.")
    desk.get_by_role("button", name="Accept", exact=True).first.click()
    expect(desk.get_by_role("img", name="the decision is defeated")).to_be_visible()
    expect(desk.get_by_text("It is mine.")).to_be_visible()
    desk.get_by_label("Overturn the decision").check()
    press(desk, "Give the ruling")
    press(desk, "Confirm the ruling")
    expect(heading(desk)).to_be_focused()
    expect(desk.get_by_role("button", name="Reject")).to_have_count(0)

    later = visit(link, viewport=PHONE)
    expect(later.get_by_text("The statement shows the savings.")).to_be_visible()
    expect(later.get_by_text("Ruled by admin")).to_be_visible()
    assert_accessible(later)


def test_an_accepted_point_becomes_a_rule_and_shows_in_the_overview(tmp_path, visit):
    with serve(tmp_path, awkward(hidden=LONG[1:])) as site:
        person = site.invite(values=dict(awkward_case().values), reference="A-17")
        objection = {"kind": "object", "ground": "irrelevant", "features": LONG[:1]}
        turn = ok(person.post("/turns", json={"moves": [objection, {"kind": "appeal"}]}))
        desk = at_desk(visit, site, f"#appeals/{turn['appeal']}", viewport=PHONE)
        expect(desk.get_by_role("img", name="What weighed most")).to_contain_text("card")
        press(desk, "Reject")
        press(desk, "Accept it after all")
        expect(desk.get_by_text("Model defeated")).to_be_visible()
        assert_accessible(desk)
        press(desk, "Make it a standing rule")
        press(desk, "Make the rule")
        expect(heading(desk)).to_contain_text("should play no part")
        expect(desk.get_by_text("A-17")).to_be_visible()
        press(desk, "Withdraw the rule")
        press(desk, "Withdraw it")
        expect(desk.get_by_text("Withdrawn", exact=True)).to_be_visible()
        follow(desk, "Rules")
        expect(desk.get_by_role("link", name="should play no part")).to_be_visible()
        follow(desk, "Overview")
        expect(desk.get_by_text("Irrelevant (1)")).to_be_visible()
        expect(desk.get_by_role("link", name=turn["appeal"])).to_be_visible()
        assert_accessible(desk)


def test_an_analyst_questions_an_alert_records_a_finding_and_gets_the_next(tmp_path, visit):
    with serve(tmp_path, table_alerts=True) as site:
        first, second = ok(site.desk.get("/alerts"))["items"][:2]
        desk = at_desk(visit, site, "#alerts", color_scheme="dark")
        follow(desk, first["reference"])
        expect(desk.get_by_role("definition").first).to_have_text(f"{first['score']:.3g}")
        expect(desk.get_by_role("columnheader", name="True outcome")).to_be_visible()
        press(desk, "Start a chat")
        assert say(desk, "show similar cases").count("Row ") == 5
        assert_accessible(desk)
        desk.get_by_label("Note").fill("A known customer")
        press(desk, "False alarm")
        expect(heading(desk)).to_have_text(f"Alert: {second['reference']}")
        desk.get_by_role("button", name="False alarm").hover()
        click_again(desk)
        follow(desk, "Alerts")
        follow(desk, "Closed")
        expect(desk.get_by_role("row", name=first["reference"])).to_contain_text("False alarm")
        expect(desk.get_by_role("row", name=second["reference"])).to_have_count(0)
        assert_accessible(desk)
        follow(desk, first["reference"])
        expect(desk.get_by_role("listitem").filter(has_text="A known")).to_contain_text("False")


def test_an_admin_adds_a_reviewer_who_is_signed_out_once_removed(site, visit):
    admin = at_desk(visit, site, "#account")
    admin.get_by_label("Name").fill("robin")
    press(admin, "Add account")
    password = admin.locator("code").text_content()
    expect(admin.get_by_role("row", name="robin")).to_contain_text("Reviewer")
    assert_accessible(admin)

    robin = visit(f"{site.url}/desk#account")
    sign_in(robin, "robin", "wrong")
    expect(robin.get_by_role("alert")).to_contain_text("password")
    sign_in(robin, "robin", password)
    robin.get_by_label("Current password").fill(password)
    expect(robin.get_by_role("link", name="Links")).to_have_count(0)
    robin.get_by_label("New password").fill("a longer one of my own")
    press(robin, "Change password")
    expect(robin.get_by_text("Your password is changed.")).to_be_visible()

    press(admin, "Remove robin")
    press(admin, "Remove the account")
    expect(admin.get_by_role("row", name="robin")).to_have_count(0)
    follow(robin, "Appeals")
    expect(robin.get_by_text("Your session has ended.")).to_be_visible()
    press(admin, "Sign out")
    expect(heading(admin)).to_have_text("Sign in to the desk")


def test_an_admin_makes_a_link_from_values_that_opens_the_case_until_it_is_revoked(site, visit):
    case = site.office.domain.case(0)
    desk = at_desk(visit, site, viewport=PHONE)
    follow(desk, "Links")
    press(desk, "Make the link")
    expect(desk.get_by_role("dialog", name="12 details are blank")).to_be_visible()
    press(desk, "Close")
    fill_in(desk, ok(site.operator.get("/schema"))["features"], case.values)
    desk.get_by_label("Recorded outcome").select_option("Declined")
    desk.get_by_label("Rule that caused it").fill("we lend only to residents")
    desk.get_by_label("Your reference").fill("A-17")
    press(desk, "Make the link")
    url = desk.locator("code").text_content()
    assert_accessible(desk)
    assert ok(site.operator.get("/cases/A-17"))["case"]["values"] == dict(case.values)
    expect(desk.get_by_label("Rule that caused it")).to_be_empty()
    person = visit(url)
    expect(person.get_by_text("we lend only to residents")).to_be_visible()

    desk.get_by_label("The case").select_option("A row of the domain's table")
    desk.get_by_label("Row", exact=True).fill("395")
    press(desk, "Make the link")
    expect(desk.get_by_role("button", name="Revoke this link")).to_have_count(2)
    desk.get_by_label("Find by reference").fill("A-17")
    press(desk, "Find")
    expect(desk.get_by_role("button", name="Revoke this link")).to_have_count(1)
    press(desk, "Revoke this link to A-17")
    press(desk, "Revoke it")
    expect(desk.get_by_text("There are no links")).to_be_visible()
    press(person, "Help")
    expect(person.get_by_text("ask the sender for a new one")).to_be_visible()


def test_a_reviewer_sees_what_the_applicant_has_not_been_told(tmp_path, visit):
    with serve(tmp_path, awkward(hidden=LONG[1:])) as site:
        case = awkward_case()
        other = next(each.value for each in case.schema.outcomes if each.value != case.outcome)
        turn = site.invite(values=dict(case.values), decided=other).say("appeal")
        desk = at_desk(visit, site, f"#appeals/{turn['appeal']}")
        expect(desk.get_by_text("By the model it would have been")).to_be_visible()
        expect(desk.get_by_role("term").filter(has_text="Hidden from")).to_contain_text("card")
        for label in ("Reason", "Your question"):
            expect(desk.get_by_label(label)).to_have_accessible_description(re.compile("card"))


def test_a_ruling_written_as_the_session_ends_is_not_lost(site, visit):
    person = site.invite(row=395)
    desk = at_desk(visit, site, f"#appeals/{person.say('appeal')['appeal']}")
    desk.get_by_label("Uphold the decision").check()
    desk.get_by_label("Reason").fill("A long reason.")
    password = site.office.accounts.reset("admin")
    press(desk, "Give the ruling")
    press(desk, "Confirm the ruling")
    desk.get_by_label("Password").fill(password)
    press(desk, "Sign in")
    expect(desk.get_by_text("Ruled by admin")).to_be_visible()
    assert ok(person.get("/appeals"))[0]["ruling"]["reason"] == "A long reason."


def test_a_point_that_can_no_longer_be_settled_says_so(site, visit):
    person = site.invite(row=395)
    for line in ("I was in hospital", "my savings are wrong, I have 1200"):
        person.say(line)
    reference = person.say("appeal")["appeal"]
    desk = at_desk(visit, site, f"#appeals/{reference}", viewport=PHONE | {"height": 300})
    last = desk.get_by_role("button", name="Accept").last
    expect(last).to_be_visible()
    ruling = {"decision": "upheld", "reason": "A colleague got there first."}
    ok(site.desk.post(f"/appeals/{reference}/ruling", json=ruling))
    last.click()
    expect(desk.get_by_text("has been ruled on")).to_be_in_viewport()
    desk.reload()
    expect(desk.get_by_text("Left open", exact=True)).to_have_count(2)


def test_what_is_added_during_a_ruling_is_shown_before_it_can_be_given(site, visit):
    person = site.invite(row=395)
    desk = at_desk(visit, site, f"#appeals/{person.say('appeal')['appeal']}")
    desk.get_by_label("Uphold the decision").check()
    desk.get_by_label("Reason").fill("Nothing new.")
    person.say("I was in hospital")
    press(desk, "Give the ruling")
    press(desk, "Confirm the ruling")
    expect(desk.get_by_text("has changed since you read it")).to_be_visible()
    press(desk, "Close")
    expect(desk.get_by_role("blockquote")).to_contain_text("I was in hospital")
    press(desk, "Give the ruling")
    press(desk, "Confirm the ruling")
    expect(desk.get_by_text("Ruled by admin")).to_be_visible()
