import pytest

from spacy_hiercoref.corpora.problems import CorpusWarning
from spacy_hiercoref.texts.kinds import declaring_utf8
from spacy_hiercoref.texts.records import RecordReader

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def read(tmp_path):
    """The texts of a file, with the errors in their places."""

    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        found = []
        for record in RecordReader(found.append, **options).read([str(tmp_path / name)], "-"):
            found.append(record.text)
        return found

    return read


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.txt", "a"])
@pytest.mark.parametrize(
    "text", ['["Ebb"](https://example.org) is a song.', "Bo left.\nHe said to ring,text,or shout.\nHe is back.\n"]
)
def test_prose_is_one_text(read, name, text):
    assert read(name, text) == [text]


@pytest.mark.parametrize("text", ['{"text": "One."}\n', '["One.", "Two."]', "id,text\n1,One.\n"])
def test_a_known_suffix_is_believed(read, text):
    assert read("a.md", text) == [text]
    with pytest.warns(CorpusWarning, match="--input-format"):
        assert read("a.txt", text) == [text]


@pytest.mark.parametrize("name", ["a.json", "a"])
@pytest.mark.parametrize(
    ("content", "count"),
    [
        ('{"n": 1,\n\n "text": "One."}', 1),
        ('{\n"text": "One."}', 1),
        ('[\n{"text": "One."}\n]', 1),
        ('{"text": "One."}', 1),
        ('\n{"text": "One."}\n\n{"text": "One."}\n', 2),
    ],
)
def test_json_in_any_layout(read, name, content, count):
    assert read(name, content) == ["One."] * count


def test_a_bad_item_loses_only_itself(read):
    error, good = read("a.json", '{"text": "On\n{"text": "Two."}')
    assert "a.json:1: not valid JSON" in str(error) and good == "Two."
    deep, half, good = read("a.json", '[{"text": "", "x": ' + "[" * 300 + "]" * 300 + '}, "\\ud800", "Two."]')
    assert "nested more" in str(deep) and "surrogate" in str(half) and good == "Two."
    assert "a.json:4: not valid JSON" in str(read("a.json", '[\n\n"One."\n"Two."]')[0])


@pytest.mark.parametrize(
    ("head", "encoding", "word"),
    [
        ("<meta charset=koi8-r>", "koi8-r", "Волна"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">', "cp932", "波"),
        ("<!-- <meta charset=koi8-r> --><meta charset='ISO-8859-1'>", "cp1252", "“Ebb”"),
        ('<?xml version="1.0" encoding="iso-8859-2"?>', "iso-8859-2", "Łódź"),
        ("<meta charset=windows-1251>", "utf-8-sig", "Волна"),
    ],
)
def test_a_page_names_its_encoding(read, head, encoding, word):
    page = f"{head}<p>The boat is {word}.</p>"
    assert read("a.html", page.encode(encoding)) == [page]
    assert "utf-8" in declaring_utf8(page).split("-->")[-1] and declaring_utf8(head) == head


def test_a_message_is_left_as_bytes(read):
    message = b"Content-Type: text/plain; charset=koi8-r\n\n\xf7\x81"
    assert read("a.EML", message) == read("a", message, markup="email") == [message]
