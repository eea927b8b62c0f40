"""The classes and cases of pronouns. A class stands for a person, number and gender, and has an example as its name."""

from typing import NamedTuple

PRONOUN_CLASSES = ("none", "I", "we", "you", "he", "she", "it", "they", "this", "these")
NONE, I, WE, YOU, HE, SHE, IT, THEY, THIS, THESE = range(len(PRONOUN_CLASSES))  # noqa: E741
CASES = ("none", "subject", "object", "possessive", "reflexive")
SUBJECT, OBJECT, POSSESSIVE, REFLEXIVE = range(1, len(CASES))


class Pronoun(NamedTuple):
    pronoun_class: int
    case: int
