import pytest

from shuddho import Code
from spell_engine.masked.scans import MaskedScanChecker, knots
from spell_engine.ocr.checker import ScanChecker
from spell_engine.ocr.corrector import Alternative
from spell_engine.project.fixing import corrections, fixed


def reading(scan, word, text, probability, as_scanned):
    start = scan.index(word)
    return Alternative(start, start + len(word), text, probability, as_scanned, Code.WRONG_WORD)


@pytest.mark.parametrize(
    ("scan", "offer", "without", "with_model"),
    [
        ("The whale lost its tale there.", ("tale", "tail", 0.4, 0.6), "tale", "tail"),
        ("The plain landed at noon.", ("plain", "plane", 0.85, 0.15), "plane", "plain"),
    ],
)
def test_the_model_decides_a_close_call(model, monkeypatch, scan, offer, without, with_model):
    monkeypatch.setattr(ScanChecker, "alternatives", lambda *_: [[reading(scan, *offer)]])
    for checker, word in ((ScanChecker(), without), (MaskedScanChecker(model), with_model)):
        assert fixed(scan, corrections(checker.check(scan))) == scan.replace(offer[0], word)


def test_overlapping_readings_share_a_gap_in_the_corrected_text():
    scan = "Tbe far mer fed it."
    offers = [("Tbe", "The", 0.99, 0), ("far mer", "farmer", 0.5, 0.2), ("mer", "men", 0.3, 0.2)]
    (knot,) = knots(scan, [reading(scan, *offer) for offer in offers])
    assert knot.gap == ("The ", ("farmer", "far men", "far mer"), " fed it.")
