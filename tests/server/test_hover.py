import pytest
from lsprotocol import types
from pyromark import html

from lsp_client import URI, position, span
from shuddho.lsp.hover import contents

HOVER, REGISTER, UNREGISTER = "textDocument/hover", "client/registerCapability", "client/unregisterCapability"
TEXT = "# One\r\n\r\n🎉 Then **সে** কাজটি করেছে। `কাজটি`"
WORD = TEXT.index("কাজটি")


def hover(client, offset):
    return client.result(HOVER, {"textDocument": {"uri": URI}, "position": position(TEXT, offset)})


def test_it_is_neither_offered_nor_answered_by_default(pushed_to):
    pushed_to.open(TEXT)
    assert hover(pushed_to, WORD) is None
    assert not pushed_to.capabilities.get("hoverProvider")
    assert pushed_to.all_received(REGISTER) == []


def test_an_editor_with_no_registration_is_offered_it_if_the_setting_is_on_at_the_start(start, write, tmp_path):
    write({"shuddho.toml": "hover = true"})
    assert start().initialize(root=tmp_path).capabilities["hoverProvider"]


def test_it_is_registered_only_while_the_setting_is_on(start):
    can = {"textDocument": {"hover": {"dynamicRegistration": True}}}
    client = start().initialize(can=can, initializationOptions={"hover": True})
    assert not client.capabilities.get("hoverProvider")
    client.answers = {REGISTER: None, UNREGISTER: None}
    client.open(TEXT)
    (registration,) = client.received(REGISTER)["params"]["registrations"]
    assert (registration["method"], registration["registerOptions"]) == (HOVER, {"documentSelector": None})
    client.notify("workspace/didChangeConfiguration", {"settings": {"shuddho": {"hover": False}}})
    assert client.received(UNREGISTER)["params"] == {"unregisterations": [{"id": registration["id"], "method": HOVER}]}


def test_markdown_shows_any_text_as_it_is():
    text = "*a* _b_ [c](d) <e> `f` &lt; \\"
    shown = html(contents(text, {"Stem": text}, types.MarkupKind.Markdown)["value"])
    assert shown.count("*a* _b_ [c](d) &lt;e&gt; `f` &amp;lt; \\") == 2


@pytest.mark.parametrize(
    ("formats", "kind", "opening"),
    [
        (["markdown", "plaintext"], "markdown", "**কাজটি**\n\n- Stem: কাজ\n- Ending: টি\n- Part of speech: "),
        (["plaintext", "markdown"], "plaintext", "কাজটি\nStem: কাজ\nEnding: টি\nPart of speech: "),
        (None, "plaintext", "কাজটি\nStem: কাজ\nEnding: টি\nPart of speech: "),
    ],
)
def test_a_bangla_word_in_prose_is_described(start, formats, kind, opening):
    can = {"textDocument": {"hover": {"contentFormat": formats} if formats else {}}}
    client = start().initialize(can=can, initializationOptions={"hover": True})
    client.open(TEXT)
    for offset in (WORD, WORD + 4):
        answer = hover(client, offset)
        assert (answer["range"], answer["contents"]["kind"]) == (span(TEXT, WORD, WORD + 5), kind)
        assert answer["contents"]["value"].startswith(opening)
        assert "noun" in answer["contents"]["value"].lower()
    for elsewhere in (0, TEXT.index("Then"), TEXT.rindex("কাজটি"), len(TEXT)):
        assert hover(client, elsewhere) is None
