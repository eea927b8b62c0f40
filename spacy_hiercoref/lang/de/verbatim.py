from spacy.lang.de.stop_words import STOP_WORDS

from ..verbatim.sentence_case import SentenceCase

VERBATIM = SentenceCase(
    STOP_WORDS,
    also_own="komm bitte gib mal nu tu ei au",
    works="lied song album buch roman novelle erzählung gedicht aufsatz artikel film stück oper serie gemälde titel",
    terms="wort pronomen fürwort satz ausdruck begriff redewendung",
    means="bedeutet heißt",
    tasks="übersetze übersetz übersetzen korrigiere korrigieren",
    how_to_say="sagt man|schreibt man|bedeutet",
    owners="seine seiner ihre ihrer ihren",
    styles="majestät majestäten hoheit exzellenz durchlaucht heiligkeit eminenz",
    has_polite_capitals=True,
).verbatim()
