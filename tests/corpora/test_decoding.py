import io
import sys

import pytest

from spacy_hiercoref.corpora import decoding
from spacy_hiercoref.corpora.decoding import read_lines, read_text
from spacy_hiercoref.corpora.problems import CorpusWarning
from spacy_hiercoref.errors import CorpusError

TEXT = "Zoë said “no”.\r\n\r\nShe\u00a0left.\rThe end"
LINES = [(1, "Zoë said “no”."), (2, ""), (3, "She\u00a0left."), (4, "The end")]


@pytest.fixture
def save(tmp_path):
    def save(data):
        (tmp_path / "in.txt").write_bytes(data)
        return tmp_path / "in.txt"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
@pytest.mark.parametrize("head", [49, 50, 256])
def test_encodings_read_alike_wherever_the_head_ends(save, monkeypatch, encoding, head):
    monkeypatch.setattr(decoding, "_HEAD", head)
    path = save(TEXT.encode(encoding))
    assert read_text(path) == TEXT
    assert list(read_lines(path)) == LINES


def test_windows_1252_is_read_with_one_warning(save):
    path = save(TEXT.encode("cp1252"))
    with pytest.warns(CorpusWarning, match="Windows-1252") as caught:
        assert read_text(path) == TEXT
        assert list(read_lines(path)) == LINES
    assert len(caught) == 2


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert list(read_lines("-")) == LINES


def test_only_line_ends_end_a_line(save):
    assert list(read_lines(save("a\u2028b\x0cc\n".encode()))) == [(1, "a\u2028b\x0cc")]


@pytest.mark.parametrize("reader", [read_text, lambda path: list(read_lines(path))])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)), "binary"),
        (b"words and words\nmore\0", "binary"),
        (b"%PDF-1.7", "PDF"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"caf\x81", "not text in UTF-8"),
        ("words".encode("utf-16")[:-1], "damaged"),
    ],
)
def test_refusals_name_the_cause(save, reader, data, message):
    with pytest.raises(CorpusError, match=f"in.txt.*{message}"):
        reader(save(data))


def test_a_bad_line_can_be_skipped(save):
    errors = []
    assert list(read_lines(save("é\n".encode() + b"\x81\nend"), on_error=errors.append)) == [(1, "é"), (3, "end")]
    assert len(errors) == 1


def test_limits(save, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_TEXT_BYTES", 10)
    monkeypatch.setattr(decoding, "MAX_LINE_CHARS", 10)
    path = save(b"short\n" + b"x" * 11)
    with pytest.raises(CorpusError, match="limit of 10 bytes"):
        read_text(path)
    with pytest.raises(CorpusError, match=r":2: .*limit of 10 characters"):
        list(read_lines(path))


@pytest.mark.parametrize("text", ["", "Hi", "ok…\n", "£5", "A\u200b b\u200b.", "<meta charset=cp1252>é", "😀😀 ©®™"])
def test_a_few_words_of_utf8_are_utf8(save, text):
    assert read_text(save(text.encode())) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_the_head_may_end_inside_a_character(save, encoding):
    for shift in range(4):
        text = "She smiled at him" + "!" * shift + " 😀" * 100
        assert list(read_lines(save(text.encode(encoding)))) == [(1, text)]


def test_windows_1252_may_show_late_in_a_stream(save):
    with pytest.warns(CorpusWarning, match=":20001: .*Windows-1252"):
        assert list(read_lines(save(b"plain\n" * 20_000 + b"It\x92s")))[-1] == (20_001, "It’s")


@pytest.mark.parametrize("length", [11, 21, 22, 900])
def test_an_overlong_line_loses_only_itself(save, monkeypatch, length):
    monkeypatch.setattr(decoding, "MAX_LINE_CHARS", 10)
    errors = []
    path = save(b"one\n" + b"x" * length + b"\r\nthree\n" + b"y" * 11)
    assert list(read_lines(path, on_error=errors.append)) == [(1, "one"), (3, "three")]
    assert [str(error).split(":")[-2] for error in errors] == ["2", "4"]


def test_a_stray_zero_spoils_only_its_line(save):
    errors = []
    assert list(read_lines(save(b"one line\nanother\0\nthe end"), on_error=errors.append)) == [
        (1, "one line"),
        (3, "the end"),
    ]
    assert "in.txt:2: binary or damaged: it has a NUL" in str(errors[0])
