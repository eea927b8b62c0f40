"""The closed classes of Dutch words."""

from ..concord import make_words, read_pronouns

READINGS = read_pronouns("""
I subject mf: ik 'k
I object mf: mij me
I reflexive mf: mezelf mijzelf
I possessive mf PRON|DET|ADJ: mijn
I possessive mf: m'n mijne mijner mijnen
we subject MF: wij we
we possessive MF Poss=Yes: ons
we object MF: ons
we possessive MF: onze onzen onzer
you possessive mf Poss=Yes: je
you subject mf: jij je
you object mf: jou jezelf
you subject mfMF: u gij ge jullie
you possessive mfMF: jouw uw uwe uwen
he subject m: hij ie
he object m: hem 'm hemzelf
he possessive mn PRON|DET: zijn
he possessive mn: z'n zijne zijnen zijner zijns
they object MF Object: ze
she subject fMF: ze zij
she possessive f Poss=Yes: haar
she object f PRON: haar
she possessive f PRON|DET|ADJ: haren
she possessive f: hare harer d'r heur heure
they possessive MF Poss=Yes: hun
they object MF: hen hun
they possessive MF: hunne hunner
it subject n PRON: het 't
it reflexive mfnMF: zich zichzelf
they reflexive MF: elkaar elkander
this reflexive mfMF PronType=Rel: die dien wie welke waar
this reflexive n PronType=Rel: dat wat
this reflexive mfnMF: wiens wier waarvan waarin waarop waarmee waarmede
this subject mfMF PRON: die dien deze
this subject n PRON: dat dit
""")
_KINDS = {
    "definite article": "de het den der des 't",
    "demonstrative": "deze dit die dat dien dezen",
    "indefinite article": "een 'n eene",
    "quantifier": "enkele enige sommige veel vele weinig elk elke ieder iedere alle beide andere",
    "negative": "geen niets niemand",
    "indefinite pronoun": "men iemand iets iedereen alles",
    "relative word": "wie wat welke welk",
    "male noun": "man jongen heer kerel vent vader papa pa zoon broer broeder oom neef echtgenoot grootvader opa "
    "kleinzoon bruidegom koning prins hertog graaf baron keizer monnik paus bisschop buurman schoonvader zwager "
    "broertje zakenman topman gastheer",
    "female noun": "vrouw meisje dame meid moeder mama ma dochter zus zuster tante nicht echtgenote grootmoeder oma "
    "kleindochter bruid weduwe koningin prinses hertogin gravin barones keizerin non vriendin "
    "secretaresse lerares juf verpleegster actrice zangeres schrijfster buurvrouw medewerkster verkoopster serveerster "
    "studente directrice voorzitster woordvoerster eigenares bewoonster speelster schoonmaakster assistente kapster "
    "danseres vroedvrouw schoonmoeder schoonzus zusje gastvrouw zakenvrouw",
    "name suffix": "jr jr. sr. ii iii iv",
    "company suffix": "bv b.v. nv n.v. inc ltd",
    "partitive": "deel aantal groep meerderheid helft paar procent reeks soort",
    "speech verb": "zeggen zei zeide vragen antwoorden roepen schreeuwen fluisteren mompelen hernemen vervolgen "
    "verklaren vertellen melden stellen beweren benadrukken schrijven denken spreken",
    "copula": "zijn is was waren ben",
    "raising verb": "blijken lijken schijnen gebeuren gaan worden",
    "weather or hour": "regenen sneeuwen waaien laat vroeg donker uur",
    "genitive adposition": "van",
    "naming": "genaamd genoemd geheten",
    "contrast": "zelfde ander nieuw volgend laatste eerste tweede",
}
_TITLES = {
    "Mr": "meneer mijnheer dhr mr",
    "a man's title": "sir lord",
    "Mrs": "mevrouw mevr mw madame",
    "Miss": "juffrouw mejuffrouw mej freule miss",
    "a woman's title": "lady",
    "a rank": "dr dokter prof professor president minister premier burgemeester kapitein kolonel generaal",
}
_CUES = {
    "a firm does": "overnemen fuseren produceren leveren uitbreiden exporteren lanceren concurreren",
    "is done to a firm": "oprichten overnemen verkopen opheffen privatiseren leiden",
    "a firm has": "topman directeur oprichter bestuur aandeel aandeelhouder omzet winst hoofdkantoor dochterbedrijf "
    "medewerker werknemer personeel klant product woordvoerder fabriek vestiging filiaal faillissement",
    "a person does": "trouwen sterven overlijden glimlachen lachen huilen zuchten knikken fluisteren slapen zitten "
    "eten drinken haten voelen denken studeren wonen",
    "is done to a person": "trouwen aannemen ontslaan benoemen kiezen arresteren aanhouden kussen omhelzen verwonden "
    "doden",
    "a person has": "vrouw man moeder vader zoon dochter broer zus kind vriend vriendin gezicht oog hand haar stem "
    "verjaardag dood carrière jeugd",
    "a thing is or does": "duur goedkoop kapot stuk defect beschadigd lek roestig waterdicht uitverkocht leverbaar "
    "gesloten leeg lekker handig geldig kosten bevatten duren smaken lekken repareren kopen bouwen openen lezen "
    "ruilen installeren ondertekenen",
    "an animal does": "blaffen spinnen miauwen grommen hinniken janken grazen vreten likken snuffelen kwispelen bijten",
    "names a firm": "bedrijf onderneming firma concern groep maatschappij fabrikant producent leverancier aanbieder "
    "bank verzekeraar keten uitgever omroep start-up multinational",
    "is caused by its object": "bedanken danken prijzen straffen ontslaan bekritiseren bewonderen benijden "
    "feliciteren belonen vrezen haten vertrouwen arresteren troosten helpen",
    "is caused by its subject": "verontschuldigen ergeren vervelen teleurstellen verrassen verbazen beledigen bellen "
    "bedriegen",
}
WORDS = make_words(
    READINGS,
    _KINDS,
    _TITLES,
    cues=_CUES,
    because="omdat want",
    leading_on=frozenset("de het een en of maar in aan op met van te voor is was dat".split()),
)
