import numpy as np
import pytest

from spacy_hiercoref.mentions.detection import detect, find_heads, possible_ends, possible_starts
from spacy_hiercoref.mentions.reading import read_tokens


def texts(mentions):
    return [mentions.tokens.text(start, end) for start, end in zip(mentions["start"], mentions["end"], strict=True)]


@pytest.fixture
def found(host, nlp):
    return lambda *batch: nlp.get_pipe("hier_coref").resolver.mentions.find(read_tokens([*map(host, batch)]))


def test_one_head_for_each_noun_name_pronoun_and_coordination(parsed, words_at):
    doc = parsed(
        "Ines/NNP/compound/1 Duarte/NNP/nsubj/2 sold/VBD/ROOT/2 him/PRP/dative/2 "
        "the/DT/det/5 van/NN/dobj/2 and/CC/cc/5 two/CD/nummod/8 bikes/NNS/conj/5"
    )
    heads = find_heads(read_tokens([doc]))
    assert words_at(heads.tokens, heads["head"]) == ["Duarte", "him", "van", "bikes", "van"]
    assert heads["is_coordination"].tolist() == [False, False, False, False, True]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The old ferry reached a small island.", ["The old ferry", "a small island"]),
        ("Dr. Helen Okafor thanked them.", ["Dr. Helen Okafor", "them"]),
        ("We met the woman who runs the bakery.", ["We", "the woman who runs the bakery", "the bakery"]),
        ("The mayor of Lisbon resigned.", ["The mayor of Lisbon", "Lisbon"]),
        ("I sold her brother's boat.", ["I", "her brother 's boat", "her brother 's", "her"]),
        ("Helen and Omar danced.", ["Helen and Omar", "Helen", "Omar"]),
        ("Run quickly!", []),
        ("", []),
    ],
)
def test_boundaries_with_outer_mentions_first(found, text, expected):
    assert texts(found(text)) == expected


def test_the_scores_choose_the_boundaries(host, words_at):
    tokens = read_tokens([host("The old ferry from Porto sank.")])

    def at(*words):
        return lambda edges: np.isin(words_at(tokens, edges["edge"]), words) * 1.0

    assert texts(detect(tokens, at("ferry", "Porto"), at("ferry"))) == ["ferry", "Porto"]
    assert texts(detect(tokens, at("old", "Porto"), at("Porto"))) == ["old ferry from Porto", "Porto"]


def test_every_candidate_has_edges_around_its_head_and_in_its_sentence(host):
    doc = host('Helen (a pilot) and the crew of her plane left. "You two wait," she said, and those who could, did.')
    heads = find_heads(read_tokens([doc]))
    for edges, direction in ((possible_starts(heads), -1), (possible_ends(heads), 1)):
        assert set(edges["mention"]) == set(heads.rows)
        assert ((edges["edge"] - edges["mention.head"]) * direction >= 0).all()
        assert (edges["edge.sentence"] == edges["mention.head.sentence"]).all()


def test_two_heads_that_choose_one_span_give_one_mention(parsed, words_at):
    tokens = read_tokens([parsed("kitchen/NN/compound/1 table/NN/ROOT/1")])
    mentions = detect(tokens, lambda edges: -1.0 * edges["edge"], lambda edges: 1.0 * edges["edge"])
    assert len(set(texts(mentions))) == len(mentions)
    assert words_at(tokens, mentions["head"])[texts(mentions).index("kitchen table")] == "table"


def test_a_batch_gives_what_its_docs_give_alone(found):
    batch = ["Helen Okafor sold the boat of", "", "her uncle. Okafor misses it."]
    together, alone = found(*batch), [found(text) for text in batch]
    assert texts(together) == [text for mentions in alone for text in texts(mentions)]
    for column in ("referential_probability", "type_probabilities"):
        assert together[column] == pytest.approx(np.concatenate([mentions[column] for mentions in alone]), abs=1e-5)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Before she left, Helen waved.", ["Helen", "she"]),
        ('"I agree," Helen said.', ["Helen", "I"]),
        ("Can you help, Helen?", ["Helen", "you"]),
        ("She left before Helen waved.", ["She", "Helen"]),
    ],
)
def test_a_name_comes_before_the_pronouns_that_await_it(found, text, order):
    assert texts(found(text)) == order


@pytest.mark.parametrize(
    ("text", "head"),
    [
        ("We met [the mayor of Lisbon].", "mayor"),
        ("We met [Helen Okafor's] son.", "Okafor"),
        ("We met [the man who sold the boat].", "man"),
        ("We met [some of them].", "some"),
        ("We saw [the old kitchen] table.", "kitchen"),
    ],
)
def test_the_head_of_a_given_span(marked, words_at, text, head):
    mentions = marked(text)
    assert words_at(mentions.tokens, mentions["head"]) == [head]


def test_given_spans_that_nest_and_coordinate(marked):
    mentions = marked("[[Helen] and [[her] brother]] met [Omar].")
    assert mentions["is_coordination"].tolist() == [True, False, False, False, False]
    assert mentions["is_nested"].tolist() == [False, True, True, True, False]
    assert mentions["is_conjunct"].tolist() == [False, True, True, False, False]
