"""The pipeline for scans: paragraphs, unwrapped text, alternative readings, the best reading, findings."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from spell_engine.checker import Checker, OnError, in_batches
from spell_engine.errors import PackError
from spell_engine.findings import Finding
from spell_engine.ocr.added_words import with_added_words
from spell_engine.ocr.corrector import Alternative, Corrector
from spell_engine.ocr.numbers import without_numbers
from spell_engine.ocr.page import Page
from spell_engine.ocr.verdicts import findings_in
from spell_engine.ocr.wrapping import Unwrapped
from spell_engine.passage import Passage
from spell_engine.words.language import Language
from spell_engine.words.reading import Standing

_BATCH = 20_000  # characters


def for_scans(checker: Checker) -> ScanChecker:
    """A checker like this one that looks for the errors of OCR, and not for those of typists."""
    other = _scanning(type(checker)).like(checker)
    assert isinstance(other, ScanChecker)
    return other


class ScanChecker(Checker):
    def check_spelling(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Finding]]:
        if self._writer.is_typing:
            # What is typed into a scan has a typist's slips.
            return super().check_spelling(paragraphs, on_error)
        found = []
        for batch in in_batches(paragraphs, _BATCH):
            unwrapped = [Unwrapped(paragraph, self._is_one_word) for paragraph in batch]
            for one, alternatives in zip(
                unwrapped, self.alternatives([one.text for one in unwrapped], on_error), strict=True
            ):
                found.append(
                    [part for finding in findings_in(one.text, alternatives) for part in one.in_source(finding)]
                )
        return found

    def add_context(
        self, paragraphs: Sequence[str], spelling: Sequence[list[Finding]], on_error: OnError | None = None
    ) -> list[list[Finding]]:
        """A reading is chosen in its context already, and a scan's grammar is its author's."""
        return list(spelling)

    def alternatives(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Alternative]]:
        """All that each paragraph's spans may have been, before any is chosen. The paragraphs are unwrapped."""
        found = self._gathered(self._alternatives, paragraphs, on_error)
        return [without_numbers(text, some, self.languages) for text, some in zip(paragraphs, found, strict=True)]

    def _alternatives(self, passage: Passage) -> Iterator[tuple[int, Alternative]]:
        speller, stream, dictionary = passage.speller, passage.reading.stream, self._writer.dictionary
        corrector, page = _corrector(speller), Page(stream, speller, dictionary)
        found = with_added_words(corrector.alternatives(page), page, speller, corrector.channel, dictionary)
        return ((at, one) for at, one in found if not dictionary.has_phrase(stream.paragraphs[at], one.start, one.end))

    def _is_one_word(self, before: str, after: str) -> bool:
        """Whether the hyphen between them only breaks a word, and is not that of a compound."""
        parts = [*self.tokenizer.tokens(before)[-1:], *self.tokenizer.tokens(after)[:1]]
        language = self.tokenizer.classify("".join(parts)) if len(parts) == 2 else None
        if not isinstance(language, Language) or language not in self._checked:
            return False
        try:
            word = self.speller(language).reader.word
        except PackError:
            return False  # It is reported when the paragraph is checked.
        is_settled = [word(one).standing == Standing.SETTLED for one in ("".join(parts), *parts)]
        return is_settled[0] or not (all(is_settled[1:]) or (parts[1].istitle() and not parts[0].isupper()))


_corrector = lru_cache(8)(Corrector)


def _scanning(kind: type[Checker]) -> type[Checker]:
    """A subclass of `Checker` keeps what it adds, such as a cache."""
    if issubclass(kind, ScanChecker):
        return kind
    return ScanChecker if kind is Checker else type(kind.__name__, (kind, ScanChecker), {})
