"""The grammar network in torch, for training. `spell_engine.grammar.network` runs it, and a test holds them equal."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from spell_engine.arrays import Floats
from spell_engine.grammar.network import EPSILON, HEADS, MASKED, REACH, WINDOW
from spell_engine.grammar.vocabulary import LOOKS

VECTOR_SIZE, _WIDTH, _HIDDEN, _BLOCKS = 80, 128, 256, 3


def _normalised(states: Tensor) -> Tensor:
    return states * torch.rsqrt((states * states).mean(-1, keepdim=True) + EPSILON)


class _Feed(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.up, self.down = nn.Linear(_WIDTH, _HIDDEN), nn.Linear(_HIDDEN, _WIDTH)

    def forward(self, states: Tensor) -> Tensor:
        change: Tensor = self.down(self.up(_normalised(states)).relu_())
        return states + change


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix, self.out, self.feed = nn.Linear(_WIDTH, 3 * _WIDTH), nn.Linear(_WIDTH, _WIDTH), _Feed()
        # The heads start out looking near or far, left or right, which a short training would be slow to find.
        offsets = torch.arange(1 - WINDOW, WINDOW)
        aims = ((-1, 1.0), (1, 1.0), (-3, 0.25), (0, 0.15))
        self.distances = nn.Parameter(torch.stack([-slope * (offsets - aim).abs() for aim, slope in aims]).clamp(-8))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        queries, keys, values = (
            self.mix(_normalised(states)).view(-1, WINDOW, 3, HEADS, _WIDTH // HEADS).permute(2, 0, 3, 1, 4)
        )
        distances = torch.arange(WINDOW) - torch.arange(WINDOW)[:, None] + WINDOW - 1
        scores = queries @ keys.transpose(2, 3) * keys.shape[3] ** -0.5 + self.distances[:, distances] + mask
        heard = (scores.softmax(3) @ values).transpose(1, 2).reshape(states.shape)
        result: Tensor = self.feed(states + self.out(heard))
        return result


class Model(nn.Module):
    def __init__(self, vectors: Floats, labels: int) -> None:
        super().__init__()
        self.words = nn.Embedding(len(vectors), VECTOR_SIZE, sparse=True, _weight=torch.tensor(vectors))
        self.looks = nn.Embedding(LOOKS, VECTOR_SIZE, _weight=torch.randn(LOOKS, VECTOR_SIZE) * 0.3)
        self.around, self.feed = nn.Linear((2 * REACH + 1) * VECTOR_SIZE, _WIDTH), _Feed()
        self.blocks = nn.ModuleList(_Block() for _ in range(_BLOCKS))
        self.gate, self.labels = nn.Linear(_WIDTH, 1), nn.Linear(_WIDTH, labels + 1)

    def forward(self, rows: Tensor, looks: Tensor, paragraphs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For whole windows with `REACH` more tokens at each end: the gate's odds, the labels' scores, the near odds.

        `paragraphs` numbers the tokens within the windows, and is negative in the gaps.
        """
        vectors = self.words(rows) + self.looks(looks)
        around = torch.cat([vectors[shift : shift + len(paragraphs)] for shift in range(2 * REACH + 1)], 1)
        states = self.feed(self.around(around))
        gate = self.gate(_normalised(states))[:, 0]
        paragraphs = paragraphs.view(-1, 1, WINDOW)
        mask = (paragraphs[..., None] != paragraphs[:, :, None]) * MASKED
        for block in self.blocks:
            states = block(states, mask)
        scores = functional.linear(_normalised(states), self.labels.weight, self.labels.bias)
        return gate, scores[:, :-1], scores[:, -1]
