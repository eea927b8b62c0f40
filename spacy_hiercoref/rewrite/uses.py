"""Where a cluster uses a phrase, and the sex that the phrase shows."""

from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..clusters.index import ClusterIndex
from ..lang.keys import plain, word_key
from ..lang.language import Language, language_of
from ..lang.lexicon import NAME_GENDERS
from ..lang.pronouns import HE, NONE, SHE
from ..lang.wording import Phrase, tokens_at
from ..lang.words import KIND
from ..names.naming import stands_for

_SEX_OF_KIND = {KIND["male title"]: HE, KIND["male noun"]: HE, KIND["female title"]: SHE, KIND["female noun"]: SHE}
_SEX_OF_NAME = {NAME_GENDERS.index("male"): HE, NAME_GENDERS.index("female"): SHE}
_SEX_OF_GENDER = {"Masc": HE, "Fem": SHE}


class Uses(NamedTuple):
    places: list[int]  # in the cluster, in order
    sex: int  # the class of its pronoun by a title, a noun or a first name; or NONE
    gender: int  # the same by the host's morphology


def uses_at(doc: Doc, index: ClusterIndex, cluster: int, phrase: Phrase, places: list[int]) -> Uses:
    if phrase.is_plural or phrase.is_coordination:
        return Uses(places, NONE, NONE)
    genders: list[str] = []
    if places and not phrase.is_name:  # hosts only guess at a name's
        genders = tokens_at(doc, *index.clusters[cluster].mentions[places[0]][:2]).root.morph.get("Gender", [])
    return Uses(places, _sex_of(language_of(doc), phrase), _SEX_OF_GENDER.get("".join(genders), NONE))


def places_of_main(doc: Doc, index: ClusterIndex, cluster: int) -> list[int]:
    """The mentions that have the main one's words or a short form of them, and any name if the user named it."""
    naming, language = index.naming(doc, cluster), language_of(doc)
    if naming.main is None or naming.main not in naming.usable:
        return [] if naming.main is None else [naming.main]
    main, content = naming.usable[naming.main], language.grammar.content
    wanted = content(main)
    return [
        place
        for place, phrase in naming.usable.items()
        if (phrase.is_name and cluster in index.given_names)
        or (stands_for(language, phrase, main) and (phrase.is_name or content(phrase) >= wanted))
    ]


def _sex_of(language: Language, phrase: Phrase) -> int:
    first = plain(phrase.words[0].text)
    kind = language.words.kind_of_word.get(first if phrase.is_name else plain(phrase.head), 0)
    if kind or not phrase.is_name:
        return _SEX_OF_KIND.get(kind, NONE)
    row = language.lexicon.rows(np.array([word_key(first)], dtype=np.uint64))[0]
    return _SEX_OF_NAME.get(int(language.lexicon.words.name_gender[row]), NONE)
