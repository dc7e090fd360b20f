import shutil
from pathlib import Path

import pytest

from shuddho import MaskedChecker


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A tiny BERT that knows the sentences in `checkpoints/make.py` by heart."""
    return shutil.copytree(Path(__file__).parent / "checkpoints/trained", tmp_path_factory.mktemp("model") / "মডেল")


@pytest.fixture(scope="session")
def masked(model):
    return MaskedChecker(model)
