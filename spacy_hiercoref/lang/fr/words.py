"""The closed classes of French words."""

from ..concord import make_words, read_pronouns

READINGS = read_pronouns("""
I subject mf: je j'
I object mf: me m' moi moi-même
I possessive mf: mon ma mes
we subject MF: nous nous-mêmes
we possessive MF: notre nos
you subject mf: tu
you object mf: te t' toi toi-même
you possessive mf DET: ton
you possessive mf: ta tes
you subject mfMF: vous vous-même
you possessive mfMF: votre vos
he subject m: il
he reflexive m: lui-même
he object m PRON: le
she subject f: elle
she reflexive f: elle-même
she object f PRON: la
it object mf: lui
it object mf PRON: l'
it possessive mf DET|PRON: son
it possessive mf: sa ses
they subject M: ils
they subject F: elles
they object M: eux
they reflexive MF: eux-mêmes elles-mêmes
they object MF PRON: les leur
they possessive MF: leur leurs
this reflexive mfMF: qui dont
this reflexive mfMF PRON: que qu' où
this reflexive m: lequel auquel duquel
this reflexive f: laquelle
this reflexive MF: lesquels lesquelles auxquels auxquelles desquels desquelles
this object mfMF PRON: y en
this subject mfMF PRON: ce c'
this subject m: cela ça ceci celui celui-ci celui-là
this subject f: celle celle-ci celle-là
these subject MF: ceux celles ceux-ci ceux-là celles-ci celles-là
""")
_KINDS = {
    "definite article": "le la les l' du au aux",
    "demonstrative": "ce cet cette ces celui celle ceux celles",
    "indefinite article": "un une des",
    "quantifier": "quelque quelques plusieurs chaque tout toute tous toutes certains certaines beaucoup autre autres",
    "negative": "aucun aucune nul rien",
    "indefinite pronoun": "on quelqu'un chacun chacune",
    "relative word": "qui que qu' quoi dont lequel laquelle",
    "male noun": "homme garçon père papa fils frère oncle neveu mari époux grand-père cousin fiancé veuf roi prince "
    "duc comte baron marquis empereur moine pape abbé curé prêtre",
    "female noun": "femme fille fillette mère maman sœur tante nièce épouse grand-mère cousine fiancée veuve reine "
    "princesse duchesse comtesse baronne marquise impératrice dame demoiselle",
    "name suffix": "jr ii iii iv",
    "company suffix": "sarl sas s.a. inc ltd",
    "partitive": "partie plupart groupe majorité moitié tiers nombre dizaine centaine série sorte",
    "speech verb": "dire demander répondre répliquer reprendre ajouter crier écrier murmurer déclarer expliquer "
    "affirmer annoncer préciser estimer souligner continuer répéter écrire penser",
    "copula": "être est sont était étaient fut",
    "raising verb": "sembler paraître agir arriver suffire valoir rester",
    "weather or hour": "falloir faut fallait faudra faudrait fallu pleuvoir pleut pleuvait neiger "
    "tard tôt heure heures minuit midi",
    "genitive adposition": "de d'",
    "naming": "nommé appelé surnommé",
    "contrast": "même autre nouveau prochain dernier premier second",
}
_TITLES = {
    "Mr": "monsieur m mr",
    "a man's title": "sir lord don",
    "Mrs": "madame mme",
    "Miss": "mademoiselle mlle miss",
    "a woman's title": "lady",
    "a rank": "dr docteur pr professeur président présidente ministre maire capitaine colonel général lieutenant",
}
_CUES = {
    "a firm does": "racheter fusionner fabriquer produire employer exploiter commercialiser livrer exporter lancer "
    "licencier délocaliser",
    "is done to a firm": "fonder créer racheter vendre liquider dissoudre nationaliser privatiser diriger",
    "a firm has": "pdg patron fondateur fondatrice dirigeant action actionnaire chiffre bénéfice siège filiale "
    "salarié employé effectif client produit porte-parole usine site faillite",
    "a person does": "épouser mourir sourire rire pleurer soupirer murmurer dormir asseoir manger boire aimer "
    "détester penser étudier habiter naître",
    "is done to a person": "épouser embaucher licencier nommer élire interpeller embrasser blesser tuer",
    "a person has": "femme mari mère père fils fille frère sœur enfant ami amie visage œil main cheveu voix "
    "anniversaire mort carrière enfance",
    "a thing is or does": "cher chère cassé cassée panne abîmé abîmée défectueux défectueuse neuf neuve étanche "
    "épuisé fermé fermée vide délicieux délicieuse pratique confortable valable coûter fonctionner contenir durer "
    "fuir casser briser réparer acheter construire ouvrir lire manger boire installer signer",
    "an animal does": "aboyer ronronner miauler grogner hennir hurler brouter lécher renifler mordre",
    "names a firm": "entreprise société firme groupe compagnie constructeur fabricant producteur fournisseur "
    "opérateur équipementier banque assureur enseigne chaîne éditeur distributeur géant marque start-up",
    "is caused by its object": "remercier féliciter blâmer punir licencier gronder critiquer admirer envier "
    "récompenser craindre détester aimer respecter consoler aider",
    "is caused by its subject": "excuser agacer amuser ennuyer décevoir effrayer impressionner surprendre inquiéter "
    "fasciner offenser téléphoner appeler mentir tromper trahir",
}
WORDS = make_words(
    READINGS,
    _KINDS,
    _TITLES,
    cues=_CUES,
    impersonal="il",
    because="parce car puisque",
    leading_on=frozenset("le la les un une des de du et ou mais a au aux en dans sur pour par avec que est".split()),
    things_are_he_or_she=True,
)
