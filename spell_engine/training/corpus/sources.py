"""Reading files and folders: Leipzig archives, Wikipedia dumps, plain text and documents."""

import bz2
import os
import re
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from spell_engine.errors import FileError, OnTrouble, ShuddhoError
from spell_engine.project.files import MAX_CHARACTERS, TOO_LONG, read_text
from spell_engine.project.skipping import is_foreign_folder
from spell_engine.prose import MARKUP, markup
from spell_engine.prose.documents import scanned_document
from spell_engine.prose.kinds import NOTEBOOK, known_kind_id
from spell_engine.prose.scan import Role
from spell_engine.training.corpus.collection import Collection
from spell_engine.training.corpus.html import Page
from spell_engine.training.corpus.sentences import ends_sentence, unwrapped
from spell_engine.training.corpus.wikipedia import Dump
from spell_engine.training.files import numbered_lines

_BATCH = 500_000  # characters read between two saves
_LONGEST_RUN = 1000  # lines that are unwrapped together
_ARCHIVES = (".tar.gz", ".tgz", ".tar")
_DUMP = re.compile(r"\.xml.*\.bz2$|\.xml-p\d+p\d+$")
_LEIPZIG_SENTENCES = "sentences.txt"
_LEIPZIG_TABLE = re.compile(r"(?:words|sources|inv_w|inv_so|co_n|co_s|meta)\.txt$")
_NUMBER = re.compile(r"\d+\t")
_PAGES = (".html", ".htm", ".xhtml")
_DOCUMENT_KINDS = {NOTEBOOK, *(kind.ids[0] for kind in markup.KINDS)}
# Markup between two words parts them, as LaTeX's tie does. Beside punctuation it leaves no gap.
_PARTING_MARKUP = re.compile(rf"(?<![\s{MARKUP}(\[\"'‘“«/-]){MARKUP}++(?=\w)")


class Records(NamedTuple):
    """A file's pieces, which are quick to pass over when a run resumes, and how to get the prose out of one."""

    texts: Iterable[str]
    paragraphs: Callable[[str], list[str]] = lambda text: [text]


def files_at(path: Path, output: Path, on_trouble: OnTrouble) -> list[Path]:
    if not path.is_dir():
        if not path.is_file():
            hint = "there is no such file; a web site's address starts with https://"
            raise FileError(path, "it is not a file or a folder" if path.exists() else hint)
        if path.resolve() == output.resolve():
            raise FileError(path, "it is the output too")
        return [path]
    files = []
    for place, folders, names in os.walk(path, onerror=lambda error: on_trouble(ShuddhoError(error))):
        folders[:] = [name for name in folders if name[0] != "." and not is_foreign_folder(Path(place, name))]
        present = set(names)
        files += [Path(place, name) for name in names if _is_wanted(name, present)]
    files = sorted(file for file in files if file.is_file() and file.resolve() != output.resolve())
    if not files:
        raise FileError(path, "it holds no text, document, Leipzig archive or Wikipedia dump")
    return files


def read_file(path: Path, collection: Collection) -> Iterator[None]:
    """From where an earlier run stopped, unless the file has changed since. It yields after each save."""
    status = path.stat()
    name = collection.task(ascii((path.resolve().as_posix(), status.st_size, status.st_mtime_ns)))
    done = int(collection.noted(name))
    if done < 0:
        return
    for paragraphs, position in _batches(path, done):
        collection.note(name, position)
        collection.add(paragraphs)
        yield


def _batches(path: Path, done: int) -> Iterator[tuple[list[str], int]]:
    """Each with the number of records read by then, or -1 at the end."""
    batch: list[str] = []
    size = 0
    try:
        with _records_of(path) as records:
            for text in islice(records.texts, done, None):
                batch += records.paragraphs(text)
                done, size = done + 1, size + len(text)
                if size >= _BATCH:
                    yield batch, done
                    batch, size = [], 0
    except ShuddhoError:
        yield batch, done  # What came before the damage is good.
        raise
    yield batch, -1


def _is_wanted(name: str, neighbours: set[str]) -> bool:
    if name[0] == "." or (_LEIPZIG_TABLE.search(name) and _LEIPZIG_TABLE.sub(_LEIPZIG_SENTENCES, name) in neighbours):
        return False
    name = name.lower()
    return name.endswith((*_ARCHIVES, ".txt.xz")) or bool(_DUMP.search(name)) or known_kind_id(name) in _DOCUMENT_KINDS


@contextmanager
def _records_of(path: Path) -> Iterator[Records]:
    name = path.name.lower()
    kind = known_kind_id(name)
    try:
        if name.endswith(_ARCHIVES):
            yield Records(_leipzig_sentences(path))
        elif name.endswith(".bz2") or _DUMP.search(name) or (kind == "xml" and _starts_as_dump(path)):
            with bz2.open(path) if name.endswith(".bz2") else path.open("rb") as file:
                dump = Dump(file)
                yield Records(dump.articles(), dump.paragraphs)
        elif name.endswith(_PAGES):
            yield Records(_page(path))
        elif kind and kind != markup.PLAIN_TEXT.ids[0]:
            yield Records(_document(path, kind))
        else:
            yield Records(_plain_paragraphs(path))
    except UnicodeDecodeError as error:
        raise FileError(path, "its text is not UTF-8") from error
    except (EOFError, zlib.error, tarfile.TarError) as error:
        raise FileError(path, "it is cut off or damaged, or is not what its name says") from error
    except (OSError, ParseError) as error:
        raise FileError(path, getattr(error, "strerror", None) or str(error)) from error


def _starts_as_dump(path: Path) -> bool:
    with path.open("rb") as file:
        return b"<mediawiki" in file.read(100)


def _leipzig_sentences(path: Path) -> Iterator[str]:
    with tarfile.open(path) as archive:
        is_found = False
        for member in archive:
            name = member.name.rpartition("/")[2]
            is_wanted = member.isfile() and name.endswith(_LEIPZIG_SENTENCES) and name[0] != "."
            if is_wanted and (file := archive.extractfile(member)):
                is_found = True
                yield from (line.split("\t", 1)[-1] for line in TextIOWrapper(file, "utf-8-sig"))
    if not is_found:
        raise FileError(
            path, f"it holds no *-{_LEIPZIG_SENTENCES}, as a Leipzig archive does; unpack any other archive"
        )


def _plain_paragraphs(path: Path) -> Iterator[str]:
    run: list[str] = []
    last = 0
    for number, line in numbered_lines(path):
        if "\0" in line:
            raise FileError(path, "it holds NUL bytes, as Word, PDF and UTF-16 files do; save it as UTF-8 text")
        numbered = _NUMBER.match(line)  # as in a Leipzig archive that has been unpacked
        is_long = len(run) >= _LONGEST_RUN and (ends_sentence(run[-1].rstrip()) or len(run) >= 2 * _LONGEST_RUN)
        if numbered or number != last + 1 or is_long:
            yield from unwrapped(run)
            run = []
        run.append(line[numbered.end() :] if numbered else line)
        last = number
    yield from unwrapped(run)


def _page(path: Path) -> list[str]:
    try:
        if path.stat().st_size > MAX_CHARACTERS:
            raise ShuddhoError(TOO_LONG)
        return Page(path.read_bytes()).paragraphs()
    except ShuddhoError as error:
        raise FileError(path, str(error)) from error


def _document(path: Path, kind: str) -> Iterator[str]:
    text = read_text(path)
    try:
        paragraphs = scanned_document(text, kind).outline.paragraphs
    except ShuddhoError as error:
        raise FileError(path, str(error)) from error
    # The scanner takes XML's text for data, and elsewhere takes attributes and front matter for it.
    roles = (Role.PROSE, Role.LITERAL) if kind == "xml" else (Role.PROSE,)
    for paragraph in paragraphs:
        if paragraph.role in roles:
            yield _PARTING_MARKUP.sub(" ", paragraph.text).replace(MARKUP, "")
