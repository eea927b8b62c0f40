"""The table of speeches: what is said in one breath, its tag, and what parts it from the speech before."""

import numpy as np

from ..columns.arrays import Array, best_in_runs, first_true, last_marked, run_starts
from ..columns.quick import roll
from ..columns.table import Table
from ..lang import pronouns
from ..lang.keys import is_among
from ..lang.labels import RELATION
from ..mentions.table import SUBTYPE
from ..tokens.labels import PLURAL
from ..tokens.table import Tokens
from .tags import ACTION, Narration, find_tags

NO_ENTITY = -3  # that of mention -1
GAPS = ("far", "same paragraph", "next paragraph", "after a line", "after a paragraph", "after a page")
TAG_FORMS = ("none", "name", "I", "he or she", "definite", "other")
HE_OR_SHE, DEFINITE = TAG_FORMS.index("he or she"), TAG_FORMS.index("definite")
LINE, PARAGRAPH, PAGE = 35, 130, 600  # tokens
SHORTEST_STATEMENT = 8


class Speeches(Table):
    """A speech may be several quotations, parted by its tag or by the ends of paragraphs."""

    def __init__(self, text: Narration, entities: Array, firsts: Array, lasts: Array) -> None:
        self.text, self.mentions, self.tokens = text, text.mentions, text.tokens
        self.entities = np.append(entities, NO_ENTITY)
        tags = find_tags(text, firsts, lasts)
        is_open = self.tokens["is_quoted"][lasts] | ~self.tokens.has_kind("double quote", "single quote")[lasts]
        runs_on = is_open & (roll(firsts, -1) == lasts + 1)
        runs_on &= self.tokens["doc"][lasts] == self.tokens["doc"][lasts + 1]
        if self.tokens.language.speech.dashes:
            runs_on &= ~self.tokens["is_dash"][lasts + 1]
        spoken = np.flatnonzero(tags.is_speech | runs_on | roll(runs_on, 1))
        tag = tags.mention[spoken]
        begins = ~roll(runs_on, 1)[spoken] & (run_starts(tag) | (tag < 0))
        self.row_of_quotation = np.full(len(firsts), -1)
        self.row_of_quotation[spoken] = np.cumsum(begins) - 1
        tagged = spoken[best_in_runs(self.row_of_quotation[spoken], (tag >= 0) - spoken / len(firsts))]
        given = {
            "first": firsts[spoken[begins]],
            "last": lasts[spoken[roll(begins, -1)]],
            "tag": self._better_known(tags.mention[tagged]),
            "tag_strength": tags.strength[tagged],
            "verb": tags.verb[tagged],
        }
        super().__init__(len(tagged), given, self.tokens)
        self.rows = np.arange(len(self))
        self.is_tag = np.bincount(given["tag"] + 1, minlength=len(self.entities))[1:] > 0

    def _better_known(self, tags: Array) -> Array:
        """Of the two mentions in "said the chair, Ana Ruiz", the one that has more links."""
        sizes = np.append(np.bincount(self.entities[:-1])[self.entities[:-1]], 0)
        beside = self.mentions["head.appositive"][tags]
        names = np.where((tags >= 0) & self.tokens["is_proper"][beside], self.text.mention[beside], -1)
        return np.where((sizes[names] > sizes[tags]) & ~self.mentions["head.is_proper"][tags], names, tags)

    def is_bystander(self) -> Array:
        """For each token, whether it heads a person in the narration who is not in a tag."""
        return self.text.is_person & ~self.is_tag[self.text.mention]


Speeches.given("first", link=Tokens)
Speeches.given("last", link=Tokens)
Speeches.given("verb", link=Tokens)
Speeches.given("tag")  # a mention, or -1
Speeches.given("tag_strength", ("none", "action", "speech"))


@Speeches.feature(TAG_FORMS)
def tag_form(speeches: Speeches) -> Array:
    mentions, tag = speeches.mentions, speeches["tag"]
    subtype = mentions["subtype"][tag]
    is_definite = (subtype == SUBTYPE["definite"]) | (subtype == SUBTYPE["possessed"])
    is_definite &= mentions["is_likely_person"][tag] & (mentions["number"][tag] != PLURAL)
    forms = (mentions["has_name"][tag], subtype == SUBTYPE["I"], subtype == SUBTYPE["he or she"], is_definite, tag >= 0)
    return first_true(*forms) * (tag >= 0)


@Speeches.column
def is_statement(speeches: Speeches) -> Array:
    """A long one, in a Doc whose speeches seldom ask, exclaim or address someone."""
    tokens, first, last, docs = speeches.tokens, speeches["first"], speeches["last"], speeches["first.doc"]
    signs = np.cumsum(is_among(tokens["word"], "? !") | tokens["is_vocative"] | (tokens["pronoun"] == pronouns.YOU))
    is_talk = np.bincount(docs, signs[last] > signs[first])[docs] >= 0.3 * np.bincount(docs)[docs]
    return (last - first >= SHORTEST_STATEMENT) & ~is_talk


@Speeches.feature(GAPS)
def gap(speeches: Speeches) -> Array:
    first, before, tag = speeches["first"], roll(speeches["last"], 1), speeches["tag"]
    between, paragraphs = first - before - 1, speeches.text.paragraph[first] - speeches.text.paragraph[before]
    # Informal writing starts no paragraph for a new speaker, and only names them.
    last_tag = roll(tag[last_marked((tag >= 0) | (paragraphs != 0))], 1)
    new_tag, words = np.where(tag >= 0, tag, speeches["actors"][:, 0]), speeches.mentions["head.word"]
    is_another = (new_tag >= 0) & (last_tag >= 0) & (words[new_tag] != words[last_tag])
    is_another &= speeches.entities[new_tag] != speeches.entities[last_tag]
    is_another &= (tag >= 0) | speeches.mentions["has_name"][new_tag]
    # News gives a statement several paragraphs, and closes each.
    goes_on = speeches["is_statement"] & roll(speeches["is_statement"], 1) & (tag < 0) & (between < LINE)
    goes_on &= (last_tag >= 0) | (between == 0)
    goes_on &= speeches["actors"][:, :2].max(axis=1) < 0
    gaps = (
        run_starts(speeches["first.doc"]) | (between > PAGE),
        goes_on | ((paragraphs == 0) & (between > 0) & (between < PARAGRAPH) & ~is_another),
        (paragraphs <= 1) & (between < PARAGRAPH),
        between < LINE,
        between < PARAGRAPH,
        between <= PAGE,
    )
    return first_true(*gaps) - 1


@Speeches.feature()
def answers_question(speeches: Speeches) -> Array:
    return roll(is_among(speeches.tokens["word"], "?")[speeches["last"] - 1], 1)


@Speeches.feature(("other", "answers", "goes on"))
def verb_kind(speeches: Speeches) -> Array:
    speech = speeches.tokens.language.speech
    answers = is_among(speeches.tokens["lemma"], speech.answering_verbs)
    goes_on = is_among(speeches.tokens["lemma"], speech.continuing_verbs)
    return first_true(answers, goes_on)[speeches["verb"]] * (speeches["tag_strength"] > ACTION)


@Speeches.column
def actors(speeches: Speeches) -> Array:
    """[speech, 4]: who acts just before it, in its paragraph and outside; then the same after it. Mentions, or -1."""
    text, tokens, first, last = speeches.text, speeches.tokens, speeches["first"], speeches["last"]
    acts = tokens.has_relation("subject") & (tokens["governor.dep"] == RELATION["root"])
    acts |= tokens.has_relation("possessor") & acts[tokens["governor"]]  # "Her face fell."
    acts &= speeches.is_bystander()
    before, after = last_marked(acts)[first], text.first(acts, last)
    columns = []
    for row, is_near, own, neighbour in (
        (before, (before > np.append(-1, last[:-1])) & (first - before < PARAGRAPH), first, roll(last, 1)),
        (after, (after < np.append(first[1:], tokens.blank)) & (after - last < LINE), last, roll(first, -1)),
    ):
        actor = np.where(is_near & (tokens["doc"][row] == tokens["doc"][own]), text.mention[row], -1)
        is_own = text.paragraph[row] == text.paragraph[own]
        # A paragraph that has a speech of its own is about that one.
        is_free = ~is_own & (text.paragraph[row] != text.paragraph[neighbour])
        columns += [np.where(is_own, actor, -1), np.where(is_free, actor, -1)]
    return np.column_stack(columns)


@Speeches.column
def hearer(speeches: Speeches) -> Array:
    """The person in "she told Omar" or "she said, turning to Omar", or -1."""
    text, tokens, verb = speeches.text, speeches.tokens, speeches["verb"]
    is_object = (
        tokens.has_relation("object") | is_among(tokens["word"], tokens.language.speech.aiming)[tokens["preposition"]]
    )
    found = text.first(is_object & speeches.is_bystander() & (tokens["case"] != pronouns.REFLEXIVE), verb)
    return np.where((found - verb < 12) & (text.stretch[found] == text.stretch[verb]), text.mention[found], -1)
