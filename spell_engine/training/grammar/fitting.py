"""Fits the grammar network to perturbed text."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from spell_engine.arrays import Floats
from spell_engine.grammar.edits import KEEP, Edits
from spell_engine.grammar.network import MASKED, REACH, WINDOW
from spell_engine.training.grammar.corpus import Text
from spell_engine.training.grammar.model import VECTOR_SIZE, Model
from spell_engine.training.grammar.perturbation import Perturbed

STEP_TOKENS = 96 * WINDOW
BATCH = STEP_TOKENS + 2 * REACH
_NEIGHBOURS = 400
_WARM_UP, _COOL_DOWN = 0.01, 0.6  # shares of the steps


def first_vectors(texts: Sequence[Text], size: int) -> Floats:
    """Words that keep the same company start out alike, so that a rare one need not be learnt from its few errors."""
    uses = np.asarray(sum(np.bincount(text.rows, minlength=size) for text in texts))
    columns = np.minimum(np.argsort(np.argsort(-uses, kind="stable")), _NEIGHBOURS)
    parts = []
    for offset, weight in ((-2, 0.6), (-1, 1.0), (1, 1.0), (2, 0.6)):
        counts = np.zeros(size * (_NEIGHBOURS + 1), np.float32)
        for text in texts:
            np.add.at(
                counts,
                text.rows.astype(np.int64) * (_NEIGHBOURS + 1) + columns[np.roll(text.rows, -offset)],
                np.float32(1),
            )
        table = counts.reshape(size, -1)
        parts.append(weight * np.sqrt(table / (uses[:, None] + 1).astype(np.float32)))
        parts[-1] /= (table.sum(axis=0) / uses.sum() + 1e-4).astype(np.float32) ** 0.25
    company = np.hstack(parts)
    company -= company.mean(axis=0)
    weighted = company * (uses[:, None] ** 0.25).astype(np.float32)
    spreads, axes = np.linalg.eigh(weighted.T @ weighted)
    vectors = company @ axes[:, -VECTOR_SIZE:] / np.maximum(spreads[-VECTOR_SIZE:], 1e-6) ** 0.25
    return np.asarray(vectors / np.sqrt((vectors**2).mean(axis=1, keepdims=True) + 1e-12), np.float32)


class _Muon:
    """Momentum, made orthogonal for each matrix. It learns from half the text that Adam needs."""

    def __init__(self, matrices: list[Tensor]) -> None:
        self._matrices, self._momenta = matrices, [torch.zeros_like(matrix) for matrix in matrices]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            assert matrix.grad is not None
            update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
            is_tall = matrix.shape[0] > matrix.shape[1]
            update = (update.T if is_tall else update) / (update.square().sum().sqrt() + 1e-9)
            # torch's own does these Newton-Schulz steps in bfloat16, which most CPUs are slow at.
            for _ in range(4):
                square = update @ update.T
                update = torch.addmm(
                    update, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), update, beta=3.4445
                )
            matrix.mul_(1 - rate * 0.05).sub_(
                update.T if is_tall else update, alpha=rate * 0.2 * max(matrix.shape) ** 0.5
            )


def fit(model: Model, batches: Iterator[Perturbed], edits: Edits, gap: int, steps: int) -> None:
    named = dict(model.named_parameters())
    inner: list[Tensor] = [
        one for name, one in named.items() if name.startswith(("around", "feed", "blocks")) and name.endswith("weight")
    ]
    others = [one for one in named.values() if one is not model.words.weight and all(one is not at for at in inner)]
    muon = _Muon(inner)
    adams = [
        torch.optim.Adam(others, 0.004, (0.9, 0.98), fused=True),
        torch.optim.SparseAdam([model.words.weight], 0.012),
    ]
    progress = trange(steps, desc="grammar", unit="step", disable=None)
    for step in progress:
        model.zero_grad()
        total = loss(model, next(batches), edits, gap)
        torch.autograd.backward(total)
        pace = min((step + 1) / (_WARM_UP * steps), 1, (steps - step) / (_COOL_DOWN * steps))
        muon.step(0.002 * pace)
        for adam in adams:
            adam.param_groups[0]["lr"] = adam.defaults["lr"] * pace
            adam.step()
        progress.set_postfix(loss=f"{total.item():.3f}", refresh=False)


def loss(model: Model, batch: Perturbed, edits: Edits, gap: int) -> Tensor:
    inside = slice(REACH, -REACH)
    rows, is_error = batch.rows[inside], batch.labels != KEEP
    paragraphs = np.where(rows == gap, -1, np.cumsum(rows == gap))
    gate, scores, near = model(*map(torch.from_numpy, (batch.rows, batch.looks, paragraphs)))
    allowed = edits.allowed(rows, rows == batch.rows[REACH - 1 : -REACH - 1])
    is_near = np.convolve(is_error, np.ones(5), "same")[inside] > 0
    scores = scores.masked_fill(torch.from_numpy(~allowed), MASKED)
    return (
        functional.cross_entropy(scores, torch.from_numpy(batch.labels[inside]))
        + 0.3 * functional.binary_cross_entropy_with_logits(gate, torch.from_numpy(is_error[inside]).float())
        + 0.1 * functional.binary_cross_entropy_with_logits(near, torch.from_numpy(is_near).float())
    )
