import json
import zipfile

import numpy as np
import pytest

from spell_engine.personal import writings
from spell_engine.personal.model import PersonalModel
from spell_engine.personal.store import model_path

ME, FRIEND, OTHER = "লেখক Écrivain", "Friend", "Other"
MINE = ["ami bhi hai", "kemon acho tumi? It's fine, I don't mind", "আমি ভালো আছি 🎉"]
NOT_WORDS = [
    {"content": "Friend called you.", "call_duration": 0},
    {"content": "You missed a call from Friend."},
    {"content": "zzsticker", "sticker": {"uri": "a.png"}},
    {"content": "https://example.com/zzlink"},
    {"content": "Reacted 😂 to your message "},
    {"content": "You sent an attachment.", "share": {"link": "https://example.com", "share_text": "zzshared"}},
    {"photos": [{"uri": "a.jpg"}], "reactions": [{"reaction": "zzreaction", "actor": FRIEND}]},
]
WORDS = {"ami", "bhi", "hai", "kemon", "acho", "tumi", "it's", "fine", "i", "don't", "mind", "আমি", "ভালো", "আছি"}


def mangled(text):
    return text.encode().decode("latin-1")


def facebook(people, texts, start=1, extras=()):
    rows = [{"content": text} for text in texts] + list(extras)
    messages = [{"sender_name": mangled(ME), "timestamp_ms": at, **row} for at, row in enumerate(rows, start)]
    messages.append({"sender_name": people[0], "timestamp_ms": 1, "content": "zztheirs"})
    for message in messages:
        message.update({"content": mangled(message["content"])} if "content" in message else {})
    return json.dumps({"participants": [{"name": mangled(name)} for name in (*people, ME)], "messages": messages})


DOWNLOAD = {
    "your_facebook_activity/messages/inbox/friend_1/message_1.json": facebook([FRIEND], MINE[:2], extras=NOT_WORDS),
    "your_facebook_activity/messages/inbox/other_2/message_1.json": facebook([OTHER], MINE[2:], 100),
    "your_facebook_activity/messages/inbox/group_3/message_1.json": facebook([FRIEND, OTHER], ["zzgroup"], 200),
    "your_facebook_activity/messages/inbox/friend_1/files/theirs.txt": "zzattached",
    "your_facebook_activity/messages/autofill_information.json": "{}",
}


def counts():
    model = PersonalModel.load(model_path())
    return {word: model.count(word) for word in model.words[1:]}


@pytest.fixture(autouse=True)
def own_home(home):
    pass


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def test_a_download_is_learnt_once_however_it_comes(shuddho, write, tmp_path):
    write(DOWNLOAD)
    zipped(tmp_path / "facebook.zip", DOWNLOAD | {"__MACOSX/a/._message_1.json": "\0"})
    done = shuddho("learn", "facebook.zip")
    assert (done.returncode, done.stderr) == (0, "")
    assert f"Learnt 14 words from 4 messages in 2 chats of {ME}." in done.stdout
    assert "Left out 1 group chat" in done.stdout
    assert counts() == dict.fromkeys(WORDS, 1)
    assert "Passed over 4 messages" in shuddho("learn", "your_facebook_activity/messages/inbox").stdout
    shuddho("learn", "facebook.zip", "your_facebook_activity", "--groups")
    assert counts() == dict.fromkeys({*WORDS, "zzgroup"}, 1)


def test_the_model_is_private_holds_no_message_and_can_be_forgotten(shuddho, write, home):
    write(DOWNLOAD)
    shuddho("learn", ".")
    assert [path.stat().st_mode & 0o777 for path in (model_path(), model_path().parent)] == [0o600, 0o700]
    assert b"ami bhi" not in model_path().read_bytes()
    assert ME.encode() not in model_path().read_bytes()
    assert np.load(model_path(), allow_pickle=False)["format"] == 1
    shuddho("learn", "--forget")
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_the_newer_export_and_messages_with_no_time(shuddho, write):
    messages = [{"senderName": ME, "text": text, "type": "text", "media": []} for text in [*MINE, "hai", "hai"]]
    messages += [{"senderName": ME, "text": "zzunsent", "isUnsent": True}, {"senderName": FRIEND, "text": "zztheirs"}]
    chat = json.dumps({"participants": [ME, FRIEND], "messages": messages}, ensure_ascii=False)
    write({"messages/Friend_1.json": "\ufeff" + chat})
    done = shuddho("learn", "messages")
    assert (done.returncode, FRIEND in done.stderr, ME in done.stderr) == (2, True, True)
    for _ in range(2):
        assert shuddho("learn", "messages", "--sender", "লেখক e\u0301crivain").returncode == 0
        assert counts() == dict.fromkeys(WORDS, 1) | {"hai": 3}


def test_documents_are_learnt_without_their_code_and_again_only_where_they_are_new(shuddho, write):
    write({"notes/a.md": "ami `zzcode` bhi\n\nami `zzcode` bhi\n", "notes/b.txt": "hai", "notes/c.json": "// zzjson"})
    assert shuddho("learn", "notes").returncode == 0
    write({"notes/b.txt": "kemon\r\n\r\nhai"})
    shuddho("learn", "notes")
    assert counts() == {"ami": 2, "bhi": 2, "hai": 1, "kemon": 1}


def test_a_cut_off_file_is_named_and_the_others_are_read(shuddho, write):
    write(DOWNLOAD | {"inbox/cut_4/message_1.json": facebook([FRIEND], ["zzcut"] * 9, 300)[:-50]})
    done = shuddho("learn", ".")
    assert (done.returncode, counts().keys()) == (2, WORDS)
    assert done.stderr == "shuddho: cannot learn from inbox/cut_4/message_1.json: it is cut off, or is not JSON\n"


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({"new/inbox/a_1/message_1.html": "<html>", "new/no-data.txt": "x"}, ["new"], "choose JSON"),
        ({"new.zip": "PK cut off"}, ["new.zip"], "is not a zip"),
        ({"new/a.png": ""}, ["new"], "it holds no chat"),
        ({}, ["missing"], "no such file"),
        (
            {},
            [".", "--sender", "Nobody"],
            f"“Nobody” is in no chat; give --sender one of these names, each with its number of chats: {ME} (3)",
        ),
    ],
)
def test_a_failed_run_says_why_and_leaves_the_model_whole(shuddho, write, files, arguments, cause):
    write(DOWNLOAD)
    shuddho("learn", ".")
    before = model_path().read_bytes()
    write(files)
    done = shuddho("learn", *arguments)
    assert (done.returncode, model_path().read_bytes()) == (2, before)
    assert cause in done.stderr


def test_a_zip_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, capsys):
    from shuddho.cli import main

    zipped(tmp_path / "a.zip", DOWNLOAD)
    monkeypatch.setattr(writings, "MAX_ZIP_BYTES", 100)
    assert main(["learn", str(tmp_path / "a.zip")]) == 2
    assert "more than the limit of 100 bytes" in capsys.readouterr().err


def test_a_damaged_model_is_named_and_is_not_overwritten(shuddho, write):
    write({"a.txt": "ami"})
    write({model_path().name: "damaged"}, model_path().parent)
    for arguments in (["learn", "a.txt"], ["suggest", "teh"]):
        done = shuddho(*arguments)
        assert (done.returncode, "it is damaged" in done.stderr) == (2, True)
    assert (model_path().read_text(), done.stdout.split()[0]) == ("damaged", "the")


def test_a_form_that_was_not_seen_is_not_fixed_unasked_but_a_swap_is(shuddho, write):
    write({"chat/a.txt": "tumi kemon acho\n\nami bashay jacchi\n\namar bhalo lagche\n\n" * 30})
    shuddho("learn", "chat")
    text = "tumio {} acho\n\nami bashay jacche\n\namra bhalo lagche"
    assert shuddho("fix", "--personal", stdin=text.format("kemno")).stdout == text.format("kemon")


def test_own_words_are_known_and_suggested_but_a_habitual_slip_is_still_caught(shuddho, found, write):
    chat = ["tum kaise ho, sab theek hai"] * 30 + ["main bhi aa raha hoon"] * 20 + ["baat hui thi"] * 10
    write({"chat/a.txt": "\n\n".join(chat + ["see you in teh morning", "did you recieve it"] * 25)})
    write({"new.md": "It is theek to open teh door and recieve it."})
    report = shuddho("learn", "chat").stdout
    assert "Habits that are still underlined: teh, recieve\n" in report
    rows = [line.split("\t") for line in shuddho("suggest", "hbi", "-n", "3").stdout.splitlines()]
    assert {word for word, _ in rows} == {"hai", "bhi", "hui"}
    assert 0.5 < sum(float(chance) for _, chance in rows) <= 1
    assert [word for _, word in found("new.md")] == ["theek", "teh", "recieve"]
    assert [word for _, word in found("new.md", "--personal")] == ["teh", "recieve"]


def test_a_model_of_format_1_opens(shuddho):
    model_path().parent.mkdir(parents=True)
    arrays = {"counts": [40, 40, 40], "capitals": [0, 0, 0], "pairs": [1, 1 << 32 | 2], "pair_counts": [40, 40]}
    words = np.frombuffer(b"\ntumi\nkemon", np.uint8)
    np.savez(model_path(), format=1, words=words, learnt=np.zeros(1, np.uint64), **arrays)
    assert shuddho("suggest", "kemno").stdout.split()[0] == "kemon"
