from ..speech import Speech
from ..speech.letters import LetterForms, LetterWords

_LETTERS = LetterWords(
    dear="liebe[rs]?|liebster?|sehr geehrter?|werter?",
    greetings="hallo|hi|moin|servus|grüezi|guten (?:tag|morgen|abend)",
    nobody=r"damen und herren|alle|zusammen|team|kolleg\w+(?: und kollegen)?|freunde|eltern|mitglieder",
    formal="gr[uü](?:ß|ss)|hochachtungsvoll|mfg",
    thanks="danke|(?:vielen|besten) dank",
    closings=r"(?:mit )?(?:(?:freundliche|herzliche|liebe|viele|beste|schöne)[mnr]? ){0,2}gr[uü](?:ß|ss)(?:en?)?"
    r"|hochachtungsvoll|herzlich(?:st)?|alles (?:liebe|gute)|bis bald|mfg|lg|vg",
    sender="von",
    recipient="an",
    other_fields="cc|bcc|betreff|datum|gesendet",
    on="Am",
    wrote="schrieb|Uhr schrieb",
    conjunction="und",
    titles="Herrn?|Frau|Dr|Prof|Tante|Onkel",
    no_names="Ich|Ja|Nein|Also|Bitte|Danke|Leider|Grüße|Grüsse",
    jobs="Leiter(?:in)?|Geschäftsführer(?:in)?|Abteilung|Vertrieb|Tel|Telefon|Am|Von|Ich",
    i_or_you="[Ii]ch|mir|mich|du|dir|dich|Ihnen|[Bb]itte",
    article="Deine?|Ihre?|Euer|Eure",
)
SPEECH = Speech(
    tag_verbs="sagte sagt fragte fragt antwortete erwiderte rief flüsterte meinte erklärte betonte entgegnete",
    verbs="murmeln seufzen stammeln brummen ergänzen fügen fortfahren wiederholen erzählen erläutern kritisieren "
    "klagen bestätigen gestehen bitten sprechen teilen",
    answering_verbs="antworten erwidern entgegnen unterbrechen",
    continuing_verbs="ergänzen fügen fortfahren",
    naming_words="nennen heißen titel wort begriff namens sogenannte sogenannten",
    citing="laut so",
    towards="zu",
    aiming="zu an",
    other_labels="hinweis achtung tipp schritt beispiel datum zeit ort titel thema betreff teilnehmer anwesend "
    "tagesordnung beschluss zusammenfassung quelle foto bild abbildung tabelle kapitel zutaten fehler",
    after_plural_you="alle beide zwei drei",
    letter_cues=_LETTERS.cues(),
    letter_parts=LetterForms(_LETTERS).parts,
)
