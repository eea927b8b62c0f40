"""Speech that opens with a dash, and the tags that stand within a speech with no quotation marks around them."""

import re

import numpy as np

from ..columns.arrays import Array, last_marked, next_marked, run_starts
from ..columns.quick import roll
from ..lang.keys import is_among
from ..lang.speech import TAG_IN_COMMAS, TAG_IN_DASHES
from .table import Tokens

FURTHEST_TAG = 100  # tokens after a dash within a line, where no line's end shows how far the speech goes
_DASH, _LONG_DASH = re.compile(r"[—–―-](?!\d)"), re.compile("[—―]|--")
_STOPS = ". ! ? ... …"


@Tokens.column
def is_dash(tokens: Tokens) -> Array:
    """And not a hyphen, which touches a word on each side. The tokenizer may leave the next word in its token."""
    touches = (tokens["start_char"] == roll(tokens["end_char"], 1)) & roll(tokens["shape"] > 0, 1)
    is_word = tokens["shape"] > 0
    is_hyphen = touches & (is_word | roll(is_word & (tokens["start_char"] == roll(tokens["end_char"], 1)), -1))
    return _begins(tokens, _DASH) & ~is_hyphen


def _begins(tokens: Tokens, pattern: re.Pattern[str]) -> Array:
    return np.array([pattern.match(spelling) is not None for spelling in tokens.spellings])[tokens["spelling"]]


def with_dashes(tokens: Tokens, start: Array) -> Array:
    """From the first row of each token's quotation, or -1, the same with speeches after dashes and without tags."""
    style, is_dash = tokens.language.speech.dashes, tokens["is_dash"]
    if not (np.count_nonzero(is_dash) or (style == TAG_IN_COMMAS and start.max() >= 0)):
        return start
    follows_stop = roll(is_among(tokens["word"], _STOPS), 1)
    new_line = run_starts(tokens["paragraph"]) | (tokens["begins_line"] & (follows_stop | is_dash))
    opens_tag = _opens_tag(tokens, follows_stop)
    dash = _opening_dash(tokens, new_line, follows_stop, opens_tag)
    start = np.where(dash >= 0, dash, start)
    ends_tag, is_tag = run_starts(start), np.zeros(len(tokens), dtype=bool)
    if style == TAG_IN_COMMAS:
        ends_tag |= follows_stop | (roll(is_among(tokens["word"], ", ; :"), 1) & ~roll(opens_tag, 2))
    else:
        opens_tag &= dash >= 0
    if style == TAG_IN_DASHES:
        passed = is_dash.cumsum()
        is_tag = (dash >= 0) & ((passed - passed[dash]) % 2 == 1)
        ends_tag |= is_dash
    is_tag |= last_marked(opens_tag) > last_marked(ends_tag & ~opens_tag)
    # What is left of a speech after its tag begins with a word, if it has any.
    is_word = (tokens["shape"] > 0) | is_among(tokens["word"], "¿ ¡")
    is_tag |= last_marked(is_tag) > last_marked((is_word & ~is_tag) | run_starts(start))
    start = np.where(is_tag, -1, start)
    return np.where(start >= 0, last_marked(run_starts(start)), -1)


def _opens_tag(tokens: Tokens, follows_stop: Array) -> Array:
    speech, word = tokens.language.speech, tokens["word"]
    opens = is_among(word, speech.tag_verbs)
    if speech.before_tag_verbs:
        opens |= is_among(word, speech.before_tag_verbs) & roll(opens, -1)
    return opens & ~tokens["is_capitalised"] & (follows_stop | roll(is_among(word, ","), 1))


def _opening_dash(tokens: Tokens, new_line: Array, follows_stop: Array, opens_tag: Array) -> Array:
    """The dash that opens each token's speech, or -1."""
    is_dash, doc = tokens["is_dash"], tokens["doc"]
    is_paired = tokens.language.speech.dashes == TAG_IN_DASHES
    is_joined = tokens["end_char"] - tokens["start_char"] > len("--")
    opens = is_dash & (is_joined | roll(tokens["is_capitalised"] | is_among(tokens["word"], "¿ ¡ ... …"), -1))
    opens &= new_line | roll(tokens.has_kind("colon"), 1) | (follows_stop & (not is_paired))
    dash = last_marked(opens)
    is_within = (dash >= 0) & (dash >= last_marked(new_line))
    tag = next_marked(opens_tag)[dash]
    is_tagged = (tag < next_marked(opens | new_line)[dash + 1]) & (tag - dash < FURTHEST_TAG)
    is_within &= new_line[dash] | is_tagged | (last_marked(follows_stop) <= dash)
    # The items of a list open with short dashes too, but none has a tag, asks or exclaims.
    is_talk = is_tagged | is_among(tokens["word"], "? !") | (_begins(tokens, _LONG_DASH) & opens)
    is_talk |= is_dash & ~opens & is_paired
    return np.where(is_within & (np.bincount(doc, is_within & is_talk)[doc] > 0), dash, -1)
