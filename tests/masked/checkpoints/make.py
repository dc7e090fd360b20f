# /// script
# dependencies = ["torch", "transformers"]
# ///
"""Write the tests' checkpoints, each with what the transformers library makes of it in `expected.json`.

Run it in an environment of its own, since transformers needs an older tokenizers than Shuddho does.
"""

import json
import string
from pathlib import Path

import torch
from tokenizers import BertWordPieceTokenizer
from transformers import AutoConfig, AutoModelForMaskedLM, BertConfig, BertForMaskedLM

HERE = Path(__file__).parent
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


def write_random(kind, is_tied):
    sizes = {"vocab_size": 60, "hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
    sizes |= {"intermediate_size": 96, "hidden_dim": 96, "max_position_embeddings": 10, "tie_word_embeddings": is_tied}
    torch.manual_seed(1)
    model = AutoModelForMaskedLM.from_config(AutoConfig.for_model(kind, **sizes)).eval()
    pieces, asked = [5, 17, 40, 4, 22, 9], [1, 3]
    with torch.no_grad():
        for weights in model.parameters():
            weights += 0.1 * torch.randn_like(weights)
        logits = model(torch.tensor([pieces])).logits[0, asked].tolist()
    model.save_pretrained(HERE / kind)
    (HERE / kind / "expected.json").write_text(json.dumps({"pieces": pieces, "asked": asked, "logits": logits}))


def write_trained(folder):
    """A BERT that knows a few sentences by heart."""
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

    def log_probability(text, piece):
        cut = tokenizer.encode(text)
        logits = bert.eval()(torch.tensor([cut.ids])).logits[0, cut.tokens.index("[MASK]")]
        return logits.log_softmax(0)[tokenizer.token_to_id(piece)].item()

    floor = log_probability("the [MASK] [MASK].", "fl") + log_probability("the fl [MASK].", "##oor")
    (folder / "expected.json").write_text(json.dumps({"floor": floor, "door": log_probability("the [MASK].", "door")}))


if __name__ == "__main__":
    write_random("bert", is_tied=True)
    write_random("distilbert", is_tied=True)
    write_random("xlm-roberta", is_tied=False)
    write_trained(HERE / "trained")
