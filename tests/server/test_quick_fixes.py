from lsp_client import URI, lsp_range


def edits(actions):
    return [action["edit"]["changes"][URI] for action in actions]


def test_fixes_replace_the_underline_in_rank_order_and_keep_the_case(pulling, checker):
    text = "🎉 Recieve the parcel."
    pulling.open(text)
    (diagnostic,) = pulling.pull()
    actions = [action for action in pulling.menu(diagnostic["range"]) if "isPreferred" in action]
    (finding,) = checker.check(text)
    assert finding.suggestions[0].text == "Receive"
    assert edits(actions) == [[{"range": diagnostic["range"], "newText": fix.text}] for fix in finding.suggestions]
    assert [action["isPreferred"] for action in actions] == [True] + [False] * (len(actions) - 1)
    assert (actions[0]["kind"], actions[0]["diagnostics"]) == ("quickfix", [diagnostic])


def test_the_cursor_may_be_anywhere_on_the_word(pulling):
    pulling.open("Please close teh door.")
    assert [column for column in range(22) if pulling.menu(lsp_range(0, column, column))] == [13, 14, 15, 16]


def test_the_menu_follows_an_edit_that_came_just_before(pulling):
    pulling.open("Please close teh door.")
    pulling.pull()
    pulling.type(0, 0, "Hello.\n\n")
    assert edits(pulling.menu(lsp_range(2, 14, 14))[:1])[0] == [{"range": lsp_range(2, 13, 16), "newText": "the"}]


def test_a_request_for_other_kinds_of_action_gets_none(pulling):
    pulling.open("Please close teh door.")
    assert pulling.menu(lsp_range(0, 14, 14), only=["source.fixAll"]) == []
    assert pulling.menu(lsp_range(0, 14, 14), only=["quickfix"])
