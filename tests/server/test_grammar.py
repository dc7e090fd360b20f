"""The findings of the real grammar, from the underline to the fix."""

import pytest

from lsp_client import URI, Client, edited


@pytest.fixture(scope="module")
def client():
    with Client() as client:
        yield client.initialize(pulls=True)


def test_it_follows_spelling_in_a_second_push(pushed_to):
    pushed_to.open("She ate a orange.\n\nClose teh door.")
    codes = [[diagnostic["code"] for diagnostic in pushed_to.pushed()] for _ in range(2)]
    assert codes == [["unknown-word"], ["grammar", "unknown-word"]]


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("You should of called me last night.", "You should have called me last night."),
        ("She is teacher.", "She is a teacher."),
        ("Please open the the door.", "Please open the door."),
    ],
)
def test_it_can_be_fixed_or_ignored_but_not_added(client, text, fixed):
    client.open(text, language_id="plaintext")
    (diagnostic,) = client.pull()
    *fixes, ignore = client.menu(diagnostic["range"])
    assert edited(text, fixes[0]["edit"]["changes"][URI]) == fixed
    assert all("edit" in fix for fix in fixes)
    client.result("workspace/executeCommand", ignore["command"])
    assert client.pull() == []


def test_a_list_item_may_lack_its_article(client):
    client.open("- She is teacher.\n- She ate a orange.", "file:///list.md")
    assert [diagnostic["range"]["start"]["line"] for diagnostic in client.pull("file:///list.md")] == [1]
