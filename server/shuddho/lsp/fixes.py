"""The edits that mend many words at once."""

from shuddho import Finding
from shuddho.lsp.diagnostics import Edit
from shuddho.lsp.document import Document
from spell_engine.project.fixing import sure_fixes


def sure_edits(document: Document) -> list[Edit]:
    findings = (finding for finding, _ in document.marks_touching(0, len(document.lines.text)))
    return [(finding.start, finding.end, fix) for finding, fix in sure_fixes(findings)]


def edits_throughout(document: Document, model: Finding) -> list[Edit]:
    """Give each underlined occurrence of the model's word its first fix."""
    word, edits = model.word.lower(), []
    for offset, mark in document.underlines.shown(0, len(document.lines.text)):
        finding = mark.finding
        if finding.word.lower() == word and finding.code is model.code and (fix := _own_fix(finding, model)):
            edits.append((offset, offset + finding.end - finding.start, fix))
    return edits


def _own_fix(finding: Finding, model: Finding) -> str:
    """A finding's own suggestions have its letter case, and the escapes that its place needs."""
    fix = model.suggestions[0].text
    if own := next((one.text for one in finding.suggestions if _plain(one.text) == _plain(fix)), ""):
        return own
    if not fix.replace(" ", "").isalpha():
        return ""
    if finding.word == model.word:
        return fix
    return fix.upper() if finding.word.isupper() else fix.capitalize() if finding.word[0].isupper() else fix.lower()


def _plain(fix: str) -> str:
    return fix.lower().replace("\\'", "'").replace("’", "'").replace("''", "'")
