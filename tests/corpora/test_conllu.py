import re

import pytest
import udapi
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_hiercoref.corpora.conllu_writer import format_conllu
from spacy_hiercoref.corpora.docs import from_doc
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.heads import head_finder
from spacy_hiercoref.corpora.problems import CorpusWarning
from spacy_hiercoref.corpora.writing import write_corpus
from spacy_hiercoref.errors import CorpusError


def row(id, form, misc="_"):
    return "\t".join([id, form, *"_" * 7, misc]) + "\n"


def test_text_turns_types_and_pieces(read, samples, mentions):
    [document] = read(samples["conllu"], "conllu")
    assert (document.id, document.genre) == ("harbour", "news")
    assert document.text == "Ines's café shut. She left\n\nA man came from Faro"
    assert mentions(document) == [["Ines", "She"], ["Ines's café"], ["A man came from Faro"]]
    assert document.speakers == [(0, 26, "Ana Ruiz")]
    assert document.entity_types[0, 11] == "place"
    assert document.pieces == {(28, 48): [(28, 33), (39, 48)]}


def test_heads_come_from_the_trees(read, samples):
    [document] = read(samples["conllu"], "conllu")
    heads = [head_finder(document)(cluster[0]) for cluster in document.clusters]
    assert [document.words[head].form for head in heads] == ["Ines", "café", "man"]


def test_round_trip_keeps_trees_multiword_tokens_and_pieces(read, samples):
    documents = read(samples["conllu"], "conllu")
    assert read(format_conllu(documents[0]), "conllu") == documents


@pytest.mark.parametrize(("surface", "expected"), [("won't", ["wo", "n't"]), ("à", ["à", "à"])])
def test_words_spelled_otherwise_get_offsets_inside_their_token(read, surface, expected):
    [document] = read(row("1-2", surface) + row("1", "will") + row("2", "not"), "conllu")
    assert document.text == surface
    assert [document.text[start:end] for start, end in document.tokens] == expected


def test_empty_nodes_can_end_a_mention_but_not_be_one(read, mentions):
    rows = row("0.1", "_", "Entity=(e1)") + row("1", "Bo", "Entity=(e1") + row("1.1", "_", "Entity=e1)") + row("2", "x")
    with pytest.warns(CorpusWarning, match="1 mention.* only of empty nodes"):
        assert mentions(read(rows, "conllu")[0]) == [["Bo"]]


def test_the_entity_declaration_holds_for_later_documents(read):
    word = row("1", "Bo", "Entity=(person-1)")
    first, second = read(f"# global.Entity = entity-GRP\n# newdoc id = a\n{word}\n# newdoc id = GUM_bio_b\n{word}", "x")
    assert first.entity_types == second.entity_types == {(0, 2): "person"}
    assert (first.genre, second.genre) == (None, "bio")


def test_udapi_loads_what_we_write(read, samples, host, tmp_path):
    plain = Document("plain", " Bo's dog\tbarked.\n\nIt ran.", [[(1, 9), (19, 21)], [(1, 3)]])
    doc = host("The old ferry  left.\n\nIt sank.")
    doc.spans["coref_clusters_1"] = [doc[0:3], doc[7:8]]
    write_corpus([*read(samples["conllu"], "conllu"), plain, from_doc(doc, "parsed")], tmp_path / "out.conllu")
    loaded = udapi.Document()
    loaded.from_conllu_string((tmp_path / "out.conllu").read_text(encoding="utf-8"))
    entities = [[" ".join(word.form for word in m.words) for m in entity.mentions] for entity in loaded.coref_entities]
    assert sorted(entities) == [
        ["A man from Faro"],
        ["Bo"],
        ["Bo 's dog", "It"],
        ["Ines", "She"],
        ["Ines 's café"],
        ["The old ferry", "It"],
    ]
    assert {"man", "café", "ferry"} <= {mention.head.form for mention in loaded.coref_mentions}
    assert all(tree.text == tree.compute_text() for tree in loaded.trees)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Entity=e2)", "_", ":7: unbalanced brackets"),
        ("(e2-place-3", "", ":9: unbalanced brackets"),
        ("\tcase\t_\t_", "", ":8: CoNLL-U has 10 tab-separated columns"),
        ("4\tshut", "7\tshut", ":10: expected word 4"),
        ("4\tnsubj", "40\tnsubj", ":9: HEAD points beyond"),
        ("1-2\t", "1-9\t", ":6: the words of multiword token"),
        ("[2/2]", "", ":20: piece 2/2 .* never comes"),
        ("[1/2]", "", ":22: .* no earlier piece"),
    ],
)
def test_errors_name_the_line_and_the_cause(read, samples, old, new, message):
    with pytest.raises(CorpusError, match="sample.conllu" + message):
        read(samples["conllu"].replace(old, new), "conllu")


ELLIPSIS = """\
# newdoc id = shop
# global.Entity = eid-etype-head-other
# sent_id = shop-7
1|two|_|_|_|_|3|nummod|1.1:nummod|Entity=(e1-object-3
1.1|pears|_|_|_|_|_|_|3:nsubj|_
2|ripe|_|_|_|_|1|amod|1.1:amod|Entity=e1)
3|suit|_|_|_|_|0|root|0:root|_
4|old|_|_|_|_|5|amod|5:amod|Entity=(e2-person
5|Bo|_|_|_|_|3|obj|3:obj|Entity=e2)

""".replace("|", "\t")


def as_the_corefud_scorer_sees(text):
    loaded = udapi.Document()
    loaded.from_conllu_string(text)
    trees = [(tree.newdoc, tree.sent_id, [node.form for node in tree.descendants]) for tree in loaded.trees]
    return trees, [([word.ord for word in mention.words], mention.head.form) for mention in loaded.coref_mentions]


def test_the_corefud_scorer_sees_the_same_file(read):
    expected = as_the_corefud_scorer_sees(ELLIPSIS)
    assert expected[1] == [([1, 1.1, 2], "ripe"), ([4, 5], "old")]
    assert as_the_corefud_scorer_sees(format_conllu(read(ELLIPSIS, "conllu")[0])) == expected


@pytest.mark.parametrize("through", ["jsonl", "spacy"])
def test_sentence_ids_and_heads_survive_other_formats(read, tmp_path, through):
    write_corpus(read(ELLIPSIS, "conllu"), tmp_path / f"out.{through}")
    trees, mentions = as_the_corefud_scorer_sees(format_conllu(read_corpus(tmp_path / f"out.{through}")[0]))
    assert (trees, mentions) == (as_the_corefud_scorer_sees(ELLIPSIS)[0], [([1, 2], "ripe"), ([4, 5], "old")])


def test_an_entity_has_one_of_the_validators_types():
    mentions = [(start, start + 1) for start in range(0, 10, 2)]
    types = dict(zip(mentions, ["PER", "GPE", "FACILITY", "PERSON", "my-own"], strict=True))
    written = format_conllu(Document("d", "a b c d e", [mentions[:3], mentions[3:4], mentions[4:]], entity_types=types))
    assert re.findall(r"Entity=\(.*-(.*)\)", written) == ["place", "place", "place", "person", "other"]
    assert {line.split("\t")[6] for line in written.splitlines() if "\t" in line} == {"0"}


def test_sentences_that_are_written_as_one_have_one_root():
    doc = Doc(Vocab(), ["Bo", "ran", "He", "fell"], heads=[1, 1, 3, 3], deps=["nsubj", "ROOT"] * 2)
    doc.spans["coref_clusters_1"] = [doc[1:3]]
    rows = [line.split("\t")[6:8] for line in format_conllu(from_doc(doc, "d")).splitlines() if "\t" in line]
    assert rows == [["2", "nsubj"], ["0", "root"], ["4", "nsubj"], ["2", "parataxis"]]
