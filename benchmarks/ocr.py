"""Measures the correction of scans: python benchmarks/ocr.py LANGUAGE CLEAN_TEXT [--pairs FILE]

Without pairs of scanned and true lines, some of the clean text is printed and scanned, which needs Tesseract.
"""

import argparse
import json
import re
import time
import unicodedata
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from shuddho import Checker
from spell_engine.ocr.checker import for_scans
from spell_engine.project.fixing import corrections, fixed
from spell_engine.training.files import lines
from spell_engine.training.ocr.misreadings import stretches
from spell_engine.training.ocr.pairs import Pair, lines_to_print, read_pairs
from spell_engine.words.reading import Standing

SEED = 2
LINES = 600


def words(text):
    """Punctuation and half-spaces count, and Persian's optional vowel marks do not."""
    return re.sub("[\u064b-\u0652]", "", unicodedata.normalize("NFC", text)).split()


def word_errors(texts, truths):
    wrong = sum(Levenshtein.distance(words(text), words(true)) for text, true in zip(texts, truths, strict=True))
    return wrong / sum(len(words(true)) for true in truths)


def corrected(checker, texts):
    start = time.process_time()
    found = checker.check_documents([(text, "plaintext") for text in texts])
    speed = sum(len(text.split()) for text in texts) / (time.process_time() - start)
    return [fixed(text, corrections(some)) for text, some in zip(texts, found, strict=True)], found, round(speed)


def non_word_errors(checker, language, pair, findings):
    """For each misread word that is no known word as written: whether it is underlined, changed and put right."""
    reader = checker.speller(language).reader

    def only_words(text):
        tokens = checker.tokenizer.tokens(" ".join(words(text)))
        return [token for token in tokens if checker.tokenizer.classify(token) is language]

    for start, scanned, true in stretches(pair):
        wrong = [reader.word(word) for word in only_words(scanned) if word not in only_words(true)]
        if any(word.standing != Standing.SETTLED or word.misencoded for word in wrong):
            touching = [one for one in findings if one.start < start + len(scanned) and one.end > start]
            made = corrections(touching)
            first, last = (
                min([start, *(one.start for one in touching)]),
                max([start + len(scanned), *(one.end for one in touching)]),
            )
            after = fixed(pair.scanned[first:last], [(one.shifted(-first), text) for one, text in made])
            kind = "misspelt" if any(word.standing != Standing.SETTLED for word in wrong) else "misencoded"
            yield (
                kind,
                bool(touching),
                only_words(after) != only_words(scanned),
                only_words(after) == only_words(true),
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("clean", type=Path)
    parser.add_argument("--pairs", type=Path)
    parser.add_argument("--pack", action="append", default=[])
    arguments = parser.parse_args()
    checker = for_scans(Checker(arguments.pack))
    language = next(one for one in checker.languages if one.code == arguments.language)
    clean = list(lines(arguments.clean))
    if arguments.pairs:
        pairs = list(read_pairs(arguments.pairs))
    else:
        from spell_engine.training.ocr.scanner import Scanner

        printed = lines_to_print(clean, LINES, SEED)
        pairs = list(map(Pair, Scanner(language.folder, SEED).scanned(printed), printed, strict=True))
    scans, truths = zip(*pairs, strict=True)
    checker.check(truths[0])
    results, found, speed = corrected(checker, scans)
    before, after = word_errors(scans, truths), word_errors(results, truths)
    figures = {"wer_before": 100 * before, "wer_after": 100 * after, "fewer": 100 - 100 * after / before}
    errors = [
        one for pair, some in zip(pairs, found, strict=True) for one in non_word_errors(checker, language, pair, some)
    ]
    for name, some in (("non_words", errors), ("misspelt_non_words", [one for one in errors if one[0] == "misspelt"])):
        rates = {
            verb: round(100 * sum(one[at] for one in some) / len(some), 1)
            for at, verb in enumerate(("underlined", "changed", "corrected"), 1)
        }
        figures[name] = {"count": len(some), **rates}
    results, found, clean_speed = corrected(checker, clean)
    figures["clean_lost_per_1000"] = 1000 * word_errors(results, clean)
    figures["clean_underlined_per_1000"] = 1000 * sum(map(len, found)) / sum(len(line.split()) for line in clean)
    figures |= {"scanned_words_per_s": speed, "clean_words_per_s": clean_speed}
    print(json.dumps({name: round(one, 2) if isinstance(one, float) else one for name, one in figures.items()}))


if __name__ == "__main__":
    main()
