import unicodedata

import pytest

from spell_engine.languages import BUILT_IN
from spell_engine.words.language import Language


@pytest.fixture(scope="session")
def languages():
    return {language.code: language for language in map(Language, BUILT_IN)}


@pytest.fixture
def check(checker):
    """Asserts that `text` has just the findings in `expected`, word to first fix, and all of them with `code`."""

    def check(text, expected, code=None):
        findings = checker.check(text)
        found = [(finding.word, finding.suggestions[0].text if finding.suggestions else None) for finding in findings]
        assert found == [(word, fix and unicodedata.normalize("NFC", fix)) for word, fix in expected.items()]
        assert all(text[finding.start : finding.end] == finding.word for finding in findings)
        if code:
            assert {finding.code for finding in findings} == {code}
        return findings

    return check


@pytest.fixture(scope="session")
def lexicon_of():
    return lambda checker, code: checker.speller(next(one for one in checker.languages if one.code == code)).lexicon
