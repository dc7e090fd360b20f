"""The numbers of a BERT, DistilBERT, RoBERTa or XLM-R checkpoint, under one set of names."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from safetensors import safe_open

from spell_engine.arrays import Floats
from spell_engine.errors import ModelError

_BERTS, _ROBERTAS = ("bert", "distilbert"), ("roberta", "xlm-roberta", "camembert")
_RENAMINGS = [
    (re.compile(old), new)
    for old, new in [
        (r"^(bert|distilbert|roberta)\.((encoder|transformer)\.)?", ""),
        (r"\.gamma$", ".weight"),
        (r"\.beta$", ".bias"),
        (r"embeddings\.(word|position|token_type)_embeddings", r"\1"),
        (r"embeddings\.LayerNorm", "norm"),
        (r"attention\.(self\.)?([qkv])(uery|ey|alue|_lin)", r"\2"),
        (r"attention\.(output\.dense|out_lin)", "mix"),
        (r"attention\.output\.LayerNorm|sa_layer_norm", "mix_norm"),
        (r"intermediate\.dense|ffn\.lin1", "up"),
        (r"output\.dense|ffn\.lin2", "down"),
        (r"output\.LayerNorm|output_layer_norm", "down_norm"),
        (r"cls\.predictions\.transform\.dense|lm_head\.dense|vocab_transform", "head"),
        (r"cls\.predictions\.transform\.LayerNorm|lm_head\.layer_norm|vocab_layer_norm", "head_norm"),
        (r"(cls\.predictions|lm_head)(\.decoder)?|vocab_projector", "output"),
    ]
]


class Config(NamedTuple):
    layers: int
    heads: int
    epsilon: float
    first_position: int


def read_config(path: Path) -> Config:
    try:
        values = json.loads(path.read_bytes())
        kind = values["model_type"]
        if kind not in _BERTS + _ROBERTAS:
            raise ModelError(f"{path}: the model is a {kind}, and not one of {', '.join(_BERTS + _ROBERTAS)}")
        for key, usual in (("hidden_act", "gelu"), ("activation", "gelu"), ("position_embedding_type", "absolute")):
            if values.get(key, usual) != usual:
                raise ModelError(f"{path}: only a model whose {key} is {usual} can be used")
        return Config(
            int(values.get("n_layers") or values["num_hidden_layers"]),
            int(values.get("n_heads") or values["num_attention_heads"]),
            float(values.get("layer_norm_eps", 1e-12)),
            int(values.get("pad_token_id", 1)) + 1 if kind in _ROBERTAS else 0,
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path} is not a model's configuration: {error!r}") from error


class Weights:
    """The file is memory-mapped, so the rows of pieces that no text has are never read."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = cast(Any, safe_open(path, "numpy"))
        self._names: dict[str, str] = {_renamed(name): name for name in self._file.keys()}  # noqa: SIM118 - it is no dict
        # Most models score a piece with the vector that they read it by.
        self._names.setdefault("output.weight", self._stored("word.weight"))

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(self._stored(name)), np.float32)

    def rows(self, name: str, indices: Iterable[int]) -> Floats:
        table = self._file.get_slice(self._stored(name))
        return np.concatenate([table[index : index + 1] for index in indices], dtype=np.float32)

    def _stored(self, name: str) -> str:
        if name not in self._names:
            raise ModelError(f"{self._path} is not a whole masked language model: it has no {name}")
        return self._names[name]


def _renamed(name: str) -> str:
    for old, new in _RENAMINGS:
        name = old.sub(new, name)
    return name
