from spacy.lang.es.stop_words import STOP_WORDS

from ..verbatim.sentence_case import SentenceCase

VERBATIM = SentenceCase(
    STOP_WORDS,
    also_own="ayer sur visto ve ama di une des ole hola gracias",
    works="canción álbum disco libro novela cuento poema ensayo artículo película obra ópera serie cuadro título "
    "titulado titulada",
    terms="palabra pronombre frase oración expresión término",
    means="significa",
    tasks="traduce traduzca traducir corrige corrija",
    how_to_say="se dice|se escribe|significa",
    owners="su sus",
    styles="majestad majestades alteza altezas excelencia santidad eminencia señoría señorías",
    also_names="ella",
).verbatim()
