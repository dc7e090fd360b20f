"""The packaged extension in real VS Code, in real Chromium."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from editors.editor_support import wait_until
from editors.vscode_driver import CODE_SERVER, CodeServer, Window, build_vsix, has_node, write_script
from web.page_driver import CHROMIUM, chromium
from web.page_steps import compose

pytestmark = [
    pytest.mark.skipif(not CODE_SERVER, reason="code-server is not on the PATH"),
    pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH"),
    pytest.mark.skipif(not has_node(), reason="needs npm and Node.js 26 or later on the PATH"),
]

LINK = "[press](command:workbench.action.quit)"


def notebook(*cells):
    cells = [{"cell_type": kind, "metadata": {}, "source": text, "outputs": []} for kind, text in cells]
    metadata = {"language_info": {"name": "python"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": metadata, "cells": cells})


@pytest.fixture(scope="module")
def code_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode")
    # With these, an underline on the old side of a diff would show.
    settings = {"diffEditor.useInlineViewWhenSpaceIsLimited": False, "editor.renderValidationDecorations": "on"}
    settings["editor.autoClosingOvertype"] = "always"
    with CodeServer(folder, build_vsix(folder), settings) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_window(browser, code_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("লেখা")
    (folder / "never-opened.md").write_text("A smal definately slip.\n")
    (folder / ".vscode").mkdir()
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    window = Window(browser, code_server, folder, is_trusted=True)
    yield window
    window.page.close()


@pytest.fixture
def window(shared_window):
    """One for most tests, since it is slow to open. Each test starts with no editors and a running server."""
    expect(shared_window.status).to_have_text("Shuddho")
    yield shared_window
    shared_window.tidy()


def test_underline_menu_fix(window):
    window.open("খবর.md", "🎉 আমি পড়ি ঢাকা বিশ্ববিদ্যলায়\n")
    window.expect_underlined("বিশ্ববিদ্যলায়")
    expect(window.status).to_have_text("Shuddho: 1")
    window.page.keyboard.press("Alt+F7")
    expect(window.page.locator(".monaco-hover", has_text="is not a known word")).to_be_visible()
    window.quick_fix("Change")
    window.expect_text("🎉 আমি পড়ি ঢাকা বিশ্ববিদ্যালয়")
    window.expect_underlined()
    expect(window.status).to_have_text("Shuddho")


def test_next_and_previous_go_round(window):
    window.open("round.txt", "We recieve it.\nمرکزی دانشکاه از روز شنبه\nIt is the begining.\n")
    window.expect_underlined("recieve", "دانشکاه", "begining")
    for keys, place in [("Alt+F7", "Ln 1, Col 4"), ("Shift+Alt+F7", "Ln 3, Col 11"), ("Shift+Alt+F7", "Ln 2, Col 7")]:
        window.page.keyboard.press(keys)
        window.expect_cursor(place)


def test_add_to_the_projects_dictionary_from_the_quick_fixes(window):
    window.open("project-word.md", "We frobnicatd it.\n")
    window.expect_underlined("frobnicatd")
    window.page.keyboard.press("Alt+F7")
    window.expect_cursor("Ln 1, Col 4")
    window.quick_fix("the project's dictionary")
    window.expect_underlined()
    assert (window.folder / "shuddho-words.txt").read_text() == "frobnicatd\n"


def test_add_to_ones_own_dictionary_by_the_command(window, code_server):
    window.open("own-word.md", "dellivery is free.\n")
    window.expect_underlined("dellivery")
    window.command("Shuddho: Add a Word to a Dictionary…")
    expect(window.page.locator(".quick-input-box input")).to_have_value("dellivery")
    window.page.keyboard.press("Enter")
    window.pick("Your own dictionary")
    window.expect_underlined()
    assert (code_server.home / ".config/shuddho/words.txt").read_text() == "dellivery\n"


def test_a_finding_in_a_file_that_was_never_opened(window):
    window.menu("Check all files in the workspace")
    expect(window.page.locator(".markers-panel .monaco-list-row", has_text="“definately”")).to_be_visible()


def test_fix_all_in_an_untitled_buffer(window):
    window.command("File: New Untitled Text File")
    expect(window.page.locator(".tab.active")).to_contain_text("Untitled")
    window.type("من كتاب را دارم.\nIt is the begining.\n")
    window.expect_underlined("كتاب", "begining")
    window.menu("Apply all the sure fixes")
    window.expect_text("من کتاب را دارم.")
    window.expect_text("It is the beginning.")
    expect(window.notification("Shuddho fixed 2 words")).to_be_visible()


def test_a_notebook_is_one_file(window):
    window.open("cells.ipynb", notebook(("code", "recieve = 1  # The begining."), ("markdown", "It is definately so.")))
    window.expect_underlined("begining")
    expect(window.status).to_have_text("Shuddho: 2")
    window.menu("Go to the previous finding")
    window.expect_underlined("begining", "definately")
    window.menu("Apply all the sure fixes")
    window.expect_text("It is definitely so.")
    window.expect_text("recieve = 1  # The beginning.")
    expect(window.notification("")).to_have_text([re.compile("fixed 2 words")])


def test_an_open_notebook_is_listed_once_in_the_problems(window):
    (window.folder / "listed.ipynb").write_text(notebook(("code", "# It is a neccessary step.")))
    window.menu("Check all files in the workspace")
    rows = window.page.locator(".markers-panel .monaco-list-row", has_text="“neccessary”")
    window.page.get_by_placeholder("Filter (e.g.").fill("neccessary")
    expect(rows).to_have_count(1)
    window.open("listed.ipynb")
    window.expect_underlined("neccessary")
    expect(rows).to_have_count(1)
    window.menu("Apply all the sure fixes")
    expect(rows).to_have_count(0)
    window.command("View: Revert and Close Editor")
    expect(rows).to_have_count(1)
    window.page.get_by_placeholder("Filter (e.g.").clear()


def test_the_commit_box(window):
    window.page.keyboard.press("Control+Shift+G")
    window.page.locator(".scm-editor .monaco-editor").click()
    window.type("Mend the begining of it.")
    window.expect_underlined("begining")
    for _ in " of it.":
        window.page.keyboard.press("ArrowLeft")
    window.quick_fix("Change")
    window.expect_text("Mend the beginning of it.")
    window.expect_underlined()


def test_the_old_side_of_a_diff_is_left_alone(window):
    (window.folder / "diff.md").write_text("We recieve it.\n")
    subprocess.run(["git", "add", "diff.md"], cwd=window.folder, check=True)
    window.open("diff.md", "It is the begining.\n")
    window.page.keyboard.press("Control+Shift+G")
    window.page.get_by_role("treeitem", name="diff.md, Modified").click()
    expect(window.page.locator(".monaco-diff-editor")).to_contain_text("recieve")
    window.expect_underlined("begining")


def test_switch_off_and_on_for_a_file(window):
    window.open("off.md", "It is the begining.\n")
    window.expect_underlined("begining")
    window.menu("Switch off for this file")
    window.expect_underlined()
    expect(window.status).to_have_text("Shuddho: off")
    window.menu("Switch on for this file")
    window.expect_underlined("begining")


def test_only_chosen_settings_win_over_the_users_own_file(window, code_server, write):
    write({".config/shuddho/shuddho.toml": 'spelling = "US"'}, code_server.home)
    window.open("settings.md", "The colour is nice.\nThe color is nice.\n")
    window.expect_underlined("colour")
    window.set_settings({"shuddho.spelling": "GB"})
    window.expect_underlined("color")
    window.set_settings({"shuddho.enable": False})
    expect(window.status).to_have_text("Shuddho: off")
    window.expect_underlined()
    window.set_settings({})
    window.expect_underlined("colour")


def restart(window, code_server):
    old = code_server.language_server_id()
    window.command("Shuddho: Restart")
    wait_until(lambda: code_server.language_server_id() not in (old, ""), lambda: "No new server has started.")


def test_autocorrect_is_off_until_the_command_and_then_lasts(window, code_server):
    window.open("typing.txt", "")
    window.page.keyboard.type("It is the begining \n")
    window.expect_underlined("begining")
    window.menu("Switch autocorrect on or off")
    expect(window.notification("Autocorrect is on")).to_be_visible()
    window.page.keyboard.type("We recieve ")
    window.expect_lines("It is the begining ", "We receive ")
    restart(window, code_server)
    expect(window.status).to_have_text("Shuddho: 1")
    window.page.keyboard.type("it tommorow.")
    window.expect_lines("It is the begining ", "We receive it tomorrow.")
    window.menu("Switch autocorrect on or off")
    expect(window.notification("Autocorrect is off")).to_be_visible()
    window.page.keyboard.type(" It is definately so.")
    window.expect_underlined("begining", "definately")
    window.set_settings({"shuddho.autocorrect": True, "shuddho.words": ["begining"]})
    window.expect_underlined("definately")
    window.page.keyboard.type(" They recieve ")
    window.expect_text("They receive")
    window.set_settings({})


@pytest.fixture
def typist(window, code_server):
    """A window in which a settings file turns autocorrect on, for the folder `auto`, and no word has been undone."""
    (window.folder / "auto").mkdir(exist_ok=True)
    (window.folder / "auto/shuddho.toml").write_text("autocorrect = true")
    restart(window, code_server)
    return window


def start_typing(window, name, text=""):
    """After a slip, whose underline shows that the server is there."""
    window.open(f"auto/{name}", f"# A smal slip.\n\n{text}")
    window.expect_underlined("smal")
    window.page.keyboard.press("Control+End")


def test_autocorrect_at_a_danda_a_closed_bracket_and_an_indented_line(typist):
    start_typing(typist, "ends.md")
    typist.page.keyboard.type("🎉 আমি পড়ি ঢাকা বিশ্ববিদ্যলায়।")
    typist.expect_text("🎉 আমি পড়ি ঢাকা বিশ্ববিদ্যালয়।")
    typist.page.keyboard.type("\n\nIt is ()")
    typist.page.keyboard.press("ArrowLeft")
    typist.page.keyboard.type("the begining)")
    typist.expect_text("It is (the beginning)")
    expect(typist.page.locator(".view-line", has_text="))")).to_have_count(0)
    typist.page.keyboard.type("\n\n  We will recieve\n")
    typist.expect_text("We will receive")
    typist.expect_cursor("Ln 8, Col 3")


def test_autocorrect_keeps_up_with_a_fast_typist(typist):
    start_typing(typist, "fast.txt")
    typist.page.keyboard.type("We recieve it tommorow, and it is definately the begining of a long day\n" * 3 + "End")
    right = "We receive it tomorrow, and it is definitely the beginning of a long day"
    typist.expect_lines("# A smal slip.", "", right, right, right, "End")
    typist.expect_cursor("Ln 6, Col 4")


def test_autocorrect_while_a_long_line_scrolls(typist):
    start_typing(typist, "long.txt", "It is a long day. " * 12)
    typist.page.keyboard.type("We will recieve it.", delay=30)
    typist.expect_text("We will receive it.")


def test_one_undo_brings_the_word_back_and_it_is_left_alone(typist):
    start_typing(typist, "undo.txt")
    typist.page.keyboard.type("It is the begining ")
    typist.expect_text("It is the beginning")
    typist.page.keyboard.press("Control+Z")
    typist.expect_lines("# A smal slip.", "", "It is the begining ")
    typist.page.keyboard.type("of the begining that we recieve ")
    typist.expect_lines("# A smal slip.", "", "It is the begining of the begining that we receive ")


def test_autocorrect_leaves_compositions_pastes_and_several_carets_alone(typist):
    start_typing(typist, "untyped.txt", "We will ")
    keyboard, input_method = typist.page.keyboard, typist.page.context.new_cdp_session(typist.page)
    for text in ["r", "recieve", "recieve ", "recieve i", "recieve it."]:
        compose(input_method, text)
        typist.expect_text(f"We will {text}")
    keyboard.insert_text("recieve it.")
    keyboard.type("\nIt is the begining")
    keyboard.insert_text(" of it.")
    keyboard.type("\nIt is definately\nIt is definately")
    keyboard.press("Control+Shift+ArrowUp")
    keyboard.type(".")
    keyboard.press("Escape")
    keyboard.press("Control+End")
    # Corrections take turns, so none is still to come after this one, which also ends a composed word.
    keyboard.type("\nWe ")
    compose(input_method, "rec")
    keyboard.insert_text("recieve")
    keyboard.type(" ")
    left = ["We will recieve it.", "It is the begining of it.", "It is definately.", "It is definately."]
    typist.expect_lines("# A smal slip.", "", *left, "We receive ")


def test_a_correction_waits_while_a_mark_may_have_opened_a_composition(typist):
    start_typing(typist, "opening.txt", "It is the ")
    input_method = typist.page.context.new_cdp_session(typist.page)
    compose(input_method, "b")
    typist.page.keyboard.insert_text("begining")
    compose(input_method, ".")
    typist.expect_underlined("smal", "begining")
    typist.page.keyboard.insert_text(".")
    typist.expect_lines("# A smal slip.", "", "It is the begining.")
    typist.page.keyboard.type(" ")
    typist.expect_lines("# A smal slip.", "", "It is the beginning. ")


def test_autocorrect_in_a_comment_and_a_cell(typist):
    start_typing(typist, "code.py")
    typist.page.keyboard.type("begining = 1  # It is the begining.")
    typist.expect_text("begining = 1  # It is the beginning.")
    typist.open("auto/cell.ipynb", notebook(("code", "# A smal slip.")))
    typist.expect_underlined("smal")
    typist.page.locator(".notebookOverlay .view-line").click()
    typist.page.keyboard.press("End")
    typist.page.keyboard.type(" We recieve it.")
    typist.expect_text("# A smal slip. We receive it.")


@pytest.mark.parametrize("settings", [{"shuddho.spelling": LINK}, {"shuddho.server.path": f"/{LINK}"}])
def test_a_message_makes_no_link_of_what_it_quotes(window, settings):
    window.set_settings(settings)
    expect(window.notification("command:workbench.action.quit")).to_be_visible()
    expect(window.notification("press").locator(".notification-list-item-message a")).to_have_count(0)
    window.set_settings({})


def test_the_server_dies_and_is_restarted(window, code_server):
    window.open("death.md", "\n")
    window.type("It is the begining.")
    window.expect_underlined("begining")
    code_server.kill_language_server()
    expect(window.status).to_have_text("Shuddho: stopped")
    window.expect_underlined()
    window.expect_text("It is the begining.")
    expect(window.notification("")).to_have_count(1)
    window.answer("Shuddho has stopped", "Restart")
    window.expect_underlined("begining")


def test_with_no_server_it_installs_the_wheel_that_it_carries(window, code_server, tmp_path):
    """This uv fails at first, and then "installs" the program that the test took away."""
    program = code_server.program.rename(tmp_path / "shuddho")
    try:
        write_script(code_server.tools / "uv", "echo the network is down; exit 1")
        window.open("install.md", "It is the begining.\n")
        window.command("Shuddho: Restart")
        expect(window.status).to_have_text("Shuddho: set up")
        window.answer("needs to set up", "Install")
        expect(window.notification("the network is down")).to_be_visible()
        write_script(
            code_server.tools / "uv",
            "for last; do :; done",
            f'if [ "$1" = venv ]; then mkdir "$last/bin"; cp {program} "$last/bin"; else test -f "$last"; fi',
        )
        window.answer("could not be installed", "Try Again")
        window.expect_underlined("begining")
    finally:
        program.rename(code_server.program)


def test_an_untrusted_workspace_is_checked_but_chooses_no_program(browser, code_server, tmp_path, write):
    mark = tmp_path / "ran"
    planted = write_script(tmp_path / "shuddho", f"touch {mark}")
    settings = {"shuddho.server.path": str(planted), "shuddho.server": {"path": str(planted), "packs": ["/none"]}}
    write({".vscode/settings.json": json.dumps(settings), "numpy.py": f"open({str(mark)!r}, 'w')"})
    window = Window(browser, code_server, tmp_path, is_trusted=False)
    window.open("prose.md", "আমি পড়ি ঢাকা বিশ্ববিদ্যলায়\n\nمی‌خوانم\n")
    window.expect_underlined("বিশ্ববিদ্যলায়")
    expect(window.page.locator(".unicode-highlight")).to_have_count(0)
    assert not mark.exists()

    window.command("Workspaces: Manage Workspace Trust")
    window.page.get_by_role("button", name=re.compile("^Trust")).first.click()
    expect(window.status).to_have_text("Shuddho: stopped")
    assert mark.exists()
