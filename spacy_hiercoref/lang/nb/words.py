"""The closed classes of Norwegian Bokmål words."""

from ..concord import make_words, read_pronouns

READINGS = read_pronouns("""
I subject mf: jeg eg
I object mf: meg
I possessive mf PRON|DET: min mi mitt mine
we subject MF: vi
we object MF: oss
we possessive MF PRON|DET: vår vårt våre
you subject mf: du
you object mf: deg
you possessive mf: din di ditt dine
you subject MF: dere
he subject m: han
he object m: ham
he possessive m PRON|DET: hans
she subject f: hun
she object f: henne
she possessive f: hennes
it subject mf PRON: den
it subject n PRON: det
it possessive mfn: dens dets
it reflexive mfnMF: seg
it possessive mfnMF PRON|DET: sin si sitt sine
they subject MF PRON: de
they object MF: dem
they possessive MF: deres
they reflexive MF: hverandre
this subject mf PRON: denne
this subject n PRON: dette
these subject MF PRON: disse
""")
_KINDS = {
    "definite article": "den det de",
    "demonstrative": "denne dette disse",
    "indefinite article": "en ei et ett",
    "quantifier": "noen noe flere mange få hver hvert alle begge annen annet andre enkelte",
    "negative": "ingen intet ingenting",
    "indefinite pronoun": "man alt",
    "relative word": "som hvem hva hvilken",
    "male noun": "mann gutt kar far pappa sønn bror onkel nevø ektemann bestefar farfar morfar brudgom enkemann konge "
    "prins kronprins hertug greve keiser munk pave "
    "svigerfar svoger lillebror storebror kamerat fyr",
    "female noun": "kvinne jente pike dame mor mamma datter søster tante niese kone hustru bestemor farmor mormor "
    "brud enke dronning prinsesse kronprinsesse nonne venninne svigermor svigerinne datterdatter "
    "lillesøster storesøster talskvinne forretningskvinne husmor jordmor",
    "name suffix": "jr jr. sr. ii iii iv",
    "company suffix": "as asa a/s inc ltd",
    "partitive": "del rekke gruppe flertall halvpart par prosent antall slags",
    "speech verb": "si spørre svare rope skrike hviske mumle fortelle forklare mene hevde understreke opplyse uttale "
    "påpeke fastslå skrive tenke",
    "copula": "være er var",
    "raising verb": "virke synes skje finnes gjelde bli",
    "weather or hour": "regne snø blåse sent tidlig mørkt",
    "genitive adposition": "av",
    "naming": "kalt hete",
    "contrast": "samme annen ny neste siste første",
}
_TITLES = {
    "Mr": "herr hr",
    "a man's title": "sir lord kong",
    "Mrs": "fru",
    "Miss": "frøken frk",
    "a woman's title": "lady",
    "a rank": "dr doktor prof professor president statsminister statsråd ordfører kaptein oberst general",
}
_CUES = {
    "a firm does": "fusjonere produsere sysselsette levere utvide eksportere lansere konkurrere omsette",
    "is done to a firm": "grunnlegge stifte etablere selge avvikle privatisere lede eie",
    "a firm has": "sjef direktør gründer styre aksje aksjonær omsetning overskudd hovedkontor datterselskap ansatt "
    "kunde produkt talsmann fabrikk filial konkurs",
    "a person does": "gifte dø smile le gråte sukke nikke hviske sove sitte spise drikke elske hate føle tenke "
    "studere bo",
    "is done to a person": "ansette utnevne velge pågripe arrestere kysse klemme drepe",
    "a person has": "kone mann mor far sønn datter bror søster barn venn venninne ansikt øye hånd hår stemme bursdag "
    "død karriere barndom",
    "a thing is or does": "dyr dyrt billig ødelagt defekt rusten vanntett utsolgt stengt tom tomt praktisk gyldig "
    "koste fungere inneholde vare smake lekke reparere kjøpe bygge åpne lese installere",
    "an animal does": "bjeffe mjaue knurre vrinske kvitre ule beite slikke snuse logre bite",
    "names a firm": "selskap bedrift firma konsern gruppe virksomhet produsent leverandør operatør bank kjede forlag "
    "rederi flyselskap",
    "is caused by its object": "takke rose straffe kritisere beundre misunne gratulere belønne saksøke frykte hate "
    "elske arrestere trøste hjelpe",
    "is caused by its subject": "beklage irritere kjede skuffe skremme imponere overraske fornærme ringe lyve lure "
    "svike",
}
WORDS = make_words(
    READINGS,
    _KINDS,
    _TITLES,
    cues=_CUES,
    because="fordi",
    leading_on=frozenset("den det de en et og eller men i pa med av til for er var at som".split()),
)
