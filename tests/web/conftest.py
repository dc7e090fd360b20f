import pytest

from web.page_driver import CHROMIUM, WebServer, chromium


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


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens the page. Every visit must end with no request to another origin, no breach of policy and no exception."""
    contexts, faults = [], []

    def visit(server, **options):
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Failed to load" in line.text or faults.append(line.text))
        with page.expect_response("**/api/status"):
            page.goto(server.url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit, server):
    return visit(server, locale="en-GB")
