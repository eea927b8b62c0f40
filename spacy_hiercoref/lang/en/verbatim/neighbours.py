"""The commonest words of English, and of other languages that are written in its letters."""

from spacy.lang.en.stop_words import STOP_WORDS

from ...verbatim.common_words import COMMON_WORDS

SHARED_WORDS = frozenset(
    """a also am an as at be but do for go had has he her hers him his i in is it its just me my no of on or over per
    see she so ten to under us via was we will wo""".split()
)
OWN_WORDS = (frozenset(STOP_WORDS) - SHARED_WORDS) | frozenset(
    "said gon gonna wanna ai shall ought whilst unto thee thou thy hath till yeah okay nt lol omg idk btw ur".split()
)
FOREIGN_WORDS = COMMON_WORDS - OWN_WORDS - SHARED_WORDS
