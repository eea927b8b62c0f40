import pytest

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
