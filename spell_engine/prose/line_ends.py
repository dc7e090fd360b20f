"""Scanners know of line feeds alone. This lets each read any line ends, and find the same words."""

from bisect import bisect_left

from spell_engine.prose.scan import LINE_BREAK, Passage, Scan, Scanner, pattern


def scan_with_any_line_ends(scanner: Scanner, source: str) -> Scan:
    if "\r" not in source:
        return scanner(source)
    plain = scanner(source.replace("\r\n", "\n").replace("\r", "\n"))
    pairs = [match.start() for match in pattern("\r\n").finditer(source)]
    plain_pairs = [offset - count for count, offset in enumerate(pairs)]
    is_uniform = source.count("\n") == source.count("\r") == len(pairs)
    breaks = ["\r\n"] * len(pairs) if is_uniform else LINE_BREAK.findall(source)
    return Scan(
        "".join([line + end for line, end in zip(plain.masked.split("\n"), [*breaks, ""], strict=True)]),
        [
            Passage(
                start + bisect_left(plain_pairs, start), end + bisect_left(plain_pairs, end), role, apostrophe, is_terse
            )
            for start, end, role, apostrophe, is_terse in plain.paragraphs
        ],
        lambda offset: plain.lead_in_at(offset - bisect_left(pairs, offset)),
    )
