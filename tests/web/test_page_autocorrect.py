"""The page's autocorrect in real Chromium."""

import pytest
from playwright.sync_api import expect

from web.page_driver import paste
from web.page_steps import PHONE, button, compose, reads, stop_clock, underlined

# Not by a route: the page gives up on a request after five seconds, which a busy machine may take.
HOLD_NEXT_CORRECTION = """() => {
    const { fetch } = window;
    const gate = new Promise((open) => (window.release = open));
    window.held = new Promise((hold) => {
        window.fetch = async (url, options) => {
            if (!url.endsWith("correction")) return fetch(url, options);
            window.fetch = fetch;
            const answer = await (await fetch(url, options)).json();
            hold();
            await gate;
            return { ok: true, json: async () => answer };
        };
    });
}"""


@pytest.fixture
def writing(page):
    """The page, with the switch on."""
    page.get_by_role("switch", name="Correct as I type").click()
    expect(page.get_by_role("switch")).to_be_checked()
    return page


def questions(page):
    """The list grows as the page asks."""
    asked = []
    page.on("request", lambda request: request.url.endswith("/correction") and asked.append(request.post_data_json))
    return asked


def hold_answer(page, typed):
    """Types the end of a word. Returns a function that lets the answer through."""
    page.evaluate(HOLD_NEXT_CORRECTION)
    page.keyboard.type(typed)
    page.evaluate("held")
    # The page has acted on the answer by the time a timer fires.
    return lambda: page.evaluate("release(), new Promise(done => setTimeout(done))")


def stays(page, line):
    """A later correction, on a line of its own, shows that any earlier one has had its turn."""
    page.keyboard.press("ControlOrMeta+End")
    paste(page, "\nIt is definately")
    page.keyboard.type(" ")
    reads(page, line, "It is definitely ")


def test_it_is_off_until_the_switch_which_is_remembered(page):
    asked = questions(page)
    page.keyboard.type("I saw teh ")
    underlined(page, "teh")
    expect(page.get_by_role("switch")).not_to_be_checked()
    assert asked == []
    page.get_by_role("switch").click()
    page.reload()
    expect(page.get_by_role("switch")).to_be_checked()
    stays(page, "I saw teh ")


def test_the_setting_turns_it_on_and_the_switch_overrules_that(visit, server, config_folder, write):
    write({"shuddho.toml": "autocorrect = true\n"}, config_folder)
    page = visit(server)
    expect(page.get_by_role("switch")).to_be_checked()
    page.keyboard.type("I saw teh ")
    reads(page, "I saw the ")
    page.get_by_role("switch").click()
    with page.expect_response("**/api/status"):
        page.reload()
    asked = questions(page)
    page.keyboard.type("We recieve ")
    underlined(page, "recieve")
    assert asked == []


@pytest.mark.parametrize(
    ("locale", "label", "typed", "lines"),
    [
        ("en", "Correct as I type", "😀 I was glad to recieve\nit", ["😀 I was glad to receive", "it"]),
        ("bn", "লেখার সময়েই ঠিক করুন", "আমার দেশ বাংলাদেষ। আমি", ["আমার দেশ বাংলাদেশ। আমি"]),
        ("fa", "اصلاح خودکار هنگام نوشتن", "این \u0643تاب، خوب", ["این کتاب، خوب"]),
    ],
)
def test_each_language_on_a_phone(visit, server, locale, label, typed, lines):
    page = visit(server, locale=locale, **PHONE)
    page.get_by_role("switch", name=label).tap()
    page.keyboard.type(typed)
    reads(page, *lines)


def test_a_correction_is_marked_and_spoken_for_a_moment(writing):
    stop_clock(writing)
    writing.keyboard.type("I saw teh ")
    expect(writing.locator(".corrected")).to_have_text("the")
    expect(writing.locator("#spoken-correction")).to_have_text("Corrected “teh” to “the”.")
    writing.clock.run_for(3000)
    expect(writing.locator(".corrected")).to_have_count(0)


def test_one_undo_brings_the_word_back_and_it_is_then_left_alone(writing):
    writing.keyboard.type("I saw teh ")
    reads(writing, "I saw the ")
    writing.keyboard.press("ControlOrMeta+z")
    reads(writing, "I saw teh ")
    expect(writing.locator(".corrected")).to_have_count(0)
    writing.keyboard.type("cat. Teh dog saw teh ")
    stays(writing, "I saw teh cat. Teh dog saw teh ")


def test_a_late_answer_follows_the_word_and_the_caret_stays(writing):
    paste(writing, "I saw tommorow")
    release = hold_answer(writing, " ")
    writing.keyboard.press("Home")
    writing.keyboard.type("So ")
    writing.keyboard.press("End")
    writing.keyboard.type("com")
    release()
    reads(writing, "So I saw tomorrow com")
    writing.keyboard.type("e")
    reads(writing, "So I saw tomorrow come")


def test_fast_typing_loses_no_key(writing):
    writing.keyboard.type("I definately saw teh letter that you will recieve soon. " * 3)
    reads(writing, "I definitely saw the letter that you will receive soon. " * 3)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["Backspace"], "I saw teh"),
        (["ArrowLeft", "x"], "I saw tehx "),
        (["ArrowLeft", "ArrowLeft"], "I saw teh "),
    ],
    ids=["reopened", "changed", "caret inside"],
)
def test_a_late_answer_is_dropped_if_the_writer_went_back(writing, keys, line):
    paste(writing, "I saw teh")
    release = hold_answer(writing, " ")
    for key in keys:
        writing.keyboard.press(key)
    release()
    stays(writing, line)


def test_text_that_was_not_typed_is_not_asked_about(writing):
    asked = questions(writing)
    paste(writing, "teh ")
    button(writing, "Undo").click()
    button(writing, "Redo").click()
    writing.keyboard.insert_text("letter to recieve ")
    underlined(writing, "teh", "recieve")
    assert asked == []


def test_an_ignored_word_is_left_alone(writing):
    paste(writing, "I saw teh")
    writing.locator(".finding").click()
    writing.get_by_role("menuitem", name="Ignore").click()
    writing.keyboard.press("End")
    writing.keyboard.type(" ")
    stays(writing, "I saw teh ")


@pytest.mark.parametrize("last_step", ["বাংলাদেষ", "বাংলাদেষ "], ids=["space in the commit", "space in the composition"])
def test_a_composed_word_is_corrected_only_once_committed(writing, last_step):
    paste(writing, "আমার দেশ ")
    asked, input_method = questions(writing), writing.context.new_cdp_session(writing)
    for text in ["b", "বাং", last_step]:
        compose(input_method, text)
        reads(writing, f"আমার দেশ {text}")
    assert asked == []
    input_method.send("Input.insertText", {"text": "বাংলাদেষ "})
    reads(writing, "আমার দেশ বাংলাদেশ ")


def test_an_answer_waits_for_the_next_words_composition(writing):
    paste(writing, "আমার দেশ বাংলাদেষ")
    release = hold_answer(writing, " ")
    input_method = writing.context.new_cdp_session(writing)
    compose(input_method, "আ")
    release()
    compose(input_method, "আমি")
    reads(writing, "আমার দেশ বাংলাদেষ আমি")
    input_method.send("Input.insertText", {"text": "আমি"})
    reads(writing, "আমার দেশ বাংলাদেশ আমি")
