"""The reference grammar corrector: an LSTM encoder and decoder with attention, and masked logits.

Each output token is one of the input's or of a small corrective set. Words outside the vocabulary are copied through,
in their order. Run as a program, it trains on movie dialogue and saves the model for benchmarks/grammar.py.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

import torch
from torch import nn
from tqdm import tqdm

from shuddho import Checker
from spell_engine.training.files import lines
from spell_engine.training.grammar.spoiling import with_grammar_errors

KINDS = ("article", "homophone")
PAD, RARE, START, END = range(4)
WORDS, WIDTH, LONGEST, BATCH = 2000, 128, 40, 64


def tokens_of(checker, text):
    return checker.tokenizer.tokens(text.lower().replace("’", "'"))


class Reference(nn.Module):
    def __init__(self, words, corrective):
        super().__init__()
        self.words, self.corrective = words, corrective
        self.ids = {word: number for number, word in enumerate(words, END + 1)}
        self.inputs, self.outputs = (nn.Embedding(len(words) + END + 1, WIDTH) for _ in range(2))
        nn.init.normal_(self.outputs.weight, std=0.1)
        self.encoder = nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True, batch_first=True)
        self.decoder = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.query, self.mix = nn.Linear(WIDTH, WIDTH), nn.Linear(2 * WIDTH, WIDTH)

    def numbered(self, sentences):
        rows = [torch.tensor([*(self.ids.get(token, RARE) for token in tokens), END]) for tokens in sentences]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True)

    def encode(self, source):
        allowed = torch.zeros(len(source), len(self.outputs.weight), dtype=torch.bool).scatter(1, source, True)
        allowed[:, [self.ids[word] for word in self.corrective]] = True
        allowed[:, PAD] = False
        return self.encoder(self.inputs(source))[0], source == PAD, allowed

    def decode(self, previous, encoded, state=None):
        memory, is_padding, allowed = encoded
        hidden, state = self.decoder(self.inputs(previous), state)
        weights = (self.query(hidden) @ memory.transpose(1, 2)).masked_fill(is_padding[:, None], -1e4).softmax(2)
        mixed = self.mix(torch.cat([hidden, weights @ memory], 2)).tanh()
        return (mixed @ self.outputs.weight.T).masked_fill(~allowed[:, None], -1e4), state

    @torch.no_grad()
    def correct(self, sentences):
        source = self.numbered(sentences)
        encoded, state, output = self.encode(source), None, [torch.full((len(source), 1), START)]
        for _ in range(source.shape[1] + 5):
            logits, state = self.decode(output[-1], encoded, state)
            output.append(logits.argmax(2))
        for tokens, row in zip(sentences, torch.cat(output[1:], 1).tolist(), strict=True):
            rare = (token for token in tokens if token not in self.ids)
            numbers = row[: [*row, END].index(END)]
            yield [next(rare, "") if number == RARE else self.words[number - END - 1] for number in numbers]


def load(path):
    saved = torch.load(path)
    model = Reference(saved["words"], saved["corrective"])
    model.load_state_dict(saved["weights"])
    return model


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds en/train")
    parser.add_argument("model", type=Path, help="where to save it")
    parser.add_argument("--epochs", type=int, default=3)
    arguments = parser.parse_args()
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    checker, random = Checker(), Random(1)
    clean = [line for line in lines(arguments.data / "en/train/dialogs.txt.xz") if len(line.split()) < LONGEST]
    targets = [tokens_of(checker, line) for line in clean]
    words = [word for word, _ in Counter(token for tokens in targets for token in tokens).most_common(WORDS)]
    model = optimiser = None
    for epoch in range(arguments.epochs):
        sources = [tokens_of(checker, one.text) for one in with_grammar_errors(checker, clean, KINDS, epoch)]
        pairs = list(zip(sources, targets, strict=True))
        if model is None:
            corrective = {token for source, target in pairs for token in target if token not in source}
            model = Reference(words, sorted(corrective.intersection(words)))
            optimiser = torch.optim.Adam(model.parameters(), fused=True)
        can_say = set(model.corrective)
        pairs = [(source, target) for source, target in pairs if set(target) <= can_say.union(source)]
        pairs.sort(key=lambda pair: len(pair[1]) + random.random())
        batches = [pairs[start : start + BATCH] for start in range(0, len(pairs), BATCH)]
        random.shuffle(batches)
        for step, batch in enumerate(tqdm(batches, f"epoch {epoch + 1}", mininterval=30)):
            source, target = map(model.numbered, zip(*batch, strict=True))
            logits, _ = model.decode(nn.functional.pad(target[:, :-1], (1, 0), value=START), model.encode(source))
            loss = nn.functional.cross_entropy(logits.flatten(0, 1), target.flatten(), ignore_index=PAD)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.param_groups[0]["lr"] = 0.004 * min(1, 2 - 2 * (epoch + step / len(batches)) / arguments.epochs)
            optimiser.step()
        torch.save({"words": words, "corrective": model.corrective, "weights": model.state_dict()}, arguments.model)


if __name__ == "__main__":
    main()
