"""Trouble with a pack is never a silent all-clear."""

from lsp_client import lsp_range, ranges


def test_a_broken_pack_is_named_once_and_the_other_languages_are_checked(start, broken_persian):
    client = start("--pack", broken_persian).initialize(pulls=True)
    client.open("به دانشکاه رفتم.\n\nClose teh door.")
    assert ranges(client.pull()) == [lsp_range(2, 6, 9)]
    client.type(0, 0, "من ")
    assert ranges(client.pull()) == [lsp_range(2, 6, 9)]
    (shown,) = client.unclaimed
    assert shown["method"] == "window/showMessage"
    assert str(broken_persian) in shown["params"]["message"]


def test_a_folder_that_is_no_language_is_named(start, tmp_path):
    client = start("--pack", tmp_path).initialize(pulls=True)
    client.open("Close teh door.")
    assert client.pull() == []
    assert str(tmp_path) in client.received("window/showMessage")["params"]["message"]
