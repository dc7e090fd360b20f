"""word2vec, trained by gensim on the rows of `Families`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from tqdm import tqdm

from spell_engine.arrays import Floats, Ints
from spell_engine.training.recipe import Settings
from spell_engine.training.survey import Survey, id_blocks, unpack_ids
from spell_engine.training.word_classes import Families
from spell_engine.words.language import Language
from spell_engine.words.tokens import Mark

_LINE = 1000  # tokens; gensim cuts lines ten times as long


class _Progress(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, bar: Any) -> None:
        self._bar = bar

    def on_epoch_end(self, model: Word2Vec) -> None:
        self._bar.update()


def stop_word_keys(lines: Sequence[str], language: Language) -> tuple[str, ...]:
    keys = tuple(language.key(word) for line in lines for word in language.word.findall(line))
    if lines and not keys:
        raise language.lacking_in("the list of stop words")
    return keys


def train_word_vectors(
    survey: Survey,
    families: Families,
    settings: Settings,
    scratch: Path,
    earlier: tuple[Ints, Floats] | None = None,
    pace: float = 1,
) -> Floats:
    """Each row's input vector and output vector, as (2, rows, size); zeros for a row that was left out.

    `earlier` has the rows that an earlier model knew, and its vectors for them.
    """
    corpus = scratch / "word2vec.txt"
    _write_corpus(survey, families, settings, corpus)
    model = Word2Vec(
        vector_size=settings.vector_size,
        window=settings.window,
        hs=int(settings.hierarchical_softmax),
        negative=0 if settings.hierarchical_softmax else settings.negative,
        min_count=1,
        alpha=0.05 * float(pace) + 0.0001,
        seed=settings.seed,
        workers=1,  # More would race, and no two runs would agree.
    )
    model.build_vocab(corpus_file=str(corpus))
    rows = np.array(model.wv.index_to_key, np.int64)
    vectors = np.zeros((2, len(families.common), settings.vector_size), np.float32)
    if earlier:
        vectors[:, earlier[0]] = earlier[1]
        known = vectors[0, rows].any(axis=1)
        model.wv.vectors[known] = vectors[0, rows[known]]
        if not settings.hierarchical_softmax:
            model.syn1neg[known] = vectors[1, rows[known]]
    with tqdm(total=settings.epochs, desc="word2vec", unit="epoch", disable=None) as bar:
        words, callbacks = model.corpus_total_words, [_Progress(bar)]
        model.train(corpus_file=str(corpus), total_words=words, epochs=settings.epochs, callbacks=callbacks)
    vectors[0, rows] = model.wv.vectors
    vectors[1, rows] = _path_vectors(model) if settings.hierarchical_softmax else model.syn1neg
    return vectors


def _path_vectors(model: Word2Vec) -> Floats:
    """Hierarchical softmax has no output vectors. To first order, a word's is the signed sum along its path."""
    paths = (
        (model.wv.get_vecattr(index, "code"), model.wv.get_vecattr(index, "point")) for index in range(len(model.wv))
    )
    return np.array([(0.5 - np.asarray(turns)) @ model.syn1[nodes] for turns, nodes in paths], np.float32)


def _write_corpus(survey: Survey, families: Families, settings: Settings, path: Path) -> None:
    random = np.random.default_rng(settings.seed)
    names = np.array([str(row) for row in range(len(families.common))], object)
    names[[Mark.NOTHING, Mark.UNKNOWN]] = ""
    for word in settings.stop_words:
        if (index := survey.ids.get(word)) is not None and families.common[families.row[index]] == index:
            names[families.row[index]] = ""
    trigrams, counts = survey.given_ngrams[3]
    windows = np.stack(unpack_ids(np.repeat(trigrams, random.poisson(np.sqrt(counts))), 3), axis=1)
    with path.open("w", encoding="ascii") as file:
        file.writelines(" ".join(window) + "\n" for window in names[families.row[random.permutation(windows)]].tolist())
        for text, weight in survey.texts:
            for block in id_blocks(text, _LINE):
                if random.random() < weight:
                    file.write(" ".join(names[families.row[block]].tolist()) + "\n")
