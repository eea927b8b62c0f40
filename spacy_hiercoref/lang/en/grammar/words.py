"""The closed word classes that the rewriting rules need, in lower case."""

import re
from collections.abc import Sequence

from ...words import TITLES as KINDS_OF_TITLE
from ..words import WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


REPLACEABLE = _words("he him his she her hers it its they them their theirs")
PLURAL = _words("they them their theirs")
PERSONAL = _words("he him his himself she her hers herself")
SINGULAR = PERSONAL | _words("it its itself")
ALWAYS_POSSESSIVE = _words("his hers its their theirs")
# What these mean depends on who is speaking.
DEICTIC = _words("i me my myself we us our ours ourselves you your yours yourself yourselves thou thee thy thine")
POSSESSIVE_DETERMINERS = _words("my our your thy his her its their")
PRONOUNS = (
    REPLACEABLE
    | SINGULAR
    | DEICTIC
    | _words("themselves themself mine oneself 'em em 's y'all ya ye this that these those here there then")
    | _words("who whom whose which what")
)

DEFINITE = _words("the this that these those")
DETERMINERS = DEFINITE | POSSESSIVE_DETERMINERS | _words("a an another some")
# "No one lost their keys" does not mean "no one lost no one's keys".
QUANTIFIERS = _words(
    "every each no any either neither most few fewer more less much such whatever whichever what which"
)
# These bind a pronoun in their own sentence, but after it they stand for a known set.
VAGUE_QUANTIFIERS = _words("some several many various numerous certain")
# Heads that say no more than the pronoun does.
EMPTY_HEADS = PRONOUNS | _words(
    "everyone everybody everything someone somebody something anyone anybody anything nobody nothing none noone "
    "one ones other others another each all both some many most few several any either neither half latter former "
    "same rest lot lots whoever whatever first second third last"
)

RELATIVE_WORDS = _words("who whom whose which that where when whereby")
PREPOSITIONS = _words(
    "of in on at for from with without by to about into onto over under near between among through after before "
    "during against around behind across like as than including"
)
SURNAME_PARTICLES = _words("van von de der den del della di da du la le bin ibn al el ter")
NAME_PARTICLES = SURNAME_PARTICLES | _words("ten of the")
# "her" before one of these is an object.
NEVER_POSSESSED = (
    PREPOSITIONS
    | DETERMINERS
    | PRONOUNS
    | _words("and or but nor because if when while so too again up down out off away is was are were not how why")
) - _words("mine then")
# "She's left" is "has left", though these take no object.
PERFECT_ONLY = _words(
    "been got gotten had become come gone arrived died happened fallen risen grown left lived stayed remained "
    "appeared seemed existed returned worked changed"
)

STYLES = _words("majesty majesties highness royal imperial serene excellency holiness eminence grace honour honor")
EPITHETS = _words("poor dear late")
TITLES = frozenset(WORDS.titles)
HONORIFICS = {
    word for word, title in WORDS.titles.items() if KINDS_OF_TITLE[title.number] in ("Mr", "Mrs", "Miss", "Ms")
}
INTERJECTIONS = _words("ooh ugh aah ah wow hmm huh oops yay okay yeah")
UNMARKED_PLURALS = _words("people police cattle clergy folk personnel")
# Verbs that take two objects, or an object and a verb: "told her stories", "made her laugh".
TWO_OBJECTS = _words(
    "give gives gave given giving send sends sent sending tell tells told telling show shows showed shown showing "
    "bring brings brought bringing offer offers offered hand hands handed lend lends lent owe owes owed pay pays paid "
    "teach teaches taught ask asks asked buy buys bought wish wishes wished cost costs grant grants granted"
)
CAUSING = _words("make makes made making let lets letting")
BARE_VERBS = _words("laugh cry smile blush go stay wait feel look think sleep stop jump wonder pay talk know see")
FILLERS = _words("uh um er erm")
APOSTROPHES = "'’"
OPENING_BRACKETS = _words("( [ { <")
CLOSING_BRACKETS = _words(") ] } >")
QUOTES = _words("\" “ ” ‘ ’ ' `` '' « »")


def apostrophe_of(text: str) -> str:
    """The one that the text uses most or, if it has none, the one that goes with its quotes."""
    inside_words = re.findall(r"(?<=\w)['’](?=\w)|(?<=s)['’]", text)
    if not inside_words:
        return "’" if "“" in text or "’" in text else "'"
    return "’" if inside_words.count("’") * 2 > len(inside_words) else "'"


def is_deictic(word: str) -> bool:
    return word.lower() in DEICTIC and word != "US"


def list_of(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}"
