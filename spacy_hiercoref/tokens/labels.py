"""Entity labels, and what a mention may be, as small numbers that no version of the weights changes."""

from ..lang.labels import NER as NER

ENTITY_TYPES = ("UNK", "PERSON", "ORGANIZATION", "LOCATION", "FACILITY", "GPE")
UNK, PERSON, ORGANIZATION, LOCATION, FACILITY, GPE = range(len(ENTITY_TYPES))
GRAMTYPES = ("name", "nominal", "pronoun")
NAME, NOMINAL, PRONOUN = range(len(GRAMTYPES))
GENDERS = ("unknown", "masculine", "feminine", "neuter")
UNKNOWN, MASCULINE, FEMININE, NEUTER = range(len(GENDERS))
NUMBERS = ("unknown", "singular", "plural")
SINGULAR, PLURAL = 1, 2
ANIMACIES = ("unknown", "animate", "inanimate")
ANIMATE, INANIMATE = 1, 2
