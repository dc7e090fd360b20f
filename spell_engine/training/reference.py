"""The published cosine rule for real-word errors, as a baseline.

Each member of a word's confusion set is compared, by cosine, with the mean vector of two words on either side.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from spell_engine.checker import Checker
from spell_engine.context.vectors import WORD2VEC_REACH
from spell_engine.findings import Code, Finding, Suggestion
from spell_engine.training.evaluation import Check
from spell_engine.training.files import lines, sample_of
from spell_engine.training.recipe import Recipe, Settings, Source
from spell_engine.training.survey import Surveyor
from spell_engine.training.word_classes import families
from spell_engine.training.word_vectors import stop_word_keys, train_word_vectors
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import FIRST_WORD, Mark

THRESHOLD = 0.1
_SETTINGS = {"vector_size": 300, "window": 5, "negative": 5, "common_words": 100_000}


def reference_checks(checker: Checker, texts: list[Path], stop_words: Path | None) -> dict[str, Check]:
    """The rule flags where 0.1 times the word's cosine is below the best; it probably means the reverse."""
    rule = _CosineRule(checker, texts, tuple(lines(stop_words)) if stop_words else ())
    return {
        "reference, as written": partial(rule.check, THRESHOLD),
        "reference, as meant": partial(rule.check, 1 / THRESHOLD),
    }


class _CosineRule:
    def __init__(self, checker: Checker, texts: list[Path], stop_words: tuple[str, ...]) -> None:
        language = checker.tokenizer.main_language(sample_of(texts))
        self._tokenizer, self._speller = checker.tokenizer, checker.speller(language)
        settings = Settings(stop_words=stop_word_keys(stop_words, language), **_SETTINGS)  # type: ignore[arg-type]
        with TemporaryDirectory() as scratch:
            survey = Surveyor(language, Path(scratch), []).survey(Recipe(settings, [Source(path) for path in texts]))
            family = families(survey, language.morphology, settings.common_words)
            self._vectors = train_word_vectors(survey, family, settings, Path(scratch))[0]
        self._vectors[:FIRST_WORD] = 0
        self._vectors /= np.linalg.norm(self._vectors, axis=1, keepdims=True) + 1e-9
        self._has_vector = self._vectors.any(axis=1)
        # From the pack's ids to these rows, which are a stem's where a word has none.
        lexicon = self._speller.lexicon
        words = (survey.ids.get(lexicon.word(index), Mark.UNKNOWN) for index in range(FIRST_WORD, len(lexicon.flags)))
        self._row = family.row[[*range(FIRST_WORD), *words]]

    def check(self, weight: float, paragraphs: Sequence[str]) -> list[list[Finding]]:
        """Flags a word where `weight` times its cosine is below that of another member."""
        stream, speller, vectors = Stream(paragraphs, self._tokenizer), self._speller, self._vectors
        reading, _ = speller.read(stream)
        rows = self._row[reading.ids]
        with_vector = np.flatnonzero(self._has_vector[rows])
        found: list[list[Finding]] = []
        for places in np.split(with_vector, np.searchsorted(with_vector, stream.starts))[1:]:
            found.append([])
            for at in range(1, len(places)):
                place = int(places[at])
                around = [*places[max(at - WORD2VEC_REACH, 0) : at], *places[at + 1 : at + 1 + WORD2VEC_REACH]]
                members = speller.confusions.members(reading.ids[[place]])[1]
                cosines = np.maximum(
                    vectors[[rows[place], *self._row[members]]] @ vectors[rows[around]].mean(axis=0), 0
                )
                if weight * cosines[0] < cosines[1:].max(initial=0):
                    fixes = [
                        reading.word(place).dressed(speller.lexicon.word(one))
                        for one in members[np.argsort(-cosines[1:])]
                    ]
                    suggestions = tuple(Suggestion(fix, 1 / (1 + len(fixes))) for fix in fixes)
                    found[-1].append(
                        Finding(*stream.locate(place)[1:], Code.WRONG_WORD, stream.tokens[place], "", suggestions)
                    )
        return found
