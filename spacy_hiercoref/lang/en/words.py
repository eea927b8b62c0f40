"""The closed classes of English words."""

from ..words import MARK_KINDS, Words
from .cues import CUES
from .pronouns import PRONOUNS
from .titles import TITLE_KINDS, TITLE_OF_WORD

_KINDS = {
    "definite article": "the",
    "demonstrative": "this that these those",
    "indefinite article": "a an another",
    "quantifier": "some any many several few much most more each every all both either neither other such",
    "negative": "no none nothing nobody",
    "indefinite pronoun": "someone somebody anyone anybody everyone everybody something anything everything",
    "relative word": "who whom whose which what whoever whatever whichever",
    "male noun": "man boy gentleman guy lad father dad daddy papa son brother uncle nephew husband grandfather grandpa "
    "grandson stepfather stepson boyfriend fiance widower bridegroom groom king prince duke earl baron emperor monk "
    "pope chap dude bachelor businessman spokesman policeman nobleman clergyman squire "
    "godfather patriarch sultan tsar friar abbot schoolboy stallion bull rooster stag tomcat",
    "female noun": "woman girl gal lass mother mom mum mommy mummy mama mamma daughter sister aunt auntie niece wife "
    "grandmother grandma granny granddaughter stepmother stepdaughter girlfriend fiancee widow bride queen princess "
    "duchess countess baroness empress nun mistress maid maiden actress waitress hostess heiress goddess governess "
    "heroine businesswoman spokeswoman chairwoman policewoman congresswoman landlady housewife godmother matriarch "
    "abbess schoolgirl spinster ballerina matron mare cow hen ewe doe lioness tigress",
    **TITLE_KINDS,  # after the nouns, as "king" and "aunt" are titles only before a name
    "name suffix": "jr jr. sr sr. ii iii iv esq esq.",
    "company suffix": "inc inc. corp corp. co co. ltd ltd. llc plc gmbh corporation incorporated limited",
    "partitive": "lot lots part number couple pair group majority minority half third quarter percent rest bunch kind "
    "sort type dozen dozens hundreds thousands millions piece portion plenty handful series set range variety one",
    "speech verb": "say tell ask reply answer add cry shout whisper exclaim remark continue write explain note state "
    "declare announce argue claim insist murmur mutter observe respond recall admit call repeat think suggest warn "
    "comment inquire demand sigh laugh scream yell snap protest interrupt retort conclude report promise complain",
    "copula": "be is are was were been being am 're 'm",
    "raising verb": "seem appear happen turn become take look feel matter",
    "weather or hour": "rain snow drizzle hail thunder pour sunny cloudy windy foggy rainy chilly freezing late early "
    "dark noon midnight o'clock",
    "genitive adposition": "of",
    "naming": "named called known",
    "contrast": "same other new next last first second former latter different similar",
    **MARK_KINDS,
}
_OPPOSITES = """he:she him:her himself:herself his:hers mr:mrs mr.:mrs. mr:ms mr.:ms. mr.:miss sir:madam lord:lady
monsieur:madame man:woman men:women boy:girl boys:girls gentleman:lady gentlemen:ladies guy:gal lad:lass male:female
males:females father:mother fathers:mothers dad:mom dad:mum daddy:mommy papa:mamma papa:mama son:daughter sons:daughters
brother:sister brothers:sisters uncle:aunt uncles:aunts nephew:niece nephews:nieces husband:wife husbands:wives
grandfather:grandmother grandpa:grandma grandson:granddaughter stepfather:stepmother stepson:stepdaughter
boyfriend:girlfriend widower:widow groom:bride king:queen kings:queens prince:princess duke:duchess earl:countess
baron:baroness emperor:empress monk:nun master:mistress valet:maid actor:actress waiter:waitress hero:heroine
heir:heiress businessman:businesswoman spokesman:spokeswoman chairman:chairwoman policeman:policewoman
congressman:congresswoman landlord:landlady"""

WORDS = Words(
    pronouns=PRONOUNS,
    kinds=_KINDS,
    cues=CUES,
    titles=TITLE_OF_WORD,
    endearments=frozenset("dear dearest darling poor sweet beloved oh hi hey hello thanks".split()),
    leading_on=frozenset("a an and as at but by for from in is of on or that the to was with".split()),
    ambiguous_pronouns=frozenset("i us mine ya u ur em ye it he".split()),
    contracted_we="'s",
    singular_partitives="one each either neither another series set piece kind sort type range",
    counting_nouns="number",
    former="former",
    latter="latter",
    because="because",
    opposites={
        word: other for pair in _OPPOSITES.split()[::-1] for word, other in (pair.split(":"), pair.split(":")[::-1])
    },
    opposite_possessives={"his": "her", "her": "his"},
)
