from spacy.lang.nl.stop_words import STOP_WORDS

from ..verbatim.sentence_case import SentenceCase

VERBATIM = SentenceCase(
    STOP_WORDS,
    also_own="ga noch kom las lange los been la som kun dans mal tak hei",
    works="lied liedje nummer album boek roman novelle verhaal gedicht essay artikel film toneelstuk opera serie titel "
    "getiteld",
    terms="woord voornaamwoord zin uitdrukking term",
    means="betekent",
    tasks="vertaal corrigeer verbeter",
    how_to_say="zeg je|schrijf je|betekent",
    owners="zijne hare hunne zijn haar",
    styles="majesteit majesteiten hoogheid excellentie heiligheid eminentie",
).verbatim()
