import json

import pytest

from lsp_client import lsp_range, ranges, span

SYNCS = {"notebookDocument": {"synchronization": {}}}
ON_DISK = json.dumps(
    {
        "cells": [
            {"cell_type": "markdown", "source": ["🎉 Close teh door.\n", "We recieve mail."]},
            {"cell_type": "code", "source": "# shuddho:ignore recieve", "outputs": [{"text": "Close teh door."}]},
        ]
    },
    indent=1,
)


def cells(texts):
    """From each URI's language and text."""
    items = [{"uri": uri, "languageId": kind, "version": 1, "text": text} for uri, (kind, text) in texts.items()]
    return [{"kind": 1 if item["languageId"] == "markdown" else 2, "document": item["uri"]} for item in items], items


def open_notebook(client, uri, texts):
    order, items = cells(texts)
    notebook = {"uri": uri, "notebookType": "jupyter-notebook", "version": 1, "cells": order}
    client.notify("notebookDocument/didOpen", {"notebookDocument": notebook, "cellTextDocuments": items})


def change(client, uri, **changes):
    params = {"notebookDocument": {"uri": uri, "version": 2}, "change": {"cells": changes}}
    client.notify("notebookDocument/didChange", params)


def test_cells_share_their_directives_and_win_over_the_file(start, write, tmp_path):
    write({"a.ipynb": ON_DISK})
    uri = (tmp_path / "a.ipynb").as_uri()
    client = start().initialize(root=tmp_path, can=SYNCS)
    assert client.capabilities["notebookDocumentSync"]
    client.until_shown({uri: 1})
    texts = {
        "cell:1": ("markdown", "Close teh door. We recieve mail."),
        "cell:2": ("python", "teh = 1  # We recieve mail.\n"),
        "cell:3": ("unheard-of", "Close teh door."),
    }
    open_notebook(client, uri, texts)
    client.until_shown({"cell:1": 2, "cell:2": 1})

    typed = {"range": lsp_range(1, 0, 0), "text": "# shuddho:ignore recieve\n"}
    change(client, uri, textContent=[{"document": {"uri": "cell:2", "version": 2}, "changes": [typed]}])
    client.until_shown({"cell:1": 1})

    order, items = cells({"cell:4": ("markdown", "We recieve it.")})
    array = {"start": 1, "deleteCount": 1, "cells": order}
    change(client, uri, structure={"array": array, "didOpen": items, "didClose": [{"uri": "cell:2"}]})
    client.until_shown({"cell:1": 2, "cell:4": 1})

    client.notify("notebookDocument/didClose", {"notebookDocument": {"uri": uri}, "cellTextDocuments": []})
    client.until_shown({uri: 1})


@pytest.mark.parametrize("is_held", [False, True])
def test_a_workspace_pull_withdraws_the_files_findings_while_it_is_open_as_a_notebook(start, write, tmp_path, is_held):
    def ask(previous):
        ids = [{"uri": one["uri"], "value": one["resultId"]} for one in previous]
        return client.ask("workspace/diagnostic", {"previousResultIds": ids, "partialResultToken": 1})

    def reports(request):
        client.answer(request)
        values = [one["value"] for one in client.all_received("$/progress")]
        client.unclaimed.clear()
        return [report for value in values for report in value["items"]]

    write({"a.ipynb": ON_DISK})
    uri = (tmp_path / "a.ipynb").as_uri()
    client = start().initialize(pulls=True, refreshes=True, root=tmp_path, can=SYNCS)
    first = reports(ask([]))
    assert [(one["uri"], len(one["items"])) for one in first] == [(uri, 1)]
    if is_held:
        reports(ask(first))
        held = ask(first)
        client.pull(uri)
    open_notebook(client, uri, {"cell:1": ("markdown", "Close teh door.")})
    assert reports(held if is_held else ask(first)) == [{"kind": "full", "uri": uri, "version": None, "items": []}]
    client.notify("notebookDocument/didClose", {"notebookDocument": {"uri": uri}, "cellTextDocuments": []})
    assert reports(ask([])) == first


def test_cells_are_pushed_to_a_pulling_editor_until_it_pulls_one(start):
    client = start().initialize(pulls=True, can=SYNCS)
    uri, texts = "file:///notes/a.ipynb", ["Close teh door.", "<!-- shuddho:disable -->", "Close teh door."]
    open_notebook(client, uri, {f"{uri}#{number}": ("markdown", text) for number, text in enumerate(texts)})
    client.until_shown({f"{uri}#0": 1})
    assert (len(client.pull(f"{uri}#0")), client.pull(f"{uri}#2"), client.shown) == (1, [], {})


def test_a_notebook_that_is_open_as_json_is_still_a_notebook(pulling, checker):
    uri = "file:///notes/a.ipynb"
    pulling.open("{", uri, "json")
    assert pulling.pull(uri) == []
    pulling.change({"text": ON_DISK}, uri=uri)
    (finding,) = checker.check(ON_DISK, "ipynb")
    assert ranges(pulling.pull(uri)) == [span(ON_DISK, finding.start, finding.end)]


def test_a_cell_that_is_closed_on_its_own_is_checked_no_more(start):
    client = start().initialize(can=SYNCS)
    open_notebook(client, "file:///a.ipynb", dict.fromkeys(["cell:1", "cell:2"], ("markdown", "We recieve teh mail.")))
    client.close("cell:1")
    client.until_shown({"cell:2": 2})
    client.command("ignoreWord", "cell:2", "teh")
    client.until_shown({"cell:2": 1})
