"""Where the personal model is kept. Importing this is cheap, and brings no NumPy."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spell_engine.personal.model import PersonalModel


def model_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("shuddho", appauthor=False) / "personal" / "model.npz"


@lru_cache(1)
def stored_model(path: Path, _stamp: object) -> PersonalModel:
    """Read again only when the file's stamp has changed."""
    from spell_engine.personal.model import PersonalModel

    return PersonalModel.load(path)
