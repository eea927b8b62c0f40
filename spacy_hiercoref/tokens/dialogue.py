"""Who is speaking at each token, and to whom: given turns, `Name:` turns, quotations and vocatives."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true, last_marked, next_marked, run_starts
from ..lang import pronouns
from ..lang.keys import is_among
from ..lang.labels import CLASS, RELATION
from .labels import NER, PERSON
from .table import Tokens

VOICES = ("narration", "turn", "quotation", "attributed quotation")
NEARBY = 150  # tokens on either side
LONGEST_PAUSE = 80  # tokens of narration after which a conversation is over
FURTHEST_ATTRIBUTION = 12  # tokens from the quotation to the subject of its speech verb


@Tokens.link(Tokens)
def attributed_speaker(tokens: Tokens) -> Array:
    """The subject of a speech verb beside the quotation; failing that, the last one in the paragraph."""
    quoted, paragraph, blank = tokens["is_quoted"], tokens["paragraph"], tokens.blank
    if not quoted.any():
        return quick.full(len(tokens), blank)
    speech = tokens.has_kind("speech verb") & tokens.has_class("verb")
    if tag_verbs := tokens.language.speech.tag_verbs:
        speech |= is_among(tokens["word"], tag_verbs)
    speech &= ~quoted
    subject = tokens["subject"]
    # In `"No," said Marta` the parser often takes Marta for an object.
    inverted = ((subject == blank) | quoted[subject]) & tokens.has_class("closing_quote comma", "previous")
    after_verb = tokens.child(
        tokens.has_relation(
            "direct_object active_subject predicate_noun adverbial_noun object_predicate unclear apposition"
        )
        & ~quoted
    )
    if tokens.language.tagset.drops_subjects:
        inverted |= tokens["is_verb_as_pronoun"] & (after_verb == tokens.rows + 1) & tokens["is_proper"][after_verb]
    speaks = np.zeros(len(tokens), dtype=bool)
    speaks[np.where(inverted, after_verb, subject)[speech]] = True
    speaks &= ~quoted
    speaks[blank] = False
    opening, closing = tokens["quotation_start"], next_marked(~quoted).clip(max=blank)
    before, after = last_marked(speaks)[opening], next_marked(speaks).clip(max=blank)[closing]
    fits_before = (before >= 0) & (paragraph[before] == paragraph)
    fits_after = (paragraph[after] == paragraph) & (after - closing <= FURTHEST_ATTRIBUTION)
    fits_after &= next_marked(quoted)[closing] > after
    introduced = fits_before & (tokens["sentence"][before] == tokens["sentence"][opening - 1])
    introduced &= CLASS.among(tokens["tag"][opening - 1], "comma pause adposition verb")
    runs_on = ~is_among(tokens["word"][closing - 1], ".")
    speaker = quick.select(
        [introduced, fits_after & runs_on, fits_before, fits_after], [before, after, before, after], blank
    )
    return np.where(quoted, speaker, blank)


@Tokens.column
def dialogue(tokens: Tokens) -> Array:
    """[token, 2]: a quotation's speaker and addressee. Where no verb says who speaks, two people take turns."""
    quoted, blank = tokens["is_quoted"], tokens.blank
    found = quick.full((len(tokens), 2), blank)
    openings = quick.flatnonzero(tokens["quotation_start"] == tokens.rows)
    if not len(openings):
        return found
    attributed = tokens["attributed_speaker"][openings]
    # A new turn is a new paragraph, or a quotation that follows another at once.
    before = last_marked(quoted)[openings - 1]
    new_turn = (tokens["paragraph"][before] != tokens["paragraph"][openings]) | (openings - before <= 2)
    far = (openings - before > LONGEST_PAUSE) | (tokens["doc"][before] != tokens["doc"][openings]) | (before < 0)
    far |= before >= openings
    # "Marta turned. "No."": the subject of the sentence before.
    is_actor = tokens.has_relation("active_subject") & (tokens["governor.dep"] == RELATION["root"]) & ~quoted
    is_actor &= tokens["is_proper"] | (tokens["pronoun"] == pronouns.HE) | (tokens["pronoun"] == pronouns.SHE)
    actor = last_marked(is_actor)[openings]
    acts = (actor > np.where(before < openings, before, -1)) & (
        tokens["paragraph"][actor] == tokens["paragraph"][openings]
    )
    acts &= tokens["sentence"][openings] - tokens["sentence"][actor] <= 1
    verb = tokens["governor"][attributed]
    hearers = tokens["direct_object"][tokens.child(is_among(tokens["word"], tokens.language.speech.towards))[verb]]
    hearers = np.where(hearers == blank, tokens.child(tokens.has_relation("object") & ~quoted)[verb], hearers)
    hearers = np.where(
        quoted[hearers]
        | (hearers == attributed)
        | ~(tokens["is_proper"] | (tokens["pronoun"] > 0) | (tokens["is_a"] == PERSON))[hearers],
        blank,
        hearers,
    )
    speaker = addressee = blank
    columns = (openings, np.where((attributed == blank) & acts, actor, attributed), hearers, new_turn, far)
    words = tokens["word"]
    for opening, named, hearer, takes_turn, restarts in zip(*(column.tolist() for column in columns), strict=True):
        if restarts:
            speaker = addressee = blank
        if (takes_turn and named == blank) or (named != blank and words[named] != words[speaker]):
            speaker, addressee = addressee, speaker
        speaker, addressee = (speaker if named == blank else named), (addressee if hearer == blank else hearer)
        found[opening] = speaker, addressee
    return np.where(quoted[:, None], found[tokens["quotation_start"]], blank)


@Tokens.link(Tokens)
def quoted_speaker(tokens: Tokens) -> Array:
    return tokens["dialogue"][:, 0]


@Tokens.link(Tokens)
def quoted_addressee(tokens: Tokens) -> Array:
    return tokens["dialogue"][:, 1]


@Tokens.feature(VOICES)
def voice(tokens: Tokens) -> Array:
    quoted = tokens["is_quoted"]
    in_turn = tokens["turn_speaker"] > 0
    return first_true(in_turn & ~quoted, quoted & (tokens["attributed_speaker"] == tokens.blank), quoted)


@Tokens.column
def speaker(tokens: Tokens) -> Array:
    """A key for whoever says the token, or 0 if that is not known."""
    return np.where(tokens["is_quoted"], tokens["quoted_speaker.word"], tokens["turn_speaker"])


@Tokens.feature()
def is_vocative(tokens: Tokens) -> Array:
    """A name or a noun for a person, set off by commas, in a sentence that addresses someone."""
    sentence, start = tokens["sentence"], np.minimum(tokens["leftmost"], tokens["name_start"])
    addresses = np.bincount(sentence, tokens["pronoun"] == pronouns.YOU)[sentence] > 0
    addresses |= tokens["is_quoted"] | (tokens["turn_speaker"] > 0)
    if not np.count_nonzero(addresses):
        return addresses
    before = tokens["previous.tag"][start]
    set_off = (tokens["previous"][start] == tokens.blank) | CLASS.among(before, "comma opening_quote interjection")
    set_off &= tokens.has_class("separator", "following")
    is_place = NER.among(tokens["ner"], "GPE LOC DATE") & (tokens["name_frequency"] < 3)
    personal = tokens["is_proper"] & ~is_place
    personal |= tokens.has_kind("male noun", "female noun", "male title", "female title")
    loose = ~tokens.has_relation("adposition_object conjunct compound_part") & (
        tokens["determiner.dep"] != RELATION["determiner"]
    )
    loose &= ~(
        tokens.has_relation("apposition")
        & (tokens["governor.pronoun"] == 0)
        & (tokens["previous.previous.tag"][start] != CLASS["interjection"])
    )
    return set_off & personal & loose & addresses


@Tokens.column
def surroundings(tokens: Tokens) -> Array:
    """[token, 2]: the range of tokens nearby."""
    doc_start, doc_end = (quick.searchsorted(tokens["doc"], tokens["doc"], side) for side in ("left", "right"))
    return quick.column_stack([np.maximum(tokens.rows - NEARBY, doc_start), np.minimum(tokens.rows + NEARBY, doc_end)])


def _density(tokens: Tokens, marked: Array) -> Array:
    """How many of every hundred tokens nearby are marked, as if the Doc were at least fifty long."""
    start, end = tokens["surroundings"].T
    totals = quick.append(0, quick.cumsum(marked))
    return 100 * (totals[end] - totals[start]) / np.maximum(end - start, 50)


@Tokens.histogram(0.5, 3, 7)
def informality(tokens: Tokens) -> Array:
    """In talk, "it" and "that" often stand for no noun at all."""
    personal = (tokens["pronoun"] >= pronouns.I) & (tokens["pronoun"] <= pronouns.YOU)
    return _density(tokens, personal | tokens.has_class("interjection"))


@Tokens.histogram(1, 2.5, 5)
def paragraph_rate(tokens: Tokens) -> Array:
    """Short paragraphs are often unlabelled turns."""
    return _density(tokens, run_starts(tokens["paragraph"]))


@Tokens.feature(("statement", "question", "heading"))
def sentence_kind(tokens: Tokens) -> Array:
    sentence = tokens["sentence"]
    asks = np.bincount(sentence, is_among(tokens["word"], "?")) > 0
    return first_true(asks, np.bincount(sentence, tokens.has_class("full_stop verb")) == 0)[sentence]


@Tokens.feature()
def paragraph_asks(tokens: Tokens) -> Array:
    return np.bincount(tokens["paragraph"], tokens["sentence_kind"] == 1)[tokens["paragraph"]] > 0
