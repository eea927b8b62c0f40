from ..speech import Speech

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
)
