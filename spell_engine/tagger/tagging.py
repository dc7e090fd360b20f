"""Text in, sentences of tagged words out."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from re import Match
from typing import NamedTuple

from spell_engine.checker import Checker
from spell_engine.errors import ShuddhoError
from spell_engine.tagger.model import model_of

_BATCH = 8000  # tokens


class TaggedWord(NamedTuple):
    """`word` stands at `start:end`, counted in code points."""

    word: str
    tag: str
    start: int
    end: int


class Tagger:
    """Tags with the first language that has a tagger: one of `packs`, or with none Bangla."""

    def __init__(self, packs: Sequence[Path | str] = ()) -> None:
        checker = Checker(packs)
        languages = checker.languages[: len(packs)] or checker.languages
        model = next(filter(None, (model_of(checker.speller(language)) for language in languages)), None)
        if model is None:
            raise ShuddhoError("no pack that was named has a tagger: add one with `shuddho train --only tagger`")
        self.model = model

    def tag(self, text: str) -> list[list[TaggedWord]]:
        """The sentences of a text."""
        return list(self.sentences(text))

    def sentences(self, text: str) -> Iterator[list[TaggedWord]]:
        """As `tag`, a few at a time."""
        for batch in _batches(self.model.splitter.sentences(text)):
            words = [list(map(Match.group, sentence)) for sentence in batch]
            for tokens, own, tags in zip(batch, words, self.model.tag(words), strict=True):
                yield list(map(TaggedWord, own, tags, map(Match.start, tokens), map(Match.end, tokens), strict=True))

    def tag_tokens(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """The tags of sentences that are cut into tokens already."""
        batches = list(_batches(sentences))
        if any(isinstance(sentence, str) for batch in batches for sentence in batch):
            raise TypeError("tag_tokens takes a list of tokens for each sentence; tag takes text")
        return [tags for batch in batches for tags in self.model.tag(batch)]


def _batches[Sentence: Sequence[object]](sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    batch: list[Sentence] = []
    size = 0
    for sentence in sentences:
        batch.append(sentence)
        size += len(sentence) + 1
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    yield batch
