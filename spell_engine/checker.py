"""The pipeline: source, prose, words, doubts, ranked fixes, findings."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from spell_engine import prose
from spell_engine.errors import PackError, ShuddhoError
from spell_engine.findings import Finding, Suggestion
from spell_engine.languages import BUILT_IN
from spell_engine.packs import Pack
from spell_engine.speller import Speller
from spell_engine.verdicts import Reporter
from spell_engine.words.language import Language
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Tokenizer

OnError = Callable[[PackError], None]

_BATCH = 40_000  # characters: enough to hide NumPy's overhead, and little enough to keep memory flat


class Checker:
    """Checks text in every language that has a pack.

    `packs` are further language folders. One wins over a built-in language whose letters it shares.
    """

    def __init__(self, packs: Sequence[Path | str] = ()) -> None:
        if isinstance(packs, str | Path):
            raise TypeError("packs is a list of folders, not one folder")
        self.languages = [Language(Path(folder)) for folder in (*packs, *BUILT_IN)]
        self.tokenizer = Tokenizer(self.languages)
        self._spellers: dict[Language, Speller] = {}

    def check(self, text: str, kind: str = "plaintext", on_error: OnError | None = None) -> list[Finding]:
        """The findings in a document, in order. `kind` is a language id such as "markdown"."""
        paragraphs = prose.paragraphs(text, kind)
        verdicts = self.check_paragraphs([paragraph.text for paragraph in paragraphs], on_error)
        return [
            finding._replace(start=paragraph.start + finding.start, end=paragraph.start + finding.end)
            for paragraph, findings in zip(paragraphs, verdicts, strict=True)
            for finding in findings
        ]

    def check_paragraphs(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Finding]]:
        """Each paragraph's findings, which depend on its own text alone.

        With `on_error`, a pack that cannot be used is reported to it, and the other languages go on.
        """
        if isinstance(paragraphs, str):
            raise TypeError("check_paragraphs takes a list of strings; check takes one")
        found: list[list[Finding]] = []
        for batch in _batches(paragraphs):
            stream, offset = Stream(batch, self.tokenizer), len(found)
            found += [[] for _ in batch]
            for language in filter(stream.kinds.__contains__, self.languages):
                try:
                    for paragraph, finding in self._findings(language, stream):
                        found[offset + paragraph].append(finding)
                except PackError as error:
                    if on_error is None:
                        raise
                    on_error(error)
        return [sorted(findings) for findings in found]

    def suggest(self, word: str, n: int = 5) -> list[Suggestion]:
        """The `n` likeliest words that were meant, best first. A right word leads its own list."""
        stream = Stream([word], self.tokenizer)
        tokens = self.tokenizer.tokens(word)
        language = self.tokenizer.classify(tokens[0]) if len(tokens) == 1 else None
        if not isinstance(language, Language):
            names = ", ".join(language.name for language in self.languages)
            raise ShuddhoError(f"“{word[:60]}” is not one word in the letters of {names}")
        speller = self.speller(language)
        reading, places = speller.read(stream)
        reporter = Reporter(language, speller.lexicon, reading)
        verdicts = [
            *speller.non_word_verdicts(reading, places, always=True),
            *speller.real_word_verdicts(reading, places, always=True),
        ]
        return reporter.readings(stream.starts[0], verdicts[0] if verdicts else None)[: max(n, 0)]

    def speller(self, language: Language) -> Speller:
        if language not in self._spellers:
            self._spellers[language] = Speller(language, Pack(language.folder / "pack", language.code))
        return self._spellers[language]

    def _findings(self, language: Language, stream: Stream) -> Iterator[tuple[int, Finding]]:
        speller = self.speller(language)
        reading, places = speller.read(stream)
        non_words = speller.non_word_verdicts(reading, places)
        real_words = speller.real_word_verdicts(reading, places)
        return Reporter(language, speller.lexicon, reading).findings(places, non_words, real_words)


def _batches(paragraphs: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, paragraph in enumerate(paragraphs, 1):
        size += len(paragraph) + 10
        if size >= _BATCH or end == len(paragraphs):
            yield paragraphs[start:end]
            start, size = end, 0
