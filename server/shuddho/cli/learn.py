"""Learn your own words from a Facebook or Messenger download, or from folders of text and Markdown."""

import argparse
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from shuddho import ShuddhoError
from shuddho.cli.engine import add_pack_argument, load_checker
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_TROUBLE, Troubles, counted, printable
from spell_engine.personal.store import model_path
from spell_engine.project.cache import cache_folder

if TYPE_CHECKING:
    from shuddho import Checker
    from spell_engine.personal.model import PersonalModel

_SHOWN = 12
_JUDGED = 300  # of the commonest words that others seldom use
_LOCK_SECONDS = 120


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="a download's zip or folder, or your documents"
    )
    parser.add_argument(
        "--sender", metavar="NAME", help="whose messages to learn (default: the one person in every chat)"
    )
    parser.add_argument("--groups", action="store_true", help="learn from group chats too")
    parser.add_argument("--forget", action="store_true", help="delete all that was learnt")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.forget == bool(arguments.paths):
        raise ShuddhoError("give either the paths to learn from, or --forget")
    return _forget() if arguments.forget else _learn(arguments)


def _forget() -> int:
    # The folder, since a run that was killed may have left a draft in it.
    if any((folder := model_path().parent).glob("*")):
        shutil.rmtree(folder)
        # The fixes that a check with --personal has cached hold words that were learnt.
        shutil.rmtree(cache_folder(), ignore_errors=True)
        print(printable(f"Forgot everything: {folder} is deleted."))
    else:
        print("Nothing has been learnt.")
    return EXIT_CLEAN


def _learn(arguments: argparse.Namespace) -> int:
    checker = load_checker(arguments.packs)
    from tqdm import tqdm

    from spell_engine.personal.counting import with_texts
    from spell_engine.personal.model import PersonalModel
    from spell_engine.personal.writings import Writings
    from spell_engine.project.files import locked

    troubles, path = Troubles("learn from"), model_path()
    with ExitStack() as closing:
        writings = Writings(arguments.paths, closing, troubles.note)
        sender = writings.sender(arguments.sender) if writings.chats else ""
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        closing.enter_context(locked(path, _LOCK_SECONDS))
        texts = tqdm(writings.texts(sender, groups=arguments.groups), unit=" texts", leave=False, disable=None)
        model, tally = with_texts(PersonalModel.load(path) if path.exists() else PersonalModel(), texts, checker)
        groups = f"{counted(writings.groups_left_out, 'group chat')}, which --groups would add"
        if not tally.new_texts and not tally.known_texts:
            raise ShuddhoError(
                f"found nothing to learn{f', except perhaps in {groups}' * bool(writings.groups_left_out)}"
            )
        if tally.new_texts:
            model.save(path)

    sources = [f"{counted(writings.chats_read, 'chat')} of {sender}"] * bool(writings.chats)
    sources += [counted(len(writings.documents), "document")] * bool(writings.documents)
    unit = "text" if len(sources) > 1 else "message" if writings.chats else "paragraph"
    lines = [f"Learnt {counted(tally.words, 'word')} from {counted(tally.new_texts, unit)} in {' and '.join(sources)}."]
    lines += [f"Passed over {counted(tally.known_texts, unit)} learnt before."] * bool(tally.known_texts)
    lines += [f"Left out {groups}."] * bool(writings.groups_left_out)
    if others := writings.documents_left_out:
        lines.append(f"Left out {counted(others, 'document')} among the chats, which anyone may have written.")
    lines += _description(model, checker)
    print(*map(printable, [*lines, f"It is kept in {path}."]), sep="\n")
    return EXIT_TROUBLE if troubles else EXIT_CLEAN


def _description(model: PersonalModel, checker: Checker) -> list[str]:
    own, slips = [], []
    personal = checker.personalised(model)
    for language in checker.languages:
        if any(map(language.word.fullmatch, model.words)) and (habits := personal.habits(language)):
            unusual = habits.habitual_words(_JUDGED)
            right = habits.own_words(unusual)
            own += [word for word in unusual if word in right]
            slips += [word for word in unusual if word not in right]
    sizes = f"{counted(len(model.words) - 1, 'different word')} and {counted(len(model.pairs), 'pair')}"
    return [f"Your model has {sizes}."] + [
        f"{title}: {', '.join(map(model.written, sorted(words, key=model.count, reverse=True)[:_SHOWN]))}"
        for title, words in (("Your own commonest words", own), ("Habits that are still underlined", slips))
        if words
    ]
