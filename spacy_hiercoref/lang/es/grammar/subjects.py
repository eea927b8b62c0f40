"""Whom a verb without a subject speaks of. `scripts/fit_subjects.py` fits the weights on AnCora."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from math import exp
from typing import NamedTuple

import numpy as np
from spacy.symbols import AUX, VERB, nsubj, obj
from spacy.tokens import Doc, Token

from ...grammar import UnexpressedSubject

WEIGHTS_FILE = files(__package__) / "subjects.json"
_MOST_CANDIDATES, _FURTHEST = 8, 3  # the second is in sentences
_LEAST_PROBABILITY = 0.7  # the lowest at which about nine links in ten were right on dev
_IMPERSONAL = re.compile(
    r"(?:llueve|llov\w+|nieva|nev[aó]\w*|graniza|amanece|anochece|hay|hubo|habido"
    r"|(?:había|habrá) (?:que|un|una|much\w+)"
    r"|(?:hace|hacía|hizo|hará) (?:much\w+ )?(?:frío|calor|sol|viento|falta|tiempo)|parece que|trata de un\w*)\b"
)
_AUXILIARIES = ("aux", "cop")


class Choice(NamedTuple):
    """The features of each earlier word that the verb may continue. The last choice is none of them."""

    verb: int
    candidates: list[int]
    features: list[list[str]]


class _Word(NamedTuple):
    token: Token
    clause: int  # the word that heads it
    sentence: int
    is_quoted: bool
    number: str
    kind: str
    role: str


def find_subjects(doc: Doc) -> Iterator[UnexpressedSubject]:
    weights = _weights()
    for verb, candidates, features in choices(doc):
        odds = [exp(sum(weights.get(name, 0) for name in names)) for names in features]
        if (best := odds.index(max(odds))) < len(candidates) and odds[best] >= _LEAST_PROBABILITY * sum(odds):
            yield UnexpressedSubject(verb, candidates[best], round(odds[best] / sum(odds), 4))


def choices(doc: Doc) -> Iterator[Choice]:
    pos, dep, opens, spelling = doc.to_array(["POS", "DEP", "SENT_START", "ORTH"]).reshape(-1, 4).T
    sentences = np.cumsum(opens == 1).tolist()
    quoted = np.cumsum(np.isin(spelling, [doc.vocab.strings[mark] for mark in '"«»“”'])) % 2
    earlier: list[_Word] = []
    for at in np.flatnonzero(np.isin(pos, (VERB, AUX)) | np.isin(dep, (nsubj, obj))).tolist():
        token = doc[at]
        if (described := _described(token)) is None:
            continue
        word = _Word(token, _clause(token).i, sentences[at], bool(quoted[at]), *described)
        if word.kind == "verb":
            near = earlier[bisect_left(earlier, word.sentence - _FURTHEST, key=lambda other: other.sentence) :]
            rivals = [other for other in near[-3 * _MOST_CANDIDATES :] if other.clause != word.clause]
            rivals = [other for other in rivals[::-1] if other.number in (word.number, "")][:_MOST_CANDIDATES]
            features = [_features(word, rivals, rank) for rank in range(len(rivals))]
            yield Choice(at, [other.token.i for other in rivals], [*features, _features_alone(word)])
        earlier.append(word)


def _described(token: Token) -> tuple[str, str, str] | None:
    """The number, kind and role of a subject, of a named object, or of a verb in the third person with no subject."""
    number, clause = "".join(token.morph.get("Number", [])), _clause(token)
    if token.pos in (VERB, AUX):
        is_third_person = "Person=3" in token.morph and "VerbForm=Fin" in token.morph
        is_third_person = is_third_person and not is_impersonal(token)
        has_subject = any(child.dep_ in ("nsubj", "csubj") for child in clause.children)
        # A reader needs no name at the second verb of "llegó y dijo".
        return (
            (number, "verb", _depth(clause)) if is_third_person and not has_subject and clause.dep_ != "conj" else None
        )
    if token.pos_ not in ("NOUN", "PROPN", "PRON") or "PronType=Int,Rel" in str(token.morph):
        return None
    named = next((word for word in (token, *token.rights) if word.ent_type_ and word.dep_ != "nmod"), None)
    if token.dep == obj and (named is None or named.ent_type_ != "PER"):
        return None
    is_several = any(child.dep_ == "conj" for child in token.rights)
    kind = token.pos_ + ("" if named is None else f" {named.ent_type_}")
    number = "Plur" if is_several else number or ("Sing" if kind.endswith("PER") else "")
    return number, kind, "object" if token.dep == obj else _depth(clause)


def is_impersonal(verb: Token) -> bool:
    clause = _clause(verb)
    return _IMPERSONAL.match(verb.doc[clause.i : clause.i + 3].text.lower()) is not None


def _clause(token: Token) -> Token:
    return token if token.pos in (VERB, AUX) and token.dep_ not in _AUXILIARIES else token.head


def _depth(clause: Token) -> str:
    return "main" if clause.dep_ == "ROOT" or (clause.dep_ == "conj" and clause.head.dep_ == "ROOT") else clause.dep_


def _features(verb: _Word, rivals: list[_Word], rank: int) -> list[str]:
    other, doc = rivals[rank], verb.token.doc
    clause, own = doc[other.clause], doc[verb.clause]
    above = next((str(step) for step, word in zip(range(3), own.ancestors, strict=False) if word == clause), "no")
    apart, voices = verb.sentence - other.sentence, f"{verb.is_quoted:d}{other.is_quoted:d}"
    rank_in_role = min(sum(rival.role == other.role for rival in rivals[:rank]), 2)
    is_person = other.kind.endswith("PER") or other.kind == "verb"
    return [
        f"rank {rank}",
        f"kind {other.kind} {verb.number} {other.number}",
        f"roles {verb.role} {other.role} {min(apart, 2)}",
        f"rank in role {other.role} {rank_in_role} {apart}",
        f"above {above} {verb.role}",
        f"above {above} {other.kind}",
        f"voices {voices} {min(apart, 1)} {is_person}",
        f"verb {own.lemma_} {is_person}",
        f"other verb {clause.lemma_}",
        f"noun {other.token.lemma_.lower() if other.kind.startswith(('NOUN', 'PRON')) else ''}",
        f"same tense {verb.token.morph.get('Tense', []) == clause.morph.get('Tense', [])} {min(apart, 1)}",
        f"people between {min(sum(rival.kind.endswith('PER') for rival in rivals[:rank]), 2)} {is_person}",
    ]


def _features_alone(verb: _Word) -> list[str]:
    own = verb.token.doc[verb.clause]
    clitics = " ".join(child.lower_ for child in own.lefts if child.pos_ == "PRON" or child.dep_ == "mark")
    has_object = any(child.dep == obj and child.pos_ != "PRON" for child in own.rights)
    return [
        f"alone {verb.role} {verb.is_quoted}",
        f"alone {verb.number} {verb.token.morph.get('Mood', [])} {verb.token.morph.get('Tense', [])}",
        f"alone verb {own.lemma_}",
        f"alone form {verb.token.lower_}",
        f"alone after {clitics}",
        f"alone {own.pos_} {has_object} {'se' in clitics.split()}",
    ]


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS_FILE.read_bytes())
