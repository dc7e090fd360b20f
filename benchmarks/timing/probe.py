"""Does one piece of work on a file in this fresh process, and prints its times and peak memory. For Linux."""

import json
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

# Each of these loads what it needs, and returns the work.
Work = Callable[[str], object]
_FIRST_WORD = {"bn": "বিশ্ববিদ্যলায়", "en": "recieve", "fa": "دانشکاه"}  # shuddho:disable-line


def check() -> Work:
    from shuddho import Checker

    return lambda text: Checker().check(text, "markdown")


def suggest(language: str) -> Work:
    checker = _loaded_checker(language)
    return lambda words: [checker.suggest(word) for word in words.split()]


def suggest_all(language: str) -> Work:
    checker = _loaded_checker(language)
    return lambda words: checker.suggest_all(words.split())


def symspell(language: str) -> Work:
    """As the referee sets it up: two edits from wordfreq's 100,000 commonest words."""
    from symspellpy import SymSpell, Verbosity
    from wordfreq import top_n_list, word_frequency

    index = SymSpell()
    for word in top_n_list(language, 100_000):
        index.create_dictionary_entry(word, int(word_frequency(word, language) * 1e9) + 1)
    return lambda words: [index.lookup(word.lower(), Verbosity.ALL)[:5] for word in words.split()]


def _loaded_checker(language: str):
    from shuddho import Checker

    checker = Checker()
    checker.suggest(_FIRST_WORD[language])
    return checker


def main() -> None:
    name, path, *arguments = sys.argv[1:]
    text = Path(path).read_text(encoding="utf-8")
    started = time.perf_counter()
    work = {one.__name__: one for one in (check, suggest, suggest_all, symspell)}[name](*arguments)
    loaded = time.perf_counter()
    work(text)
    ended = time.perf_counter()
    # getrusage would count the memory of the process that started this one.
    kilobytes = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
    times = {"total_ms": 1000 * (ended - started), "work_ms": 1000 * (ended - loaded)}
    print(json.dumps(times | {"peak_mb": kilobytes / 1024}))


if __name__ == "__main__":
    main()
