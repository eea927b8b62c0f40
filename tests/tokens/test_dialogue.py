import numpy as np
import pytest
from spacy.tokens import Span

from spacy_hiercoref.lang.keys import phrase_key
from spacy_hiercoref.mentions.reading import read_tokens


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('[He] said "[I] won" to [me].', [False, True, False]),
        ("[He] said “[I] won” to [me].", [False, True, False]),
        ("[He] said '[I] won' to [me].", [False, True, False]),
        ("[He] said ‘[I] won’ to [me].", [False, True, False]),
        ('"[I] won," [he] said. "[You] lost."', [True, False, True]),
        ('"[I] won.\n\n[He] left.', [True, False]),
        ("The boys' coach saw [him] at Helen's.", [False]),
        ("Back in the '90s [he] won.", [False]),
    ],
)
def test_quotations(marked, text, quoted):
    assert marked(text)["head.is_quoted"].tolist() == quoted


def test_an_open_quotation_ends_with_its_doc(marked):
    assert marked('He said, "[I] won', "[She] left.")["head.is_quoted"].tolist() == [True, False]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ('Helen said, "[I] won."', ["Helen"]),
        ('"[I] won," Helen said.', ["Helen"]),
        ('"[I] won," said Helen.', ["Helen"]),
        ('"[I] won," she whispered. "[I] really did."', ["she", "she"]),
        ('Helen smiled. "[I] won."', ["Helen"]),
        ('"[I] won," Helen said.\n\n"[I] lost," Omar said.\n\n"[I] know."\n\n"[I] hope so."', ["Helen", "Omar"] * 2),
        ('"[I] won."', [""]),
        ("Helen said that [I] won.", [""]),
    ],
)
def test_who_speaks_a_quotation(marked, words_at, text, speakers):
    mentions = marked(text)
    assert words_at(mentions.tokens, mentions["head.quoted_speaker"]) == speakers


@pytest.mark.parametrize(
    "text",
    [
        'Helen told Omar, "[You] won."',
        '"[You] won," Helen said to Omar.',
        '"I lost," Omar said.\n\n"[You] won," Helen said.',
    ],
)
def test_who_hears_a_quotation(marked, words_at, text):
    mentions = marked(text)
    assert words_at(mentions.tokens, mentions["head.quoted_addressee"]) == ["Omar"]


def test_a_conversation_does_not_go_on_in_the_next_doc(marked, words_at):
    mentions = marked('"I won," Helen said.\n\n"[I] lost," Omar said.', '"[I] know."')
    assert words_at(mentions.tokens, mentions["head.quoted_speaker"]) == ["Omar", ""]


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n"])
def test_turns_with_labels(marked, gap):
    mentions = marked(gap.join(["Helen Berg: [I] won.", "OMAR: Did [you]?", "Helen Berg: Yes. [I] did."]))
    helen, omar = phrase_key(["Helen", "Berg"]), phrase_key(["Omar"])
    assert mentions["head.speaker"].tolist() == [helen, omar, helen]
    assert mentions["head.turn_addressee"].tolist() == [omar, helen, omar]


@pytest.mark.parametrize(
    "texts",
    [
        ["Note: [I] won."],
        ["Note: [I] won.", "Note: [I] lost."],
        ["The score was: [I] won.\nThe reason was: [I] trained."],
        ["10:30 [I] woke.\n11:30 [I] ate."],
    ],
)
def test_colons_that_label_no_turn(marked, texts):
    assert not marked(*texts)["head.speaker"].any()


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("Helen: [I] won.\n\n[I] did.\nOmar: [I] lost.\nHelen: [I] know.", [0, 0, 1, 0]),
        ("[I] asked.\n— [I] won.\n— [I] lost.", [0, 1, 2]),
        ("[I] read it.\n\nDear Omar,\n\n[I] won.\n\nYours,\nHelen\n\n[I] sighed.", [0, 1, 0]),
    ],
)
def test_whose_turn_it_is(marked, text, turns):
    keys = marked(text)["head.turn"].tolist()
    assert [list(dict.fromkeys(keys)).index(key) for key in keys] == turns


def test_given_turns_win_over_labels(host):
    doc = host("Q: I won.\nA: I lost.")
    doc.spans["turns"] = [Span(doc, 0, 5, "Helen")]
    tokens = read_tokens([doc], "turns")
    assert tokens["speaker"][[2, 7]].tolist() == [phrase_key(["Helen"]), phrase_key(["A"])]
    assert read_tokens([doc])["speaker"][2] == phrase_key(["Q"])


@pytest.mark.parametrize(
    ("text", "vocatives"),
    [
        ("Helen, can you help Omar?", ["Helen"]),
        ("Can you help, Helen?", ["Helen"]),
        ('"Come in, sir," said Omar.', ["sir"]),
        ("Helen, a pilot, helped.", []),
        ("You should meet my friend, Helen.", []),
        ("You will like Paris, France.", []),
    ],
)
def test_vocatives(host, words_at, text, vocatives):
    tokens = read_tokens([host(text)])
    assert words_at(tokens, np.flatnonzero(tokens["is_vocative"])) == vocatives
