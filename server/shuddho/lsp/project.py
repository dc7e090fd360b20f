"""The settings that hold for each file: those of the `Workspace`, and what the user chose for this session."""

import gc
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from shuddho import Checker, Finding, ShuddhoError
from shuddho.lsp.diagnostics import of_fault
from shuddho.lsp.editor import Editor
from shuddho.lsp.second_look import SecondLook
from shuddho.lsp.uris import Key, is_read_only
from shuddho.lsp.verdicts import Stages
from spell_engine.errors import FileError, SettingsError
from spell_engine.project.checking import Checkers
from spell_engine.project.settings import Settings
from spell_engine.project.word_lists import project_words
from spell_engine.project.workspace import Workspace

_SLICES_OF_A_SCAN = (6000, 1000, 1000)  # Weighing whole readings is slow.


class Project:
    def __init__(self, packs: Sequence[Path], roots: Iterable[Key], editor: Editor) -> None:
        self.packs = packs
        self.is_usable = True
        self.switched_off: set[Key] = set()
        self.ignored: dict[Key, set[str]] = {}
        self.faults: dict[Key, bytes] = {}
        """The diagnostic of each broken settings file."""

        self.on_unreadable: Callable[[str], None] = editor.log
        self._editor = editor
        self.second_look = SecondLook(packs, editor.show_trouble)
        self._errors: dict[Path, ShuddhoError] = {}
        try:
            self._checkers = Checkers(Checker(packs))
        except ShuddhoError as error:
            editor.show_trouble(f"nothing is checked: {error}")
            self.is_usable, self._checkers = False, Checkers(Checker())
        self.tokenizer = self._checkers.base.tokenizer
        self.workspace = Workspace(self._checkers.languages, _paths(roots), self._note_trouble, personal=True)

    def change_roots(self, added: Iterable[Key], removed: Iterable[Key]) -> None:
        gone = set(removed)
        self.workspace.set_roots(
            dict.fromkeys([*(one for one in self.workspace.roots if one not in gone), *_paths(added)])
        )

    def place_of(self, file: Key) -> Path | None:
        """The path whose settings it takes."""
        if isinstance(file, str):
            return next((root / "untitled" for root in self.workspace.roots), None)
        if ".git" in file.parts:
            return Path(*file.parts[: file.parts.index(".git")], file.name)
        return file

    def settings_of(self, file: Key) -> Settings | None:
        """None if it is not checked."""
        place = self.place_of(file)
        # First, so that a settings file is read when it is opened itself.
        settings = self.workspace.settings_for(place)
        is_excluded = isinstance(file, Path) and self.workspace.is_excluded(place or file)
        if is_excluded or file in self.switched_off or is_read_only(file) or not self.is_usable:
            return None
        return settings._replace(ignored=settings.ignored | self.ignored[file]) if file in self.ignored else settings

    def root_of(self, file: Key) -> Path | None:
        place = self.place_of(file)
        return place and self.workspace.root_of(place)

    def dictionary_of(self, file: Key) -> Path:
        if not (root := self.root_of(file)):
            raise ShuddhoError("this file is in no project; add the word to your own dictionary")
        return project_words(root)

    def stages(self, settings: Settings) -> Stages:
        on_error = self._editor.show_trouble

        def check(paragraphs: Sequence[str]) -> list[list[Finding]]:
            return self.checker(settings).check_paragraphs(paragraphs, on_error)

        def check_spelling(paragraphs: Sequence[str]) -> list[list[Finding]]:
            return self.checker(settings).check_spelling(paragraphs, on_error)

        async def add_context(paragraphs: Sequence[str], spelling: Sequence[list[Finding]]) -> list[list[Finding]]:
            return self.checker(settings).add_context(paragraphs, spelling, on_error)

        if settings.model:
            stages = Stages(check_spelling, [add_context, partial(self.second_look.revised, settings)])
        # An editor that cannot be told to pull again gets nothing before all is done, so stages would only slow it.
        elif self._editor.pulls and not self._editor.can_refresh:
            stages = Stages(check)
        else:
            stages = Stages(check_spelling, [add_context])
        return stages._replace(slices=_SLICES_OF_A_SCAN) if settings.ocr else stages

    def checker(self, settings: Settings) -> Checker:
        return self._checkers.for_settings(settings)

    def forget_checkers(self) -> None:
        """Those of old settings hold megabytes of remembered words, in cycles that only the collector frees."""
        self._checkers.for_settings.cache_clear()
        gc.collect()

    def update_faults(self) -> list[Path]:
        """Returns the settings files that have broken, been mended, or broken anew since the last call."""
        old, self._errors = self._errors, self.workspace.faults
        changed = [path for path in old | self._errors if str(old.get(path)) != str(self._errors.get(path))]
        for path in changed:
            self._editor.forget_trouble(old.get(path))
        self.faults = {path: _diagnostic(path, error) for path, error in self._errors.items()}
        return changed

    def _note_trouble(self, error: ShuddhoError) -> None:
        if isinstance(error, FileError):
            self.on_unreadable(str(error))
        else:
            self._editor.show_trouble(error)


def _paths(keys: Iterable[Key]) -> list[Path]:
    return [key for key in keys if isinstance(key, Path)]


def _diagnostic(path: Path, error: ShuddhoError) -> bytes:
    # The fault may lie in a file that this one names.
    if isinstance(error, SettingsError) and error.path == path:
        return of_fault(error.line or 1, error.cause)
    return of_fault(1, str(error))
