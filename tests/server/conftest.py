from contextlib import ExitStack

import pytest

from lsp_client import Client


@pytest.fixture
def start():
    """Starts a server, which is stopped when the test ends."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Client(*arguments, **options))


@pytest.fixture
def pushed_to(start):
    return start().initialize()


@pytest.fixture
def pulling(start):
    return start().initialize(pulls=True)
