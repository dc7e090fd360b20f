"""Turn findings into the quick-fix menu."""

from itertools import islice

from lsprotocol import types

from shuddho.lsp.diagnostics import SEVERITY, SOURCE
from shuddho.lsp.document import Document

# A selection may hold thousands of findings, and nobody reads a menu of them.
_MOST_WORDS = 10


def quick_fixes(document: Document, selection: types.Range) -> list[types.CodeAction]:
    actions = []
    for finding in islice(document.analysis.findings_touching(*document.span(selection)), _MOST_WORDS):
        underline = document.lsp_range(finding)
        diagnostic = types.Diagnostic(underline, finding.message, SEVERITY, code=finding.code.value, source=SOURCE)
        actions += [
            types.CodeAction(
                title=f"Change “{finding.word}” to “{suggestion.text}”",
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[diagnostic],
                is_preferred=rank == 0,
                edit=types.WorkspaceEdit(changes={document.uri: [types.TextEdit(underline, suggestion.text)]}),
            )
            for rank, suggestion in enumerate(finding.suggestions)
        ]
    return actions
