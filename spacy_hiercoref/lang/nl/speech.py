from ..speech import TAG_ENDS, Speech

SPEECH = Speech(
    opens_with_commas=True,
    dashes=TAG_ENDS,
    tag_verbs="zei zeide zegt vroeg vraagt antwoordde antwoordt riep fluisterde mompelde hernam vervolgde vertelde",
    verbs="zuchten stamelen herhalen toevoegen uitleggen opmerken reageren waarschuwen erkennen bevestigen",
    answering_verbs="antwoorden reageren onderbreken",
    continuing_verbs="vervolgen hernemen toevoegen",
    naming_words="noemen heten titel woord term getiteld zogenaamde zogeheten",
    citing="aldus volgens",
    towards="tegen",
    aiming="tegen tot naar",
    other_labels="opmerking let tip stap voorbeeld datum tijd plaats locatie titel onderwerp betreft aanwezig afwezig "
    "agenda actie besluit samenvatting bron foto figuur tabel hoofdstuk ingrediënten fout",
    after_plural_you="allen allemaal beiden twee drie",
)
