from ..speech import TAG_ENDS, Speech
from ..speech.letters import LetterForms, LetterWords

_LETTERS = LetterWords(
    dear="beste|geachte|lieve|waarde",
    greetings="hallo|hoi|hi|dag|goede(?:morgen|middag|navond)",
    nobody="allemaal|allen|iedereen|team|collega['’]s|ouders|leden|heer(?:/|, | of )mevrouw|(?:heer|mevrouw)(?=,)",
    formal="groet|hoogachtend|mvg",
    thanks="(?:alvast )?bedankt|dank(?: je| u)?(?: wel)?",
    closings="(?:met )?(?:vriendelijke |hartelijke )?groet(?:en|jes)?|hoogachtend"
    "|(?:veel )?liefs|tot (?:snel|ziens)|mvg",
    sender="van",
    recipient="aan",
    other_fields="cc|bcc|onderwerp|datum|verzonden",
    on="Op",
    wrote="schreef",
    conjunction="en",
    titles="[Hh]eer|[Mm]eneer|[Mm]evrouw|[Dd]hr|[Mm]evr|[Dd]r|[Pp]rof",
    no_names="Ik|Ja|Nee|Nou|Sorry|Helaas|Bedankt",
    jobs="Directeur|Manager|Hoofd|Afdeling|Voorzitter|Tel|Verzonden|Ik",
    i_or_you="[Ii]k|mij|mijn|je|jij|u|uw",
)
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
    letter_cues=_LETTERS.cues(),
    letter_parts=LetterForms(_LETTERS).parts,
)
