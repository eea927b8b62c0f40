"""How English follow-up questions lean on a chat, and which of its phrases can be copied into them."""

from ...questions import Questions
from .cues import CUES, MAKING
from .extents import extents, marked
from .pointers import pointers
from .slots import JOINERS, agreeing, asks, slots
from .spelling import either, spelled

QUESTIONS = Questions(
    *(extents, marked, spelled, either, pointers, slots, agreeing, asks, JOINERS),
    indefinite_articles=frozenset({"a", "an"}),
    before_action=frozenset({"to"}),
    making=MAKING,
    who="who",
    cues=CUES,
)
