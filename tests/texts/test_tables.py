import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_hiercoref.corpora.problems import CorpusWarning
from spacy_hiercoref.errors import CorpusError
from spacy_hiercoref.texts.tables import read_rows, write_rows

ROWS = [{"id": "1", "text": 'Ines said, "Row;\nrest."'}, {"id": "2", "text": ""}]
CELL = '"Ines said, ""Row;\nrest."""'


def read(table):
    return [row for _, row in read_rows(enumerate(table.split("\n"), 1), "t.csv", "text")]


@pytest.mark.parametrize(
    "table",
    [
        f"id,text\n1,{CELL}\n2,",
        f"id;text\n1;{CELL}\n2",
        f'"id"\t"text"\n1\t{CELL}\n2\t""',
        f"sep=;\nid;text\n1;{CELL}\n2;",
        f"Text,,\nExported in May,,\n,,\nid,text,\n1,{CELL},\n,,\n\n2,,\n \n",
        f"id, text\n1, {CELL}\nid, text\n2, ",
    ],
)
@pytest.mark.filterwarnings("ignore:.*header")
def test_how_a_table_was_saved_changes_nothing(table):
    assert read(table) == ROWS


def test_one_column_has_no_delimiter():
    assert read('TEXT\nOne, two; three\n\n""\n"Go," she said') == [
        {"TEXT": text} for text in ("One, two; three", "", '"Go," she said')
    ]


def test_a_quote_in_unquoted_tsv_is_text():
    assert [row["text"] for row in read('id\ttext\n1\t"Go," she said\n2\t"Wait\n3\tEnd')] == [
        '"Go," she said',
        '"Wait',
        "End",
    ]


def test_no_cell_is_lost_to_a_repeated_or_missing_name():
    assert read(",text,text,\n0,a,b,c") == [{"": "0", "text": "a", "text.1": "b", ".1": "c"}]
    assert read("n,n,n.1,text\na,b,c,d") == [{"n": "a", "n.2": "b", "n.1": "c", "text": "d"}]


def test_a_damaged_row_is_named_and_reading_goes_on():
    extra, damaged, good, unclosed = read('id,text\n1,a,b\n2,"a"b\n3,c\n4,"d\n5,e')
    assert "t.csv:2: the row has 3 cells" in str(extra) and "t.csv:3: a quoted cell" in str(damaged)
    assert good == {"id": "3", "text": "c"} and "t.csv:5:" in str(unclosed) and "up to 6" in str(unclosed)
    with pytest.raises(CorpusError, match="--text-field"):
        read("id,body\n1,a")


def texts(table):
    return [row["text"] for row in read(table)]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (",form,text\n0,text,One.\n1,text,Two.", ["One.", "Two."]),
        (",text\n0,One.\n1,text\n2,Two.", ["One.", "text", "Two."]),
        ("id\ttext\n1\tOne.\n2\tRing, text, or shout.", ["One.", "Ring, text, or shout."]),
        ('id,text\n1,One.\n2,"Two.\nRing,text,or shout"', ["One.", "Two.\nRing,text,or shout"]),
        ("text\nRing, text, or shout\nOne, two, three\ntext", ["Ring, text, or shout", "One, two, three", "text"]),
        ("id,text,note,more\n1,One.\nx,text\n3,Two.", ["One.", "text", "Two."]),
        ('"Row\nnumber",text\n1,One.', ["One."]),
        ('"Name, first",text\nText,One.\nBo,Two.', ["One.", "Two."]),
        ("text,text type\nOne.,text", ["One."]),
    ],
)
@pytest.mark.filterwarnings("error")
def test_no_row_is_taken_for_the_header(table, expected):
    assert texts(table) == expected


@pytest.mark.parametrize(
    "title",
    ["Text", "Ring, text, or shout", '"Notes of May', "Saved:,2024-05-01", "Author,Ines\n", "Notes, May 2024"],
)
def test_a_title_is_reported(title):
    with pytest.warns(CorpusWarning, match="under the title"):
        assert texts(f"{title}\nid,text\n1,One.\n2,Two.") == ["One.", "Two."]


@pytest.mark.parametrize("table", ["form,body\ntext,Hello\ntext,Bye", "No.,Form (old),Body\n1,text,Hi\n2,photo,Bye"])
def test_a_cell_does_not_stand_in_for_a_missing_column(table):
    with pytest.raises(CorpusError, match='no "text" column'):
        read(table)


def test_a_stray_quote_swallows_no_row():
    assert texts('id\ttext\tsize\n1\t"Tall\t2\n2\tWide\t9"\n3\t"Low\t4"') == ['"Tall', "Wide", '"Low']
    with pytest.warns(CorpusWarning, match="t.csv:2: a quote is read as text"):
        assert texts('id\ttext\n1\t"Tall\n2\tWide by 9"') == ['"Tall', 'Wide by 9"']
    error, good = read('id,text,size\n1,"Tall,2\n2,Wide,9"\n3,Low,4')
    assert "t.csv:2:" in str(error) and "up to 3 are left out" in str(error) and good["text"] == "Low"


def test_a_long_cell_is_read_and_the_limit_of_others_stays():
    before = csv.field_size_limit()
    assert texts("id,text\n1," + "x" * (before + 1)) == ["x" * (before + 1)]
    assert csv.field_size_limit() == before


def written(rows):
    return list(csv.reader(io.StringIO("".join(write_rows(rows, ",", list(rows[-1]))), newline="")))


def test_values_become_cells():
    rows = [{"z": "x", "a": -1.5}, {"=b": ["é"], "a": None, "z": "-3"}]
    assert written(rows) == [["'=b", "a", "z"], ["", "-1.5", "x"], ['["é"]', "", "-3"]]


@given(st.text('=+-@\t\r\n ",a(', max_size=6))
def test_no_cell_is_a_formula(text):
    [_, [cell]] = written([{"z": text}])
    assert cell in (text, "'" + text) and not cell.lstrip().startswith(tuple("=+-@"))


@pytest.mark.filterwarnings("ignore:.*under the title")
def test_columns_may_be_grouped_under_a_row_of_headings():
    assert texts("Ticket,,Costs\nid,text,price\n1,One.,3") == ["One."]
