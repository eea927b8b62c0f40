import pytest
import spacy
from spacy.tokens import DocBin

from spacy_hiercoref.corpora import docbin, limits
from spacy_hiercoref.corpora.decoding import read_lines
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import iter_corpus, read_corpus
from spacy_hiercoref.corpora.writing import write_corpus
from spacy_hiercoref.errors import CorpusError

SAVED = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n \n\n") + "\n\n",
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize("suffix", ["conll", "conllu", "jsonl", "tsv", "ann"])
@pytest.mark.parametrize("saved", SAVED)
def test_files_as_people_save_them(read, samples, suffix, saved):
    assert read(SAVED[saved](samples[suffix]), suffix) == read(samples[suffix], suffix)


@pytest.mark.parametrize("suffix", ["conll", "conllu", "jsonl", "tsv"])
def test_content_decides_where_the_suffix_does_not(read, samples, suffix):
    assert read(samples[suffix], "dat") == read(samples[suffix], "conll") == read(samples[suffix], suffix)


def test_a_folder_is_read_in_name_order_without_its_other_files(tmp_path, samples):
    (tmp_path / "a").mkdir()
    names = {"b.jsonl": "jsonl", "a/z.conllu": "conllu", ".hidden.conll": "conll", "README.md": "conll"}
    for name, suffix in names.items():
        (tmp_path / name).write_text(samples[suffix], encoding="utf-8")
    (tmp_path / "meta.json").write_text('{"version": 1}')
    assert [document.id for document in read_corpus(tmp_path)] == ["harbour", "a", "b"]


@pytest.mark.parametrize("damage", [b"Rain\x81", b"Rain NN * - - - - * (5\nx 1 1 on"])
def test_a_bad_document_spoils_no_other(tmp_path, samples, damage):
    (tmp_path / "in.conll").write_bytes(samples["conll"].encode().replace(b"Rain", damage) + samples["conll"].encode())
    errors = []
    assert len(list(iter_corpus(tmp_path / "in.conll", on_error=errors.append))) == 3
    [error] = errors
    assert "in.conll:15: " in str(error)


def test_what_is_not_a_corpus(read, tmp_path):
    for content, suffix, message in [
        ("", "conll", "empty"),
        ("\n \n", "dat", "empty"),
        ("Dear Bo,", "dat", ":1: not a corpus"),
        ('[\n {"text": "a"}\n]', "json", ":1: this is indented JSON"),
        ("Dear Bo,", "spacy", "not a spaCy DocBin"),
    ]:
        with pytest.raises(CorpusError, match=message):
            read(content, suffix)
    with pytest.raises(CorpusError, match="empty"):
        read_corpus(tmp_path)
    with pytest.raises(CorpusError, match="No such file"):
        read_corpus(tmp_path / "absent.conll")


def test_limits(read, samples, monkeypatch, tmp_path):
    write_corpus(read(samples["conll"], "conll"), tmp_path / "out.spacy")
    monkeypatch.setattr(docbin, "MAX_UNPACKED_BYTES", 10)
    monkeypatch.setattr(limits, "MAX_DOCUMENT_LINES", 10)
    with pytest.raises(CorpusError, match="limit of 10 bytes"):
        read_corpus(tmp_path / "out.spacy")
    with pytest.raises(CorpusError, match="limit of 10 lines"):
        read(samples["conllu"], "conllu")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_document_over_the_limit_is_refused_before_its_lines_are_kept(samples, monkeypatch, tmp_path, encoding):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_LINES", 100)
    path = tmp_path / "in.conll"
    path.write_text(samples["conll"] * 6 + "#begin document (long)\n" + "0 word -\n" * 101, encoding=encoding)
    errors = []
    assert len(list(iter_corpus(path, on_error=errors.append))) == 12
    assert "in.conll:109: one document is longer" in str(errors[0])
    lines = read_lines(path)
    with pytest.raises(CorpusError):
        list(limits.within_limit(lines, path))
    assert next(lines)[0] == 111


@pytest.mark.parametrize("suffix", ["jsonl", "spacy", "conllu"])
def test_round_trips_keep_the_annotations(read, samples, tmp_path, suffix):
    [document] = read(samples["conllu"], "conllu")
    write_corpus([document], tmp_path / f"out.{suffix}")
    [back] = read_corpus(tmp_path / f"out.{suffix}")
    for field in ("id", "text", "clusters", "genre", "speakers", "entity_types", "tokens", "sentences"):
        assert getattr(back, field) == getattr(document, field)


def test_a_docbin_has_the_span_groups_that_the_pipeline_writes(read, samples, tmp_path):
    write_corpus(read(samples["conllu"], "conllu"), tmp_path / "out.spacy")
    [doc] = DocBin().from_disk(tmp_path / "out.spacy").get_docs(spacy.blank("en").vocab)
    assert [(span.text, span.label_) for span in doc.spans["coref_clusters_1"]] == [
        ("Ines", "person"),
        ("She", "person"),
    ]
    assert [span.label_ for span in doc.spans["speakers"]] == ["Ana Ruiz"]


def test_a_default_docbin_is_read(host, read, mentions):
    doc = host("Bo  ran.\n\nHe fell.")
    doc.spans["coref_clusters_1"] = [doc[0:2], doc[5:6]]
    doc.spans["coref_head_clusters_1"] = [doc[2:3]]
    [document] = read(DocBin(docs=[doc]).to_bytes(), "bin")
    assert (document.id, document.text, mentions(document)) == ("sample", doc.text, [["Bo", "He"]])


@pytest.mark.parametrize("suffix", ["conll", "conllu", "spacy"])
def test_a_mention_inside_a_word_or_across_sentences_is_not_lost(tmp_path, mentions, suffix):
    write_corpus([Document("d", "Anglophiles met. They ate. ", [[(0, 5)], [(11, 21)]])], tmp_path / f"out.{suffix}")
    assert mentions(read_corpus(tmp_path / f"out.{suffix}")[0]) == [["Anglo"], ["met. They"]]
