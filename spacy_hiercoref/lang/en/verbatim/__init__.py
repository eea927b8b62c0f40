"""When an English pronoun's spelling is no pronoun."""

from ...verbatim import Verbatim
from .cited import CUES, cited
from .judging import TELLING_AFTER, TELLING_BEFORE, judge
from .neighbours import FOREIGN_WORDS, OWN_WORDS, SHARED_WORDS
from .unused import BOUND_WORDS, UNLIKELY_NEXT

VERBATIM = Verbatim(
    OWN_WORDS,
    FOREIGN_WORDS,
    SHARED_WORDS,
    TELLING_BEFORE,
    TELLING_AFTER,
    judge,
    CUES,
    cited,
    BOUND_WORDS,
    UNLIKELY_NEXT,
)
