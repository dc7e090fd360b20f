"""What the rankers learn from: text that the other models never saw, clean and with errors, as labelled options."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from random import Random

import numpy as np
from tqdm import tqdm

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.speller import Speller
from spell_engine.suggest.choices import Choices
from spell_engine.training.corruption import Corruptor
from spell_engine.training.error_model import Pair, keys_in
from spell_engine.training.examples import Example, lone_word, read_examples
from spell_engine.training.recipe import Source
from spell_engine.words.reading import Reading, Standing
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Tokenizer

_NON_WORD_KINDS = {"nonword": 90.0, "missing-space": 4.0, "extra-space": 3.0, "gibberish": 3.0}
_MADE_NON_WORDS, _MADE_REAL_WORDS, _REAL_EXAMPLES = 60_000, 200_000, 12_000
_MOST_PASSES = 12
_ERROR_RATE, _CROWDED_RATE = 0.11, 0.4
_LONE_SHARE = 0.2  # Words are also checked alone: in a list, a heading or `suggest`.
_LINES_AT_ONCE = 300


@dataclass
class Lesson:
    """Options in runs, one run a word. A run with no right option is that of a word which is right as it is."""

    features: Floats
    is_right: Bools
    sizes: Ints
    weights: Floats
    is_error: Bools


class Teacher:
    def __init__(
        self, speller: Speller, held_out: list[str], real: list[Pair], sources: list[Source], seed: int
    ) -> None:
        self._speller, self._lines, self._sources, self._random = speller, held_out, sources, Random(seed)
        self._tokenizer = Tokenizer([speller.language])
        misspellings = defaultdict(list)
        for pair in real:
            if self._random.random() < pair.weight:
                misspellings[pair.meant].append(pair.typed)
        self._corruptor = Corruptor(speller, seed, misspellings)
        self._words = [
            token
            for line in held_out
            for token in self._tokenizer.tokens(line)
            if self._tokenizer.classify(token) is speller.language
        ]

    def distinct_words(self) -> list[str]:
        return sorted({key for word in self._words if len(key := self._speller.reader.word(word).key) > 3})

    def lesson(self, *, real_words: bool, error_rate: float) -> Lesson:
        """Weighted as if `error_rate` of all words had an error of this kind."""
        random = self._random
        made = list(
            self._made({"realword": 1.0}, _MADE_REAL_WORDS)
            if real_words
            else self._made(_NON_WORD_KINDS, _MADE_NON_WORDS)
        )
        errors = [(example.text[error.start : error.end], error.right) for example in made for error in example.errors]
        real = [
            one for source in self._sources for one in read_examples(source.path) if random.random() < source.weight
        ]
        real_lone, real_sentences = (
            [one for one in real if (one.text.count(" ") < 2) == lone][:_REAL_EXAMPLES] for lone in (True, False)
        )
        lone_words = random.sample(self._words, int(_LONE_SHARE * len(self._words)))
        # Examples, and their share of the errors; clean ones count as they are.
        groups = [
            ([Example(text) for text in self._lines + lone_words], 0.0),
            (made, 0.85),
            (real_sentences, 0.15),
            ([lone_word(*pair) for pair in random.sample(errors, len(errors) // 10)], _LONE_SHARE * 0.3),
            (real_lone, _LONE_SHARE * (0.1 if real_words else 0.9)),
        ]
        parts, weights = [], []
        for examples, share in tqdm(groups, "real words" if real_words else "non-words", disable=None):
            labelled = list(self._labelled(examples, real_words))
            count = sum(len(sizes) for _, _, sizes, _ in labelled)
            # Where real errors are few, each must not outweigh many made ones.
            weight = share * error_rate * len(self._words) / max(count, share * len(errors) / 8, 1) if share else 1.0
            weights.append(np.full(count, weight, np.float32))
            parts += labelled
        features, is_right, sizes, is_error = map(np.concatenate, zip(*parts, strict=True))
        return Lesson(features, is_right, sizes, np.concatenate(weights), is_error)

    def _made(self, kinds: dict[str, float], wanted: int) -> Iterator[Example]:
        lines = self._lines * _MOST_PASSES
        lines[: len(self._lines)] = self._random.sample(self._lines, len(self._lines))
        for start in range(0, len(lines), _LINES_AT_ONCE):
            some = lines[start : start + _LINES_AT_ONCE]
            # Poor spellers slip on one word after another. Unless that is taught, it passes for a foreign phrase.
            crowded = len(some) // 10 if len(kinds) > 1 else 0
            for example in chain(
                self._corruptor.corrupt(some[:crowded], kinds, _CROWDED_RATE, words_between=0),
                self._corruptor.corrupt(some[crowded:], kinds, _ERROR_RATE),
            ):
                if example.errors and wanted > 0:
                    wanted -= len(example.errors)
                    yield example
            if wanted <= 0:
                return

    def _labelled(self, examples: Sequence[Example], real_words: bool) -> Iterator[tuple[Floats, Bools, Ints, Bools]]:
        """Of an example with errors only those are used: it may have others that are not marked."""
        speller = self._speller
        for start in range(0, len(examples), _LINES_AT_ONCE):
            batch = examples[start : start + _LINES_AT_ONCE]
            reading, places = speller.read(Stream([example.text for example in batch], self._tokenizer))
            places = places[reading.standings[places] == (Standing.SETTLED if real_words else Standing.DOUBTFUL)]
            answers = self._answers(reading, batch)
            if answers or batch[0].errors:
                places = places[np.isin(places, list(answers))]
            search = speller.confusions if real_words else speller.non_words
            if not len(places) or not (choices := search.choices(reading, places)):
                continue
            is_right = self._right_options(choices, answers)
            sizes = np.bincount(choices.owners, minlength=len(choices.places))
            # A real-word error whose fix is not among the options teaches nothing.
            usable = (np.bincount(choices.owners, is_right, len(sizes)) > 0) | (not answers)
            rows = usable[choices.owners]
            yield (
                choices.features[rows].astype(np.float16),
                is_right[rows],
                sizes[usable],
                np.full(usable.sum(), bool(answers)),
            )

    def _answers(self, reading: Reading, batch: Sequence[Example]) -> dict[int, tuple[int, int, str]]:
        """For each token in an error: the error's first and last token, and the key of what was meant."""
        answers = {}
        for example, first in zip(batch, reading.stream.starts, strict=True):
            spans = self._tokenizer.spans(example.text) if example.errors else []
            for error in example.errors:
                places = [
                    place
                    for place, (start, end) in enumerate(spans, first)
                    if start < error.end and end > error.start and reading.standings[place] != Standing.UNCHECKED
                ]
                meant = keys_in(error.right, self._speller.language, self._tokenizer)
                if meant and meant != " ".join(reading.word(place).key for place in places):
                    answers.update(dict.fromkeys(places, (min(places, default=0), max(places, default=0), meant)))
        return answers

    def _right_options(self, choices: Choices, answers: dict[int, tuple[int, int, str]]) -> Bools:
        is_right = np.zeros(len(choices.owners), bool)
        if not answers:
            return is_right
        texts = [choices.text(option) for option in range(len(is_right))]
        options = list(zip(choices.options.start.tolist(), choices.options.end.tolist(), texts, strict=True))
        bounds = np.searchsorted(choices.owners, np.arange(len(choices.places) + 1)).tolist()
        for place, (first, last) in zip(choices.places.tolist(), pairwise(bounds), strict=True):
            own = options[first:last]
            for answer in (answers[place], (place, place, "")):
                if answer in own:
                    is_right[first + own.index(answer)] = True
                    break
        return is_right
