import numpy as np

from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.mentions.table import SELF_CONTAINED, Mentions


def test_what_a_part_of_a_table_copies_is_what_it_would_compute(host, nlp):
    text = (
        'Orla Finch runs Tessel Ltd ("Seller"). Was it Finch who met the dog\'s owner? She makes it easy to agree.\n\n'
        '"The firm grew," said Mr. Finch. He met Orla and a vet, and the latter left Seller.'
    )
    whole = nlp.get_pipe("hier_coref").resolver.mentions.find(read_tokens([host(text)]))
    for rows in (whole.rows % 2 == 0, whole.rows % 3 == 1):
        part = Mentions(whole.tokens, **{name: column[rows] for name, column in whole.known.items()})
        assert [name for name in SELF_CONTAINED if not np.array_equal(part[name], whole[name][rows])] == []
