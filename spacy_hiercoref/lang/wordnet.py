"""WordNet's nouns as arrays, and the equivalent concepts of Nicolae and Nicolae, section 3."""

from typing import NamedTuple

from ..columns.arrays import Array

# Chosen by gloss, as word#sense. A synset belongs to the nearest concept above it.
EQUIVALENT_CONCEPTS = {
    "PERSON": "person#1 people#1 character#1 spiritual_being#1 imaginary_being#1 relative#1 family#2 population#1 "
    "gathering#1",
    "ORGANIZATION": "organization#1 enterprise#2 institution#1 government#1 team#1 military_unit#1 party#1 "
    "assembly#4 administrative_unit#1",
    "LOCATION": "location#1 region#3 body_of_water#1 geological_formation#1 land#4 celestial_body#1 forest#2 "
    "geographical_area#1 continent#1",
    "FACILITY": "structure#1 building#1 facility#1 way#6 room#1 housing#1 establishment#4 workplace#1",
    "GPE": "administrative_district#1 country#2 state#4 municipality#1 county#1 village#2 state#1",
}
CONCEPTS = ("none", *(concept for concepts in EQUIVALENT_CONCEPTS.values() for concept in concepts.split()))
CONCEPT_TYPES = ("UNK", *(label for label, concepts in EQUIVALENT_CONCEPTS.items() for _ in concepts.split()))

# Indexed by WordNet's lexicographer file numbers; 0 to 2 are adjectives and adverbs, which the tables leave out.
SEMANTIC_CLASSES = tuple(
    """none adjective adverb top act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state substance time
    verb:body verb:change verb:cognition verb:communication verb:competition verb:consumption verb:contact
    verb:creation verb:emotion verb:motion verb:perception verb:possession verb:social verb:stative
    verb:weather""".split()
)
SENSES_PER_WORD = 3
GLOSS_WORDS = 8


class Synsets(NamedTuple):
    """Numbered depth first along first hypernyms, so a synset's hyponyms are a range. Number 0 is no synset."""

    parent: Array
    last_hyponym: Array
    antonym: Array
    semantic_class: Array
    concept: Array
    is_concept: Array
    category: Array  # the ancestor a few levels below the top: coarser than a synset, finer than a class
    gloss: Array  # [synset, GLOSS_WORDS]: the low 16 bits of the keys of the gloss's words, or 0

    def is_hypernym(self, upper: Array, lower: Array) -> Array:
        return (upper > 0) & (upper < lower) & (lower <= self.last_hyponym[upper])
