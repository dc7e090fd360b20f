"""A vector for each word that sums up which words stand just before it and just after it.

The pack's other vectors cover only its common words, and most of a tagger's mistakes are on rarer ones.
"""

from array import array
from functools import cache

import numpy as np
from scipy.sparse import csr_matrix, diags, hstack

from spell_engine.arrays import Floats, Ints
from spell_engine.speller import Speller
from spell_engine.training.files import counted, lines
from spell_engine.training.recipe import Recipe
from spell_engine.words.tokens import FIRST_WORD, Mark, Tokenizer

_SIZE = 64
_COMMONEST_NEIGHBOURS, _ENDINGS = 2000, 300
_FUNCTION_WORDS = 200  # Their last letters are no ending.
_SAMPLE = 30_000


def neighbour_vectors(speller: Speller, recipe: Recipe, ids: Ints) -> Floats:
    """Zeros for a word that the sources lack."""
    pairs = _pair_counts(speller, recipe).power(0.75)
    uses = np.asarray(pairs.sum(axis=0)).ravel()
    kinds = _neighbour_kinds(speller, uses)
    counts = hstack([pairs[ids] @ kinds, pairs.T.tocsr()[ids] @ kinds]).tocoo()

    # The roots of the counts show what is usual beside a word, and the surprises what is peculiar to it.
    row_sums, column_sums = np.bincount(counts.row, counts.data), np.bincount(counts.col, counts.data) ** 0.75
    surprises = counts.copy()
    expected = row_sums[counts.row] * column_sums[counts.col] / column_sums.sum()
    surprises.data = np.maximum(np.log(counts.data / expected), 0).astype(np.float32)
    profiles = hstack([_unit_rows(counts.sqrt()), _unit_rows(surprises)]).tocsr()

    vectors = profiles @ _main_directions(profiles[np.argsort(-uses[ids], kind="stable")[:_SAMPLE]])
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6), np.float32)


def _pair_counts(speller: Speller, recipe: Recipe) -> csr_matrix:
    """By lexicon id, with punctuation among the words."""
    tokenizer = Tokenizer([speller.language])

    @cache
    def id_of(token: str) -> int:
        kind = tokenizer.classify(token)
        return kind if isinstance(kind, Mark) else speller.lexicon.id(speller.language.key(token))

    shape = (len(speller.lexicon.counts),) * 2
    pairs = csr_matrix(shape, dtype=np.float32)
    for source in recipe.text:
        ids = array("i")
        for line in lines(source.path):
            ids.extend([Mark.STOP, *map(id_of, tokenizer.tokens(line))])
        pairs += csr_matrix((np.full(len(ids[1:]), source.weight, np.float32), (ids[:-1], ids[1:])), shape)
    for source in recipe.counts:
        if (
            "-2grams" in (path := source.path.with_name(source.path.name.replace(".tsv", "-2grams.tsv"))).name
            and path.exists()
        ):
            ids, times = array("i"), array("f")
            for words, count in counted(path):
                if len(pair := words.split()) == 2:
                    ids.extend(map(id_of, pair))
                    times.append(count)
            pairs += csr_matrix((times, (ids[::2], ids[1::2])), shape)
    return pairs


def _neighbour_kinds(speller: Speller, uses: Floats) -> csr_matrix:
    """A column for each of the commonest words, and for each of the commonest last two letters."""
    order = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
    own = order[:_COMMONEST_NEIGHBOURS]
    others = order[_FUNCTION_WORDS:][order[_FUNCTION_WORDS:] >= FIRST_WORD]
    endings = np.unique([speller.lexicon.word(index)[-2:] for index in others.tolist()], return_inverse=True)[1]
    ranks = np.argsort(np.argsort(-np.bincount(endings, uses[others]), kind="stable"))[endings]
    rows = np.concatenate([own, others[ranks < _ENDINGS]])
    columns = np.concatenate([np.arange(len(own)), len(own) + ranks[ranks < _ENDINGS]])
    return csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), (len(uses), len(own) + _ENDINGS))


def _unit_rows(matrix: csr_matrix) -> csr_matrix:
    return diags(1 / np.maximum(np.sqrt(np.asarray(matrix.power(2).sum(axis=1)).ravel()), 1e-6)) @ matrix


def _main_directions(matrix: csr_matrix) -> Floats:
    """By randomised SVD, which is repeatable, and takes a matrix of any rank."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], _SIZE + 16), np.float32)
    for _ in range(5):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    projected = matrix @ basis
    return np.asarray(basis @ np.linalg.eigh(projected.T @ projected)[1][:, -_SIZE:])
