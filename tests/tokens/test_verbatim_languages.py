"""In each model-written text, the words in ⟦⟧ look like pronouns and are none, and those in ⟨⟩ are pronouns."""

import re

import pytest
import spacy

from spacy_hiercoref.lang import pronouns
from spacy_hiercoref.mentions.reading import read_tokens

TEXTS = {
    "de": """
Marta las den Roman „⟦Er⟧ ist wieder fort“, und ⟨sie⟩ lachte.
Peter mochte den Film Alles über ⟦seine⟧ Tante.
Peter verbeugte sich vor ⟦Seiner⟧ Majestät, und ⟨er⟩ schwieg.
⟦Ihre⟧ Königliche Hoheit kam mit ⟨ihrem⟩ Hund.
Marta schrieb „⟦er⟧“ statt „⟦sie⟧“ in ⟨ihrem⟩ Aufsatz.
Übersetze ins Englische: Marta hat ⟦ihren⟧ Hund verloren.
Wie sagt man „⟦er⟧ ist müde“ auf Spanisch?
Die Datei liegt unter /home/⟦er⟧/notizen, sagte ⟨er⟩.
Peter sagte: „Jeg ⟦er⟧ ikke hjemme i dag.“ Dann ging ⟨er⟩.
Marta rief: „⟨Er⟩ hat ⟨sein⟩ Boot verkauft!“
PETER VERKAUFT ⟨SEIN⟩ BOOT, WEIL ⟨ER⟩ GELD BRAUCHT
Warum Peter ⟨sein⟩ Boot verkauft
⟨Er⟩ downloadete, streamte und likte alles.""",
    "fr": """
Marthe a lu le roman « ⟦Elle⟧ court toujours » avec ⟨sa⟩ sœur.
Paul a vu le film Tout sur ⟦sa⟧ tante.
Marthe achète le magazine ⟦Elle⟧, quand ⟨elle⟩ voyage.
⟦Elle⟧ Fanning a reçu ⟨son⟩ prix.
Paul a salué ⟦Sa⟧ Majesté, puis ⟨il⟩ est parti.
Le mot « ⟦il⟧ » est un pronom.
Traduis en anglais : Marthe a perdu ⟦son⟧ chien.
Paul a dit « my ⟦son⟧ is not with you » et ⟨il⟩ a ri.
La société Veltrix ⟦SA⟧ a vendu ⟨son⟩ usine.
« Je pars », dit-⟨il⟩. Viendra-t-⟨elle⟩ demain ?
Paul l'a fait ⟨lui-même⟩ ; ⟨il⟩ en est fier.
PAUL VEND ⟨SON⟩ BATEAU
Marthe a dit : « ⟨Il⟩ a perdu ⟨sa⟩ clé. »""",
    "es": """
Marta vio la película Todo sobre ⟦su⟧ tía.
Pedro cantó la canción «⟦Ella⟧ se fue» con ⟨su⟩ hermano.
⟦Ella⟧ Fitzgerald grabó ⟨su⟩ disco en 1956.
Pedro saludó a ⟦Su⟧ Majestad con ⟨su⟩ sombrero.
La palabra «⟦él⟧» lleva tilde.
¿Cómo se dice "⟦ella⟧ perdió ⟦su⟧ llave" en inglés?
Traduce al francés: Marta perdió ⟦su⟧ perro.
Pedro dijo «il libro è ⟦su⟧ questo tavolo» y cerró ⟨su⟩ puerta.
El presidente defendió a ⟨su⟩ Gobierno.
—⟨Ella⟩ no vendrá —dijo ⟨él⟩.
PEDRO VENDE ⟨SU⟩ BARCO""",
    "nl": """
Marta las het boek ‘⟦Hij⟧ komt nooit terug’ toen ⟨ze⟩ ziek was.
Piet boog voor ⟦Hare⟧ Majesteit, en ⟨hij⟩ zweeg.
⟦Zijne⟧ Koninklijke Hoogheid kwam met ⟨zijn⟩ hond.
Het woord '⟦hij⟧' is een voornaamwoord.
Vertaal naar het Engels: Marta is ⟦haar⟧ hond kwijt.
Piet zei "the ⟦hen⟧ and the fox were not there" en ⟨hij⟩ lachte.
Marta zei: '⟨Hij⟩ heeft ⟨zijn⟩ boot verkocht.'
's Avonds las ⟨hij⟩ ⟨zijn⟩ krant.
PIET VERKOOPT ⟨ZIJN⟩ BOOT""",
    "nb": """
Kari leste romanen «⟦Hun⟧ kom aldri hjem» da ⟨hun⟩ var syk.
⟦Hans⟧ Olsen solgte båten, og ⟨han⟩ flyttet.
Kari møtte ⟦Hans⟧ i går, og ⟨hun⟩ ble glad.
Per hilste på ⟦Hans⟧ Majestet, og ⟨han⟩ bukket.
⟦Han⟧ Kang fikk prisen for boka.
Ordet «⟦hun⟧» er et pronomen.
Oversett til engelsk: Kari mistet hunden, og ⟦hun⟧ gråt.
Per sa «ellos no ⟦han⟧ visto nada» og ⟨han⟩ lo.
– ⟨Han⟩ solgte båten, sier ⟨hun⟩.
PER SIER AT ⟨HAN⟩ SELGER""",
}
# The writer's words and name are in ⟦⟧, and the reader's in ⟨⟩.
LETTERS = {
    "de": [
        "Sehr geehrte Frau Dr. ⟨Weber⟩,\n\n⟦ich⟧ danke ⟨Ihnen⟩ sehr.\n\nMit freundlichen Grüßen\nPeter ⟦Moos⟧",
        "Liebe ⟨Marta⟩,\n\n⟦ich⟧ besuche ⟨dich⟩ bald.\n\nViele Grüße\nDein ⟦Peter⟧",
        "Von: Peter ⟦Moos⟧\nAn: Marta ⟨Weber⟩\nBetreff: Boot\n\n⟦Ich⟧ rufe ⟨dich⟩ morgen an.",
        "Gern.\n\nAm 3. Mai 2024 um 10:02 Uhr schrieb Peter ⟦Moos⟧ <p@example.org>:\n> ⟦Ich⟧ komme morgen.",
    ],
    "fr": [
        "Chère ⟨Marthe⟩,\n\n⟦Je⟧ ⟨te⟩ rends le livre demain.\n\nBien à toi,\n⟦Paul⟧",
        "Madame, Monsieur,\n\n⟦Je⟧ souhaite résilier.\n\nVeuillez agréer mes salutations distinguées.\n\nPaul ⟦Roux⟧",
        "De : Paul ⟦Roux⟧\nÀ : Marthe ⟨Blanc⟩\nObjet : Bateau\n\n⟦Je⟧ ⟨vous⟩ appelle demain.",
        "Oui.\n\nLe 3 mai 2024 à 10:02, Paul ⟦Roux⟧ <p@example.org> a écrit :\n> ⟦Je⟧ viens demain.",
    ],
    "es": [
        "Querida ⟨Marta⟩:\n\n⟦Yo⟧ tengo ⟨tu⟩ libro.\n\nUn abrazo,\n⟦Pedro⟧",
        "Estimado Sr. ⟨Ruiz⟩:\n\nAdjunto ⟦mi⟧ factura.\n\nAtentamente,\nMarta ⟦Gil⟧",
    ],
    "nl": [
        "Geachte heer De ⟨Vries⟩,\n\n⟦Ik⟧ stuur ⟨u⟩ de factuur.\n\nMet vriendelijke groet,\nMarta ⟦Bos⟧",
        "Prima.\n\nOp 3 mei 2024 om 10:02 schreef Piet ⟦Bos⟧ <p@example.org>:\n> ⟦Ik⟧ kom morgen.",
    ],
    "nb": [
        "Hei ⟨Kari⟩,\n\n⟦Jeg⟧ ringer ⟨deg⟩ i morgen.\n\nMed vennlig hilsen\nPer ⟦Moe⟧",
        "Kjære ⟨Kari⟩!\n\n⟦Jeg⟧ savner ⟨deg⟩.\n\nHilsen ⟦Per⟧",
    ],
}


@pytest.fixture(scope="module", params=TEXTS)
def real_host(request):
    if not spacy.util.is_package(name := f"{request.param}_core_news_md"):
        pytest.skip(f"needs {name}")
    return spacy.load(name, exclude=["ner"])


def read(host, marked):
    """The tokens, and the rows of the words in each kind of bracket."""
    tokens = read_tokens([host(re.sub("[⟦⟧⟨⟩]", "", marked))])
    rows = {"⟦": [], "⟨": []}
    for number, bracket in enumerate(re.finditer("[⟦⟨]", marked)):
        rows[bracket[0]].append(tokens["end_char"][:-1].searchsorted(bracket.start() - 2 * number, "right"))
    return tokens, *rows.values()


def test_which_words_are_pronouns(real_host):
    wrong = []
    for text in TEXTS[real_host.lang].strip().splitlines():
        tokens, verbatim, free = read(real_host, text)
        if (tokens["pronoun"][verbatim] > 0).any() or (tokens["verbatim"][free] > 0).any():
            wrong.append(text)
        assert (tokens["pronoun"][free] >= pronouns.HE).any() or not free or text.isupper() or text in wrong, text
    assert not wrong, "\n".join(wrong)


def test_a_letter_names_its_writer_and_reader(real_host):
    for text in LETTERS[real_host.lang]:
        tokens, writers, readers = read(real_host, text)
        for role, rows in (("writer", writers), ("reader", readers)):
            parties = {tokens["named_party" if tokens["pronoun"][row] == 0 else role][row] for row in rows}
            assert len(parties) == bool(rows) and 0 not in parties, (role, text)
