from ..lexicon import read_lexicon_of_vectors

LEXICON = read_lexicon_of_vectors("nb")
