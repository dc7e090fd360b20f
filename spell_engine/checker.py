"""The pipeline: source, prose, words, doubts, ranked fixes, findings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spell_engine.errors import PackError, ShuddhoError
from spell_engine.excuses import Excuses
from spell_engine.findings import Finding, Suggestion
from spell_engine.grammar.grammarian import Grammarian, grammarians_of, merged
from spell_engine.languages import BUILT_IN
from spell_engine.packs import Pack
from spell_engine.passage import Passage, Writer
from spell_engine.personal.habits import Habits
from spell_engine.placing import placed
from spell_engine.prose.documents import scanned_document
from spell_engine.reporting.surroundings import as_it_stands
from spell_engine.speller import Speller
from spell_engine.words.dictionary import Dictionary
from spell_engine.words.language import Language
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Tokenizer

if TYPE_CHECKING:
    from spell_engine.personal.model import PersonalModel

OnError = Callable[[PackError], None]

_BATCH = 100_000  # characters: enough to hide NumPy's overhead, and little enough to keep memory flat
_WORDS_BATCH = 1500  # when each word is searched for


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
        self._checked = self.languages
        self._writer, self._checks_grammar = Writer(Dictionary((), (), self.tokenizer)), True
        self._personal: PersonalModel | None = None
        self._habits: dict[Language, Habits] = {}
        self._last_read: tuple[Stream, dict[Language, Passage]] | None = None  # Both halves read the same batch.

    @classmethod
    def like(cls, checker: Checker, **changes: Any) -> Self:
        """One of this class, with that checker's packs and settings."""
        other = cls.__new__(cls)
        vars(other).update(vars(checker), _last_read=None, **changes)
        return other

    def configured(
        self,
        *,
        words: Iterable[str] = (),
        ignored: Iterable[str] = (),
        languages: Iterable[str] | None = None,
        spelling: str = "any",
        grammar: bool = True,
    ) -> Checker:
        """A checker on the same packs that knows `words` too, checks only `languages`, and keeps to one `spelling`.

        `ignored` words are right as well, but are never offered as fixes.
        """
        if any(isinstance(one, str) for one in (words, ignored, languages)):
            raise TypeError("words, ignored and languages are lists of strings")
        known = [language.code for language in self.languages]
        codes = known if languages is None else list(languages)
        varieties = ["any", *(name for language in self.languages for name in language.varieties)]
        spelling = next((name for name in varieties if name.lower() == spelling.lower()), spelling)
        for kind, names, choices in (("language", codes, known), ("spelling", filter(None, [spelling]), varieties)):
            if wrong := [name for name in names if name not in choices]:
                raise ShuddhoError(f"{wrong[0]!r} is not a {kind}: use one of {', '.join(dict.fromkeys(choices))}")
        checked = [language for language in self.languages if language.code in codes]
        writer = self._writer._replace(dictionary=Dictionary(words, ignored, self.tokenizer), spelling=spelling)
        return self.like(self, _checked=checked, _writer=writer, _checks_grammar=grammar)

    def personalised(self, model: PersonalModel) -> Checker:
        """A checker like this one that also knows one writer's habits."""
        return self.like(self, _personal=model, _habits={})

    def as_typed(self) -> Checker:
        """A checker like this one whose sure fixes are those that autocorrect makes."""
        return self.like(self, _writer=self._writer._replace(is_typing=True), _checks_grammar=False)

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
            found.append(list(document.in_source(excuses.sifted(findings))))
        return found

    def check_paragraphs(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Finding]]:
        """Each paragraph's findings, which depend on its own text alone.

        With `on_error`, a pack that cannot be used is reported to it, and the other languages go on.
        """
        if isinstance(paragraphs, str):
            raise TypeError("check_paragraphs takes a list of strings; check takes one")
        halves = ((batch, self.check_spelling(batch, on_error)) for batch in in_batches(paragraphs, _BATCH))
        return [findings for batch, spelling in halves for findings in self.add_context(batch, spelling, on_error)]

    def check_spelling(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Finding]]:
        """The quicker half of `check_paragraphs`, for one batch: the words that would be wrong in any sentence."""
        return self._findings(Passage.misspellings, paragraphs, on_error)

    def add_context(
        self, paragraphs: Sequence[str], spelling: Sequence[list[Finding]], on_error: OnError | None = None
    ) -> list[list[Finding]]:
        """The slower half, which adds wrong words and grammar to what `check_spelling` found."""
        wrong_words = self._findings(lambda passage: passage.wrong_words(spelling), paragraphs, on_error)
        found = [_in_place_of(some, more) if more else some for some, more in zip(spelling, wrong_words, strict=True)]
        if self._checks_grammar:
            grammar = self._findings(self._grammar, paragraphs, on_error)
            found = [merged(some, more) if more else some for some, more in zip(found, grammar, strict=True)]
        self._last_read = None
        return found

    def suggest(self, word: str, n: int = 5) -> list[Suggestion]:
        """The `n` likeliest words that were meant, best first. A right word leads its own list."""
        return self.suggest_all([word], n)[0]

    def suggest_all(self, words: Sequence[str], n: int = 5) -> list[list[Suggestion]]:
        """As `suggest`, for each word. Many are much quicker together."""
        if isinstance(words, str):
            raise TypeError("suggest_all takes a list of strings; suggest takes one")
        for word in words:
            tokens = self.tokenizer.tokens(word)
            if len(tokens) != 1 or not isinstance(self.tokenizer.classify(tokens[0]), Language):
                names = ", ".join(language.name for language in self.languages)
                raise ShuddhoError(f"“{word[:60]}” is not one word in the letters of {names}")
        everywhere = self.like(self, _checked=self.languages)
        batches = (everywhere._gathered(Passage.readings, batch, None) for batch in in_batches(words, _WORDS_BATCH))
        return [readings[: max(n, 0)] for batch in batches for readings in batch]

    def speller(self, language: Language) -> Speller:
        if language not in self._spellers:
            self._spellers[language] = Speller(language, Pack(language.folder / "pack", language.code))
        return self._spellers[language]

    def habits(self, language: Language) -> Habits | None:
        if self._personal and self._personal.total and language not in self._habits:
            self._habits[language] = Habits(self._personal, self.speller(language), self.tokenizer)
        return self._habits.get(language)

    def _passage(self, stream: Stream, language: Language) -> Passage:
        return Passage(stream, self.speller(language), self._writer, self.habits(language))

    def _gathered[Found](
        self,
        find: Callable[[Passage], Iterable[tuple[int, Found]]],
        paragraphs: Sequence[str],
        on_error: OnError | None,
    ) -> list[list[Found]]:
        """For each paragraph, what is found in each of its languages."""
        if not (last := self._last_read) or last[0].paragraphs != tuple(paragraphs):
            last = self._last_read = Stream(tuple(paragraphs), self.tokenizer), {}
        stream, passages = last
        found: list[list[Found]] = [[] for _ in paragraphs]
        for language in filter(stream.kinds.__contains__, self._checked):
            try:
                if language not in passages:
                    passages[language] = self._passage(stream, language)
                for paragraph, one in find(passages[language]):
                    found[paragraph].append(one)
            except PackError as error:
                if on_error is None:
                    raise
                on_error(error)
        return found

    def _findings(
        self,
        find: Callable[[Passage], Iterable[tuple[int, Finding]]],
        paragraphs: Sequence[str],
        on_error: OnError | None,
    ) -> list[list[Finding]]:
        def standing(passage: Passage) -> Iterator[tuple[int, Finding]]:
            for paragraph, finding in find(passage):
                is_own = self._writer.dictionary.has_phrase(paragraphs[paragraph], finding.start, finding.end)
                if not is_own and (kept := as_it_stands(finding, paragraphs[paragraph])):
                    yield paragraph, kept

        return list(map(sorted, self._gathered(standing, paragraphs, on_error)))

    def _grammar(self, passage: Passage) -> Iterator[tuple[int, Finding]]:
        language = passage.speller.language
        if language not in self._grammarians:
            self._grammarians[language] = grammarians_of(passage.speller)
        for grammarian in self._grammarians[language]:
            yield from grammarian.findings(passage.reading, passage.places)


def _in_place_of(spelling: list[Finding], wrong_words: list[Finding]) -> list[Finding]:
    """How a word is encoded, or in whose spelling, matters less than that it is the wrong one."""
    starts = {one.start for one in wrong_words}
    return sorted([one for one in spelling if one.start not in starts] + wrong_words)


def in_batches(paragraphs: Sequence[str], characters: int) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, paragraph in enumerate(paragraphs, 1):
        size += len(paragraph) + 10
        if size >= characters or end == len(paragraphs):
            yield paragraphs[start:end]
            start, size = end, 0
