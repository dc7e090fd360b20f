"""Trains the tagger.

Several networks learn from the tagged text, and together they tag a sample of the recipe's plain text. One network
learns from both, and so does nearly as well as all of them, at the size and speed of one.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

import numpy as np
from tqdm import tqdm

from spell_engine.arrays import Floats, Ints
from spell_engine.packs import Pack
from spell_engine.speller import Speller
from spell_engine.tagger.features import PART, FeatureMaker
from spell_engine.tagger.model import GAP, rows_of
from spell_engine.tagger.rules import TaggingRules
from spell_engine.tagger.splitting import Splitter
from spell_engine.training.files import lines
from spell_engine.training.pack_writer import PackWriter
from spell_engine.training.recipe import Recipe, Source
from spell_engine.training.tagger.fitting import Example, Inputs, Network
from spell_engine.training.tagger.neighbour_vectors import neighbour_vectors
from spell_engine.training.tagger.tagged_files import Sentence, read_tagged

_TEACHERS = 5
_EPOCHS, _LEAST_STEPS, _MOST_STEPS = 14, 150, 20_000
_SENTENCES_PER_STEP = 32
_LONGEST_SENTENCE = 100  # tokens; a longer one is learned in pieces
_PLAIN_PER_TAGGED = 12  # sentences
_MOST_PLAIN = 40_000
_MOST_FEATURES, _MOST_NEIGHBOUR_VECTORS = 20_000, 92_000  # Together they stay under 3 MB.
_SMOOTHING = 0.03  # Those who tag make slips too.


def train(writer: PackWriter, speller: Speller, recipe: Recipe) -> None:
    rules = TaggingRules(speller.language)
    tagged = []
    for source in recipe.parts[PART]:
        sentences = read_tagged(source.path, rules)
        if not any(speller.language.word.search(word) for sentence in sentences for word, _ in sentence):
            raise speller.language.lacking_in(str(source.path))
        tagged += sentences
    random = np.random.default_rng(recipe.settings.seed)
    plain = plain_sentences(recipe.text, Splitter(rules), min(_PLAIN_PER_TAGGED * len(tagged), _MOST_PLAIN), random)
    lesson = Lesson(feature_maker(writer, speller, recipe), tagged, plain, random)
    network = lesson.taught(_TEACHERS) if plain else lesson.fitted()

    writer.array("tagger_codes", lesson.codes)
    writer.vectors("tagger_embeddings", network.embeddings, 2)
    for number, layer in enumerate(lesson.for_raw_vectors(network.layers)):
        writer.array(f"tagger_layer_{number}", layer.astype(np.float16))
    writer.values[PART]["tags"] = lesson.tags


def feature_maker(writer: PackWriter, speller: Speller, recipe: Recipe) -> FeatureMaker:
    """Writes the neighbour vectors and reads them back, so that the networks learn from them as they are stored."""
    counts = speller.lexicon.counts
    least = int(np.sort(counts)[-_MOST_NEIGHBOUR_VECTORS]) + 1 if len(counts) > _MOST_NEIGHBOUR_VECTORS else 0
    vectors = neighbour_vectors(speller, recipe, np.flatnonzero(counts >= least))
    writer.vectors("tagger_neighbours", np.pad(vectors, ((1, 0), (0, 0))), 4)
    writer.values[PART] = {"least_count": least}
    writer.manifest("", [])
    return FeatureMaker(speller, Pack(writer.folder, speller.language.code))


def plain_sentences(
    sources: list[Source], splitter: Splitter, count: int, random: np.random.Generator
) -> list[list[str]]:
    """A sample in which each source has a share by its weight and the square root of its length."""
    texts = [list(lines(source.path)) for source in sources]
    shares = np.array([source.weight * len(text) ** 0.5 for source, text in zip(sources, texts, strict=True)])
    sample = []
    for text, share in zip(texts, shares, strict=True):
        for line in random.permutation(len(text))[: int(count * share / shares.sum())]:
            if sentences := list(splitter.sentences(text[line])):
                sample.append([token[0] for token in sentences[random.integers(len(sentences))][:_LONGEST_SENTENCE]])
    return sample


class Lesson:
    def __init__(
        self, features_of: FeatureMaker, tagged: list[Sentence], plain: list[list[str]], random: np.random.Generator
    ) -> None:
        self._random = random
        self.tags = sorted({tag for sentence in tagged for _, tag in sentence if tag})
        tagged = [one[at : at + _LONGEST_SENTENCE] for one in tagged for at in range(0, len(one), _LONGEST_SENTENCE)]
        words = [[word for word, _ in sentence] for sentence in tagged]
        self._numbers = {token: at for at, token in enumerate(dict.fromkeys(chain([GAP], *words, *plain)))}
        self._tagged = list(map(Example, map(self._numbered, words), map(self._shares, tagged), strict=True))
        self._plain = list(map(self._numbered, plain))
        self._steps = int(np.clip(_EPOCHS * len(tagged) // _SENTENCES_PER_STEP, _LEAST_STEPS, _MOST_STEPS))

        features = features_of(list(self._numbers))
        self._codes, self._mean = features.codes, features.vectors.mean(axis=0)
        self._spread = np.maximum(features.vectors.std(axis=0), 0.01)
        self._vectors = (features.vectors - self._mean) / self._spread
        self.codes = self._common_codes(0)

    def fitted(self) -> Network:
        """On the tagged text alone."""
        return self._network(partial(self._some, self._tagged, _SENTENCES_PER_STEP), self._steps, 0.25)

    def taught(self, teachers: int) -> Network:
        """On the tagged text, and on the plain text as that many networks tag it."""
        votes = [self.fitted().chances(self._plain) for _ in tqdm(range(teachers), PART, unit="network", disable=None)]
        plain = [
            Example(tokens, _sharpened(np.sum(own, axis=0))) for tokens, *own in zip(self._plain, *votes, strict=True)
        ]
        self.codes = self._common_codes(0.4)

        def batch() -> list[Example]:
            return self._some(self._tagged, _SENTENCES_PER_STEP) + self._some(plain, 3 * _SENTENCES_PER_STEP)

        return self._network(batch, 2 * self._steps, 0.15)

    def for_raw_vectors(self, layers: list[Floats]) -> list[Floats]:
        """The first layer takes over the scaling of its inputs."""
        weights = layers[0][:-1] / self._spread[:, None]
        return [np.vstack([weights, layers[0][-1] - self._mean @ weights]), *layers[1:]]

    def _network(self, batch: Callable[[], Sequence[Example]], steps: int, dropout: float) -> Network:
        network = Network(Inputs(rows_of(self._codes, self.codes), self._vectors), len(self.tags), self._random)
        network.fit(batch, steps, dropout)
        return network

    def _common_codes(self, weight_of_plain: float) -> Ints:
        """The features that occur twice, sorted, after one that no token has."""
        tagged = np.bincount(np.concatenate([one.tokens for one in self._tagged]), minlength=len(self._codes))
        uses = tagged + weight_of_plain * np.bincount(np.concatenate([[0], *self._plain]), minlength=len(tagged))
        codes, places = np.unique(self._codes[1:], return_inverse=True)
        counts = np.bincount(places.ravel(), uses[1:].repeat(self._codes.shape[1]))
        kept = np.argsort(-counts, kind="stable")[:_MOST_FEATURES]
        common: Ints = codes[kept[counts[kept] >= 2]]
        common = np.append(common, -1)
        return np.sort(common)

    def _some(self, examples: list[Example], count: int) -> list[Example]:
        return [examples[at] for at in self._random.integers(len(examples), size=count)]

    def _numbered(self, tokens: list[str]) -> Ints:
        return np.array([self._numbers[token] for token in (*tokens, GAP)])

    def _shares(self, sentence: Sentence) -> Floats:
        is_tag = np.array([*(tag for _, tag in sentence), ""])[:, None] == np.array(self.tags)
        shares = is_tag * (1 - _SMOOTHING) + is_tag.any(axis=1, keepdims=True) * _SMOOTHING / len(self.tags)
        return np.asarray(shares, np.float32)


def _sharpened(votes: Floats) -> Floats:
    votes = votes**1.5
    return np.asarray(votes / np.maximum(votes.sum(axis=1, keepdims=True), 1e-6))
