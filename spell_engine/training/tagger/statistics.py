"""What a tagged corpus holds."""

import csv
import io
import unicodedata
from collections import Counter, defaultdict
from typing import Any

from spell_engine.training.examples import to_cell
from spell_engine.training.tagger.tagged_files import Sentence


class CorpusStatistics:
    def __init__(self, sentences: list[Sentence]) -> None:
        self._sentences = len(sentences)
        self._tags = Counter(tag for sentence in sentences for _, tag in sentence if tag)
        self._words: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for word, tag in sentence:
                self._words[unicodedata.normalize("NFC", word)][tag] += 1

    def summary(self) -> dict[str, Any]:
        return {
            "sentences": self._sentences,
            "words": sum(tags.total() for tags in self._words.values()),
            "distinct_words": len(self._words),
            "distinct_tags": len(self._tags),
            "tags": dict(self._tags.most_common()),
        }

    def as_csv(self) -> str:
        """A row for each word, the commonest first, and a column for each tag."""
        file, tags = io.StringIO(), sorted(self._tags)
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["word", *map(to_cell, tags)])
        for word, counts in sorted(self._words.items(), key=lambda entry: (-entry[1].total(), entry[0])):
            writer.writerow([to_cell(word), *(counts[tag] for tag in tags)])
        return file.getvalue()
