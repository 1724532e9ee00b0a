"""What people do on the pages, by the names that they see or hear."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def click_again(page):
    """The second click of a double click, on whatever is now under the pointer."""
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def follow(page, name):
    page.get_by_role("link", name=name).click()


def heading(page):
    return page.get_by_role("heading", level=1)


def replies(page):
    return page.locator(".reply > p")


def answered(page, act):
    """The text of the reply that `act` brings."""
    expect(replies(page).first).to_be_attached()
    count = replies(page).count()
    act()
    return replies(page).nth(count).text_content().removeprefix("Reply: ")


def say(page, text):
    page.get_by_label("Your message", exact=True).fill(text)
    return answered(page, lambda: page.keyboard.press("Enter"))


def tab_to(page, target):
    """Reaches a control by the Tab key alone."""
    expect(target).to_be_visible()
    for _ in range(60):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"The Tab key never reaches {target}.")


def fill_in(page, features, values):
    for feature in features:
        control, value = page.get_by_label(feature["label"]), values[feature["name"]]
        if labels := {each["value"]: each["label"] for each in feature["categories"]}:
            control.select_option(labels[value])
        else:
            control.fill(str(value))


def as_jonas(visit, url, **options):
    page = visit(url, **options)
    page.get_by_role("button", name="Jonas").click()
    expect(heading(page)).to_have_text("Your application was declined")
    return page


def sign_in(page, name, password):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def at_desk(visit, site, fragment="", **options):
    page = visit(f"{site.url}/desk{fragment}", **options)
    sign_in(page, "admin", site.password)
    expect(page.get_by_role("link", name="Overview")).to_be_visible()
    return page


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()
