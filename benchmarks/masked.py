"""The figures of docs/language-model.md, and the weights behind them."""

import argparse
import json
import shelve
import time
from collections import Counter
from math import exp
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from rapidfuzz.distance import Levenshtein

from shuddho import Checker, Code
from spell_engine.masked.checker import MaskedChecker, judge_of, load_model
from spell_engine.masked.files import DEFAULT_MODEL
from spell_engine.masked.judge import BALANCE_FILE
from spell_engine.project.fixing import sure_fixes
from spell_engine.training.balance import Fitter
from spell_engine.training.evaluation import evaluate, right_ranks, touches
from spell_engine.training.examples import read_examples
from spell_engine.training.ocr.pairs import material_of
from spell_engine.training.recipe import read_recipe

REAL_SETS = {"bn": "comments.jsonl", "en": "web.jsonl", "fa": "realword.jsonl"}
NON_WORD_SETS = {"bn": "comments.jsonl", "en": "commits.jsonl", "fa": "nevise.jsonl"}
SEED = 1
SCANNED_LINES = 700


class Remembering:
    """A model whose answers are kept in a file, so that a second run takes seconds."""

    def __init__(self, model, path):
        self._model, self._known = model, shelve.open(str(path))  # noqa: SIM115

    def fillings(self, gaps, letters):
        new = [gap for gap in gaps if repr(gap) not in self._known]
        self._known.update(zip(map(repr, new), self._model.fillings(new, letters), strict=True))
        self._known.sync()
        return [self._known[repr(gap)] for gap in gaps]


def sample(path, words, kind=None):
    """Lines at random, up to so many words. With `kind`, those that have such an error."""
    examples = [one for one in read_examples(path) if not kind or any(error.kind == kind for error in one.errors)]
    Random(SEED).shuffle(examples)
    for example in examples:
        if words > 0:
            words -= len(example.text.split())
            yield example


def caught(checker, examples, kind=None):
    kinds = evaluate(checker.configured(grammar=False).check_paragraphs, examples)["errors"]
    groups = [one for name, one in kinds.items() if kind in (None, name)]
    count = sum(one["count"] for one in groups)
    shares = {name: sum(one[name] * one["count"] for one in groups) / count for name in ("caught", "first")}
    return {"errors": count} | {name: round(share, 1) for name, share in shares.items()}


def alarms(checker, examples):
    report = evaluate(checker.configured(grammar=False).check_paragraphs, examples)
    rates = report["false_alarms_per_1000"]
    return {"words": report["words"]} | {code: rates.get(code, 0) for code in (Code.WRONG_WORD, Code.UNKNOWN_WORD)}


def sure(checker, examples):
    counts = Counter()
    for (text, errors), findings in zip(
        examples, checker.configured(grammar=False).check_paragraphs([one.text for one in examples]), strict=True
    ):
        for finding, _ in sure_fixes(one for one in findings if one.code is Code.UNKNOWN_WORD):
            for error in (error for error in errors if touches(finding, error)):
                counts["right" if 0 in right_ranks(text, finding, error) else "wrong"] += 1
    return dict(counts)


def rankings(fitter, judge, examples, real_words):
    """Of the errors that the model is asked about, the % whose fix each way puts first, all from the same options."""
    counts = Counter()
    for case, word, filling, meant in fitter.asked(examples, real_words=real_words):
        scores = {fix.key: score for fix, score, _ in judge.scored(case, word, filling)}
        revised = (judge.real_word_verdict if real_words else judge.non_word_verdict)(case, word, filling)
        reference = {key: 100 / max(Levenshtein.distance(key, word.key), 1) + 50 * exp(scores[key]) for key in scores}
        firsts = {
            "fast": case.verdict.fixes[0].key,
            "model_alone": max(scores, key=scores.get),
            "reference": max(reference, key=reference.get),
            "weighed": revised.fixes[0].key,
        }
        counts.update(errors=1, **{way: int(key == meant) for way, key in firsts.items()})
    return {
        way: count if way == "errors" else round(100 * count / counts["errors"], 1) for way, count in counts.items()
    }


def accuracy(arguments, fast, language, model):
    dev, code, words = arguments.data / language.code / "dev", language.code, arguments.words
    prose, swapped = (list(sample(dev / name, words)) for name in ("prose.txt.xz", "swapped.jsonl"))
    real = list(sample(dev / REAL_SETS[code], words, "realword"))
    non_words = list(sample(dev / NON_WORD_SETS[code], words // 8, "nonword"))
    for name, checker in (("default", fast), ("model", MaskedChecker.with_model(fast, model))):
        yield f"{name} prose", alarms(checker, prose)
        yield f"{name} swapped", caught(checker, swapped)
        yield f"{name} {REAL_SETS[code]} real words", caught(checker, real, "realword")
        yield f"{name} {NON_WORD_SETS[code]} non-words", caught(checker, non_words, "nonword")
        yield f"{name} {NON_WORD_SETS[code]} sure fixes", sure(checker, non_words)
    fitter, judge = Fitter(fast, language, model), judge_of(fast.speller(language))
    yield "ranking swapped", rankings(fitter, judge, swapped, True)
    yield f"ranking {NON_WORD_SETS[code]}", rankings(fitter, judge, non_words, False)


def speed(arguments, fast, language, model):
    texts = [one.text for one in sample(arguments.data / language.code / "dev/prose.txt.xz", arguments.words // 10)]
    checker, words = MaskedChecker.with_model(fast, model), sum(len(text.split()) for text in texts)
    checker.check_paragraphs(texts[:10])
    wall, processor = time.perf_counter(), time.process_time()
    checker.check_paragraphs(texts)
    rates = {"second": time.perf_counter() - wall, "processor second": time.process_time() - processor}
    yield "speed", {"words": words} | {f"a {name}": round(words / seconds) for name, seconds in rates.items()}


def fit(arguments, fast, language, model):
    """Writes the language's weights, and keeps its threshold."""
    recipe = read_recipe(language.folder / "recipe.toml", arguments.data / language.code)
    fitter, path = Fitter(fast, language, model), language.folder / BALANCE_FILE
    balance = json.loads(path.read_bytes()) if path.exists() else {}
    balance |= fitter.for_typed_text(recipe)
    if arguments.scans and (pairs := material_of(recipe).new_pairs):
        balance |= fitter.for_scans(Random(SEED).sample(pairs, min(len(pairs), SCANNED_LINES)))
    path.write_text("{\n" + ",\n".join(f'  "{name}": {value}' for name, value in balance.items()) + "\n}\n")
    yield "weights", balance


def main():
    jobs = {job.__name__: job for job in (accuracy, speed, fit)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", nargs="+", default=["bn", "en", "fa"])
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--words", type=int, default=70_000, help="the most that are taken from a file")
    parser.add_argument("--threads", type=int, default=0, help="default: one on each core")
    parser.add_argument("--cache", type=Path, help="a folder for the model's answers")
    parser.add_argument("--scans", action="store_true", help="fit the weights for scans too")
    arguments = parser.parse_args()
    fast, model = Checker(), load_model(arguments.model, arguments.threads)
    for language in (one for one in fast.languages if one.code in arguments.lang):
        answers = Path(arguments.cache or mkdtemp(), f"{Path(arguments.model).name}-{language.code}")
        asked = model if arguments.job == "speed" else Remembering(model, answers)
        for name, figures in jobs[arguments.job](arguments, fast, language, asked):
            print(language.code, name, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
