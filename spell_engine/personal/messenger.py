"""The chats in a Facebook or Messenger download. A file is parsed as a stream, since one can hold years of talk."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile

import ijson

from spell_engine.errors import ShuddhoError
from spell_engine.personal.counting import Text

Opener = Callable[[], IO[bytes]]

_NOT_WORDS = ("sticker", "missed", "is_unsent", "isUnsent", "users")
_TYPED = ("generic", "share", "text", "link", "media")
# What Messenger writes in the sender's name. Those that start with a name or with “You” differ only in that start.
_NOTICE = re.compile(
    r"""(?x) (?: Reacted\ .{1,12}\ to\ your\ message | Liked\ a\ message | The\ (?:video\ |audio\ )?(?:call|chat)\ ended
      | This\ poll\ is\ no\ longer\ available | You\ are\ now\ connected\ on\ Messenger
      | Say\ hi\ to\ your\ new\ Facebook\ friend.* | You\ can\ now\ (?:message\ and\ call|call)\ each\ other.*
      | (?!I\ ) (?: [^\sa-z]\S*+\ ){1,5}+ (?:
            sent\ (?: an\ attachment | \d+\ photos )
          | sent\ a\ (?:sticker|photo|video|link|voice\ message|live\ location|GIF\b.*)
          | reacted\ .{1,12}\ to\ your\ message | unsent\ a\ message | pinned\ a\ message | called\ you
          | missed\ (?:your\ (?:video\ )?call | a\ (?:video\ )?(?:call|chat)\ (?:from|with)\ .*)
          | (?:started|joined)\ (?:a|an|the)\ (?:video\ |audio\ )?(?:call|chat) | (?:left|named)\ the\ group\b.*
          | (?:set|changed|cleared)\ (?:the|your|his|her|their)\ (?:own\ )?
            (?:nickname|emoji|quick\ reaction|(?:chat\ )?theme|group\ photo)\b.* ) ) [.!]? \s* $"""
)
_EDITED = " (edited)"


class Chat(NamedTuple):
    """One file of a chat."""

    name: str
    folder: str
    people: list[str]
    open: Opener


class BrokenChat(ShuddhoError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"cannot learn from {name}: {cause}")


def chat_in(name: str, folder: str, opener: Opener) -> Chat | None:
    """None for JSON that is no chat."""
    with _parsing(name, opener) as file:
        people = next(ijson.items(file, "participants"), None)
    if not isinstance(people, list):
        return None
    names = (person.get("name") if isinstance(person, dict) else person for person in people)
    return Chat(name, folder, [repaired(one) for one in names if isinstance(one, str)], opener)


def texts_of(chat: Chat, sender: str, repeats: Counter[int], *, groups: bool) -> list[Text] | None:
    """What `sender` typed, or None in a group that is left out. `repeats` is shared by the files of one chat."""
    if len(chat.people) > 2 and not groups:
        return None
    texts, is_sender = [], dict[str, bool]()
    with _parsing(chat.name, chat.open) as file:
        for message in ijson.items(file, "messages.item"):
            name = message.get("sender_name", message.get("senderName")) if isinstance(message, dict) else None
            if not isinstance(name, str):
                continue
            if name not in is_sender:
                is_sender[name] = name_key(repaired(name)) == name_key(sender)
            if is_sender[name] and (text := _typed_text(message)):
                # The two kinds of download can both hold a message, and agree on its time.
                if not (origin := str(message.get("timestamp_ms") or message.get("timestamp") or "")):
                    origin = "\0".join(sorted(chat.people))
                texts.append(Text.of(f"{origin} {_repeat(repeats, origin, text)}", text))
    # Those who have left a group are no longer among its participants.
    return texts if groups or len(set(map(name_key, is_sender))) <= 2 else None


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def repaired(text: str) -> str:
    """Facebook writes each byte of UTF-8 as a Latin-1 letter. Real Latin-1 text is almost never valid UTF-8."""
    with suppress(UnicodeError):
        return text if text.isascii() else unicodedata.normalize("NFC", text).encode("latin-1").decode()
    return text


def _repeat(repeats: Counter[int], origin: str, text: str) -> int:
    """Tells equal messages apart where their times do not."""
    key = hash((origin, text))
    repeats[key] += 1
    return repeats[key]


def _typed_text(message: dict[str, Any]) -> str:
    text = message.get("content", message.get("text"))
    if not isinstance(text, str) or str(message.get("type", "text")).lower() not in _TYPED:
        return ""
    if "call_duration" in message or any(map(message.get, _NOT_WORDS)):
        return ""
    text = repaired(text).removesuffix(_EDITED)
    return "" if _NOTICE.match(text) else text


@contextmanager
def _parsing(name: str, opener: Opener) -> Iterator[IO[bytes]]:
    try:
        with opener() as file:
            file.seek(3 * (file.read(3) == b"\xef\xbb\xbf"))
            yield file
    except (ijson.JSONError, UnicodeError) as error:
        raise BrokenChat(name, "it is cut off, or is not JSON") from error
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise BrokenChat(name, f"the zip cannot be read here: {error}") from error
    except OSError as error:
        raise BrokenChat(name, error.strerror or str(error)) from error
