"""Trains the grammar network, writes it into a pack, and fits the ranker that weighs its proposals."""

from math import ceil

import numpy as np
import torch

from spell_engine.speller import Speller
from spell_engine.training.grammar.batches import batches
from spell_engine.training.grammar.corpus import Corpus, read_corpus
from spell_engine.training.grammar.fitting import BATCH, STEP_TOKENS, first_vectors, fit
from spell_engine.training.grammar.judging import write_ranker
from spell_engine.training.grammar.model import Model
from spell_engine.training.grammar.perturbation import Perturber
from spell_engine.training.grammar.rules import Rules
from spell_engine.training.pack_writer import PackWriter
from spell_engine.training.recipe import Recipe


def train(writer: PackWriter, speller: Speller, recipe: Recipe) -> None:
    seed, rules = recipe.settings.seed, Rules(speller.language)
    torch.set_num_threads(1)  # so that the result does not depend on the number of cores
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    corpus = read_corpus(recipe.parts["grammar"], speller)
    vocabulary, texts = corpus.vocabulary, corpus.texts
    perturber = Perturber(rules, rules.faults(corpus.counts), vocabulary, [text.rows for text in texts])
    model = Model(first_vectors(texts, len(vocabulary)), perturber.edits.labels)
    steps = ceil(recipe.settings.grammar_tokens / STEP_TOKENS)
    lessons = batches(texts, perturber, vocabulary, BATCH, steps, np.random.default_rng(seed))
    fit(model, lessons, perturber.edits, vocabulary.gap, steps)
    write_weights(writer, model)
    write_tables(writer, corpus, perturber)
    write_ranker(writer, speller, corpus.held_out, perturber, seed)


def write_weights(writer: PackWriter, model: Model) -> None:
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    vectors = weights.pop("words.weight")
    scales = np.abs(vectors).max(axis=1) / 127 + np.float32(1e-9)
    writer.array("grammar_vectors", np.rint(vectors / scales[:, None]).astype(np.int8))
    writer.array("grammar_scales", scales)
    writer.array("grammar_weights", np.concatenate([one.ravel() for one in weights.values()]).astype(np.float16))
    writer.json("grammar_shapes", [(name, one.shape) for name, one in weights.items()])


def write_tables(writer: PackWriter, corpus: Corpus, perturber: Perturber) -> None:
    (writer.folder / "grammar_words.trie").write_bytes(corpus.vocabulary.words.tobytes())
    writer.json("grammar_sounds", corpus.sounds)
    labels, inserts, *columns = perturber.edits
    writer.array("grammar_edits", np.array(columns, np.int16))
    writer.values["grammar"] = {"labels": labels, "inserts": inserts, "kinds": perturber.kinds}
