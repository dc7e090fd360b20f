"""A simulated writer: learn from their earlier messages, then mend slips in later ones beside the plain method.

The writer mixes English film dialogue with Bangla sentences in Latin letters, and has one slip in thirty words. The
slips are random edits, not drawn from Shuddho's error model. With --million, `learn` is timed on a large download.
"""

import argparse
import json
import lzma
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path
from string import ascii_lowercase

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from shuddho import Checker
from spell_engine.autocorrect import correction
from spell_engine.personal.model import PersonalModel
from spell_engine.personal.store import model_path
from spell_engine.prose.sections import Paragraph

CONSONANTS = "k kh g gh ng ch ch j jh n t th d dh n t th d dh n p f b v m j r l sh sh s h t ng"
LATIN = dict(zip("কখগঘঙচছজঝঞটঠডঢণতথদধনপফবভমযরলশষসহৎং", CONSONANTS.split(), strict=True))
VOWELS = dict(zip("অআইঈউঊঋএঐওঔািীুূৃেৈোৌ", "o a i i u u ri e oi o ou a i i u u ri e oi o ou".split(), strict=True))  # noqa: SIM905
SLIP_RATE = 1 / 30
TESTED = 3000
KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def romanised(sentence: str) -> str:
    """Roughly as people chat: an o between two consonants, and none at a word's end."""
    sentence = unicodedata.normalize("NFC", sentence).replace("য\u09bc", "y").replace("\u09bc", "")
    sentence = re.sub(r"(?<=[ক-হ])(?=[ক-হংy])", "o", sentence)
    return " ".join(
        re.findall("[a-z]+", "".join(LATIN.get(one) or VOWELS.get(one, one) for one in sentence.replace("্", "")))
    )


def messages(data: Path, count: int, chance: random.Random) -> list[str]:
    english = lzma.decompress((data / "en/dev/dialogs.txt.xz").read_bytes()).decode().splitlines()
    bangla = re.split(r"[।?!,\n]", lzma.decompress((data / "bn/dev/prose.txt.xz").read_bytes()).decode())
    pool = list({*english, *(text for text in map(romanised, bangla) if " " in text)})
    pool.sort()
    chance.shuffle(pool)
    return pool[:count]


def slip(word: str, chance: random.Random) -> str:
    at = chance.randrange(len(word))
    row = next(row for row in KEY_ROWS if word[at] in row)
    near = [key for key in row if abs(row.index(key) - row.index(word[at])) == 1]
    letter = chance.choice(near if chance.random() < 0.7 else ascii_lowercase)
    head, tail = word[:at], word[at + 1 :]
    edits = [head + tail, head + letter + tail, head + letter + word[at:], head + tail[:1] + word[at] + tail[1:]]
    typed = chance.choice(edits)
    return slip(typed, chance) if chance.random() < 0.15 and len(typed) > 2 else typed


def with_slips(text: str, chance: random.Random) -> str:
    return re.sub("[a-z]{3,}", lambda word: slip(word[0], chance) if chance.random() < SLIP_RATE else word[0], text)


def learn(texts: list[str], folder: Path, per_file: int = 10_000) -> float:
    """From a zip as Facebook writes it, in which the other person answers each message. Returns the seconds."""
    with zipfile.ZipFile(folder / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for start in range(0, len(texts), per_file):
            rows = [
                {"sender_name": name, "timestamp_ms": 10**12 + start + at, "content": content}
                for at, text in enumerate(texts[start : start + per_file])
                for name, content in (("Writer", text), ("Reader", "ok"))
            ]
            chat = {"participants": [{"name": "Reader"}, {"name": "Writer"}], "messages": rows}
            archive.writestr(f"messages/inbox/reader_1/message_{start}.json", json.dumps(chat, indent=2))
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "shuddho", "learn", folder / "download.zip", "--sender", "Writer"], check=True
    )
    return time.perf_counter() - started


def compare(earlier: list[str], later: list[str], chance: random.Random) -> None:
    counts = Counter(word for text in earlier for word in re.findall("[a-z']+", text.lower()))
    vocabulary, checker = list(counts), Checker().personalised(PersonalModel.load(model_path()))
    wrong, tested = Counter(), Counter()
    places = [(text, word) for text in later for word in re.finditer(r"(?<!\S)[a-z]{3,}(?![\w'])", text)]
    for text, word in chance.sample(places, TESTED):
        # A slip that spells another of the writer's words is no non-word, to either method.
        if counts[typed := slip(word[0], chance)] >= 3 or typed == word[0]:
            continue
        near = [one for one in extract(typed, vocabulary, scorer=OSA.distance, score_cutoff=2, limit=None) if one[1]]
        spoilt = text[: word.start()] + typed + text[word.end() :]
        found = [one for one in checker.check(spoilt) if one.start == word.start() and one.suggestions]
        mended = correction(checker, Paragraph(0, spoilt[: word.start()] + typed + " "), word.start() + len(typed), " ")
        firsts = {
            "plain method": min(near, key=lambda one: (one[1], -counts[one[0]]))[0] if near else "",
            "suggest": next((one.text for one in checker.suggest(typed, 2) if one.text != typed), ""),
        }
        firsts["in its sentence"] = found[0].suggestions[0].text if found else firsts["suggest"]
        groups = {"all slips": True, "of words used before": word[0] in counts, "underlined": bool(found)}
        for group in filter(groups.get, groups):
            tested[group] += 1
            wrong.update((group, method) for method, first in firsts.items() if first.lower() != word[0])
        tested["autocorrected"] += bool(mended)
        tested["autocorrected rightly"] += bool(mended) and mended.suggestions[0].text.lower() == word[0]
    print(dict(tested))
    for (group, method), count in sorted(wrong.items()):
        print(f"{group}, {method}: {count / tested[group]:.1%} wrong")
    words = sum(len(text.split()) for text in later)
    for name, one in (("without the model", Checker()), ("with it", checker)):
        findings = [finding for some in one.as_typed().check_paragraphs(later) for finding in some]
        sure = sum(finding.is_sure for finding in findings)
        rates = f"{1000 * len(findings) / words:.1f} underlines and {1000 * sure / words:.2f} sure fixes"
        print(f"clean messages, {name}: {rates} per 1,000 words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds LANGUAGE/dev")
    parser.add_argument("--million", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    texts = messages(arguments.data, 20_000, chance)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        if arguments.million:
            seconds = learn([with_slips(chance.choice(texts), chance) for _ in range(1_000_000)], Path(folder))
            print(f"{seconds:.1f} s, {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")
        else:
            earlier = [with_slips(text, chance) for text in texts[: -len(texts) // 8]]
            learn(earlier, Path(folder))
            compare(earlier, texts[len(earlier) :], chance)


if __name__ == "__main__":
    main()
