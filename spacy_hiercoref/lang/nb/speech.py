from ..speech import TAG_ENDS, Speech
from ..speech.letters import LetterForms, LetterWords

_LETTERS = LetterWords(
    dear="kjære",
    greetings="hei|heisann|hallo|god (?:morgen|dag|kveld)",
    nobody="alle(?: sammen)?|dere|kolleger|venner|foreldre|medlemmer",
    formal="hilse[nr]|mvh",
    thanks="(?:på forhånd |tusen )?takk",
    closings="(?:med )?(?:vennlig |beste |kjærlig )?hilse(?:n|ner)(?: fra)?|mvh|(?:stor )?klem(?: fra)?|vi snakkes",
    sender="fra",
    recipient="til",
    other_fields="kopi|emne|dato|sendt",
    on=r"Den|(?:man|tir|ons|tor|fre|lør|søn)\.",
    wrote="skrev",
    conjunction="og",
    titles="[Hh]err|[Ff]ru|[Dd]r|[Tt]ante|[Oo]nkel",
    no_names="Jeg|Ja|Nei|Takk|Beklager|Dessverre",
    jobs="Leder|Daglig|Direktør|Rådgiver|Avdeling|Tlf|Sendt|Jeg",
    i_or_you="[Jj]eg|meg|[Dd]u|deg|din",
    unpunctuated="fra$",
)
SPEECH = Speech(
    guillemets=True,
    dashes=TAG_ENDS,
    tag_verbs="sier sa spør spurte svarer svarte roper ropte hvisker hvisket mumlet forteller fortalte forklarer "
    "forklarte mener mente hevder understreker opplyser uttaler uttalte påpeker fastslår skriver skrev legger "
    "fortsetter fortsatte innrømmer bekrefter konstaterer sukker ler smiler avslutter",
    verbs="tilføye gjenta advare kommentere presisere",
    answering_verbs="svare avbryte",
    continuing_verbs="fortsette tilføye legge",
    naming_words="kalle hete tittel ord begrep såkalt såkalte",
    citing="ifølge",
    towards="til",
    aiming="til mot",
    other_labels="merk obs tips trinn eksempel dato tid sted tittel tema emne deltakere sak vedtak sammendrag kilde "
    "foto bilde figur tabell kapittel ingredienser feil les",
    after_plural_you="alle begge to tre",
    letter_cues=_LETTERS.cues(),
    letter_parts=LetterForms(_LETTERS).parts,
)
