from ..speech import TAG_ENDS, Speech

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
)
