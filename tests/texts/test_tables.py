import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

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


def test_a_damaged_row_is_named_and_reading_goes_on():
    extra, damaged, good, unclosed = read('id,text\n1,a,b\n2,"a"b\n3,c\n4,"d\n5,e')
    assert "t.csv:2: the row has 3 cells" in str(extra) and "t.csv:3: a quoted cell" in str(damaged)
    assert good == {"id": "3", "text": "c"} and "t.csv:5:" in str(unclosed) and "line 6" in str(unclosed)
    with pytest.raises(CorpusError, match="--text-field"):
        read("id,body\n1,a")


def written(rows):
    return list(csv.reader(io.StringIO("".join(write_rows(rows, ",", ["z"])), newline="")))


def test_the_header_has_the_columns_of_every_row():
    rows = [{"z": "x", "a": -1.5}, {"=b": ["é"], "a": None, "z": "-3"}]
    assert written(rows) == [["a", "'=b", "z"], ["-1.5", "", "x"], ["", '["é"]', "-3"]]


@given(st.text('=+-@\t\r\n ",a(', max_size=6))
def test_no_cell_is_a_formula(text):
    [_, [cell]] = written([{"z": text}])
    assert cell in (text, "'" + text) and not cell.lstrip().startswith(tuple("=+-@"))
