"""Where a model's files are, and fetching them when the user asks."""

import re
from importlib.util import find_spec
from pathlib import Path

from spell_engine.errors import ModelError

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"
CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_EXTRA = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


def is_hub_name(model: str) -> bool:
    """Any other value of the setting names a folder."""
    return bool(_HUB_NAME.fullmatch(model))


def require_extra() -> None:
    if missing := [name for name in _EXTRA if not find_spec(name)]:
        raise ModelError(
            f'a language model needs {missing[0]}: install Shuddho with its model extra, as in pip install ".[model]"'
        )


def folder_of(model: str | Path) -> Path:
    """The folder that has all of `FILES`. A hub name is looked up among the models that were fetched."""
    require_extra()
    if isinstance(model, str) and is_hub_name(model):
        return _fetched(model)
    folder = Path(model)
    if not folder.is_dir():
        raise ModelError(f"the model {model} is neither a folder nor a hub name such as {DEFAULT_MODEL}")
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise ModelError(f"the model in {folder} has no {missing[0]}")
    return folder


def fetch(name: str) -> Path:
    """Downloads what is not yet in the hub's cache, with progress on a terminal."""
    require_extra()
    from huggingface_hub import hf_hub_download

    from spell_engine.masked.weights import read_config

    if not is_hub_name(name):
        raise ModelError(f"{name} is not a hub name such as {DEFAULT_MODEL}")

    def download(file: str) -> Path:
        try:
            return Path(hf_hub_download(name, file))
        except Exception as error:  # The hub's client lets those of its HTTP library through.
            raise ModelError(f"cannot fetch {file} of {name}: {' '.join(str(error).split())}") from error

    # A model of another kind is refused before its weights are fetched.
    read_config(download(CONFIG))
    download(TOKENIZER)
    return download(WEIGHTS).parent


def _fetched(name: str) -> Path:
    from huggingface_hub import try_to_load_from_cache

    try:
        paths = [path for file in FILES if isinstance(path := try_to_load_from_cache(name, file), str)]
    except ValueError as error:
        raise ModelError(f"{name} is not a hub name: {error}") from error
    if len(paths) < len(FILES):
        raise ModelError(
            f"the model {name} has not been fetched: run “shuddho fetch {name}”, or write a folder as ./{name}"
        )
    return Path(paths[0]).parent
