import os
import re
import shutil
import signal

import pytest

from editors.editor_support import BEFORE_SLIP, FIX, SLIP, composed
from editors.neovim_driver import PLUGIN, SET_UP, WITH_MAPPINGS, Neovim, has_neovim
from spell_engine.prose.kinds import FILE_KINDS

pytestmark = pytest.mark.skipif(not has_neovim(), reason="needs Neovim 0.11 or later on the PATH")

CLIENT_IDS = "return vim.tbl_map(function(client) return client.id end, vim.lsp.get_clients({ name = 'shuddho' }))"
OTHER_DIAGNOSTIC = """
    local namespace = vim.api.nvim_create_namespace("other")
    vim.diagnostic.set(namespace, 0, { { lnum = 0, col = 3, end_col = 7, message = "other", severity = 3 } })
"""


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def shared_neovim(shared_home):
    with Neovim(shared_home, init=WITH_MAPPINGS) as neovim:
        yield neovim


@pytest.fixture
def neovim(shared_neovim):
    shared_neovim.type("<Esc><Esc>")
    shared_neovim.call("nvim_command", "silent! only | silent %bwipeout! | mode")
    return shared_neovim


@pytest.fixture
def open_in_project(neovim, write, tmp_path):
    def open_in_project(text, *underlined, name="আজকের খবর.md"):
        write({".git/HEAD": "", name: text})
        neovim.edit(tmp_path / name)
        neovim.wait_for_undercurls(*underlined)

    return open_in_project


def health(neovim):
    neovim.call("nvim_command", "silent checkhealth shuddho")
    return neovim.text()


def test_open_type_underline_menu_fix(neovim, open_in_project):
    open_in_project("You will recieve it.", "recieve")
    # Nothing follows the word, so its underline has to come of the pause alone, in Insert mode.
    neovim.type(f"o<CR>{BEFORE_SLIP}{SLIP}")
    neovim.wait_for_undercurls("recieve", SLIP)
    neovim.type("<Esc>z=")
    for shown in (f"“{SLIP}” is not a known word.", f"1: {FIX}\n", f"Add “{SLIP}” to the project's dictionary"):
        neovim.wait_to_see(shown)
    neovim.type("1<CR>")
    neovim.wait_for_text(f"You will recieve it.\n\n{BEFORE_SLIP}{FIX}")
    neovim.wait_for_undercurls("recieve")


def test_other_diagnostics_keep_their_looks_and_are_passed_over(neovim, open_in_project):
    open_in_project("We will recieve teh seperate parts.", "recieve", "teh", "seperate")
    neovim.lua(OTHER_DIAGNOSTIC)
    neovim.wait(lambda: neovim.grid.styled("underline") == ["will"])
    neovim.wait_for_undercurls("recieve", "teh", "seperate")
    assert "Shuddho" not in neovim.lua("return vim.inspect(vim.inspect_pos(0, 0, 3))")
    neovim.type("3]s1z=2[s1z=")
    neovim.wait_for_text("We will receive teh separate parts.")


def test_a_count_past_the_fixes_takes_no_other_action(neovim, open_in_project):
    open_in_project("You will recieve it.", "recieve")
    neovim.type("z=")
    neovim.wait_to_see("nothing is underlined here")
    neovim.type("]s6z=")
    neovim.wait_to_see("no fix number 6")
    assert neovim.text() == "You will recieve it."


def test_a_menu_that_outlives_its_text_changes_nothing(neovim, open_in_project):
    open_in_project("You will recieve it.", "recieve")
    neovim.lua("""
        local select, pick = vim.ui.select, nil
        vim.ui.select = function(items, _, choose) pick = function() choose(items[1]) end end
        vim.cmd("Shuddho next | Shuddho menu")
        vim.ui.select = select
        vim.cmd("normal! 0dw")
        pick()
    """)
    neovim.wait_to_see("the text has changed")
    assert neovim.text() == "will recieve it."


def test_add_to_the_dictionaries(neovim, open_in_project, tmp_path, shared_home):
    open_in_project(f"{BEFORE_SLIP}{SLIP}\n\nIt is wierd.", SLIP, "wierd")
    neovim.type("]szg")
    neovim.wait_for_undercurls("wierd")
    neovim.type("]szG")
    neovim.wait_for_undercurls()
    assert composed((tmp_path / "shuddho-words.txt").read_text("utf-8")).split() == [SLIP]
    assert "wierd" in (shared_home / "config/shuddho/words.txt").read_text("utf-8").split()


def test_a_lone_file_shares_the_server_and_has_only_the_users_dictionary(neovim, write, tmp_path):
    write({"note.txt": "It is definately so."})
    neovim.edit(tmp_path / "note.txt")
    neovim.wait_for_undercurls("definately")
    neovim.type("]s:Shuddho add project<CR>")
    neovim.wait_to_see("Shuddho: this file is in no project")
    neovim.type("zg")
    neovim.wait_to_see("added “definately” to your own dictionary")
    assert len(neovim.lua(CLIENT_IDS)) == 1


def test_toggle_and_fix_all(neovim, open_in_project):
    code = "recieve = 1  # You will recieve a seperate letter."
    open_in_project(code, "recieve", "seperate", name="post.py")
    neovim.type(":Shuddho toggle<CR>")
    neovim.wait_for_undercurls()
    neovim.type(":Shuddho toggle<CR>:Shuddho fix-all<CR>")
    neovim.wait_to_see("fixed 2 words")
    assert neovim.text() == "recieve = 1  # You will receive a separate letter."
    neovim.type("u")
    neovim.wait_for_text(code)


def test_quickfix_leads_to_a_file_that_was_never_opened(neovim, open_in_project, write, tmp_path):
    write({"docs/closed.md": f"# News\n\n{BEFORE_SLIP}{SLIP}\n"})
    open_in_project("All is well.")
    neovim.type(":Shuddho workspace<CR>")
    neovim.wait_to_see("in the workspace.")
    files = neovim.lua("return vim.tbl_map(function(item) return vim.fn.bufname(item.bufnr) end, vim.fn.getqflist())")
    neovim.type(f":cc {files.index(str(tmp_path / 'docs/closed.md')) + 1}<CR>")
    neovim.wait_for_undercurls(SLIP)
    assert neovim.call("nvim_win_get_cursor", 0) == [3, len(BEFORE_SLIP.encode())]


def test_special_buffers_are_left_alone(neovim, open_in_project):
    neovim.call("nvim_command", "help shuddho | setlocal filetype=text | new | setlocal filetype=text")
    neovim.call("nvim_command", "new | setlocal buftype=nofile | file scratch | setlocal filetype=markdown | new")
    open_in_project("All is well.")
    assert neovim.lua("return vim.tbl_count(vim.lsp.get_clients({ name = 'shuddho' })[1].attached_buffers)") == 1


def test_command_completes_and_refuses(neovim):
    def completions(line):
        return neovim.call("nvim_call_function", "getcompletion", [line, "cmdline"])

    assert completions("Shuddho a") == ["add", "autocorrect"]
    assert completions("silent Shuddho add ") == ["project", "user"]
    assert completions("Shuddho add user ") == []
    help_tags = (PLUGIN / "doc/tags").read_text("utf-8")
    assert completions("Shuddho ") == re.findall(r"^:Shuddho-(\S+)", help_tags, re.MULTILINE)
    for line, answer in {"nonsense": "no command “nonsense”", "menu 0": "does not take “0”"}.items():
        neovim.type(f":Shuddho {line}<CR>")
        neovim.wait_to_see(answer)


def test_help_tags_are_current(neovim, tmp_path):
    shutil.copy(PLUGIN / "doc/shuddho.txt", tmp_path)
    neovim.lua("vim.cmd.helptags(...)", str(tmp_path))
    assert (tmp_path / "tags").read_bytes() == (PLUGIN / "doc/tags").read_bytes()
    neovim.call("nvim_command", "help g:shuddho_mappings")
    neovim.wait_to_see("No key is mapped unless you ask.")


def test_filetypes_are_those_that_the_server_reads(neovim):
    listed = set(neovim.lua("return vim.lsp.config.shuddho.filetypes"))
    ids = {language_id for kind in FILE_KINDS for language_id in kind.ids}
    names = [glob.replace("*", "a") for kind in FILE_KINDS for glob in kind.globs]
    detect = "return vim.tbl_map(function(name) return vim.filetype.match({ filename = name, buf = 0 }) or '' end, ...)"
    neovims = {*neovim.lua(detect, names), *neovim.lua("return vim.fn.getcompletion('', 'filetype')")}
    assert ids & neovims <= listed <= ids
    assert [kind.ids for kind in FILE_KINDS if listed.isdisjoint(kind.ids)] == []


def test_health(neovim, open_in_project, tmp_path):
    open_in_project("All is well.")
    report = health(neovim)
    assert "OK The server is running" in report
    assert str(tmp_path) in report
    assert not re.search("ERROR|WARNING", report)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "terminated"])
def test_a_dead_server_is_reported_and_restarted(neovim, open_in_project, how):
    open_in_project("You will recieve it.", "recieve")
    (server,) = neovim.lua("return vim.api.nvim_get_proc_children(vim.fn.getpid())")
    os.kill(server, how)
    neovim.wait_to_see("the server has stopped. :Shuddho restart starts it again.")
    neovim.type("<Esc>A So teh end.<Esc>:Shuddho fix-all<CR>")
    neovim.wait_to_see("not running")
    assert neovim.text() == "You will recieve it. So teh end."
    assert neovim.lua("return #vim.diagnostic.get()") == 0
    neovim.type(":Shuddho restart<CR>")
    neovim.wait_for_undercurls("recieve", "teh")
    # The new server has to hear of later edits, or its fix would land beside the word.
    neovim.type("0dw]s1z=")
    neovim.wait_for_text("will receive it. So teh end.")


def test_restart_of_a_live_server_is_quiet(neovim, open_in_project):
    open_in_project("You will recieve it.", "recieve")
    (old,) = neovim.lua(CLIENT_IDS)
    neovim.call("nvim_command", "messages clear | Shuddho restart")
    neovim.wait(lambda: (ids := neovim.lua(CLIENT_IDS)) and old not in ids)
    neovim.wait(lambda: neovim.lua("return #vim.diagnostic.get(0)") == 1)
    neovim.wait_for_undercurls("recieve")
    assert neovim.lua("return vim.fn.execute('messages')").strip() == ""


def test_a_missing_program_is_reported(home, write):
    write({"note.md": "You will recieve it."}, home)
    with Neovim(home, "note.md", init=SET_UP + "vim.lsp.config('shuddho', { cmd = { 'absent', 'server' } })") as neovim:
        neovim.wait_to_see("cannot find the program “absent”, so nothing is checked")
        assert neovim.text() == "You will recieve it."
        assert "ERROR Cannot find the program “absent”" in health(neovim)


def test_late_set_up_two_projects_and_no_keys_unasked(home, write, tmp_path):
    write({"a/.git/HEAD": "", "a/open.md": "Fine.", "b/shuddho.toml": "", "b/open.md": "Fine."})
    write({"a/closed.md": "You will recieve it.", "b/closed.md": "A seperate room."})
    with Neovim(home, init="") as neovim:
        neovim.lua(SET_UP)
        # The second project comes while the server is still starting.
        neovim.lua("for _, name in ipairs({ ... }) do vim.cmd.split(name) end", *map(str, tmp_path.glob("*/open.md")))
        neovim.wait(lambda: neovim.lua("return #vim.diagnostic.get()") == 2)
        assert len(neovim.lua(CLIENT_IDS)) == 1
        assert neovim.lua("return { vim.fn.exists(':Shuddho'), vim.fn.maparg('z=') }") == [2, ""]


def test_the_lsp_file_works_alone(home, write):
    write({"config/nvim/lsp/shuddho.lua": (PLUGIN / "lsp/shuddho.lua").read_bytes()}, home)
    write({"note.md": BEFORE_SLIP + SLIP}, home)
    with Neovim(home, "note.md", init='vim.lsp.enable("shuddho")') as neovim:
        neovim.wait(lambda: neovim.grid.styled("underline") == [SLIP])
        neovim.type("]dgra")
        neovim.wait_to_see(f"1: Change “{SLIP}” to “{FIX}”")
        neovim.type("1<CR>")
        neovim.wait_for_text(BEFORE_SLIP + FIX)


def test_hover_takes_its_key_only_once_the_setting_is_on(neovim, open_in_project, write):
    has_key = "return vim.fn.maparg('K', 'n') ~= ''"
    open_in_project("কাজটি ভালো হয়েছে। We recieve it.", "recieve")
    assert not neovim.lua(has_key)
    write({"shuddho.toml": "hover = true"})
    neovim.wait(lambda: neovim.lua(has_key))
    neovim.type("K")
    neovim.wait_to_see("Stem: কাজ")
