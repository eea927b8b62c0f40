"""Taggers seldom see questions, and take the verb of "Does the library ship with types?" for a noun."""

from spacy.tokens import Span, Token

from ..lexicon import LEXICON
from .spelling import row_of

_AUXILIARIES = frozenset("do does did can could will would should".split())
_IN_NOUN_PHRASE = ("DET", "ADJ", "NOUN", "NUM")
_WHOLE_SUBJECTS = frozenset("both either each former latter one ones two".split())


def misread_verb(sentence: Span) -> Token | None:
    """Or the misread adjective of "Is the last loud?"."""
    words = [token for token in sentence if not token.is_punct and not token.is_space]
    if len(words) > 2 and words[0].lemma_ == "be" and all(word.pos_ in _IN_NOUN_PHRASE for word in words[1:]):
        return words[-1] if all(word.pos_ != "DET" for word in words[2:]) else None
    auxiliary = next((token for token in sentence if token.lower_ in _AUXILIARIES), None)
    rest = [] if auxiliary is None else list(sentence.doc[auxiliary.i + 1 : sentence.end])
    if any(token.pos_ in ("VERB", "AUX") for token in rest):
        return None
    verbs = [token for token in rest[1:] if token.tag_ == "NN" and LEXICON.words.verb_class[row_of(token)]]
    after_subject = [one for one in verbs if one.nbor(-1).pos_ == "NOUN" or one.nbor(-1).lower_ in _WHOLE_SUBJECTS]
    return next(iter(after_subject or verbs[-1:]), None)
