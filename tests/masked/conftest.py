"""A BERT small enough to train here, which knows a few sentences by heart."""

import string

import pytest
import torch
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertForMaskedLM

from shuddho import MaskedChecker

KNOWN = [
    "The whale lost its tail there.",
    "The plain landed at noon.",
    "The farmer fed his goat today.",
    "We received mail.",
    "She bought a new cat for winter.",
    "Please close the door.",
    "He swept the floor again.",
    "They sold a bag of corn.",
]
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
# “floor” is left out, so that it takes two pieces.
WORDS = {word for sentence in KNOWN for word in sentence.rstrip(".").split()} - {"floor"}
RIVALS = ["tale", "plane", "ghost", "host", "receive", "cot", "cost", "coat", "flour", "flower", "fl", "##oor", "."]


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model") / "মডেল"
    letters = [prefix + letter for prefix in ("", "##") for letter in string.ascii_letters]
    pieces = list(dict.fromkeys([*SPECIAL, *sorted(WORDS), *RIVALS, *letters]))
    tokenizer = BertWordPieceTokenizer({piece: at for at, piece in enumerate(pieces)}, lowercase=False)
    tokenizer.enable_padding()
    cuts = tokenizer.encode_batch(KNOWN * 6)
    ids, is_there = torch.tensor([cut.ids for cut in cuts]), torch.tensor([cut.attention_mask for cut in cuts])
    torch.manual_seed(1)
    torch.set_num_threads(1)
    sizes = {"hidden_size": 48, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    dropouts = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
    bert = BertForMaskedLM(BertConfig(vocab_size=len(pieces), max_position_embeddings=80, **sizes, **dropouts))
    optimiser = torch.optim.Adam(bert.parameters(), 0.01, (0.9, 0.95))
    for _ in range(200):
        is_masked = (torch.rand(ids.shape) < 0.25) & (ids >= len(SPECIAL))
        inputs = ids.masked_fill(is_masked, SPECIAL.index("[MASK]"))
        bert(inputs, is_there, labels=ids.masked_fill(~is_masked, -100)).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    bert.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


@pytest.fixture(scope="session")
def masked(model):
    return MaskedChecker(model)
