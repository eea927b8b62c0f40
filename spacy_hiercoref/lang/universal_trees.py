"""Changes to a host's trees, in place, and what a word's neighbours in them say about it."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..columns import quick
from ..columns.arrays import Array
from . import pronouns
from .concord import MANY, ONE, cells_of
from .labels import CLASS, RELATION

_PRONOUN_OF_ENDING = np.array([[pronouns.I, pronouns.WE], [pronouns.YOU, pronouns.YOU], [pronouns.IT, pronouns.THEY]])
_INSIDE_ENTITY, _FURTHEST_CHILD = 1, 100  # spaCy's code for IOB's "I", and tokens


def is_labelled(string_ids: Array, labels: str) -> Array:
    return quick.isin(string_ids, _ids(labels))


@cache
def _ids(labels: str) -> Array:
    return np.array([get_string_id(label) for label in labels.split()], dtype=np.uint64)


def lift(heads: Array, relations: Array, wanted: Array, lowered: Array | int, follows: Array) -> Array:
    """Puts each head's last wanted child in its place, above it and its children that follow. Gives their rows."""
    rows = np.arange(len(heads))
    successor = np.full(len(heads), -1)
    np.maximum.at(successor, heads[wanted], rows[wanted])
    old = np.flatnonzero((successor >= 0) & (successor != rows) & ~wanted)
    new, above = successor[old], heads[old]
    successor[:] = rows
    successor[old] = new
    heads[follows] = successor[heads[follows]]
    heads[new], relations[new] = np.where(above == old, new, heads[old]), relations[old]
    heads[old], relations[old] = new, np.broadcast_to(lowered, len(heads))[old]
    return new


def mend_arguments(columns: dict[str, Array], relations: Array, heads: Array) -> None:
    """The parsers' commonest impossible clauses."""
    classes, is_subject = columns["tag"], RELATION.among(relations, "subject")
    is_object = is_subject & (columns["listed_case"] == pronouns.OBJECT) & (columns["listed_pronoun"] < pronouns.THIS)
    relations[is_object] = RELATION["direct_object"]
    subjects = np.flatnonzero(is_subject & ~is_object)
    first = np.full(len(heads), len(heads))
    np.minimum.at(first, heads[subjects], subjects)
    # Of two subjects, the second is a conjunct after "and", or else an object if a verb stands between two pronouns.
    second = subjects[first[heads[subjects]] < subjects]
    other = first[heads[second]]
    is_joined = CLASS.among(classes[second - 1], "coordinator")
    is_pair = CLASS.among(classes[second], "personal_pronoun") & CLASS.among(classes[other], "personal_pronoun")
    relations[second[is_pair & (heads[second] < second) & (heads[second] > other)]] = RELATION["direct_object"]
    relations[second[is_joined]], heads[second[is_joined]] = RELATION["conjunct"], other[is_joined]
    # After a quotation, as in "a déclaré Claire", the speaker is taken for an object.
    is_speaker = RELATION.among(relations, "direct_object") & CLASS.among(classes, "noun")
    is_speaker &= RELATION.among(relations[heads], "loose_clause") & (first[heads] == len(heads))
    relations[is_speaker & (heads < np.arange(len(heads)))] = RELATION["active_subject"]


def join_names(docs: Sequence[Doc], classes: Array, relations: Array, heads: Array) -> None:
    """A person's name is one phrase, which its last word governs, even across the "van" of "Betsy van Raat"."""
    label, place = np.concatenate([doc.to_array(["ENT_TYPE", "ENT_IOB"]).reshape(-1, 2) for doc in docs]).T
    continues, is_name = is_labelled(label, "PER PERSON") & (place == _INSIDE_ENTITY), CLASS.among(classes, "name")
    is_particle = continues & CLASS.among(classes, "adposition determiner")
    for first in np.flatnonzero(is_particle & np.roll(is_name, 1)) - 1:
        last = first + 1
        while is_particle[last] and last + 1 < len(heads) and continues[last + 1]:
            last += 1
        rows = np.arange(first, last + 1)
        tops = rows[(heads[rows] < first) | (heads[rows] > last) | (heads[rows] == rows)]
        if is_name[last] and len(tops) == 1:
            above, relation = heads[tops[0]], relations[tops[0]]
            near = heads[max(first - _FURTHEST_CHILD, 0) : last + _FURTHEST_CHILD]
            near[(near >= first) & (near <= last)] = last
            classes[rows], relations[rows], heads[rows] = CLASS["singular_name"], RELATION["compound_part"], last
            heads[last], relations[last] = last if above == tops[0] else above, relation


def read_articles(columns: dict[str, Array], relations: Array, heads: Array) -> None:
    """A noun has its article's gender and number. Where the host contradicts itself, either may be right."""
    cells, classes = columns["cells"], columns["tag"]
    is_noun = CLASS.among(classes, "noun")
    articles = np.flatnonzero(RELATION.among(relations, "determiner") & is_noun[heads])
    fused = np.flatnonzero(RELATION.among(relations, "adposition_object") & is_noun & columns["is_definite"][heads])
    columns["is_definite"][fused] = 1
    nouns, articles = np.append(heads[articles], fused), np.append(articles, heads[fused])
    shared = cells[nouns] & cells[articles]
    cells[nouns] = np.where(shared > 0, shared, cells[nouns] | cells[articles])


def number_by_verb(columns: dict[str, Array], relations: Array, heads: Array) -> None:
    """A subject that may be "she" or "they", as Dutch "ze" may, has the number of its verb."""
    cells, pronoun = columns["cells"], columns["listed_pronoun"]
    rows = np.flatnonzero((pronoun == pronouns.SHE) & (cells & MANY > 0) & RELATION.among(relations, "subject"))
    if not len(rows):
        return
    verbs = np.flatnonzero(CLASS.among(columns["tag"], "finite_verb"))
    of_clause = np.full(len(heads), ONE | MANY)
    of_clause[np.where(RELATION.among(relations[verbs], "auxiliary"), heads[verbs], verbs)] = cells[verbs]
    cells[rows] &= of_clause[heads[rows]]
    pronoun[rows[cells[rows] & ONE == 0]] = pronouns.THEY


def verbs_for_subjects(columns: dict[str, Array], person: Array, relations: Array, heads: Array) -> None:
    """A finite verb whose clause has no subject is the pronoun that its ending shows."""
    has_subject = np.zeros(len(heads), dtype=bool)
    has_subject[heads[RELATION.among(relations, "subject subject_clause")]] = True
    has_subject |= has_subject[heads] & RELATION.among(relations, "auxiliary")
    is_finite = CLASS.among(columns["tag"], "finite_verb") & (person > 0) & (columns["listed_pronoun"] == 0)
    rows = np.flatnonzero(is_finite & ~has_subject)
    is_plural = columns["cells"][rows] & ONE == 0
    columns["listed_pronoun"][rows] = _PRONOUN_OF_ENDING[person[rows] - 1, is_plural.astype(np.intp)]
    columns["listed_case"][rows], columns["cells"][rows] = pronouns.SUBJECT, np.where(is_plural, MANY, cells_of("mf"))
