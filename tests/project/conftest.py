import pytest

from spell_engine.project.workspace import Workspace


@pytest.fixture
def troubles():
    return []


@pytest.fixture
def workspace(tmp_path, home, troubles):
    return Workspace(["bn", "en", "fa"], [tmp_path], lambda error: troubles.append(str(error)))
