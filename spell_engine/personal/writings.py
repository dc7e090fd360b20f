"""Find a writer's own text in the paths that they name: downloads of chats, zipped or not, and documents."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import groupby
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from spell_engine.errors import FileError, OnTrouble, ShuddhoError
from spell_engine.personal.counting import Text
from spell_engine.personal.messenger import BrokenChat, Chat, Opener, chat_in, name_key, texts_of
from spell_engine.project.files import read_text
from spell_engine.project.skipping import is_foreign_folder
from spell_engine.prose import kind_of_file
from spell_engine.prose.sections import outline_of

MAX_CHAT_BYTES = 1_000_000_000
MAX_ZIP_BYTES = 4_000_000_000  # of chats, once unpacked; photos and videos are never read

_DOCUMENTS = (".txt", ".md", ".markdown", ".mdx", ".rst", ".adoc")
_NUMBERED_CHAT = re.compile(r"message(?:_\d+)?\.(json|html)")
_MOST_NAMES = 30
_Files = dict[PurePosixPath, tuple[int, Opener]]


class Writings:
    """`closing` keeps the zips open for as long as they are read."""

    def __init__(self, paths: Iterable[Path], closing: ExitStack, on_trouble: OnTrouble) -> None:
        self.chats: list[Chat] = []
        self.documents: list[Path] = []
        self.chats_read = self.groups_left_out = self.documents_left_out = 0
        self._closing, self._on_trouble = closing, on_trouble
        for path in dict.fromkeys(paths):
            self._add(path)

    def sender(self, name: str | None) -> str:
        """The participant with that name, or else the one person who is in every chat."""
        people = {chat.folder: {name_key(one): one for one in chat.people} for chat in self.chats}
        spelt = {key: one for some in people.values() for key, one in some.items()}
        if name is not None and name_key(name) in spelt:
            return spelt[name_key(name)]
        if name is None:
            # One who has left a group is not among its participants, so it has a say only where pairs do not decide.
            for chats in ([some for some in people.values() if len(some) == 2], list(people.values())):
                if chats and len(shared := set(spelt).intersection(*chats)) == 1:
                    return spelt[shared.pop()]
        chats_with = Counter(key for some in people.values() for key in some)
        names = ", ".join(f"{spelt[key]} ({count})" for key, count in chats_with.most_common(_MOST_NAMES))
        problem = "cannot tell whose download this is" if name is None else f"“{name}” is in no chat"
        raise ShuddhoError(f"{problem}; give --sender one of these names, each with its number of chats: {names}")

    def texts(self, sender: str, *, groups: bool) -> Iterator[Text]:
        for _, files in groupby(self.chats, lambda chat: chat.folder):
            repeats, is_read, is_group = Counter[int](), False, False
            for chat in files:
                try:
                    texts = texts_of(chat, sender, repeats, groups=groups)
                except BrokenChat as error:
                    self._on_trouble(error)
                    continue
                is_read, is_group = is_read or bool(texts), is_group or texts is None
                yield from texts or ()
            self.chats_read += is_read
            self.groups_left_out += is_group and not is_read
        for path in self.documents:
            yield from self._paragraphs(path)

    def _add(self, path: Path) -> None:
        if not path.is_dir() and not path.is_file():
            raise FileError(path, "it is not a file or a folder" if path.exists() else "there is no such file")
        is_zip = path.is_file() and path.suffix.lower() == ".zip"
        found = [] if is_zip else sorted(_files_in(path, self._on_trouble)) if path.is_dir() else [path]
        files = self._members(path) if is_zip else {PurePosixPath(one.as_posix()): _on_disk(one) for one in found}
        chats, broken = _chats_in(files)
        named = [one for one in found if one == path and one.suffix.lower() not in (".json", ".html")]
        documents = named or [one for one in found if one.suffix.lower() in _DOCUMENTS]
        is_download = chats or any(_NUMBERED_CHAT.fullmatch(name.name.lower()) for name in files)
        if documents and not is_download:
            self.documents += documents
        elif chats or broken:
            self.chats += chats
            self.documents_left_out += len(documents)
            for error in broken:
                self._on_trouble(error)
        elif is_download and any(name.suffix == ".html" for name in files):
            raise FileError(path, "this download is in HTML; download it again, and choose JSON as the format")
        else:
            raise FileError(
                path, "it holds no chat in JSON, and no text or Markdown file; a zip has to be named itself"
            )

    def _members(self, path: Path) -> _Files:
        try:
            archive = self._closing.enter_context(ZipFile(path))
        except BadZipFile as error:
            raise FileError(path, "it is cut off, or is not a zip") from error
        members = sorted(
            (one for one in archive.infolist() if not _is_hidden(one.filename)), key=lambda one: one.filename
        )
        # zipfile reads no more of a member than its header declares.
        if sum(one.file_size for one in members if one.filename.lower().endswith(".json")) > MAX_ZIP_BYTES:
            raise FileError(path, f"its JSON unpacks to more than the limit of {MAX_ZIP_BYTES:,} bytes")
        return {
            PurePosixPath(f"{path.as_posix()}/{one.filename}"): (one.file_size, partial(archive.open, one))
            for one in members
        }

    def _paragraphs(self, path: Path) -> Iterator[Text]:
        try:
            text = read_text(path)
        except FileError as error:
            self._on_trouble(ShuddhoError(f"cannot learn from {error}"))
            return
        repeats = Counter[str]()
        for paragraph in outline_of(text, kind_of_file(str(path)).scanner).paragraphs:
            words = " ".join(paragraph.text.split())
            repeats[words] += 1
            yield Text.of(f"{path.name} {repeats[words]}", words)


def _chats_in(files: _Files) -> tuple[list[Chat], list[BrokenChat]]:
    chats, broken = [], []
    for name, (size, opener) in files.items():
        is_numbered = _NUMBERED_CHAT.fullmatch(name.name.lower())
        is_attachment = name.parent.name in ("files", "media") and not is_numbered
        if name.suffix.lower() == ".json" and not is_attachment:
            try:
                if size > MAX_CHAT_BYTES:
                    raise BrokenChat(str(name), f"it is larger than the limit of {MAX_CHAT_BYTES:,} bytes")
                chats.append(chat_in(str(name), str(name.parent if is_numbered else name), opener))
            except BrokenChat as error:
                broken.append(error)
    return list(filter(None, chats)), broken


def _on_disk(path: Path) -> tuple[int, Opener]:
    return path.stat().st_size, lambda: path.open("rb")


def _is_hidden(name: str) -> bool:
    """Such as the `._` twin that macOS gives each file in a zip."""
    return PurePosixPath(name).name.startswith(".")


def _files_in(folder: Path, on_trouble: OnTrouble) -> Iterator[Path]:
    def note(error: OSError) -> None:
        on_trouble(ShuddhoError(f"cannot learn from {error.filename}: {error.strerror}"))

    for place, folders, names in os.walk(folder, onerror=note):
        folders[:] = [name for name in folders if not _is_hidden(name) and not is_foreign_folder(Path(place, name))]
        yield from (path for name in names if not _is_hidden(name) and (path := Path(place, name)).is_file())
