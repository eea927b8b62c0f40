from ..universal import GENDERS, UniversalTagset
from .words import READINGS

# A masculine or feminine noun is "den", and a person is "han" or "hun" by sex.
TAGSET = UniversalTagset(READINGS, genders=GENDERS | dict.fromkeys(("Masc", "Fem"), "mfMF"), genitive="s")
