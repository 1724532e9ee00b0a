import json

from playwright.sync_api import expect

from tests.language.picturing.drawn import MARKUP, bundled, chat
from tests.web.browser.steps import (
    answered,
    as_jonas,
    click_again,
    downloaded,
    fill_in,
    follow,
    heading,
    press,
    replies,
    say,
    tab_to,
)
from tests.web.browsing import PHONE, assert_accessible
from tests.web.serving import ok, serve


def open_row(page, label):
    page.locator("summary", has_text=label).click()


def test_a_phone_gets_the_engines_answers_with_pictures_and_resumes_after_a_reload(site, visit):
    page, same = as_jonas(visit, site.url, viewport=PHONE), chat()
    assert answered(page, lambda: press(page, "why?")) == same.say("why?").text
    expect(page.get_by_role("img", name="What weighed most")).to_be_visible()
    assert say(page, "what can I do?") == same.say("what can I do?").text
    expect(page.get_by_role("status")).to_contain_text("8,650")
    assert_accessible(page)
    before = replies(page).all_text_contents()
    page.reload()
    expect(replies(page)).to_have_text(before)
    expect(page.get_by_role("img", name="If only your loan amount changed")).to_be_in_viewport()
    follow(page, "Choose another case")
    follow(page, "Jonas")
    expect(replies(page)).to_have_text(before)


def test_the_controls_try_values_correct_them_and_undo_that(site, visit):
    page = as_jonas(visit, site.url, viewport=PHONE, color_scheme="dark")
    press(page, "Your details")
    open_row(page, "Loan term")
    page.get_by_role("slider").fill("36")
    open_row(page, "Savings")
    page.get_by_label("Savings to try").select_option("1,000 DM or more")
    assert_accessible(page)
    reply = answered(page, lambda: press(page, "What if?"))
    assert all(part in reply for part in ("36 months", "1,000 DM or more", "approved"))
    expect(page.locator("li.turn").last).to_be_focused()
    press(page, "Your details")
    answered(page, lambda: press(page, "Correct my record"))
    expect(page.get_by_text("Only a reviewer can settle it")).to_be_visible()
    expect(page.get_by_text("39 months, corrected to 36 months")).to_be_attached()
    press(page, "Undo")
    expect(page.get_by_text("The decision stands", exact=True)).to_be_visible()
    expect(page.get_by_text("corrected to")).to_have_count(0)


def test_a_row_asks_about_its_feature_and_objects_to_its_use(site, visit):
    page, same = as_jonas(visit, site.url), chat()
    open_row(page, "32 years")
    for label, line in (
        ("How does it matter?", "what is the effect of my age?"),
        ("It shouldn't count", "you can't use my age"),
    ):
        assert answered(page, lambda label=label: press(page, label)) == same.say(line).text
    expect(page.get_by_role("img", name="The argument: the decision stands")).to_be_visible()
    assert_accessible(page)


def test_the_keyboard_alone_starts_takes_a_quiz_and_appeals(site, visit):
    page = visit(site.url)

    def use(name):
        tab_to(page, page.get_by_role("button", name=name))
        page.keyboard.press("Enter")

    use("Jonas")
    expect(heading(page)).to_be_focused()
    assert "?" in answered(page, lambda: use("Quiz me"))
    first = page.get_by_role("group", name="Suggestions").get_by_role("button").first
    tab_to(page, first)
    answered(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".reply.good, .reply.bad")).to_have_count(1)
    expect(first).to_be_focused()
    use("Ask for a review")
    use("Send my appeal")
    expect(page.get_by_text("A ruling is due by")).to_be_visible()
    expect(page.get_by_role("heading", name="Appeal", exact=True)).to_be_focused()


def test_the_open_form_decides_a_case_that_can_be_downloaded_and_erased(site, visit):
    page, case = visit(site.url, viewport=PHONE), bundled("credit").persona(6)
    page.get_by_text("Enter your own application").click()
    press(page, "See the decision")
    expect(page.get_by_role("dialog", name="12 details are blank")).to_be_visible()
    press(page, "Close")
    fill_in(page, ok(site.client.get("/api/site"))["features"], case.values)
    assert_accessible(page)
    press(page, "See the decision")
    assert say(page, "why?") == chat(persona=6).say("why?").text
    press(page, "Your details")
    assert b"Principal reasons" in downloaded(page, "Download the transcript")[1]
    assert "why?" in str(json.loads(downloaded(page, "Download all my records")[1]))
    press(page, "Erase my records")
    press(page, "Erase them")
    expect(heading(page)).to_have_text("Question a decision")
    expect(page.get_by_text("Carry on")).to_have_count(0)
    assert ok(site.desk.get("/overview"))["conversations"] == 0


def test_a_line_whose_reply_was_lost_is_kept_and_not_applied_twice(site, visit):
    page = as_jonas(visit, site.url)
    page.route("**/turns", lambda route: (route.fetch(), route.abort()), times=1)
    line = page.get_by_label("Your message")
    line.fill(MARKUP)
    line.press("Enter")
    expect(page.get_by_text("The server can't be reached")).to_be_visible()
    expect(line).to_have_value(MARKUP)
    answered(page, lambda: line.press("Enter"))
    expect(page.locator("li .said")).to_have_text([f"Question: {MARKUP}"])
    assert ok(site.desk.get("/overview"))["turns"] == 1


def test_a_private_link_leaves_no_secret_behind_and_works_until_revoked(tmp_path, visit):
    with serve(tmp_path, personas=False, form=False, budget=3) as site:
        expect(visit(site.url).get_by_text("open the private link")).to_be_visible()
        link = site.link(row=395, reference="A-17")
        page = visit(link["url"])
        reply = say(page, "why?")
        expect(page.get_by_text("2 questions left")).to_be_visible()
        assert link["token"] not in page.url
        assert "token" not in page.evaluate("JSON.stringify(localStorage)")
        elsewhere = visit(link["url"])
        expect(replies(elsewhere).last).to_contain_text(reply)
        ok(site.operator.delete(f"/links/{link['id']}"))
        page.reload()
        expect(heading(page)).to_have_text("This conversation can't be opened")


def test_a_decision_that_the_model_did_not_make_offers_no_question_to_the_model(site, visit):
    page = visit(site.link(row=0, decided="bad")["url"])
    open_row(page, "Loan term")
    page.get_by_role("slider").fill("36")
    expect(page.get_by_role("button", name="Correct my record")).to_be_visible()
    for name in ("What if?", "How does it matter?", "Quiz me"):
        expect(page.get_by_role("button", name=name)).to_have_count(0)


def test_the_chat_closes_when_the_decision_is_overturned(site, visit):
    page = visit(site.link(row=395)["url"])
    say(page, "appeal")
    (appeal,) = ok(site.desk.get("/appeals"))["items"]
    ruling = {"decision": "overturned", "reason": "We erred."}
    expect(page.get_by_text("A ruling is due by")).to_be_visible()
    ok(site.desk.post(f"/appeals/{appeal['reference']}/ruling", json=ruling))
    page.get_by_label("Your message").fill("why?")
    page.keyboard.press("Enter")
    expect(page.get_by_text("We erred.")).to_be_visible()
    expect(page.get_by_text("nothing more to argue")).to_be_focused()
    expect(page.get_by_label("Your message")).to_have_count(0)
    assert_accessible(page)


def test_the_bar_of_changes_never_covers_what_has_the_focus(site, visit):
    page = as_jonas(visit, site.url, viewport=PHONE)
    press(page, "Your details")
    open_row(page, "Loan term")
    page.get_by_role("slider").fill("36")
    for _ in range(12):
        page.keyboard.press("Tab")
        assert page.evaluate(
            """() => {
              const { x, y, width, height } = document.activeElement.getBoundingClientRect();
              const top = document.elementFromPoint(x + width / 2, y + height / 2);
              return document.activeElement.contains(top);
            }"""
        )


def test_a_double_click_or_a_held_key_takes_one_turn(site, visit):
    page = as_jonas(visit, site.url)
    answered(page, lambda: press(page, "why?"))
    click_again(page)
    answered(page, lambda: page.keyboard.down("Enter"))
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert say(page, "help")
    expect(page.locator("li .said").nth(2)).to_have_text("Question: help")


def test_the_back_button_closes_a_dialog(site, visit):
    page = as_jonas(visit, site.url)
    press(page, "Ask for a review")
    page.go_back()
    expect(heading(page)).to_be_focused()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_page_catches_up_with_another_tab_though_the_connection_drops(site, visit):
    link = site.link(row=395)["url"]
    page = visit(link)
    say(page, "why?")
    reply = say(visit(link), "my savings are wrong, I have 1200")
    page.clock.install()
    page.route("**/conversations/*", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(2000)
    expect(page.locator("li.turn", has_text=reply)).to_be_in_viewport()
    expect(page.get_by_role("button", name="yes", exact=True)).to_be_visible()


def test_at_double_zoom_a_reply_can_be_read_and_the_tabs_stay(site, visit):
    page = as_jonas(visit, site.url, viewport={"width": 640, "height": 430})
    expect(page.get_by_label("Your message")).to_be_in_viewport()
    answered(page, lambda: press(page, "why?"))
    expect(page.get_by_role("img", name="What weighed most")).to_be_attached()
    expect(replies(page).last).to_be_in_viewport(ratio=1)
    say(page, "is it fair?")
    expect(page.get_by_role("button", name="Your details")).to_be_visible()


def test_a_line_of_a_tree_keeps_its_indent_when_it_wraps(tmp_path, visit):
    with serve(tmp_path, "credit-tree") as site:
        page = as_jonas(visit, site.url, viewport=PHONE)
        say(page, "show me the tree")
        root, branch, twig = (page.locator(".line").nth(n).bounding_box() for n in range(3))
        assert root["x"] < branch["x"] < twig["x"]
        assert branch["height"] > root["height"]
