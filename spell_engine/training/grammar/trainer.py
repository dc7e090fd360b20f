"""Trains the grammar network, writes it into a pack, and fits the ranker that weighs its proposals."""

import numpy as np
import torch

from spell_engine.speller import Speller
from spell_engine.training.grammar.batches import Batches
from spell_engine.training.grammar.corpus import Corpus, read_corpus
from spell_engine.training.grammar.first_vectors import first_vectors
from spell_engine.training.grammar.fitting import fit
from spell_engine.training.grammar.judging import write_ranker
from spell_engine.training.grammar.model import GateModel, Model
from spell_engine.training.grammar.perturbation import Perturber
from spell_engine.training.grammar.rules import Rules
from spell_engine.training.pack_writer import PackWriter
from spell_engine.training.recipe import Recipe

_VECTOR, _WIDTH, _HIDDEN = 80, 128, (256, 256, 256, 256)
_SIEVE_VECTOR, _SIEVE_WIDTH, _SIEVE_HIDDEN = 24, 32, 64


def train(writer: PackWriter, speller: Speller, recipe: Recipe) -> None:
    seed, rules = recipe.settings.seed, Rules(speller.language)
    torch.set_num_threads(1)  # so that the result does not depend on the number of cores
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    corpus = read_corpus(recipe.parts["grammar"], speller, rules.faulty)
    vocabulary, texts = corpus.vocabulary, corpus.texts
    perturber = Perturber(rules, rules.faults(corpus.counts), vocabulary, [text.rows for text in texts])
    vectors, sieve_vectors = first_vectors(texts, len(vocabulary), (_VECTOR, _SIEVE_VECTOR))
    model = Model(vectors, _WIDTH, _HIDDEN, perturber.edits.labels)
    sieve = GateModel(sieve_vectors, _SIEVE_WIDTH, _SIEVE_HIDDEN)
    fit(model, sieve, Batches(texts, perturber, recipe.settings), perturber.edits)
    write_weights(writer, "grammar", model)
    write_weights(writer, "grammar_sieve", sieve)
    write_tables(writer, corpus, perturber)
    write_ranker(writer, speller, corpus.held_out, perturber, seed)


def write_weights(writer: PackWriter, name: str, model: GateModel) -> None:
    weights = {layer: tensor.numpy() for layer, tensor in model.state_dict().items()}
    vectors = weights.pop("words.weight")
    scales = np.abs(vectors).max(axis=1) / 127 + np.float32(1e-9)
    writer.array(f"{name}_vectors", np.rint(vectors / scales[:, None]).astype(np.int8))
    writer.array(f"{name}_scales", scales)
    writer.array(f"{name}_weights", np.concatenate([one.ravel() for one in weights.values()]).astype(np.float16))
    writer.json(f"{name}_shapes", [(layer, one.shape) for layer, one in weights.items()])


def write_tables(writer: PackWriter, corpus: Corpus, perturber: Perturber) -> None:
    (writer.folder / "grammar_words.trie").write_bytes(corpus.vocabulary.words.tobytes())
    writer.json("grammar_sounds", corpus.sounds)
    labels, inserts, *columns = perturber.edits
    writer.array("grammar_edits", np.array(columns, np.int16))
    writer.values["grammar"] = {"labels": labels, "inserts": inserts, "kinds": perturber.kinds}
