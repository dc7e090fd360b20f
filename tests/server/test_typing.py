"""The word being typed waits for its end or a pause."""

from lsp_client import lsp_range, ranges

TYPED = lsp_range(0, 8, 15)


def test_a_push_leaves_the_word_out_until_the_pause(pushed_to):
    pushed_to.open("We will ")
    assert pushed_to.pushed() == []
    pushed_to.type(0, 8, "recieve")
    assert pushed_to.pushed() == []
    assert ranges(pushed_to.pushed()) == [TYPED]


def test_a_finished_word_is_underlined_in_the_first_push(pushed_to):
    pushed_to.open("We will ")
    pushed_to.pushed()
    pushed_to.type(0, 8, "recieve ")
    assert ranges(pushed_to.pushed()) == [TYPED]


def test_a_mended_word_loses_its_underline_in_the_first_push_and_others_keep_theirs(pushed_to):
    pushed_to.open("We will recieve it.\n\nClose teh door.")
    assert len(pushed_to.pushed()) == 2
    pushed_to.change({"range": lsp_range(0, 11, 13), "text": "ei"})
    assert ranges(pushed_to.pushed()) == [lsp_range(2, 6, 9)]


def test_typing_in_front_of_a_word_keeps_its_underline(pushed_to):
    pushed_to.open("We recieve it.")
    pushed_to.pushed()
    pushed_to.type(0, 3, "will ")
    assert ranges(pushed_to.pushed()) == [TYPED]


def test_an_editor_that_can_refresh_is_asked_to_pull_again_after_the_pause(start):
    client = start().initialize(pulls=True, refreshes=True)
    client.open("We will ")
    assert client.pull() == []
    client.type(0, 8, "recieve")
    assert client.pull() == []
    client.send({"id": client.received("workspace/diagnostic/refresh")["id"], "result": None})
    assert ranges(client.pull()) == [TYPED]


def test_an_editor_that_cannot_refresh_gets_a_complete_answer(pulling):
    pulling.open("We will ")
    pulling.type(0, 8, "recieve")
    assert ranges(pulling.pull()) == [TYPED]
    assert pulling.unclaimed == []
