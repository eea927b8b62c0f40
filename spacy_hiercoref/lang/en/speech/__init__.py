"""How English reports speech, and how it opens and closes a letter."""

import re

from ...speech import Speech
from ...speech.letters import LetterForms
from .letters import LETTER_CUES, LETTER_WORDS

SPEECH = Speech(
    marks=re.compile("[\"“”„«»「」`]|^['‘’]+$"),
    odd_opening=re.compile(r'[-—–:,]["“]\w|^「'),  # Then--"No
    odd_closing=re.compile(r'["”][-—–]|[-—–]["”]$|[a-z.,]["”][a-z]|」$'),  # No"--said
    verbs="agree begin beg breathe confess counter echo ejaculate enquire gasp growl grumble interpose muse persist "
    "plead post pursue query rejoin resume return roar shriek sob speak stammer testify text tweet urge venture "
    "acknowledge concede emphasize emphasise stress describe joke quip vow wonder",
    sure_verbs="said asked replied cried",
    going_on=("went", "on"),
    answering_verbs="reply answer return rejoin retort respond interrupt agree echo",
    continuing_verbs="add continue go resume pursue",
    naming_words="call name entitle title dub mark label word term phrase write",
    citing="according",
    towards="to",
    aiming="to at",
    other_labels="note notes warning caution tip hint step example date time location place venue title topic subject "
    "attendees participants present absent apologies agenda item action actions decision summary background purpose "
    "source image photo figure table chapter section part method ingredients update edit duration error "
    "info debug warn",
    after_plural_you="all both two three guys folks lot",
    letter_cues=LETTER_CUES,
    letter_parts=LetterForms(LETTER_WORDS).parts,
)
