from ..words import MARK_KINDS, Words

WORDS = Words(pronouns={}, kinds=MARK_KINDS, things_are_he_or_she=True, has_labels_of_plays=True)
