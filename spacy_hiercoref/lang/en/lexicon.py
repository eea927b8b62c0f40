"""WordNet, first names from the United States, and word vectors."""

from pathlib import Path

from ..lexicon import read_lexicon

LEXICON = read_lexicon(Path(__file__).parents[2] / "data" / "lexicon.npz")
