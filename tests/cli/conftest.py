import json

import pytest


@pytest.fixture
def found(shuddho):
    """The path and word of each finding of a `check` that has no trouble."""

    def found(*arguments):
        done = shuddho("check", *(arguments or ["."]), "--format", "json")
        assert done.returncode in (0, 1), done.stderr
        return [(one["path"], one["word"]) for one in json.loads(done.stdout)]

    return found
