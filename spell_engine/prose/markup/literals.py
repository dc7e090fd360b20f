"""The stretches of a passage that something else depends on, such as the text of a link that is also its key."""

from collections.abc import Iterable, Iterator, Sequence

from spell_engine.prose.scan import MARKUP, OPAQUE, Passage, Role, pattern

Stretch = tuple[int, int]

_LONGEST_KEY = 600
_BRACKETED = rf"\[([^\[\]]{{1,{_LONGEST_KEY}}}+)\](?!\(|\[[^\]])"
_RST_REFERENCE_END = r"_(?<=[^\s_]_)(?!\w)"
_RST_REFERENCE_BACKWARDS = r"`([^`]++)`|([^\s`*_(\"']++)"
_LETTER = r"[^\W\d_]"


def with_literals(passages: Sequence[Passage], stretches: Sequence[Stretch]) -> Sequence[Passage]:
    return cut_out(passages, stretches, role=Role.LITERAL) if stretches else passages


def cut_out(
    passages: Iterable[Passage], stretches: Sequence[Stretch], role: Role | None = None, *, is_terse: bool = False
) -> list[Passage]:
    """Makes passages of their own of the stretches, which are in order, and gives those a role or makes them terse."""
    pieces, index = [], 0
    for passage in passages:
        at, last, own_role, apostrophe, was_terse = passage
        while index < len(stretches) and stretches[index][0] < last:
            start, end = max(at, stretches[index][0]), min(last, stretches[index][1])
            if start < end:
                if at < start:
                    pieces.append(Passage(at, start, own_role, apostrophe, was_terse))
                pieces.append(Passage(start, end, role or own_role, apostrophe, is_terse or was_terse))
                at = end
            if stretches[index][1] > last:
                break
            index += 1
        if at < last:
            pieces.append(Passage(at, last, own_role, apostrophe, was_terse) if at > passage.start else passage)
    return pieces


def with_keys(masked: str, passages: Sequence[Passage], keys: Iterable[Stretch]) -> tuple[str, Sequence[Passage]]:
    """The marks round a link's key become opaque, so that the sentence on either side lacks no word."""
    keys = sorted(key for key in keys if pattern(_LETTER).search(masked, *key))
    if not keys:
        return masked, passages
    pieces, at = [], 0
    for mark in sorted({mark for start, end in keys for mark in (start - 1, end)}):
        if masked[mark : mark + 1] in (MARKUP, "[", "]", "_"):
            pieces.append(masked[at:mark])
            at = mark + 1
    return OPAQUE.join([*pieces, masked[at:]]), with_literals(passages, keys)


def bracketed_keys(source: str) -> Iterator[Stretch]:
    """Of [some words], [some words][] and [[some words]], where no parser finds them."""
    return (key.span(1) for key in pattern(_BRACKETED).finditer(source))


def rst_keys(source: str) -> Iterator[Stretch]:
    """Of word_ and `some words`_. Few underscores end a word, so the search starts from those."""
    for underscore in pattern(_RST_REFERENCE_END).finditer(source):
        end = underscore.start()
        if key := pattern(_RST_REFERENCE_BACKWARDS).match(source[max(0, end - _LONGEST_KEY) : end][::-1]):
            last, first = key.span(key.lastindex or 0)
            yield end - first, end - last
