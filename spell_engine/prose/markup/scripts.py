"""The `<script>` of a component, which is read as code is."""

import re

from spell_engine.prose.kinds import kind_named
from spell_engine.prose.scan import WAS_TERSE, Scan, Scanner

_SCRIPT = re.compile(r"<script(?P<attributes>\s[^<>]{0,400}+)?>(?P<code>.*?)(?=</script|\Z)", re.DOTALL)
_JSX = re.compile(r"""\slang=["'][jt]sx""")


def with_scripts(page_scanner: Scanner, source: str) -> Scan:
    masked, passages, page_lead_in_at = page_scanner(source)
    scripts: list[tuple[int, int, str, Scan]] = []
    for match in _SCRIPT.finditer(source):
        start, end = match.span("code")
        # The page's state shows whether the tag is one, or stands in a comment or a listing.
        if start == end or not page_lead_in_at(start + 1).lstrip(WAS_TERSE).startswith("<script"):
            continue
        is_jsx = _JSX.search(match["attributes"] or "")
        scan = kind_named("tsx" if is_jsx else "typescript").scanner(match["code"])
        scripts.append((start, end, '<script lang="tsx">' if is_jsx else "<script>", scan))
        masked = masked[:start] + scan.masked + masked[end:]
        passages = [*passages, *(one._replace(start=start + one.start, end=start + one.end) for one in scan.paragraphs)]

    def lead_in_at(offset: int) -> str:
        for start, end, opening, scan in scripts:
            if start <= offset <= end:
                return opening + scan.lead_in_at(offset - start)
        return page_lead_in_at(offset)

    return Scan(masked, sorted(passages, key=lambda passage: passage.start), lead_in_at)
