"""What the tests of the page do to it and expect of it."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}


def underlined(page, *words):
    expect(page.locator(".finding")).to_have_text(list(words))


def reads(page, *lines):
    expect(page.locator(".cm-line")).to_have_text(list(lines))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def intercept_checks(page, handler):
    """A route takes effect a moment after it is set, so this waits until a request of its own is caught."""
    page.route("**/api/check", handler)
    page.route("**/probe", lambda route: route.fulfill(status=204))
    while page.evaluate("fetch('probe').then(answer => answer.status)") != 204:
        pass


def stop_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def compose(input_method, text):
    end = len(text)
    input_method.send("Input.imeSetComposition", {"text": text, "selectionStart": end, "selectionEnd": end})
