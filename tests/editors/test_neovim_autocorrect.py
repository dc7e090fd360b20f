import pytest

from editors.editor_support import BEFORE_SLIP, FIX, SLIP
from editors.neovim_driver import Neovim, has_neovim

pytestmark = pytest.mark.skipif(not has_neovim(), reason="needs Neovim 0.11 or later on the PATH")

IS_SETTLED = """
    local waiting_words = vim.api.nvim_get_namespaces()["shuddho.autocorrect"]
    return #vim.api.nvim_buf_get_extmarks(0, waiting_words, 0, -1, {}) == 0
"""
# Stands in for a slow server: the real answer is kept until the test calls `release`.
HOLD_NEXT_ANSWER = """
    local client = vim.lsp.get_clients({ name = "shuddho" })[1]
    local request = client.request
    release = nil
    client.request = function(self, method, params, handler, buffer)
      client.request = request
      return request(self, method, params, function(failure, edits)
        release = edits[1] and function() handler(failure, edits) end
      end, buffer)
    end
"""


@pytest.fixture(scope="module")
def shared_neovim(tmp_path_factory):
    with Neovim(tmp_path_factory.mktemp("home")) as neovim:
        yield neovim


@pytest.fixture
def neovim(shared_neovim, write, tmp_path):
    write({"shuddho.toml": "autocorrect = true"})
    shared_neovim.type("<Esc>")
    shared_neovim.edit(tmp_path / "note.md")
    return shared_neovim


def typed(neovim, keys):
    """The text once every finished word has had its answer."""
    neovim.type(keys)
    neovim.wait(lambda: neovim.lua(IS_SETTLED))
    return neovim.text()


def test_off_until_the_command_turns_it_on(home):
    with Neovim(home) as neovim:
        neovim.edit(home / "note.md")
        assert typed(neovim, "iWe saw teh ") == "We saw teh "
        neovim.type("<Esc>:Shuddho autocorrect<CR>")
        neovim.wait_to_see("autocorrect is on")
        assert typed(neovim, "ccWe saw teh ") == "We saw the "


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("We saw teh cat", "We saw the cat"),
        ("We saw teh<CR>cat", "We saw the\ncat"),
        ("It is goverment work, and teh begining of it", "It is government work, and the beginning of it"),
        (f"{BEFORE_SLIP}{SLIP}। আমি", f"{BEFORE_SLIP}{FIX}। আমি"),
        ("کتابخانهٔ مرکزی دانشکاه، از", "کتابخانهٔ مرکزی دانشگاه، از"),
        ("We saw teh <BS>ran", "We saw tehran"),
    ],
)
def test_a_burst_of_keys_keeps_its_text_and_cursor(neovim, keys, expected):
    assert typed(neovim, f"i{keys}") == expected
    assert typed(neovim, "#") == f"{expected}#"


def test_a_line_that_wraps_as_it_is_typed(neovim):
    assert typed(neovim, ":setlocal textwidth=12<CR>iWe saw teh garden") == "We saw the\ngarden"


def test_keys_that_are_mapped_still_count(neovim):
    neovim.call("nvim_command", "inoremap <buffer> <Space> <C-]><Space>")
    neovim.call("nvim_command", "lnoremap <buffer> \\| ।")
    assert typed(neovim, "iWe saw teh ") == "We saw the "
    assert typed(neovim, f"<CR><CR><C-^>{BEFORE_SLIP}{SLIP}|").endswith(f"{FIX}।")


@pytest.mark.parametrize(("word", "fix", "undo"), [("recieve", "receive", "<C-o>u"), ("acheive", "achieve", "<Esc>ua")])
def test_one_undo_brings_the_word_back_for_good(neovim, word, fix, undo):
    assert typed(neovim, f"iYou will {word} it") == f"You will {fix} it"
    assert typed(neovim, undo) == f"You will {word} it"
    assert typed(neovim, f"<End>. We will {word} it") == f"You will {word} it. We will {word} it"


def test_later_typing_is_an_undo_step_of_its_own(neovim):
    typed(neovim, "iI do not beleive ")
    assert typed(neovim, "it<Esc>") == "I do not believe it"
    assert [typed(neovim, "u") for _ in range(3)] == ["I do not believe ", "I do not beleive ", ""]


@pytest.mark.parametrize(
    ("meanwhile", "expected"),
    [
        ("work<Home>🎉 ", "🎉 It is government work"),
        ("<Home><CR>", "\nIt is government "),
        ("<BS>al", "It is govermental"),
        ("<S-Left>e", "It is egoverment "),
        ("<C-w>parliament ", "It is parliament "),
        ("<C-u>", ""),
    ],
)
def test_a_late_answer_changes_only_the_same_word(neovim, meanwhile, expected):
    typed(neovim, "iIt is goverment")
    neovim.lua(HOLD_NEXT_ANSWER)
    neovim.type(" ")
    neovim.wait(lambda: neovim.lua("return release ~= nil"))
    neovim.type(meanwhile)
    neovim.lua("release()")
    assert typed(neovim, "") == expected


@pytest.mark.parametrize("keys", ["i<C-r>a", "i<C-r>.", ".", "@m"], ids=["register", "last insert", "repeat", "macro"])
def test_text_that_is_not_typed_is_left(neovim, keys):
    text = "We saw teh. And teh cat"
    neovim.lua("vim.fn.setreg('a', ...); vim.fn.setreg('m', 'i' .. ...); vim.cmd('normal! i' .. ...)", text)
    neovim.call("nvim_buf_set_lines", 0, 0, -1, True, [])
    assert typed(neovim, keys) == text


def test_a_paste_is_left(neovim):
    typed(neovim, "iWe saw ")
    neovim.call("nvim_paste", "teh cat", True, -1)
    assert typed(neovim, "") == "We saw teh cat"


def test_a_word_from_the_completion_menu_is_left(neovim):
    typed(neovim, "iWe saw <Cmd>call complete(col('.'), ['teh', 'ten'])<CR>")
    assert typed(neovim, " cat") == "We saw teh cat"
