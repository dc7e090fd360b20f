"""Tables of clean lines and their made-up scans, to train and test other correctors on."""

import csv
import unicodedata
from codecs import getwriter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from spell_engine.checker import Checker
from spell_engine.errors import FileError, ShuddhoError
from spell_engine.ocr.corrector import stored_channel
from spell_engine.project.files import replacing
from spell_engine.training.examples import to_cell
from spell_engine.training.ocr.misreadings import Misreader
from spell_engine.words.language import Language

COLUMNS = ("scanned", "true")


def write_made_scans(
    checker: Checker, clean: Iterable[str], folder: Path, test_share: float, noise: float, seed: int
) -> dict[Path, int]:
    """Gives the number of rows in each file."""
    rows = dict.fromkeys((folder / "train.csv", folder / "test.csv"), 0)
    for path in filter(Path.exists, rows):
        raise FileError(path, "it exists already; remove it, or name another folder with --output")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise FileError(folder, "it is a file, and --output takes a folder for train.csv and test.csv") from error
    except OSError as error:
        raise FileError(folder, f"the folder cannot be made: {error.strerror}") from error
    train, test = rows

    @cache
    def misreader(language: Language) -> Misreader:
        return Misreader(stored_channel(checker.speller(language)), seed)

    with replacing(train) as train_file, replacing(test) as test_file:
        writers = [csv.writer(getwriter("utf-8")(file), lineterminator="\n") for file in (train_file, test_file)]
        for writer in writers:
            writer.writerow(COLUMNS)
        for line in clean:
            true = unicodedata.normalize("NFC", " ".join(line.split()))
            if not (language := _language_of(true, checker)):
                continue
            scanned = unicodedata.normalize("NFC", misreader(language).misread(true, noise))
            # By the line itself, so that one which is repeated is never in both files.
            is_test = Random(f"{seed} {true}").random() < test_share
            writers[is_test].writerow(map(to_cell, (scanned, true)))
            rows[test if is_test else train] += 1
        if not any(rows.values()):
            raise ShuddhoError("the text holds no word of a language that has a pack; name yours with --pack")
    return rows


def _language_of(line: str, checker: Checker) -> Language | None:
    with suppress(ShuddhoError):
        return checker.tokenizer.main_language(line)
    return None
