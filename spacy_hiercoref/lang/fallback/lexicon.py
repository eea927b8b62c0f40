import numpy as np

from ..lexicon import lexicon_of_vectors

LEXICON = lexicon_of_vectors(
    np.zeros(1, np.uint64), np.zeros((4, 1), np.uint8), np.zeros((3, 1), np.uint8), np.zeros((1, 1), np.int8)
)
