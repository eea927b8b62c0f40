"""Replacements in the other languages, on their real hosts and on clusters that are given."""

import re
from functools import cache

import pytest

from spacy_hiercoref import resolve
from spacy_hiercoref.clusters.storage import FoundCluster, write_clusters
from spacy_hiercoref.lang.language import language_for, note_language
from spacy_hiercoref.lang.universal_grammar import UNIVERSAL_GRAMMAR

# The mentions in braces are one cluster. The third item is the end of the resolved text.
CASES = [
    ("de", "{Marta} verkaufte {ihr} Boot. {Sie} ist traurig.", "Martas Boot. Marta ist traurig."),
    ("de", "{Jonas} verkaufte {sein} Boot.", "Jonas' Boot."),
    ("de", "{Paul} schläft in {seinem} alten Boot.", "in seinem [Paul] alten Boot."),
    ("de", "{Paul} wohnt im Haus {seines} Vaters.", "seines [Paul] Vaters."),
    ("de", "{Pauls} Boot ist alt. {Er} verkauft es.", "Paul verkauft es."),
    ("de", "Ich spiele mit {einem kleinen Hund}. {Er} bellt laut.", "Der kleine Hund bellt laut."),
    ("de", "{Der Hund} bellt. Ich gebe {ihm} Futter.", "ihm [der Hund] Futter."),
    ("de", "{Paul} kam spät. Wir warteten auf {ihn}.", "auf Paul."),
    ("de", "{Paul} kam spät. Dann sah {ihn} Maria.", "sah ihn [Paul] Maria."),
    ("de", "{Das Mädchen} lacht. {Sie} ist froh.", "Sie [das Mädchen] ist froh."),
    ("de", "{Frau Berg} kam. Können {Sie} warten?", "Können Sie warten?"),
    ("de", "{Kein Kind} kam. {Es} war krank.", "Es war krank."),
    ("es", "{Pedro Salas} llegó ayer. {Dijo} que el plan es bueno.", "Dijo [Pedro Salas] que el plan es bueno."),
    ("es", "{Pedro} llegó ayer y {habló} poco. {Soy} médico.", "y habló poco. Soy médico."),
    ("es", "{La carta} llegó ayer. Nadie quiso {abrirla}.", "abrirla [la carta]."),
    ("de", "Er leitet {die Südwerk AG}. {Sie} wächst.", "Die Südwerk AG wächst."),
    ("fr", "{Le groupe Norvia} recrute. {Il} cherche des soudeurs.", "Norvia cherche des soudeurs."),
    ("fr", "{Marie} a vendu {son} bateau. {Elle} est triste.", "son [Marie] bateau. Marie est triste."),
    ("fr", "{Pierre} est parti. Je crois qu'{il} est malade.", "qu'il [Pierre] est malade."),
    ("fr", "{Antoine} est parti. Je crois qu'{il} est malade.", "qu'Antoine est malade."),
    ("fr", "{Pierre} est parti. Je {l'}ai vu hier.", "Je l'ai [Pierre] vu hier."),
    ("fr", "{Pierre} est parti. Je {lui} parle souvent.", "Je lui [Pierre] parle souvent."),
    ("fr", "{Pierre} est parti. Je travaille avec {lui}.", "avec Pierre."),
    ("fr", "{Le roi} est parti. On parle de {lui}.", "de lui [le roi]."),
    ("fr", "J'ai acheté {une table ronde}. {Elle} est belle.", "La table ronde est belle."),
    ("fr", "J'ai vu {un enfant}. {Il} dormait.", "L'enfant dormait."),
    ("es", "{Marta} vendió {su} barco. {Ella} está triste.", "su [Marta] barco. Marta está triste."),
    ("es", "{Pedro} llegó tarde. Ana {lo} vio en la calle.", "Ana lo [Pedro] vio en la calle."),
    ("es", "{Pedro} llegó tarde. Ana habló con {él}.", "con Pedro."),
    ("es", "{Un médico} llegó tarde. Ana habló de {él}.", "de él [el médico]."),
    ("es", "{Pedro} llegó tarde. {Ha} perdido el tren.", "Ha perdido [Pedro] el tren."),
    ("nl", "{Anna} verkocht {haar} boot. {Ze} is verdrietig.", "Anna's boot. Anna is verdrietig."),
    ("nl", "{Piet} verkocht {zijn} boot. Ik zag {hem} gisteren.", "Piets boot. Ik zag Piet gisteren."),
    ("nl", "{Marta's broer} woont in Gent. Ik bel {hem} morgen.", "Ik bel Marta's broer morgen."),
    ("de", "{Frau Berger} leitet das Amt. Es regnet. {Sie} bleibt im Büro.", "Frau Berger bleibt im Büro."),
    ("fr", "{Le ministre} est parti. {Il} y a un problème.", "Il y a un problème."),
    ("nl", "{De man} verkocht {zijn} boot.", "zijn [de man] boot."),
    ("nl", "Ik zag {een klein kind}. {Het} huilde.", "Het kind huilde."),
    ("nb", "{Marta} solgte båten. {Hun} er trist.", "Marta er trist."),
    ("nb", "{Per} kom sent. Vi lånte {hans} bil.", "Pers bil."),
    ("nb", "{Per} kom sent. Vi lånte bilen {hans}.", "bilen hans [Per]."),
    ("nb", "{Per} kom sent. Vi så {ham} ikke.", "ham [Per] ikke."),
    ("nb", "{Mannen} kom sent. {Han} var syk.", "Mannen var syk."),
    ("nb", "Vi møtte {en mann}. {Han} var syk.", "Han [en mann] var syk."),
    ("de", "Wir warten auf {Herrn Roth}. {Er} kommt bald.", "Herr Roth kommt bald."),
    ("es", "Ganará {España o Portugal}. Conozco {sus} equipos.", "Conozco sus equipos."),
    ("es", "{El Papa} llegó ayer. Todos hablan con {él}.", "con el Papa."),
    ("fr", "{Pierre Morel} est parti. Je pense à {eux}.", "Je pense à eux."),
    # A quotation gets one pair of brackets, and a gloss is not glossed again.
    ("fr", '{Pierre} est parti. Anne a dit : "{Il} aime {son} chien."', '"[Pierre] aime son [Pierre] chien."'),
    ("es", "{Marta} vendió {su} [Marta] barco.", "vendió su [Marta] barco."),
]


@cache
def host_of(code):
    return pytest.importorskip(f"{code}_core_news_md").load()


def annotated(host, marked):
    doc = host(re.sub("[{}]", "", marked))
    places = [(match.start() - 2 * k, match.end() - 2 * k - 2) for k, match in enumerate(re.finditer("{.*?}", marked))]
    spans = [doc.char_span(*place) for place in places]
    edges = [[span.start for span in spans], [span.end for span in spans], [span.root.i for span in spans]]
    write_clusters(doc, [FoundCluster(*edges, [1.0] * len(spans), "UNK")])
    return doc


@pytest.mark.parametrize(("code", "marked", "ending"), CASES)
def test_a_name_takes_a_pronouns_place_only_where_it_fits(code, marked, ending):
    assert resolve(annotated(host_of(code), marked))[-len(ending) :] == ending


@pytest.mark.parametrize(
    ("code", "opening", "sentences"),
    [
        (
            "de",
            "{Das Kind} schläft.",
            "{Es} regnet.|Heute hat {es} geschneit.|{Es} gibt Suppe.|{Es} ist gut, dass du kommst.",
        ),
        (
            "fr",
            "{Paul} dort.",
            "{Il} pleut.|{Il} a neigé.|{Il} va pleuvoir.|{Il} faut partir.|{Il} fait beau.|{Il} est trois heures."
            "|{Il} est important de partir.|{Il} semble que tu mens.|{Il} s'agit d'un test.|{Il} n'y a rien.",
        ),
        (
            "nl",
            "{Het kind} slaapt.",
            "{Het} regent.|Gisteren heeft {het} gesneeuwd.|{Het} is drie uur.|{Het} lijkt erop.",
        ),
        ("nb", "{Barnet} sover.", "{Det} regner.|I går snødde {det}.|{Det} finnes mat.|{Det} er viktig at du kommer."),
        ("es", "{Pedro} duerme.", "{Llueve} mucho.|{Hay} sopa.|{Hace} frío."),
    ],
)
def test_a_dummy_stays_even_if_it_was_linked(code, opening, sentences):
    docs = [annotated(host_of(code), f"{opening} {sentence}") for sentence in sentences.split("|")]
    assert [resolve(doc, min_probability=0) for doc in docs] == [doc.text for doc in docs]


def test_a_saved_doc_keeps_its_grammar_in_any_vocab(round_trip):
    doc = annotated(host_of("de"), "{Marta} verkaufte {ihr} Boot. {Sie} ist traurig.")
    note_language(doc, "de")
    assert resolve(round_trip(doc)) == "Marta verkaufte Martas Boot. Marta ist traurig."


def test_the_filters():
    doc = annotated(host_of("de"), "{Veltrix} wächst. {Die Firma} zahlt gut, und {sie} stellt ein.")
    assert resolve(doc, mode="annotate").endswith("und sie [Veltrix] stellt ein.")
    assert resolve(doc, descriptions=True) == "Veltrix wächst. Veltrix zahlt gut, und Veltrix stellt ein."


def test_a_language_without_rules_adds_every_name_in_brackets(monkeypatch):
    monkeypatch.setattr(language_for("es"), "grammar", UNIVERSAL_GRAMMAR)
    doc = annotated(host_of("es"), "{Marta Ruiz} vendió {su} barco. {Ella} está triste.")
    assert resolve(doc) == "Marta Ruiz vendió su [Marta Ruiz] barco. Ella [Marta Ruiz] está triste."
