from spacy.lang.fr.stop_words import STOP_WORDS

from ..verbatim.sentence_case import SentenceCase

_WORDS = SentenceCase(
    STOP_WORDS,
    also_own="mit mal non dos foi hier su but tas nu las mi sus bu",
    works="chanson album livre roman nouvelle poème essai article film pièce opéra série tableau titre magazine "
    "intitulé intitulée",
    terms="mot pronom phrase expression terme",
    means="signifie",
    tasks="traduis traduisez traduire corrige corrigez",
    how_to_say="dit-on|écrit-on|signifie|veut dire",
    owners="sa son leurs",
    styles="majesté majestés altesse altesses excellence sainteté éminence",
    also_names="elle il",
)
_HYPHENATED = frozenset("je tu il elle ils elles moi toi lui eux nous vous le la les leur".split())
VERBATIM = _WORDS.verbatim()._replace(hyphenated=_HYPHENATED)
