"""The word classes and relations of every language, as small numbers that no version of the weights changes."""

from functools import cache

import numpy as np

from ..columns.arrays import Array


class Labels:
    """Label 0 stands for all that are not listed. A query names labels or groups of them, with spaces between."""

    def __init__(self, names: str, **groups: str) -> None:
        self.names = ("other", *names.split())
        self.in_words = tuple(name.replace("_", " ") for name in self.names)
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._groups = groups
        self.numbers, self.mask = cache(self._numbers_of), cache(self._mask)

    def __getitem__(self, name: str) -> int:
        return self._numbers[name]

    def among(self, numbers: Array, names: str) -> Array:
        return self.mask(names)[numbers]

    def _numbers_of(self, names: str) -> frozenset[int]:
        return frozenset(self[name] for group in names.split() for name in self._groups.get(group, group).split())

    def _mask(self, names: str) -> Array:
        return np.isin(np.arange(len(self.names)), list(self.numbers(names)))


# A part of speech, with as much of its morphology as coreference needs. A language uses those that it has.
# The relative words also ask questions, an adposition may open a clause, and a pause is a colon, semicolon or dash.
CLASS = Labels(
    """singular_noun plural_noun singular_name plural_name personal_pronoun possessive_pronoun determiner predeterminer
    numeral plain_adjective comparative superlative adverb particle adposition infinitive_marker coordinator
    genitive_marker expletive relative_determiner relative_pronoun relative_possessive relative_adverb modal infinitive
    past_verb present_participle past_participle present_verb third_person_verb interjection hyphen currency comma
    full_stop pause opening_quote closing_quote opening_bracket closing_bracket symbol""",
    noun="singular_noun plural_noun singular_name plural_name",
    common_noun="singular_noun plural_noun",
    name="singular_name plural_name",
    singular="singular_noun singular_name",
    plural="plural_noun plural_name",
    pronoun="personal_pronoun possessive_pronoun",
    adjective="plain_adjective comparative superlative",
    verb="modal infinitive past_verb present_participle past_participle present_verb third_person_verb",
    finite_verb="past_verb present_verb third_person_verb",
    participle="present_participle past_participle",
    separator="comma full_stop pause",
    bracket="opening_bracket closing_bracket",
    punctuation="hyphen comma full_stop pause opening_quote closing_quote opening_bracket closing_bracket symbol",
)
# Of a word to its governor. An adposition governs its object, and a copula its subject and its predicate.
RELATION = Labels(
    """root active_subject passive_subject direct_object indirect_object adposition_object possessor predicate_noun
    object_predicate apposition conjunct compound_part noun_modifier adjective_modifier numeral determiner
    adverbial_noun adposition passive_agent participle_clause relative_clause adverbial_clause complement_clause
    open_clause adposition_clause subject_clause predicate_adjective adverb auxiliary negation subordinator coordinator
    case_marker punctuation expletive interjection loose_clause unclear""",
    subject="active_subject passive_subject",
    object="direct_object indirect_object",
    predicate="predicate_noun predicate_adjective object_predicate",
    premodifier="compound_part noun_modifier adjective_modifier",
    postmodifier="adposition relative_clause participle_clause",
)
NER = Labels("PERSON ORG GPE LOC FAC NORP PRODUCT EVENT WORK_OF_ART LAW LANGUAGE DATE TIME QUANTITY CARDINAL ORDINAL")
