"""The grammar networks in torch, for training. A test holds them equal to `spell_engine.grammar.network`."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from spell_engine.arrays import Floats
from spell_engine.grammar.network import EPSILON, HEADS, MASKED, REACH
from spell_engine.grammar.vocabulary import LOOKS

WIDEST = 16  # tokens in a window of training, where those at its ends are judged too


def _normalised(states: Tensor) -> Tensor:
    return states * torch.rsqrt((states * states).mean(-1, keepdim=True) + EPSILON)


class _Feed(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.up, self.down = nn.Linear(width, hidden), nn.Linear(hidden, width)

    def forward(self, states: Tensor) -> Tensor:
        change: Tensor = self.down(self.up(_normalised(states)).relu_())
        return states + change


class _Block(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.mix, self.out, self.feed = nn.Linear(width, 3 * width), nn.Linear(width, width), _Feed(width, hidden)
        # The heads start out looking near or far, left or right, which a short training would be slow to find.
        offsets = torch.arange(1 - WIDEST, WIDEST)
        aims = ((-1, 1.0), (1, 1.0), (-3, 0.25), (0, 0.15))
        self.distances = nn.Parameter(torch.stack([-slope * (offsets - aim).abs() for aim, slope in aims]).clamp(-8))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        mixed = self.mix(_normalised(states)).view(len(mask), -1, 3, HEADS, states.shape[1] // HEADS)
        queries, keys, values = mixed.permute(2, 0, 3, 1, 4)
        columns = torch.arange(mixed.shape[1])
        distances = self.distances[:, columns - columns[:, None] + WIDEST - 1]
        scores = queries @ keys.transpose(2, 3) * keys.shape[3] ** -0.5 + distances + mask
        heard = (scores.softmax(3) @ values).transpose(1, 2).reshape(states.shape)
        result: Tensor = self.feed(states + self.out(heard))
        return result


class GateModel(nn.Module):
    def __init__(self, vectors: Floats, width: int, hidden: int) -> None:
        super().__init__()
        size = vectors.shape[1]
        self.words = nn.Embedding(len(vectors), size, _weight=torch.tensor(vectors))
        self.looks = nn.Embedding(LOOKS, size, _weight=torch.randn(LOOKS, size) * 0.3)
        self.around, self.feed = nn.Linear((2 * REACH + 1) * size, width), _Feed(width, hidden)
        self.gate = nn.Linear(width, 1)

    def read(self, rows: Tensor, looks: Tensor) -> tuple[Tensor, Tensor]:
        """The states and the gate's odds of all but the first and last `REACH` tokens."""
        vectors = self.words(rows) + self.looks(looks)
        around = torch.cat([vectors[shift : shift + len(rows) - 2 * REACH] for shift in range(2 * REACH + 1)], 1)
        states = self.feed(self.around(around))
        return states, self.gate(_normalised(states))[:, 0]


class Model(GateModel):
    """`hidden` has the size of the gate's hidden layer, and then that of each attention block's."""

    def __init__(self, vectors: Floats, width: int, hidden: Sequence[int], labels: int) -> None:
        super().__init__(vectors, width, hidden[0])
        self.blocks = nn.ModuleList(_Block(width, size) for size in hidden[1:])
        self.labels = nn.Linear(width, labels + 1)

    def forward(self, rows: Tensor, looks: Tensor, paragraphs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For whole windows with `REACH` more tokens at each end: the gate's odds, the labels' scores, the near odds.

        `paragraphs` has a line for each window, which numbers its tokens and is negative in the gaps.
        """
        states, gate = self.read(rows, looks)
        mask = (paragraphs[:, None, :, None] != paragraphs[:, None, None]) * MASKED
        for block in self.blocks:
            states = block(states, mask)
        scores = self.labels(_normalised(states))
        return gate, scores[:, :-1], scores[:, -1]
