import numpy as np
import pytest

from spacy_hiercoref import HierCorefError
from spacy_hiercoref.mentions.known_names import read_names
from spacy_hiercoref.mentions.reading import read_tokens


def known(names):
    return read_names(names, str.split)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"gender": "feminine"}, {"gender": "feminine", "entity_type": "PERSON"}),
        ({"gender": "female"}, {"gender": "feminine"}),
        ({"gender": "neuter"}, {"gender": "neuter"}),
        ({"number": "plural"}, {"number": "plural"}),
        ({"entity_type": "ORGANIZATION"}, {"entity_type": "ORGANIZATION", "gender": "neuter"}),
        ({"gender": "feminine", "entity_type": "UNK"}, {"gender": "feminine", "entity_type": "UNK"}),
    ],
)
def test_what_is_known_name_overrides_the_lexicon_and_the_typer(marked, named, facts, expected):
    mentions = marked("[Thomas Lund] won.", names=known({"Thomas Lund": facts}))
    assert {feature: named(mentions, feature)[0] for feature in expected} == expected


def test_the_longer_name_wins(marked, named):
    names = known({"Lund": {"gender": "masculine"}, "Casey Lund": {"gender": "feminine"}})
    assert named(marked("[Casey Lund] met [Lund].", names=names), "gender") == ["feminine", "masculine"]


@pytest.mark.parametrize(("name", "matched"), [("Hope", ["Hope", "HOPE"]), ("hope", ["Hope", "hope", "HOPE"])])
def test_a_capitalised_name_does_not_match_the_common_word(host, words_at, name, matched):
    tokens = read_tokens([host("Hope has no hope, says HOPE")], names=known({name: {"gender": "feminine"}}))
    assert words_at(tokens, np.flatnonzero(tokens["is_known_name"])) == matched


def test_a_name_does_not_match_across_docs(host):
    names = known({"Casey Lund": {"gender": "feminine"}})
    assert not read_tokens([host("We met Casey"), host("Lund left.")], names=names)["is_known_name"].any()


def test_a_name_that_was_parsed_as_other_words_becomes_one_name(parsed, named):
    doc = parsed("We/PRP/nsubj/1 met/VBD/ROOT/1 Runs/VBZ/dobj/1 Far/RB/advmod/2")
    tokens = read_tokens([doc], names=known({"Runs Far": {"gender": "masculine"}}))
    assert named(tokens, "tag")[2:4] == ["singular name"] * 2
    assert named(tokens, "dep")[2:4] == ["compound part", "direct object"]
    assert tokens["governor"][2:4].tolist() == [3, 1]
    assert doc[2].tag_ == "VBZ"


def test_mending_a_tangled_parse_makes_no_cycle(parsed):
    doc = parsed("Runs/VBZ/ROOT/0 Far/RB/advmod/2 away/RB/advmod/0")
    tokens = read_tokens([doc], names=known({"Runs Far": {"gender": "masculine"}}))
    assert tokens["governor"][:3].tolist() == [1, 1, 0] and tokens["is_known_name"][1]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"Casey": "feminine"}, "maps each name to a dict"),
        ({"Casey": {"sex": "feminine"}}, "gender, number, entity_type"),
        ({" ": {"gender": "feminine"}}, "maps each name"),
        ({"Casey": {"gender": "f"}}, "Use one of masculine, feminine"),
        ({"Casey": {"number": ["plural"]}}, "Use one of singular, plural"),
    ],
)
def test_a_bad_setting_says_what_is_allowed(names, message):
    with pytest.raises(HierCorefError, match=message):
        known(names)
