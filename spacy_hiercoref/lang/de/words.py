"""The closed classes of German words."""

from ..concord import make_words, read_pronouns

READINGS = read_pronouns("""
I subject mf: ich
I object mf: mir mich
I possessive mf: mein meiner meines meinem meinige meinigen
I possessive mf DET|PRON: meine meinen
we subject MF: wir
we object MF: uns
we possessive MF: unser unsere unserer unseres unserem unseren unsre unsrer unsres unsrem unsren unsern unserm
you subject mf: du
you object mf: dir dich
you possessive mf: dein deine deiner deines deinem deinen deinige
you object mfMF: euch
you possessive mfMF: euer eure eurer eures eurem euren euerm euern
you subject mfMF Capital: sie
you object mfMF Capital: ihnen
you possessive mfMF Capital PPOSAT: ihr ihre ihrer ihres ihrem ihren
you possessive mfMF: ihro dero
you subject MF Capital|Person=2|Case=Nom PPER: ihr
he subject m: er
he object m: ihn
he object mn: ihm
he possessive mn DET|PRON: sein
he possessive mn: seine seiner seines seinem seinen seinige
she object fMF Case=Acc: sie
she subject fMF: sie
she object f PPER: ihr
she possessive fMF: ihr ihre ihrer ihres ihrem ihren ihrige
they object MF: ihnen
it subject n: es 's
it reflexive mfnMF: sich
they reflexive MF: einander
this reflexive mn PRELS|PRELAT: dem dessen welchem
this reflexive m PRELS: den
this reflexive mf PRELS: der welcher welchen
this reflexive fMF PRELS|PRELAT: die deren welche
this reflexive n PRELS: das welches was
this reflexive MF PRELS: denen
this subject m PRON: der den dieser diesen jener derselbe denselben
this subject mn PRON: dem diesem
this subject n PRON: das dies dieses jenes
this subject fMF PRON: die diese jene
these subject MF PRON: denen
it possessive mn: dessen
it possessive fMF: deren
""")
_KINDS = {
    "definite article": "der die das dem den des",
    "demonstrative": "dieser diese dieses diesem diesen jener jene jenes jenem jenen",
    "indefinite article": "ein eine einer eines einem einen",
    "quantifier": "einige manche mehrere viele wenige jeder jede jedes jedem jeden alle aller allen beide beiden "
    "andere solche",
    "negative": "kein keine keiner keines keinem keinen nichts niemand",
    "indefinite pronoun": "man jemand etwas alles",
    "relative word": "wer wen wem was welcher welche welches",
    "male noun": "mann junge knabe bursche kerl vater papa sohn bruder onkel oheim neffe vetter gatte gemahl ehemann "
    "großvater opa enkel bräutigam witwer könig prinz fürst herzog graf baron kaiser mönch papst",
    "female noun": "mädchen weib mutter mama tochter schwester tante nichte gattin gemahlin ehefrau großmutter oma "
    "enkelin braut witwe königin prinzessin fürstin herzogin gräfin baronin kaiserin nonne freundin dame magd jungfer",
    "name suffix": "jr jr. sen. jun. ii iii iv",
    "company suffix": "gmbh ag kg se e.v. inc ltd",
    "partitive": "teil reihe gruppe mehrheit hälfte drittel prozent menge anzahl paar",
    "speech verb": "sagen fragen antworten erwidern rufen schreien flüstern meinen erklären betonen berichten "
    "mitteilen behaupten versichern warnen fordern entgegnen bemerken schreiben denken",
    "copula": "sein ist sind war waren bin bist",
    "raising verb": "scheinen geben gehen handeln gelten heißen geschehen",
    "weather or hour": "regnen schneien donnern spät früh dunkel uhr",
    "genitive adposition": "von vom",
    "naming": "genannt namens",
    "contrast": "selbe andere neue nächste letzte erste zweite",
}
_TITLES = {
    "Mr": "herr herrn hr",
    "a man's title": "sir lord don",
    "Mrs": "frau fr madame",
    "Miss": "fräulein frl miss mademoiselle",
    "a woman's title": "lady",
    "a rank": "dr doktor prof professor professorin präsident präsidentin minister ministerin kanzler kanzlerin "
    "bürgermeister bürgermeisterin",
}
_CUES = {
    "a firm does": "übernehmen fusionieren produzieren herstellen beschäftigen betreiben liefern expandieren "
    "exportieren vertreiben erwirtschaften",
    "is done to a firm": "gründen übernehmen verkaufen auflösen fusionieren privatisieren leiten",
    "a firm has": "chef chefin gründer gründerin vorstand aktie aktionär umsatz gewinn sitz tochterfirma mitarbeiter "
    "beschäftigte belegschaft kunde produkt sprecher sprecherin werk filiale standort insolvenz",
    "a person does": "heiraten sterben lächeln lachen weinen seufzen nicken flüstern schlafen sitzen essen trinken "
    "lieben hassen fühlen denken studieren wohnen freuen",
    "is done to a person": "heiraten einstellen entlassen ernennen wählen verhaften festnehmen küssen umarmen "
    "verletzen töten",
    "a person has": "frau mann mutter vater sohn tochter bruder schwester kind freund freundin gesicht auge hand haar "
    "stimme geburtstag tod karriere kindheit",
    "a thing is or does": "teuer billig günstig kaputt defekt beschädigt undicht rostig haltbar wasserdicht "
    "ausverkauft lieferbar geöffnet gesperrt leer lecker praktisch bequem gültig kosten funktionieren enthalten "
    "dauern schmecken tropfen klemmen reparieren kaufen bezahlen bauen öffnen lesen essen trinken umtauschen ersetzen "
    "installieren unterschreiben",
    "an animal does": "bellen schnurren miauen knurren wiehern zwitschern heulen grasen fressen lecken schnüffeln "
    "wedeln beißen",
    "names a firm": "unternehmen firma konzern betrieb gruppe gesellschaft hersteller anbieter betreiber zulieferer "
    "autobauer bank versicherer händler kette verlag sender fluggesellschaft start-up versorger",
    "is caused by its object": "danken loben tadeln bestrafen entlassen kritisieren bewundern beneiden gratulieren "
    "belohnen verklagen fürchten hassen lieben vertrauen verhaften trösten helfen",
    "is caused by its subject": "entschuldigen ärgern langweilen enttäuschen erschrecken beeindrucken überraschen "
    "begeistern beleidigen anrufen belügen betrügen",
}
WORDS = make_words(
    READINGS,
    _KINDS,
    _TITLES,
    cues=_CUES,
    because="weil",
    leading_on=frozenset(
        "der die das dem den des ein eine und oder aber in an auf mit von zu für ist war dass".split()
    ),
    things_are_he_or_she=True,
)
