"""Token columns that come from the dependency tree."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true, follow, last_marked
from ..lexicon.word_lists import KIND
from .labels import DEP, SUBJECTS, TAG, VERBS
from .table import Tokens

ROLES: tuple[str, ...] = (
    "other",
    "subject",
    "passive subject",
    "object",
    "indirect object",
    "oblique",
    "possessor",
    "predicate",
)
ROLES += ("modifier", "adverbial", "root")
_ROLE_DEPS: tuple[str, ...] = (
    "nsubj",
    "nsubjpass",
    "dobj",
    "dative",
    "pobj",
    "poss",
    "attr oprd acomp",
    "compound nmod amod nummod",
)
_ROLE_DEPS += ("npadvmod intj", "ROOT")
_ROLE_OF_DEP = first_true(*map(DEP.mask, _ROLE_DEPS))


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
    return _sum_over_ancestors(tokens, ~tokens.has_dep("conj appos"))


@Tokens.histogram(1, 2, 3, 4, 6)
def embedding(tokens: Tokens) -> Array:
    return tokens["depth"]


@Tokens.link(Tokens)
def anchor(tokens: Tokens) -> Array:
    """The first of a chain of conjuncts and appositions, which bears the chain's role."""
    chained = tokens.has_dep("conj appos") & ~TAG.among(tokens["governor.tag"], VERBS)
    return follow(np.where(chained, tokens["governor"], tokens.rows))


@Tokens.feature(ROLES)
def role(tokens: Tokens) -> Array:
    return _ROLE_OF_DEP[tokens["anchor.dep"]]


@Tokens.link(Tokens)
def preposition(tokens: Tokens) -> Array:
    return np.where(tokens["anchor.dep"] == DEP["pobj"], tokens["anchor.governor"], tokens.blank)


@Tokens.link(Tokens)
def predicate(tokens: Tokens) -> Array:
    """The word that this one is an argument or a modifier of, past any preposition."""
    return np.where(tokens["preposition"] == tokens.blank, tokens["anchor.governor"], tokens["preposition.governor"])


@Tokens.link(Tokens)
def clause(tokens: Tokens) -> Array:
    """The nearest verb above, or the root."""
    is_clause = tokens.has_tag(VERBS) & ~tokens.has_dep("amod compound prep")
    return follow(np.where(is_clause, tokens.rows, tokens["governor"]))[tokens["governor"]]


@Tokens.link(Tokens)
def own_subject(tokens: Tokens) -> Array:
    return tokens.child(tokens.has_dep(SUBJECTS))


def subject_through(tokens: Tokens, deps: str) -> Array:
    """A verb's own subject or else, up arcs of these kinds, that of the verb above it."""
    own = tokens["own_subject"]
    inherits = (own == tokens.blank) & tokens.has_dep(deps)
    return own[follow(np.where(inherits, tokens["governor"], tokens.rows))]


@Tokens.link(Tokens)
def subject(tokens: Tokens) -> Array:
    """A verb's subject, which a controlled or coordinated verb takes from the verb above it."""
    return subject_through(tokens, "xcomp conj advcl pcomp prep acomp")


def _child_link(name: str, deps: str) -> None:
    def child(tokens: Tokens) -> Array:
        return tokens.child(tokens.has_dep(deps))

    child.__name__ = name
    Tokens.link(Tokens)(child)


_child_link("determiner", "det poss")
_child_link("possessor", "poss")
_child_link("adjective", "amod")
_child_link("noun_modifier", "compound nmod")
_child_link("numeral", "nummod")
_child_link("conjunct", "conj")
_child_link("coordinator", "cc")
_child_link("appositive", "appos")
_child_link("postmodifier", "prep relcl acl")
_child_link("complement", "attr acomp oprd")
_child_link("clausal_complement", "ccomp xcomp csubj advcl")
_child_link("direct_object", "dobj pobj")
_child_link("marker", "mark")


@Tokens.link(Tokens)
def of_object(tokens: Tokens) -> Array:
    return tokens["direct_object"][tokens.child(tokens["kind"] == KIND["of"])]


@Tokens.link(Tokens)
def true_head(tokens: Tokens) -> Array:
    """The whole that a partitive is taken from: "companies" in "a lot of companies"."""
    partitive = tokens.has_kind("partitive", "quantifier", "negative") | tokens.has_tag("CD JJS")
    return np.where(partitive & (tokens["of_object"] != tokens.blank), tokens["of_object"], tokens.rows)


@Tokens.link(Tokens)
def apposed(tokens: Tokens) -> Array:
    """The other half of an apposition, from either side."""
    return np.where(tokens.has_dep("appos"), tokens["governor"], tokens["appositive"])


@Tokens.link(Tokens)
def equated(tokens: Tokens) -> Array:
    """The other side of a copula, from either side."""
    is_subject = tokens.has_dep(SUBJECTS) & (tokens["governor.kind"] == KIND["be"])
    return quick.select(
        [tokens.has_dep("attr"), is_subject], [tokens["governor.subject"], tokens["governor.complement"]], tokens.blank
    )


@Tokens.feature()
def near_speech_verb(tokens: Tokens) -> Array:
    speech = tokens.has_kind("speech verb") & tokens.has_tag(VERBS)
    return speech[tokens["predicate"]] | speech[tokens["previous"]] | speech[tokens["following"]]


@Tokens.feature()
def in_brackets(tokens: Tokens) -> Array:
    bracket = last_marked(tokens.has_tag("-LRB- -RRB-"))
    return (tokens["tag"][bracket] == TAG["-LRB-"]) & (tokens["sentence"][bracket] == tokens["sentence"])
