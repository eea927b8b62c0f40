import numpy as np
import pytest

from spacy_hiercoref.columns import table
from spacy_hiercoref.columns.packing import pack, unpack
from spacy_hiercoref.columns.table import Table


def test_a_repeated_column_name_is_an_error():
    class Rows(Table):
        pass

    def size(rows):
        return rows["size"]

    Rows.given("size")
    for define in (Rows.column, Rows.feature(), Rows.histogram(1), Rows.link(Rows), lambda _: Rows.given("size")):
        with pytest.raises(ValueError, match="Rows already has a column named 'size'"):
            define(size)


@pytest.mark.parametrize(("value", "size"), [(-127, 1), (128, 2), (-(2**15) - 1, 4), (2**31, 8)])
def test_a_packed_column_is_small_and_comes_back_whole(value, size):
    packed = pack(np.array([0, value]))
    assert packed.itemsize == size and (unpack(packed) * 2).tolist() == [0, 2 * value]


@pytest.mark.parametrize("many_rows", [2, 100])
def test_some_rows_of_a_column_come_back_at_full_width(monkeypatch, many_rows):
    class Rows(Table):
        pass

    monkeypatch.setattr(table, "MANY_ROWS", many_rows)
    rows = Rows(3, {"size": np.array([1, 2, 127]), "grid": np.array([[1, 2], [3, 4], [5, 127]])})
    assert rows.at("size", 2) * 2 == 254
    assert (rows.at("size", np.array([2, 0])) * 2).tolist() == [254, 2]
    assert (rows.at("grid", np.array([2, 1]), np.array([1, 0])) * 2).tolist() == [254, 6]


def test_saving_memory_on_a_very_long_text_changes_no_result(nlp, monkeypatch):
    doc = nlp('Ines Roth met the two pilots in Graz. "I like your plane," she told them. It was theirs.\n\n' * 12)
    expected = nlp.get_pipe("hier_coref").predict([doc])
    monkeypatch.setattr(table, "MANY_ROWS", 10)
    assert nlp.get_pipe("hier_coref").predict([doc]) == expected and expected[0].clusters
