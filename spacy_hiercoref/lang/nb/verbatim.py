from spacy.lang.nb.stop_words import STOP_WORDS

from ..verbatim.sentence_case import SentenceCase

VERBATIM = SentenceCase(
    STOP_WORDS,
    also_own="to hva hvor deg hos hver ga bor kun ein lange ei ni tas be ho lo het sur mi di sunt nu ang "
    "velkommen takk tak hei",
    works="sangen låten låta albumet boken boka romanen novellen diktet artikkelen filmen stykket serien tittelen",
    terms="ordet pronomenet setningen uttrykket begrepet",
    means="betyr",
    tasks="oversett korriger",
    how_to_say="sier man|skriver man|betyr",
    owners="hans hennes deres",
    styles="majestet majesteter høyhet høyheter eksellense hellighet",
    also_names="han hans hun",
).verbatim()
