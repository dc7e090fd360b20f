"""The page in real Chromium."""

import pytest
from playwright.sync_api import expect

from web.page_driver import WebServer, paste
from web.page_steps import PHONE, button, compose, intercept_checks, reads, stop_clock, underlined


def choose(page, word, item):
    page.locator(".finding", has_text=word).click()
    page.get_by_role("menuitem", name=item, exact=True).click()


def test_a_click_gives_the_reason_and_the_fixes_in_order(page):
    page.keyboard.type("I was glad to recieve it.")
    page.locator(".finding", has_text="recieve").click()
    expect(page.locator("#menu-reason")).to_contain_text("Did you mean “receive”?")
    expect(page.get_by_role("menuitem").first).to_have_text("receive")
    page.get_by_role("menuitem").first.click()
    reads(page, "I was glad to receive it.")
    expect(page.locator("#count")).to_have_text("No mistakes found")
    editor = page.get_by_role("textbox", name="Your text")
    expect(editor).to_be_focused()
    assert [editor.get_attribute(name) for name in ("spellcheck", "autocorrect", "translate")] == ["false", "off", "no"]


def test_the_keyboard_alone_is_enough(page):
    paste(page, "I recieve a seperate letter tommorow.")
    underlined(page, "recieve", "seperate", "tommorow")
    for key, focused in [("F8", "receive"), ("F8", "separate"), ("Shift+F8", "receive"), ("ArrowUp", "Ignore")]:
        page.keyboard.press(key)
        expect(page.locator(":focus")).to_have_text(focused)
    for key in ["Escape", "Alt+Enter", "Enter", "Shift+F8", "Enter"]:
        page.keyboard.press(key)
    reads(page, "I receive a seperate letter tomorrow.")


def test_the_next_finding_is_brought_into_sight(page):
    paste(page, "I recieve it." + "\n" * 500 + "The end.")
    expect(page.locator("#count")).to_have_text("1 finding")
    button(page, "Next finding").click()
    expect(page.locator(".menu")).to_be_in_viewport(ratio=1)
    expect(page.locator(":focus")).to_have_text("receive")


def test_the_word_being_typed_waits_for_its_end_or_a_pause(page):
    stop_clock(page)
    page.keyboard.insert_text("A seperate one to recieve")
    underlined(page, "seperate")
    page.keyboard.type(" tommorow")
    underlined(page, "seperate", "recieve")
    page.clock.run_for(1500)
    underlined(page, "seperate", "recieve", "tommorow")


def test_a_stale_underline_goes_at_once_and_a_late_answer_follows_the_text(page):
    paste(page, "I recieve a seperate")
    underlined(page, "recieve", "seperate")
    stop_clock(page)
    held = []
    intercept_checks(page, lambda route: held.append(route))
    with page.expect_request("**/api/check"):
        page.keyboard.insert_text(" definately")
    page.keyboard.press("Backspace")
    page.keyboard.press("Home")
    page.keyboard.insert_text("Tommorow ")
    for key in ["ArrowRight"] * 4 + ["Delete", "Home"]:
        page.keyboard.press(key)
    underlined(page, "seperate")
    with page.expect_request("**/api/check"):
        held[0].continue_()
    reads(page, "Tommorow I reieve a seperate definatel")
    underlined(page, "seperate")


def test_add_to_dictionary_and_ignore(page, config_folder):
    paste(page, "I recieve a seperate one, and recieve more.")
    choose(page, "seperate", "Add to my dictionary")
    underlined(page, "recieve", "recieve")
    assert (config_folder / "words.txt").read_text() == "seperate\n"
    page.get_by_role("status").get_by_role("button", name="Undo").click()
    underlined(page, "recieve", "seperate", "recieve")
    page.keyboard.press("F8")
    page.get_by_role("menuitem", name="Ignore").click()
    underlined(page, "seperate")
    page.reload()
    reads(page, "I recieve a seperate one, and recieve more.")
    underlined(page, "seperate")


def test_fix_all_is_one_step_and_right_after_emoji_crlf_and_nfd(page):
    paste(page, "😀👩‍💻 Cafe\u0301.\r\n\r\nIt is definately a peace of cake.\r\n\r\nاین \u0643تاب است.")
    underlined(page, "definately", "peace", "\u0643تاب")
    button(page, "Fix all").click()
    expect(page.get_by_role("status")).to_contain_text("Fixed 2. 1 left for you to decide.")
    button(page, "Undo").click()
    underlined(page, "definately", "peace", "\u0643تاب")
    button(page, "Redo").click()
    button(page, "Clear").click()
    expect(page.locator(".cm-placeholder")).to_be_visible()
    page.keyboard.press("ControlOrMeta+z")
    button(page, "Copy text").click()
    expect(page.get_by_role("status")).to_have_text("The text is copied.")
    copied = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert copied == ["😀👩‍💻 Cafe\u0301.", "", "It is definitely a peace of cake.", "", "این کتاب است."]


def test_typing_goes_on_after_a_click_on_a_button(page):
    paste(page, "One")
    paste(page, " two")
    button(page, "Undo").click()
    page.keyboard.type(" three")
    reads(page, "One three")


def test_a_sample_never_replaces_the_writers_text(page):
    samples = page.get_by_role("group", name="Samples")
    button(samples, "Bangla").click()
    button(samples, "English").click()
    expect(page.locator(".cm-line").first).to_contain_text("Thank you")
    page.locator(".cm-line").nth(1).click()
    page.keyboard.type("Mine.")
    button(samples, "Persian").click()
    expect(page.locator(".cm-line").nth(1)).to_have_text("Mine.")


def test_persian_on_a_phone(visit, server):
    page = visit(server, locale="fa-IR", **PHONE)
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    paste(page, "Python را در دانشکاه یاد گرفتم.\n\nI recieve it.\n\nআমি সরকারী চাকরি করি।")
    directions = page.locator(".cm-line").evaluate_all("lines => lines.map(line => getComputedStyle(line).direction)")
    assert directions == ["rtl", "rtl", "ltr", "ltr", "ltr"]
    page.locator(".finding", has_text="دانشکاه").tap()
    expect(page.locator(".menu")).to_be_in_viewport(ratio=1)
    expect(page.locator("#menu-reason bdi").first).to_have_text("دانشکاه")
    page.get_by_role("menuitem", name="دانشگاه", exact=True).tap()
    expect(page.locator("#count")).to_have_text("۲ خطای احتمالی")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    button(page, "বাংলা").tap()
    page.reload()
    expect(page.locator("#count")).to_have_text("২টি সম্ভাব্য ভুল")


def test_a_phones_keyboard_leaves_room_for_the_text(visit, server):
    page = visit(server, locale="bn", viewport={"width": 360, "height": 330})
    expect(page.locator("main")).to_be_in_viewport(ratio=1)
    assert page.locator("#editor").bounding_box()["height"] > 150


def test_underlines_do_not_reshape_the_text(page):
    measure = """lines => lines.map(line => {
        const range = new Range();
        range.selectNodeContents(line);
        return range.getBoundingClientRect().width;
    })"""
    held = []
    intercept_checks(page, lambda route: held.append(route))
    paste(page, "এই বিশ্ববিদ্যলায় বড়।\nاین دانشکاه است.")
    plain = page.locator(".cm-line").evaluate_all(measure)
    page.unroute_all()
    underlined(page, "বিশ্ববিদ্যলায়", "دانشکاه")
    assert page.locator(".cm-line").evaluate_all(measure) == pytest.approx(plain, abs=0.1)


@pytest.mark.parametrize(
    ("before", "steps", "after"),
    [
        ("এটি সরকারী ", ["b", "বি", "বিশ্", "বিশ্ববিদ্যলায়"], ["সরকারী", "বিশ্ববিদ্যলায়"]),
        ("I recieve", ["d", "dd", "d"], ["recieved"]),
        ("", ["d", "دا", "دانشکاه"], ["دانشکاه"]),
    ],
    ids=["beside a finding", "on a finding", "turning the line round"],
)
def test_a_composition_is_not_disturbed(page, before, steps, after):
    paste(page, before)
    expect(page.locator(".finding")).to_have_count(1 if before else 0)
    stop_clock(page)
    page.evaluate("window.starts = 0; addEventListener('compositionstart', () => starts++)")
    input_method = page.context.new_cdp_session(page)
    for text in steps:
        compose(input_method, text)
        page.clock.run_for(1500)
        reads(page, before + text)
    input_method.send("Input.insertText", {"text": steps[-1]})
    page.clock.resume()
    page.keyboard.type(" ")
    reads(page, f"{before}{steps[-1]} ")
    underlined(page, *after)
    assert page.evaluate("starts") == 1


def test_markup_stays_text(page):
    markup = "<script>alert(1)</script><img src=x onerror=alert(1)>"
    finding = {"start": 0, "end": len(markup), "code": "grammar", "message": f"“{markup}” {markup}", "is_sure": False}
    answer = {"findings": [finding | {"suggestions": [{"text": markup}]}], "warnings": [markup]}
    intercept_checks(page, lambda route: route.fulfill(json=answer))
    paste(page, markup)
    page.locator(".finding").click()
    for place in (".cm-line", "#menu-reason", ".fix", "#trouble"):
        expect(page.locator(place)).to_contain_text(markup)
    page.get_by_role("menuitem", name="Ignore").click()
    expect(page.get_by_role("status")).to_contain_text(markup)
    expect(page.locator("main script, main img[src]")).to_have_count(0)


def test_too_long_a_text_is_kept_and_explained(page):
    paste(page, "আমি বই পড়ি।\n" * 40_000)
    expect(page.get_by_role("alert")).to_contain_text("too long")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("I recieve it.")
    underlined(page, "recieve")
    expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_the_page_outlives_its_server(visit):
    with WebServer() as server:
        page = visit(server, locale="en")
        paste(page, "I recieve it")
        underlined(page, "recieve")
    expect(page.get_by_role("alert")).to_contain_text("Shuddho has stopped")
    page.keyboard.type(" tommorow.")
    with WebServer("--port", str(server.port)):
        underlined(page, "recieve", "tommorow")
        reads(page, "I recieve it tommorow.")
        expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()
