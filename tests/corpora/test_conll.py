import re
from dataclasses import replace

import pytest

from spacy_hiercoref.corpora.conll import format_conll
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.problems import CorpusWarning
from spacy_hiercoref.corpora.writing import write_corpus
from spacy_hiercoref.errors import CorpusError


def narrow(*cells):
    rows = "".join(f"{i}\tw{i}\t{cell}\n" for i, cell in enumerate(cells))
    return f"# begin document \n{rows}# end document\n"


def test_parts_speakers_and_escapes(read, samples, mentions):
    first, second = read(samples["conll"], "v4_gold_conll")
    assert (first.id, second.id, first.genre) == ("bc/harbour", "bc/harbour:part1", "bc")
    assert (first.text, second.text) == ("Ines's café shut. She sold it", "(Rain)")
    assert mentions(first) == [["Ines", "She"], ["Ines's café", "it"]]
    assert first.speakers == [(0, 17, "Ana_Ruiz"), (18, 29, "Bo")]
    assert first.sentences == [(0, 17), (18, 29)]


@pytest.mark.parametrize("separator", ["\t", "\t\t", " \t", " "])
def test_tabs_and_spaces_read_alike(read, samples, separator):
    respaced = re.sub(r"(?m)^bc.*", lambda row: separator.join(row[0].split()), samples["conll"])
    assert read(respaced, "conll") == read(samples["conll"], "conll")


def test_round_trip_keeps_parts_and_spellings(read, samples):
    documents = read(samples["conll"], "conll")
    written = "".join(map(format_conll, documents))
    assert "#begin document (bc/harbour); part 001\nbc/harbour\t1\t0\t-LRB-\t" in written
    assert read(written, "conll") == documents


def test_gum_labels_give_types_and_the_file_gives_the_id(read, mentions):
    [document] = read(narrow("(place-2-Old_Mill(person-1)", "place-2-Old_Mill)", "_", "(person-1)"), "conll")
    assert document.id == "sample"
    assert mentions(document) == [["w0", "w3"], ["w0 w1"]]
    assert document.entity_types[0, 5] == "place"


def test_litbank_leaves_the_last_cell_empty(read, mentions):
    rows = "n\t0\t0\tBo\t_\t_\t(0)\nn\t0\t1\tran\t_\t_\t\n"
    [document] = read(f"#begin document (n); part 0\n{rows}\n#end document\n", "conll")
    assert (document.text, mentions(document)) == ("Bo ran", [["Bo"]])


def test_one_entity_nests_and_touches(read, mentions):
    assert mentions(read(narrow("(1", "(1", "1)", "1)|(1", "1)"), "conll")[0]) == [["w0 w1 w2 w3", "w1 w2", "w3 w4"]]


def test_a_repeated_mention_stays_with_the_entity_seen_first(read, mentions):
    with pytest.warns(CorpusWarning, match="sample.conll:1: repeated mention 'w1'"):
        [document] = read(narrow("(7)", "(3)(7)(7)", "(3)"), "conll")
    assert mentions(document) == [["w0", "w1"], ["w2"]]


def test_an_empty_word_keeps_its_place(read):
    with pytest.warns(CorpusWarning, match=":3: the word is empty"):
        [document] = read(narrow("(1)", "_", "(1)").replace("w1", ""), "conll")
    assert len(document.tokens) == 3


def test_crossing_mentions_of_one_entity_are_reported():
    with pytest.warns(CorpusWarning, match="cross"):
        format_conll(Document("d", "a b c d", [[(0, 5), (2, 7)]]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (narrow("_", "(4", "_"), ":3: unbalanced brackets: .* '4' opens here"),
        (narrow("_", "_", "4)"), ":4: unbalanced brackets: .* '4' closes here"),
        (narrow("_", "4"), ":3: expected coreference brackets"),
        (narrow("_", "_", "_").replace("w1\t_", "w1"), ":3: expected 3 CoNLL-2012 columns, but found 2"),
    ],
)
def test_errors_name_the_line_and_the_cause(read, content, message):
    with pytest.raises(CorpusError, match="sample.conll" + message):
        read(content, "conll")


def test_a_document_may_end_without_saying_so(read, mentions):
    with pytest.warns(CorpusWarning, match="no '#end document'"):
        documents = read(narrow("(1)", "(1)").replace("# end document\n", "") * 2, "conll")
    assert list(map(mentions, documents)) == [[["w0", "w1"]]] * 2


@pytest.mark.filterwarnings("ignore:.*that cross")
def test_letters_join_the_pieces_of_a_mention(read, mentions):
    [document] = read(narrow("(4a", "4a)", "(4b)", "(4a)", "(4b)", "(4)"), "conll")
    assert mentions(document) == [["w0 w1 w2 w3", "w2 w3 w4", "w5"]]
    assert document.pieces == {(0, 11): [(0, 5), (9, 11)], (6, 14): [(6, 8), (12, 14)]}
    assert read(format_conll(document), "conll") == [document]
    # Other scorers cannot read the letters, so a document from another format gets none.
    assert "0a" not in format_conll(replace(document, conll_header=None))


@pytest.mark.parametrize("header", ["(mill); part 0", "(mill); part 12", "(mill);", "mill", ""])
@pytest.mark.parametrize("through", ["conll", "conllu", "jsonl", "spacy"])
def test_the_reference_scorer_finds_the_same_header_and_rows(read, tmp_path, header, through):
    original = f"#begin document {header}\n0\tNew York\t(0)\n1\tgrew\t-\n#end document\n"
    write_corpus(read(original, "conll"), tmp_path / f"out.{through}")
    first, *rows, _, _ = format_conll(read_corpus(tmp_path / f"out.{through}")[0]).splitlines()
    assert (first, [row.split("\t")[-1] for row in rows]) == (f"#begin document {header}", ["(0)", "-"])


def test_a_renamed_document_gets_a_new_header(read, samples):
    assert format_conll(replace(read(samples["conll"], "conll")[0], id="new")).startswith("#begin document (new); part")
