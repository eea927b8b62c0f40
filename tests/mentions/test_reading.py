import numpy as np
import pytest

from spacy_hiercoref.columns import table
from spacy_hiercoref.mentions.known_names import read_names
from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.tokens.labels import NER


def test_white_space_is_left_out_and_offsets_stay(host):
    text = "  Ines  waved.\r\n\r\nOmar\u00a0left."
    tokens = read_tokens([host(text)])
    spelled = [text[start:end] for start, end in zip(tokens["start_char"], tokens["end_char"], strict=True)]
    assert spelled == ["Ines", "waved", ".", "Omar", "left", ".", ""]


@pytest.mark.parametrize(("gap", "paragraphs"), [(" ", 1), ("\n", 1), ("\r\n", 1), ("\n\n", 2), ("\r\n \r\n", 2)])
def test_only_a_blank_line_starts_a_paragraph(host, gap, paragraphs):
    assert read_tokens([host(f"Ines waved.{gap}Omar left.")])["paragraph"][-2] == paragraphs


def test_no_link_leaves_its_doc(host):
    tokens = read_tokens([host("Ines waved to"), host(""), host("the baker")])
    assert tokens["doc"][:-1].tolist() == [0, 0, 0, 2, 2] and tokens["index"][:-1].tolist() == [0, 1, 2, 0, 1]
    for link in tokens.links:
        inside = np.flatnonzero(tokens[link][:-1] != tokens.blank)
        assert (tokens["doc"][tokens[link][inside]] == tokens["doc"][inside]).all(), link


def test_an_arc_passes_over_white_space_and_is_cut_at_a_paragraph(parsed):
    over = read_tokens([parsed("old/JJ/amod/1 \n/_SP/dep/2 boats/NNS/ROOT/2")])
    assert over["governor"][:2].tolist() == [1, 1]
    cut = read_tokens([parsed("Boats/NNS/compound/2 \n\n/_SP/dep/0 Ines/NNP/nsubj/3 rows/VBZ/ROOT/3")])
    assert cut["governor"][:3].tolist() == [0, 2, 2]


def test_universal_labels_are_read_as_the_hosts_own(parsed, named):
    tokens = read_tokens([parsed("Ines/PROPN/nsubj/1 sold/VERB/root/1 her/PRON/nmod:poss/3 van/NOUN/obj/1")])
    assert named(tokens, "tag")[:-1] == ["singular name", "infinitive", "personal pronoun", "singular noun"]
    assert named(tokens, "role")[:-1] == ["subject", "root", "possessor", "object"]


@pytest.mark.parametrize(
    ("parse", "pronoun", "case"),
    [
        ("her/PRP$/poss/1 van/NN/ROOT/1", "she", "possessive"),
        ("her/PRP/ROOT/0", "she", "object"),
        ("US/NNP/ROOT/0", "none", "none"),
        ("mine/NN/ROOT/0", "none", "none"),
        ("that/DT/det/1 van/NN/ROOT/1", "none", "none"),
        ("that/DT/nsubj/1 helps/VBZ/ROOT/1", "this", "subject"),
        ("that/WDT/nsubj/1 helps/VBZ/ROOT/1", "none", "none"),
    ],
)
def test_the_parse_says_whether_a_word_is_a_pronoun(parsed, named, parse, pronoun, case):
    tokens = read_tokens([parsed(parse)])
    assert (named(tokens, "pronoun")[0], named(tokens, "case")[0]) == (pronoun, case)


def test_a_first_name_that_was_tagged_as_a_noun(parsed):
    parses = ["Grace/NN/nsubj/1 left/VBD/ROOT/1", "Water/NN/nsubj/1 fell/VBD/ROOT/1"]
    assert read_tokens([parsed(parse) for parse in parses])["is_proper"][[0, 2]].tolist() == [True, False]


def test_subtrees_are_those_of_the_parse(host):
    doc = host("The mayor of a small town near Porto said that the bridge, which she opened, would stay shut.")
    tokens = read_tokens([doc])
    assert tokens["leftmost"][:-1].tolist() == [token.left_edge.i for token in doc]
    assert tokens["rightmost"][:-1].tolist() == [token.right_edge.i for token in doc]


def test_a_long_chain_of_conjuncts_shares_the_first_ones_role(parsed, named):
    chain = " ".join(f"figs/NNS/conj/{head}" for head in range(1, 300))
    tokens = read_tokens([parsed(f"Buy/VB/ROOT/0 figs/NNS/dobj/0 {chain}")])
    assert tokens["rightmost"][1] == 300 and set(named(tokens, "role")[1:-1]) == {"object"}


def test_names_are_mended_in_a_text_long_enough_to_be_packed(parsed, monkeypatch):
    monkeypatch.setattr(table, "MANY_ROWS", 2)
    doc = parsed("priya/NN/nsubj/1 met/VBD/ROOT/1 runs/VBZ/dobj/1 far/RB/advmod/2")
    tokens = read_tokens([doc], names=read_names({"runs far": {}}, str.split), lower_case_names=True)
    assert tokens.has_class("name")[:-1].tolist() == [True, False, True, True]
    assert tokens["governor"][:-1].tolist() == [1, 1, 3, 1] and tokens["ner"][0] == NER["PERSON"]
