"""The pipeline: source, prose, words, doubts, ranked fixes, findings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from spell_engine.arrays import Ints
from spell_engine.errors import PackError, ShuddhoError
from spell_engine.excuses import Excuses
from spell_engine.findings import Finding, Suggestion
from spell_engine.grammar.grammarian import Grammarian, grammarians_of, merged
from spell_engine.languages import BUILT_IN
from spell_engine.packs import Pack
from spell_engine.personal.habits import Habits
from spell_engine.personal.ranking import real_words_by_habit, with_habits
from spell_engine.placing import placed
from spell_engine.prose.documents import scanned_document
from spell_engine.speller import Speller
from spell_engine.suggest.added_words import with_added_words
from spell_engine.surroundings import as_it_stands
from spell_engine.verdicts import Reporter, Verdict
from spell_engine.words.dictionary import Dictionary
from spell_engine.words.language import Language
from spell_engine.words.reading import Reading
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Tokenizer

if TYPE_CHECKING:
    from spell_engine.personal.model import PersonalModel

OnError = Callable[[PackError], None]
_Find = Callable[[Language, Stream], Iterator[tuple[int, Finding]]]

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
        self._grammarians: dict[Language, list[Grammarian]] = {}
        self._stream_of = lru_cache(1)(partial(Stream, tokenizer=self.tokenizer))  # Both halves read the same batch.
        self._checked = self.languages
        self._dictionary = Dictionary((), (), self.tokenizer)
        self._spelling, self._as_typed, self._checks_grammar = "", False, True
        self._personal: PersonalModel | None = None
        self._habits: dict[Language, Habits] = {}

    def configured(
        self,
        *,
        words: Iterable[str] = (),
        ignored: Iterable[str] = (),
        languages: Iterable[str] | None = None,
        spelling: str = "",
        grammar: bool = True,
    ) -> "Checker":
        """A checker on the same packs that knows `words` too, checks only `languages`, and keeps to one `spelling`.

        `ignored` words are right as well, but are never offered as fixes.
        """
        if any(isinstance(one, str) for one in (words, ignored, languages)):
            raise TypeError("words, ignored and languages are lists of strings")
        known = [language.code for language in self.languages]
        codes = known if languages is None else list(languages)
        varieties = [name for language in self.languages for name in language.varieties]
        for kind, names, choices in (("language", codes, known), ("spelling", filter(None, [spelling]), varieties)):
            if wrong := [name for name in names if name not in choices]:
                raise ShuddhoError(f"{wrong[0]!r} is not a {kind}: use one of {', '.join(dict.fromkeys(choices))}")
        other = copy(self)
        other._checked = [language for language in self.languages if language.code in codes]
        other._dictionary, other._spelling = Dictionary(words, ignored, self.tokenizer), spelling
        other._checks_grammar = grammar
        return other

    def personalised(self, model: "PersonalModel") -> "Checker":
        """A checker like this one that also knows one writer's habits."""
        other = copy(self)
        other._personal, other._habits = model, {}
        return other

    def as_typed(self) -> "Checker":
        """A checker like this one whose sure fixes are those that autocorrect makes."""
        other = copy(self)
        other._as_typed, other._checks_grammar = True, False
        return other

    def check(
        self, text: str, kind: str = "plaintext", on_error: OnError | None = None, *, identifiers: bool = False
    ) -> list[Finding]:
        """The findings in a document, in order. `kind` is a language id such as "markdown"."""
        return self.check_documents([(text, kind)], on_error, identifiers=identifiers)[0]

    def check_documents(
        self, documents: Sequence[tuple[str, str]], on_error: OnError | None = None, *, identifiers: bool = False
    ) -> list[list[Finding]]:
        """As `check`, for each text and its kind. Small documents are much quicker together."""
        scanned = [scanned_document(text, kind, identifiers=identifiers) for text, kind in documents]
        texts = list(dict.fromkeys(paragraph.text for one in scanned for paragraph in one.outline.paragraphs))
        verdicts = dict(zip(texts, self.check_paragraphs(texts, on_error), strict=True))
        found = []
        for document in scanned:
            paragraphs, directives, names = document.outline
            excuses = Excuses(document.text, directives, names)
            findings = (one for paragraph in paragraphs for one in placed(verdicts[paragraph.text], paragraph))
            found.append(list(document.in_source(finding for finding in findings if not excuses.cover(finding))))
        return found

    def check_paragraphs(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Finding]]:
        """Each paragraph's findings, which depend on its own text alone.

        With `on_error`, a pack that cannot be used is reported to it, and the other languages go on.
        """
        if isinstance(paragraphs, str):
            raise TypeError("check_paragraphs takes a list of strings; check takes one")
        halves = ((batch, self.check_spelling(batch, on_error)) for batch in in_batches(paragraphs, _BATCH))
        return [findings for batch, spelling in halves for findings in self.add_grammar(batch, spelling, on_error)]

    def check_spelling(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Finding]]:
        """The quicker half of `check_paragraphs`."""
        return self._gathered(self._spelling_findings, paragraphs, on_error)

    def add_grammar(
        self, paragraphs: Sequence[str], spelling: Sequence[list[Finding]], on_error: OnError | None = None
    ) -> list[list[Finding]]:
        """The slower half of `check_paragraphs`, which completes what `check_spelling` found."""
        if not self._checks_grammar:
            return list(spelling)
        grammar = self._gathered(self._grammar_findings, paragraphs, on_error)
        return [merged(some, more) if more else some for some, more in zip(spelling, grammar, strict=True)]

    def suggest(self, word: str, n: int = 5) -> list[Suggestion]:
        """The `n` likeliest words that were meant, best first. A right word leads its own list."""
        stream = Stream([word], self.tokenizer)
        tokens = self.tokenizer.tokens(word)
        language = self.tokenizer.classify(tokens[0]) if len(tokens) == 1 else None
        if not isinstance(language, Language):
            names = ", ".join(language.name for language in self.languages)
            raise ShuddhoError(f"“{word[:60]}” is not one word in the letters of {names}")
        speller, place = self.speller(language), stream.starts[0]
        reading, places = self._read(language, stream)
        if self._dictionary.has_form(reading.word(place).key, language, speller.lexicon):
            return [Suggestion(tokens[0], 1.0)][: max(n, 0)]
        verdicts = chain(
            self._non_word_verdicts(language, reading, places, always=True),
            self._real_word_verdicts(language, reading, places, always=True),
        )
        return self._reporter(language, reading).readings(place, next(verdicts, None))[: max(n, 0)]

    def speller(self, language: Language) -> Speller:
        if language not in self._spellers:
            self._spellers[language] = Speller(language, Pack(language.folder / "pack", language.code))
        return self._spellers[language]

    def habits(self, language: Language) -> Habits | None:
        if self._personal and self._personal.total and language not in self._habits:
            self._habits[language] = Habits(self._personal, self.speller(language), self.tokenizer)
        return self._habits.get(language)

    def _gathered(self, find: _Find, paragraphs: Sequence[str], on_error: OnError | None) -> list[list[Finding]]:
        found: list[list[Finding]] = []
        for batch in in_batches(paragraphs, _BATCH):
            stream, offset = self._stream_of(tuple(batch)), len(found)
            found += [[] for _ in batch]
            for language in filter(stream.kinds.__contains__, self._checked):
                try:
                    for paragraph, finding in find(language, stream):
                        is_own = self._dictionary.has_phrase(batch[paragraph], finding.start, finding.end)
                        if not is_own and (kept := as_it_stands(finding, batch[paragraph])):
                            found[offset + paragraph].append(kept)
                except PackError as error:
                    if on_error is None:
                        raise
                    on_error(error)
        return [sorted(findings) for findings in found]

    def _spelling_findings(self, language: Language, stream: Stream) -> Iterator[tuple[int, Finding]]:
        reading, places = self._read(language, stream)
        places = self._dictionary.without_own(places, reading, language, self.speller(language).lexicon)
        non_words = self._non_word_verdicts(language, reading, places)
        real_words = self._real_word_verdicts(language, reading, places)
        return self._reporter(language, reading).findings(places, non_words, real_words)

    def _grammar_findings(self, language: Language, stream: Stream) -> Iterator[tuple[int, Finding]]:
        if language not in self._grammarians:
            self._grammarians[language] = grammarians_of(self.speller(language))
        for grammarian in self._grammarians[language]:
            reading, places = self._read(language, stream)
            lexicon = self.speller(language).lexicon
            yield from grammarian.findings(reading, self._dictionary.without_own(places, reading, language, lexicon))

    def _read(self, language: Language, stream: Stream) -> tuple[Reading, Ints]:
        habits = self.habits(language)
        return self.speller(language).read(stream, habits.own if habits else None)

    def _non_word_verdicts(
        self, language: Language, reading: Reading, places: Ints, *, always: bool = False
    ) -> Iterable[Verdict]:
        speller, habits = self.speller(language), self.habits(language)
        may_change = bool(habits) or self._dictionary.has_words_of(language)
        verdicts = speller.non_word_verdicts(reading, places, always=always or may_change, thorough=always)
        if habits:
            verdicts = with_habits(verdicts, reading, habits)
        return with_added_words(verdicts, reading, speller, self._dictionary)

    def _real_word_verdicts(
        self, language: Language, reading: Reading, places: Ints, *, always: bool = False
    ) -> Iterator[Verdict]:
        # Everyone's model cannot judge a real word by neighbours that only this writer uses.
        is_near_own = reading.is_near_own(places)
        if habits := self.habits(language):
            yield from real_words_by_habit(reading, places[is_near_own | always], habits, always=always)
        yield from self.speller(language).real_word_verdicts(reading, places[~is_near_own], always=always)

    def _reporter(self, language: Language, reading: Reading) -> Reporter:
        speller = self.speller(language)
        return Reporter(language, speller.lexicon, reading, speller.variety(self._spelling), self._as_typed)


def in_batches(paragraphs: Sequence[str], characters: int) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, paragraph in enumerate(paragraphs, 1):
        size += len(paragraph) + 10
        if size >= characters or end == len(paragraphs):
            yield paragraphs[start:end]
            start, size = end, 0
