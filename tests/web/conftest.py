import pytest

from web.page_driver import WebServer


@pytest.fixture(scope="session")
def config_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("config") / "shuddho"


@pytest.fixture(scope="session")
def shared_server(config_folder):
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("XDG_CONFIG_HOME", str(config_folder.parent))
        server = WebServer()
    with server:
        yield server


@pytest.fixture
def server(shared_server, config_folder):
    """One process for most tests, since each start loads the packs anew. Its user's files last for one test."""
    yield shared_server
    for path in config_folder.glob("*"):
        path.unlink()
