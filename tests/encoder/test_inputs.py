from spacy_hiercoref.encoder.inputs import boundary_tokens
from spacy_hiercoref.mentions.detection import find_heads, possible_ends
from spacy_hiercoref.mentions.reading import read_tokens


def test_nothing_lies_beyond_the_last_word_of_a_batch(host):
    tokens = read_tokens([host("Marta sold the boat"), host("Marta sold the boat")])
    _, edges, beyond = boundary_tokens(possible_ends(find_heads(tokens)), "ends")
    assert set(beyond[edges == 3]) == {3}
    assert set(beyond[edges == 7]) == {7}
