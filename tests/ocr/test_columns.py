"""One column of a CSV file is fixed, and every other byte stays."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spell_engine.errors import FileError
from spell_engine.ocr.checker import for_scans
from spell_engine.project.columns import fixed_column
from spell_engine.project.fixing import corrections

WRONG, RIGHT = "It was tbe end of the day.", "It was the end of the day."


@pytest.fixture(scope="module")
def fix(checker):
    def fix(text, name="text", choose=corrections, size=7):
        pieces = [text[start : start + size] for start in range(0, len(text), size)]
        parts = list(fixed_column(lambda: pieces, name, Path("a.csv"), for_scans(checker), choose))
        assert "".join(part.old for part in parts) == text
        return "".join(part.new for part in parts)

    return fix


@pytest.mark.parametrize(
    "table",
    [
        "id,text,note\n1,@,{W}\n",
        '\ufeff"Text";"id"\r\n"@";"1,5"\r\n;\r\n\r\n@;2',
        "id\t TEXT \rx\t@\rshort\r",
        'Text\n\nScans, of 1990;,\nid,text\n1,"@\n\n@",more\n',
        'sep=;\nnote;text\n"a;""b""\n{W}";@\n',
        'id, text\n1, "@"\n',
        "text\n@\n\n@\n",
        'note\ttext\n"Well, no," he said.\t"@" \n',
        'id,text\n1,"=A1&""{W}"""\n2,@\n',
    ],
)
def test_tables_as_people_save_them(fix, table):
    table = table.replace("{W}", WRONG)
    assert fix(table.replace("@", WRONG)) == table.replace("@", RIGHT)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("My scans\n\nid;Body\n1;a\n2;b\n", "no column “text”; its columns are “id”, “Body”"),
        ("body\nIt was, as it is.\nNo.\nYes.\n", "its columns are “body”"),
        ("", "it is empty"),
        ("text,text\na,b\n", "2 columns named"),
        ('id,text\n1,a\n2,"b\n3,c\n', "line 3 is never closed"),
        ('id,text,name\n1,"He left,Horne\n2,"He said so",tbe\n', "line 2 is not closed at the cell's end"),
        ('id\ttext\n1\t"He left.\n2\tHe said "no"\n', "line 2 is not closed"),
        ('id,text,note\n1,"a\nb","c,d" e\n', "line 3 is not closed"),
        ('text\n"He left.\nHe said "no".\n', "line 2 is not closed"),
    ],
)
def test_faults_are_named(fix, table, message):
    with pytest.raises(FileError, match=message):
        fix(table)


@pytest.mark.parametrize(
    ("cell", "replacement", "expected"),
    [
        ("tbe end of it", "=the", "tbe end of it"),
        ('" tbe end of it"', "-the", '" tbe end of it"'),
        ("- at tbe end of it", "the", "- at the end of it"),
        ("at tbe end of it", "the,", '"at the, end of it"'),
        ('at tbe end of "it"', "the,", 'at tbe end of "it"'),
        ('"at tbe end of it"', '"the', '"at tbe end of it"'),
    ],
)
def test_a_fix_makes_no_formula_and_no_new_cell(fix, cell, replacement, expected):
    def choose(findings):
        return [(one, replacement) for one in findings if one.word == "tbe"]

    assert fix(f"text,id\n{cell},1\n", choose=choose) == f"text,id\n{expected},1\n"


def test_a_stray_quote_above_the_header_is_named(fix):
    with pytest.raises(FileError, match="line 1 is not closed"):
        fix('"Scans, 1990" by page\nid,text\n1,a\n', size=100)


def test_a_cell_is_read_as_plain_text(fix):
    table = f'id,text\n1,"{WRONG}\tmore"\n2,"Tbe\nrnen\nwent\nhorne"\n3,@\n'
    assert fix(table.replace("@", WRONG)) == table.replace("@", RIGHT)


CELLS = st.lists(st.sampled_from([WRONG, "اين", "کتاب", *' ,;\t".|\n=', "\r\n"]), max_size=5).map("".join)


@settings(max_examples=60)
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=4), st.sampled_from(",;\t"), st.booleans(), st.integers(1, 50))
def test_the_csv_module_reads_the_same_other_cells(fix, rows, separator, quotes_all, size):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=separator, quoting=int(quotes_all)).writerows([("a", "text", "b"), *rows])
    result = list(csv.reader(io.StringIO(fix(file.getvalue(), size=size), newline=""), delimiter=separator))
    assert [(first, last) for first, _, last in result[1:]] == [(first, last) for first, _, last in rows]
