import bz2
import io
import json
import lzma
import sys
import tarfile
import textwrap
import unicodedata
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spell_engine.training.corpus import collection, sources
from spell_engine.training.corpus.collection import Collection
from spell_engine.training.corpus.html import Page
from spell_engine.training.corpus.sentences import sentences_in, unwrapped
from spell_engine.training.corpus.sieve import Sieve, language_named
from spell_engine.training.corpus.wikipedia import Dump

ONE, TWO, THREE = "The river runs to the sea.", "We walked home in the rain.", "Nobody knew the way back."


def archive(members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as tar:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def article(text, namespace=0, extra=""):
    return f"<page><ns>{namespace}</ns>{extra}<revision><text>{escape(text)}</text></revision></page>"


def dump(*pages):
    """Each page in a stream of its own, as in a multistream dump."""
    head = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><namespaces>'
    head += '<namespace key="14">বিষয়শ্রেণী</namespace></namespaces></siteinfo>'
    return b"".join(bz2.compress(part.encode()) for part in (head, *pages, "</mediawiki>"))


@pytest.mark.parametrize(
    "sentences",
    [
        ["Prof. Roe met J. K. Doe, e.g. at the U.S. Senate.", "“It cost $3.50?” she asked.", "Yes!", "(It did.)", "So"],
        ["ড. শহীদুল্লাহ ও মো. করিম এসেছেন।", "তুমি কি যাবে?", "আমি যাই৷", "না।"],
        ["او خسته شد.", "در سال ۱۳۵۰ ه.ش. زاده شد.", "آیا آمد؟", "می\u200cرود."],
        ["В 1990 г. он читал А. С. Пушкина.", "Да."],
        ["ეს წიგნია.", "ის სახლია."],
    ],
)
def test_where_sentences_end(sentences):
    assert list(sentences_in(" ".join(sentences))) == sentences


@given(st.text("aB.?। \"')\n،ক", max_size=60))
def test_cutting_and_unwrapping_lose_and_add_nothing(text):
    for pieces in (sentences_in(text), unwrapped(text.split("\n"))):
        assert "".join("".join(pieces).split()) == "".join(text.split())


@given(
    st.lists(st.sampled_from([*"[]{}<>|='\n*:a.", "[[", "]]", "{{", "}}", "<ref>", "</ref>", "&#xd800;", "<b>", "<p>"]))
)
def test_broken_markup_yields_text(parts):
    source = "".join(parts)
    for paragraphs in (Dump(io.BytesIO()).paragraphs(source), Page(source.encode()).paragraphs()):
        assert "".join(paragraphs).encode().count(b".") <= source.count(".")


@pytest.mark.parametrize("width", [40, 72, 1000])
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_plain_text_however_it_is_wrapped(collect, write, width, saved):
    expected = [ONE, "In the spring of that year we met Mr. Brown and Anna Brown in London.", TWO, THREE]
    write({"a.txt": saved("A Title\n" + textwrap.fill(" ".join(expected), width) + f"\n\n- {ONE.upper()}\n")})
    assert collect("a.txt")[:2] == (0, expected)


def test_a_word_broken_at_a_line_end_leaves_no_fragments(collect, write):
    write({"a.txt": "Nobody gave us the infor-\nmation in time.\n\nThe tem\u00ad\nperature was very low.\n"})
    assert collect("a.txt")[1] == ["The temperature was very low."]


def test_unicode_forms_and_invisible_marks_make_no_new_sentence(collect, write):
    sentence = "ছেলেটি বোনের সঙ্গে বাড়ি গেল।"
    forms = [unicodedata.normalize("NFD", sentence), sentence.replace(" ", "\u00a0\u200e"), sentence]
    write({"a.txt": "\n".join(forms)})
    assert collect("a.txt", wanted=["--language", "bn"])[1] == [unicodedata.normalize("NFC", sentence)]


def test_a_folder_gives_the_prose_of_its_documents(collect, write):
    notebook = {"cells": [{"cell_type": "markdown", "source": ["The last cell is here."]}], "nbformat": 4}
    left_out = "This must stay out."
    write(
        {
            "a.md": f"# A title\n\nThe *river* runs\nto the [sea](x.md). Now call `it` again.\n\n    {left_out}",
            "b/c.tex": f"We walked~home in the \\emph{{rain}}. % {left_out}",
            "d.TXT.xz": lzma.compress(f"{THREE}\nWrite to me@example.org for more.\n".encode()),
            "e.ipynb": json.dumps(notebook),
            "f.py": f"# {left_out}",
            ".git/a.txt": left_out,
            "node_modules/a.md": left_out,
        }
    )
    for _ in range(2):
        assert collect(".")[:2] == (0, [ONE, TWO, THREE, "The last cell is here."])


@pytest.mark.parametrize(
    "furniture",
    [
        *(
            f"<{tag}>{{}}</{tag}>"
            for tag in ["nav", "footer", "aside", "header", "script", "noscript", "pre", "button"]
        ),
        *(
            f"<div {one}><p>{{}}</div>"
            for one in ["hidden", "role=navigation", "id=site-footer", "class='a cookie-bar'"]
        ),
        "<ul><li><a href=/a>{}</a></ul>",
        "<!-- {} -->",
        "<p>© 2020 {}",
        "<p>Call <code>f</code> and {}",
    ],
)
def test_boilerplate_stays_out(collect, write, furniture):
    body = "<p>The <a href=/r>ri</a><b>ver</b> runs\nto the&nbsp;sea.<sup><a href=#1>1</a></sup><br>" + TWO
    html = f"<title>This must stay out.</title><body>{furniture.format('This must stay out.')}"
    write(
        {"a.html": f"{html}<form><div class=has-sidebar><div class=menu-open><h1>Rivers</h1>{body}</div></div></form>"}
    )
    assert collect("a.html")[1] == [ONE, TWO]


def test_a_leipzig_archive_packed_or_not(collect, write, tmp_path):
    members = {"x/x-sources.txt": f"1\t{THREE}\n", "x/x-sentences.txt": f"1\t{ONE}\n2\tNo stop here\n3\t{TWO}\n"}
    write({"x.tar.gz": archive(members), **members})
    for source in ("x.tar.gz", "x"):
        assert collect(source)[:2] == (0, [ONE, TWO])
        (tmp_path / "out.txt").unlink()


@pytest.mark.parametrize(("name", "saved"), [("w-pages-articles1.xml-p1p9.bz2", bytes), ("w.xml", bz2.decompress)])
def test_a_wikipedia_dump(collect, write, name, saved):
    text = """{{Infobox|a=This must stay out.}}
[[চিত্র:A.jpg|thumb|This must [[stay]] out.]]
The '''river''' ({{IPA|x}}) [[running|runs]] to the [[sea]].<ref name=a>This must stay out.</ref>{{fact}} \
It is {{convert|3|km}} long in all.<ref name=a/> We walked&nbsp;[http://example.org home] in the <i>rain</i>.
== This must stay out. ==
{|
| This must stay out.
|}
* Nobody knew <!-- never --> the way back.[[বিষয়শ্রেণী:Rivers of the world.]]"""
    others = [article("This is only talk.", 1), article("This has moved away.", extra="<redirect/>")]
    write({name: saved(dump(*others, article(text)))})
    assert collect(name)[:2] == (0, [ONE, TWO, THREE])


MIXED = {
    "en": [
        "The café opened in Zürich last year.",
        "Nous avons mangé dans un petit restaurant.",
        "Hän asuu isossa talossa.",
    ],
    "bn": ["আমি প্রতিদিন Python দিয়ে কাজ করি।", "মই আজি বজাৰলৈ গৈছিলোঁ আৰু মাছ কিনিলোঁ।"],
    "fa": ["من هر روز به مدرسه مي\u200cروم.", "ذهب الولد إلى المدرسة في الصباح.", "یہ کتاب بہت اچھی ہے۔"],
    "ru": ["Кошка пьёт молоко утром."],
}


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        *((f"--language {code}", MIXED[code][:1]) for code in ("en", "bn", "fa")),
        ("--script Cyrillic --without en", MIXED["ru"]),
        ("--language ru", MIXED["ru"]),
        ("--script latin --without en", MIXED["en"][1:]),
        ("--script bengali --without bn --without en", MIXED["bn"][1:]),
    ],
)
def test_one_language_is_kept(collect, write, wanted, expected):
    write({"a.txt": "\n".join(map("\n".join, MIXED.values())), "ru/language.toml": "code = 'ru'\nletters = 'А-яЁё'"})
    assert collect("a.txt", wanted=wanted.split())[1] == [unicodedata.normalize("NFC", one) for one in expected]


def test_a_source_is_read_again_for_another_language_or_after_a_change(collect, write):
    write({"a.txt": ONE})
    status, _, said = collect("a.txt", wanted=["--language", "fa"])
    assert (status, "1 in another script" in said, "found no sentence in Persian" in said) == (2, True, True)
    assert collect("a.txt")[1] == [ONE]
    write({"a.txt": f"{ONE} {TWO}"})
    assert collect("a.txt")[1] == [ONE, TWO]


def test_an_output_that_exists_is_added_to(collect, write):
    write({"out.txt": f"my own line\r\n{ONE}", "a.txt": f"{ONE} {TWO}"})
    assert collect("a.txt")[1] == ["my own line", ONE, TWO]


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("written", [0, 5, None])
def test_a_write_that_was_cut_short_is_finished(collect, write, monkeypatch, tmp_path, written, is_edited):
    sentences = [f"ছেলেটি {number} দিন পরে এল।" for number in range(4)]
    write({"w.xml.bz2": dump(*map(article, sentences))})
    append, parse, parsed = Collection._append, Dump.paragraphs, []

    def die_in_third(self, data):
        if b"2" not in data:
            return append(self, data)
        with self.output.open("ab") as file:
            file.write(data[:written])
        raise KeyboardInterrupt

    monkeypatch.setattr(sources, "_BATCH", 1)
    monkeypatch.setattr(Dump, "paragraphs", lambda dump, text: parsed.append(text) or parse(dump, text))
    with monkeypatch.context() as dying, pytest.raises(KeyboardInterrupt):
        dying.setattr(Collection, "_append", die_in_third)
        with collection.opened(tmp_path / "out.txt", Sieve(language_named("bn"))) as collected:
            list(sources.read_file(tmp_path / "w.xml.bz2", collected))
    if is_edited:
        write({"out.txt": (tmp_path / "out.txt").read_bytes().partition(b"\n")[2]})
    assert collect("w.xml.bz2", wanted=["--language", "bn"])[:2] == (0, sentences[is_edited:])
    assert parsed == sentences


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tar.gz", archive({"a.txt": ONE}), "holds no *-sentences.txt"),
        ("a.tar.gz", archive({"a-sentences.txt": ONE})[:60], "cut off or damaged"),
        ("a.xml.bz2", dump(article(TWO))[:-20], "cut off or damaged"),
        ("a.xml.bz2", bz2.compress(b"<html></html>"), "not a MediaWiki dump"),
        ("a.xml.bz2", b"<html>", "Invalid data"),
        ("a.txt", ONE.encode("utf-16"), "not UTF-8"),
        ("a.txt", ONE.encode("utf-16-le"), "NUL bytes"),
        ("a.md", "café".encode("latin-1"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_rest_is_read(collect, write, name, content, message):
    write({name: content, "b.txt": TWO})
    status, lines, said = collect(name, "b.txt")
    assert (status, lines, name in said, message in said) == (2, [TWO], True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("example.org --language en", "no such file; a web site's address starts with https://"),
        ("ftp://127.0.0.1/ --language en", "is not the address of a web site"),
        ("http://me:secret@127.0.0.1/ --language en", "holds a user name"),
        ("a.txt --language sw", "for a new language, give its --script"),
        ("a.txt --script russian", "is not a script"),
        ("a.txt --language en --output a.txt", "it is the output too"),
        ("a.txt --language en --output b.xz", "has to end in .txt"),
        ("a.txt --language en --output no/b.txt", "No such file"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(collect, write, tmp_path, arguments, message):
    write({"a.txt": ONE})
    status, _, said = collect(*arguments.split(), wanted=[])
    assert (status, message in said, [path.name for path in tmp_path.iterdir()]) == (2, True, ["a.txt"])


def test_without_the_extra_it_says_what_to_install(collect, monkeypatch):
    monkeypatch.delitem(sys.modules, "spell_engine.training.corpus.web.site", raising=False)
    monkeypatch.setitem(sys.modules, "httpx", None)
    status, _, said = collect(".")
    assert (status, 'needs httpx: install Shuddho with its corpus extra, as in pip install ".[corpus]"' in said) == (
        2,
        True,
    )
