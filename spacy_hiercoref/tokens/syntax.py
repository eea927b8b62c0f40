"""Token columns that come from the dependency tree."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true, follow, last_marked
from ..lang import pronouns
from ..lang.labels import CLASS, RELATION
from ..lang.words import KIND
from .table import Tokens

_RELATIONS_OF_ROLE = {
    "subject": "active_subject",
    "passive subject": "passive_subject",
    "object": "direct_object",
    "indirect object": "indirect_object",
    "oblique": "adposition_object",
    "possessor": "possessor",
    "predicate": "predicate",
    "modifier": "premodifier numeral",
    "adverbial": "adverbial_noun interjection",
    "root": "root",
}
ROLES = ("other", *_RELATIONS_OF_ROLE)
_ROLE_OF_RELATION = first_true(*map(RELATION.mask, _RELATIONS_OF_ROLE.values()))


def _over_subtrees(tokens: Tokens, extreme: np.ufunc) -> Array:
    """By pointer doubling, so that a chain of 5,000 conjuncts takes 13 steps."""
    edges, ancestors = tokens.rows.copy(), tokens["governor"]
    for _ in range(len(tokens).bit_length()):
        extreme.at(edges, ancestors, edges.copy())
        further = ancestors[ancestors]
        if quick.array_equal(further, ancestors):
            break
        ancestors = further
    return edges


def _sum_over_ancestors(tokens: Tokens, counts: Array) -> Array:
    ancestors = tokens["governor"]
    totals = np.where(ancestors == tokens.rows, 0, counts.astype(np.intp))
    for _ in range(len(tokens).bit_length()):
        above = totals[ancestors]
        if not np.count_nonzero(above) and quick.array_equal(ancestors[ancestors], ancestors):
            break
        totals, ancestors = totals + above, ancestors[ancestors]
    return totals


@Tokens.column
def leftmost(tokens: Tokens) -> Array:
    return _over_subtrees(tokens, np.minimum)


@Tokens.column
def rightmost(tokens: Tokens) -> Array:
    return _over_subtrees(tokens, np.maximum)


@Tokens.column
def depth(tokens: Tokens) -> Array:
    return _sum_over_ancestors(tokens, ~tokens.has_relation("conjunct apposition"))


@Tokens.histogram(1, 2, 3, 4, 6)
def embedding(tokens: Tokens) -> Array:
    return tokens["depth"]


@Tokens.link(Tokens)
def anchor(tokens: Tokens) -> Array:
    """The first of a chain of conjuncts and appositions, which bears the chain's role."""
    chained = tokens.has_relation("conjunct apposition") & ~tokens.has_class("verb", "governor")
    return follow(np.where(chained, tokens["governor"], tokens.rows))


@Tokens.feature(ROLES)
def role(tokens: Tokens) -> Array:
    roles = _ROLE_OF_RELATION[tokens["anchor.dep"]]
    if tokens.language.tagset.drops_subjects:
        rows = quick.flatnonzero(tokens["is_verb_as_pronoun"])
        roles[rows] = np.where(tokens["case"][rows] == pronouns.SUBJECT, ROLES.index("subject"), ROLES.index("object"))
    return roles


def _with_own_verbs(tokens: Tokens, links: Array) -> Array:
    """A verb that stands for a pronoun is that pronoun's predicate and clause, or else its auxiliary."""
    if not tokens.language.tagset.drops_subjects:
        return links
    own = np.where(tokens.has_relation("auxiliary"), tokens["governor"], tokens.rows)
    return np.where(tokens["is_verb_as_pronoun"], own, links)


@Tokens.link(Tokens)
def preposition(tokens: Tokens) -> Array:
    return np.where(tokens["anchor.dep"] == RELATION["adposition_object"], tokens["anchor.governor"], tokens.blank)


@Tokens.link(Tokens)
def predicate(tokens: Tokens) -> Array:
    """The word that this one is an argument or a modifier of, past any preposition."""
    above = np.where(tokens["preposition"] == tokens.blank, tokens["anchor.governor"], tokens["preposition.governor"])
    return _with_own_verbs(tokens, above)


@Tokens.link(Tokens)
def clause(tokens: Tokens) -> Array:
    """The nearest verb above, or the root."""
    is_clause = tokens.has_class("verb") & ~tokens.has_relation("adjective_modifier compound_part adposition")
    return _with_own_verbs(tokens, follow(np.where(is_clause, tokens.rows, tokens["governor"]))[tokens["governor"]])


@Tokens.link(Tokens)
def own_subject(tokens: Tokens) -> Array:
    subjects = tokens.child(tokens.has_relation("subject"))
    if tokens.language.tagset.drops_subjects:
        verbs = quick.flatnonzero(tokens["is_verb_as_pronoun"] & (tokens["case"] == pronouns.SUBJECT))
        subjects[tokens["predicate"][verbs]] = verbs
    return subjects


def subject_through(tokens: Tokens, relations: str) -> Array:
    """A verb's own subject or else, up arcs of these kinds, that of the verb above it."""
    own = tokens["own_subject"]
    inherits = (own == tokens.blank) & tokens.has_relation(relations)
    return own[follow(np.where(inherits, tokens["governor"], tokens.rows))]


@Tokens.link(Tokens)
def subject(tokens: Tokens) -> Array:
    """A verb's subject, which a controlled or coordinated verb takes from the verb above it."""
    shares_subject = "open_clause conjunct adverbial_clause adposition_clause adposition predicate_adjective"
    return subject_through(tokens, shares_subject)


def _child_link(name: str, relations: str) -> None:
    def child(tokens: Tokens) -> Array:
        return tokens.child(tokens.has_relation(relations))

    child.__name__ = name
    Tokens.link(Tokens)(child)


_child_link("determiner", "determiner possessor")
_child_link("possessor", "possessor")
_child_link("adjective", "adjective_modifier")
_child_link("noun_modifier", "compound_part noun_modifier")
_child_link("numeral", "numeral")
_child_link("conjunct", "conjunct")
_child_link("coordinator", "coordinator")
_child_link("appositive", "apposition")
_child_link("postmodifier", "postmodifier")
_child_link("complement", "predicate")
_child_link("clausal_complement", "complement_clause open_clause subject_clause adverbial_clause")
_child_link("direct_object", "direct_object adposition_object")
_child_link("marker", "subordinator")


@Tokens.link(Tokens)
def of_object(tokens: Tokens) -> Array:
    return tokens["direct_object"][tokens.child(tokens["kind"] == KIND["genitive adposition"])]


@Tokens.link(Tokens)
def true_head(tokens: Tokens) -> Array:
    """The whole that a partitive is taken from: "companies" in "a lot of companies"."""
    partitive = tokens.has_kind("partitive", "quantifier", "negative") | tokens.has_class("numeral superlative")
    return np.where(partitive & (tokens["of_object"] != tokens.blank), tokens["of_object"], tokens.rows)


@Tokens.link(Tokens)
def apposed(tokens: Tokens) -> Array:
    """The other half of an apposition, from either side."""
    return np.where(tokens.has_relation("apposition"), tokens["governor"], tokens["appositive"])


@Tokens.link(Tokens)
def equated(tokens: Tokens) -> Array:
    """The other side of a copula, from either side."""
    is_subject = tokens.has_relation("subject") & (tokens["governor.kind"] == KIND["copula"])
    return quick.select(
        [tokens.has_relation("predicate_noun"), is_subject],
        [tokens["governor.subject"], tokens["governor.complement"]],
        tokens.blank,
    )


@Tokens.feature()
def near_speech_verb(tokens: Tokens) -> Array:
    speech = tokens.has_kind("speech verb") & tokens.has_class("verb")
    return speech[tokens["predicate"]] | speech[tokens["previous"]] | speech[tokens["following"]]


@Tokens.feature()
def in_brackets(tokens: Tokens) -> Array:
    bracket = last_marked(tokens.has_class("bracket"))
    return (tokens["tag"][bracket] == CLASS["opening_bracket"]) & (tokens["sentence"][bracket] == tokens["sentence"])
