import numpy as np
import pytest

from spacy_hiercoref.decode.decoders import DECODERS
from spacy_hiercoref.mentions.known_names import read_names
from spacy_hiercoref.model.agreement import agreement_bits
from spacy_hiercoref.model.linker import make_graph
from spacy_hiercoref.model.selection import draft_links
from spacy_hiercoref.pairs.table import Pairs


def clash(mentions):
    traits, forbids = agreement_bits(mentions, None, 2.4)
    return bool(traits[0] & forbids[1] or traits[1] & forbids[0])


@pytest.mark.parametrize(
    ("text", "clashes"),
    [
        ("[He] saw [her].", True),
        ("[My uncle] said that [she] won.", True),
        ("[Mr. Lund] met [Mrs. Lund].", True),
        ("[My aunt] said that [she] won.", False),
        ("[Thomas Lund] said that [she] won.", False),
        ("[Helen] said that [they] won.", False),
        ("[The nurse] said that [he] won.", False),
        ("[The ship] lost [her] mast.", False),
        ("[My uncle and aunt] said that [they] won.", False),
    ],
)
def test_only_words_that_state_a_gender_rule_a_link_out(marked, text, clashes):
    assert clash(marked(text)) == clashes


@pytest.mark.parametrize(
    ("facts", "ruled_out"),
    [
        ({"gender": "feminine"}, ["he"]),
        ({"gender": "masculine"}, ["she"]),
        ({"gender": "neuter"}, ["he", "she"]),
        ({"number": "plural"}, ["he", "she", "it"]),
        ({"number": "singular"}, []),
    ],
)
def test_what_the_user_tells_is_a_rule(marked, facts, ruled_out):
    names = read_names({"Vey": facts}, str.split)
    pronouns = ("he", "she", "it", "they")
    assert [word for word in pronouns if clash(marked(f"[Vey] said that [{word}] won.", names=names))] == ruled_out


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize("agreement", [True, False])
def test_a_name_does_not_join_a_he_to_a_she(marked, nlp, decoder, agreement):
    mentions = marked("[Casey] won. [He] smiled. [She] waved.")
    links = draft_links(Pairs(mentions, np.array([0, 0]), np.array([1, 2])), np.zeros(2))
    graph = make_graph(links, np.array([0.95, 0.9]), agreement)
    casey, he, she = nlp.get_pipe("hier_coref").resolver.linker().decode(graph, decoder, 0.5)
    assert casey == he and (casey != she) == agreement
