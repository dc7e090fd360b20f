import pytest

from lsp_client import URI, edited, position, span

ON = {"autocorrect": True}


class Typist:
    """Types at the end of a document as an editor with on-type formatting does."""

    def __init__(self, client, text="", language_id="markdown"):
        self.client, self.text = client, text
        client.open(text, language_id=language_id)

    def replace(self, start, end, new):
        self.client.change({"range": span(self.text, start, end), "text": new})
        self.text = self.text[:start] + new + self.text[end:]

    def finish(self, words, key=None):
        self.replace(len(self.text), len(self.text), words)
        place = {"textDocument": {"uri": URI}, "position": position(self.text, len(self.text))}
        options = {"ch": key or words[-1], "options": {"tabSize": 4, "insertSpaces": True}}
        if edits := self.client.result("textDocument/onTypeFormatting", place | options):
            self.client.change(*({"range": edit["range"], "text": edit["newText"]} for edit in edits))
            self.text = edited(self.text, edits)
        return self.text


@pytest.fixture
def client(start):
    return start().initialize(initializationOptions=ON)


def test_it_is_off_until_a_command_turns_it_on(pushed_to):
    typist = Typist(pushed_to)
    assert typist.finish("Close teh ") == "Close teh "
    assert pushed_to.command("toggleAutocorrect", URI)["result"] is True
    assert typist.finish("door becuase ") == "Close teh door because "


def test_only_a_sure_slip_in_prose_is_corrected(client):
    cases = [
        ("markdown", "I recieve ", "receive"),
        ("markdown", "Teh ", "The"),
        ("markdown", "Becuase,", "Because"),
        ("markdown", "আমি ঢাকা বিশ্ববিদ্যলায়।", "বিশ্ববিদ্যালয়"),
        ("markdown", "اين؟", "این"),
        ("python", "x = 1  # It is late becuase ", "because"),
        ("markdown", "It was a peace ", None),
        ("markdown", "এটি সরকারী ", None),
        ("markdown", "We met Mr Becuase ", None),
        ("markdown", "It is late becuase  ", None),
        ("markdown", "Type `it is late becuase ", None),
        ("markdown", "```\nIt is late becuase ", None),
        ("markdown", "<!-- shuddho:ignore becuase -->\n\nIt is late becuase ", None),
        ("markdown", "<!-- shuddho:disable -->\n\nIt is late becuase ", None),
        ("python", 'print("It is late becuase ', None),
        ("python", "becuase ", None),
    ]
    for kind, text, fix in cases:
        expected = text[: text.rfind(" ", 0, -1) + 1] + fix + text[-1] if fix else text
        assert Typist(client, language_id=kind).finish(text) == expected


def test_a_new_line_ends_a_word_even_when_it_is_indented(client):
    typist = Typist(client, "All is well.\r\n\r\n" * 5000)
    assert typist.finish("- It is late becuase\r\n  ", "\n").endswith("- It is late because\r\n  ")


def test_a_word_that_was_brought_back_is_then_left_alone(client):
    typist = Typist(client)
    assert typist.finish("Late becuase ") == "Late because "
    assert typist.finish("of it, becuase ") == "Late because of it, because "
    typist.replace(20, 27, "becuase")
    assert typist.finish("and becuase ") == "Late because of it, becuase and becuase "
    assert typist.finish("of teh ").endswith("of the ")


def test_a_running_server_follows_what_is_learnt_and_forgotten(start, shuddho, write, home):
    write({"chat/a.txt": "tumi kemon acho\n\nami bhalo achi\n\n" * 30})
    client = start().initialize(initializationOptions=ON)
    typist = Typist(client, "I said kemon to him.\n\n")
    client.until_shown({URI: 1})
    shuddho("learn", "chat")
    client.until_shown({})
    assert typist.finish("tumi kemno ").endswith("tumi kemon ")
    shuddho("learn", "--forget")
    client.until_shown({URI: 2})
