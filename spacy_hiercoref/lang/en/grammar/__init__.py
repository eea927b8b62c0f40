"""The grammar of replacements: which of a mention's words can move, and how they fit where they go."""

from pathlib import Path

from ...grammar import Grammar
from . import capitals, descriptions, heads, introductions, name_frames, phrases, pronouns, refitting, words

_DATA = Path(__file__).parents[3] / "data"

GRAMMAR = Grammar(
    replaceable=words.REPLACEABLE,
    plurals=words.PLURAL,
    personal=words.PERSONAL,
    pronouns=words.PRONOUNS,
    determiners=words.DETERMINERS,
    definite_articles=frozenset({"the"}),
    possessive_determiners=words.POSSESSIVE_DETERMINERS,
    is_deictic=words.is_deictic,
    head_of=heads.head_of,
    entities_of=heads.entities_of,
    phrase_of=phrases.phrase_of,
    name_weights=_DATA / "clean_names.json",
    around_name=name_frames.around_name,
    fitted=refitting.fitted_to_pronouns,
    cut_before=refitting.cut_before,
    defined_term=introductions.defined_term,
    introduced_name=introductions.introduced_name,
    apostrophe_of=words.apostrophe_of,
    possessive_of=pronouns.possessive_of,
    list_of=words.list_of,
    is_possessive=pronouns.is_possessive,
    pronoun_end=pronouns.pronoun_end,
    for_pronoun=pronouns.for_pronoun,
    description_end=descriptions.description_end,
    with_capitals=capitals.fit,
)
