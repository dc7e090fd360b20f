"""Fits the grammar network to perturbed text, and its sieve to the network's verdicts."""

import sys

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from spell_engine.grammar.edits import KEEP, Edits
from spell_engine.grammar.network import MASKED, REACH
from spell_engine.training.grammar.batches import Batch, Batches
from spell_engine.training.grammar.model import GateModel, Model

_WARM_UP, _COOL_DOWN = 0.01, 0.6  # shares of the steps
_MATRIX_RATE, _VECTOR_RATE, _OTHER_RATE = 0.002, 0.012, 0.004
_VECTOR_DECAY = 0.01
_VERDICT = 1.0  # the network's log odds of an error from which a finding may come
_MATRICES = tuple(f"{layer}.weight" for layer in ("around", "up", "down", "mix", "out"))


def fit(model: Model, sieve: GateModel, batches: Batches, edits: Edits) -> None:
    # An optimiser would import this compiler for graphics cards, which prints a page of warnings at exit.
    sys.modules.setdefault("triton", None)  # type: ignore[arg-type]
    both = nn.ModuleList([model, sieve])
    named = dict(both.named_parameters())
    vectors = [named.pop(name) for name in list(named) if name.endswith("words.weight")]
    muon = _Muon([named.pop(name) for name in list(named) if name.endswith(_MATRICES)])
    groups = [{"params": vectors, "weight_decay": _VECTOR_DECAY}, {"params": list(named.values()), "weight_decay": 0}]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    progress = trange(steps := batches.steps, desc="grammar", unit="step", disable=None)
    for step in progress:
        both.zero_grad()
        total = _loss(model, sieve, batches.at(step), edits)
        torch.autograd.backward(total)
        pace = min((step + 1) / (_WARM_UP * steps), 1, (steps - step) / (_COOL_DOWN * steps))
        for group, rate in zip(adam.param_groups, (_VECTOR_RATE, _OTHER_RATE), strict=True):
            group["lr"] = rate * pace
        adam.step()
        muon.step(_MATRIX_RATE * pace)
        progress.set_postfix(loss=f"{total.item():.3f}", refresh=False)


def _loss(model: Model, sieve: GateModel, batch: Batch, edits: Edits) -> Tensor:
    allowed = edits.allowed(batch.rows[REACH:-REACH], (np.diff(batch.rows) == 0)[REACH - 1 : -REACH])
    rows, looks, labels, is_near, paragraphs = map(torch.from_numpy, batch)
    gate, scores, near = model(rows, looks, paragraphs)
    scores = scores.masked_fill(torch.from_numpy(~allowed), MASKED)
    # The gates learn where the network speaks up, not where an error is: one that it misses is not worth a look.
    doubt = (scores[:, KEEP + 1 :].logsumexp(1) - scores[:, KEEP]).detach()
    verdicts = torch.sigmoid(2 * (doubt - _VERDICT))
    return (
        functional.cross_entropy(scores, labels)
        + 0.1 * functional.binary_cross_entropy_with_logits(near, is_near.float())
        + 0.5 * functional.binary_cross_entropy_with_logits(gate, verdicts)
        + functional.binary_cross_entropy_with_logits(sieve.read(rows, looks)[1], verdicts)
    )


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
