"""What a language must supply for quotations, transcripts and letters."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

# "Dear Omar,", "Yours, Ines", "From: Ines", "To: Omar", and "On 3 May, Omar wrote:"
SALUTATION, SIGNATURE, SENDER, RECIPIENT, REPLY_TO, BARE_SIGNATURE, HEADER = range(7)
# Where a dash opens a speech, its tag ends it, or stands between two more dashes, or is set into it with commas.
NO_DASHES, TAG_ENDS, TAG_IN_DASHES, TAG_IN_COMMAS = range(4)
_NOTHING = re.compile("(?!)")


class LetterPart(NamedTuple):
    """Offsets into a text. `name` is empty where no one person is named."""

    kind: int
    start: int
    end: int
    name: tuple[int, int]
    is_sure: bool = True  # "Hi Omar, how are you?" may as well open a conversation


class Speech(NamedTuple):
    """A list of words is one string in lower case, with spaces between. Verbs are lemmas."""

    marks: re.Pattern[str] = re.compile("[\"“”„«»]|^['‘’]+$")  # any quotation mark
    # Marks beside those of the kind "double quote", and those that the tokenizer leaves inside a token.
    odd_opening: re.Pattern[str] = _NOTHING
    odd_closing: re.Pattern[str] = _NOTHING
    guillemets: bool = False  # whether « opens and » closes however they are spaced, and other marks go inside them
    opens_with_commas: bool = False  # whether two may stand for „
    dashes: int = NO_DASHES
    tag_verbs: str = ""  # forms that open a tag after the words spoken, as in "— Oui, dit Marthe"
    before_tag_verbs: str = ""  # clitics, as in "lui dit Marthe"
    verbs: str = ""  # of speech, beside those of the kind "speech verb"
    sure_verbs: str = ""  # forms that are verbs of speech whatever their tag
    going_on: tuple[str, str] = ("", "")  # two words that are one such verb
    answering_verbs: str = ""
    continuing_verbs: str = ""
    naming_words: str = ""  # a title or a term follows these
    citing: str = ""  # opens "according to Ines"
    towards: str = ""  # the adposition of "said to Omar"
    aiming: str = ""  # that, and the one of "waved at Omar"
    other_labels: str = ""  # first words of a `Label:` that names no speaker
    after_plural_you: str = ""  # as in "you both"
    letter_cues: frozenset[str] = frozenset()  # spellings at which a part of a letter may begin
    # From a text and the offsets of its cues and of its short lines. A form feed ends a Doc.
    letter_parts: Callable[[str, list[int]], Iterable[LetterPart]] = lambda text, cues: ()
    postscript: re.Pattern[str] = re.compile(r"\s*(?:P\.? ?)+[SD]\b[^\f]*?(?=\n\n|\f)", re.IGNORECASE)
