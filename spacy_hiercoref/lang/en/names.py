"""English names. `scripts/build_nicknames.py` writes the table of nicknames."""

import re
from functools import cache, lru_cache
from pathlib import Path

from ..names import Names, Twosomes

NICKNAMES_FILE = Path(__file__).parents[2] / "data" / "nicknames.txt"
_DIMINUTIVE_ENDING = re.compile(r"(?<=...)(ie|ey|i)$")
_ABBREVIATIONS = """st:saint mt:mount ft:fort intl:international natl:national univ:university dept:department
assn:association bros:brothers ave:avenue blvd:boulevard centre:center theatre:theater defence:defense
organisation:organization harbour:harbor labour:labor"""

_KNOWN_AS = r"((formerly|previously|also|better|now|then|later|originally) )?known (to \w+ (\w+ )?)?as"
_RENAMINGS = (
    rf"[,(] (formerly|nee|alias|aka|a\.k\.a\.?|nicknamed|(now |since |later )?renamed|{_KNOWN_AS})"
    rf"|(is|was|has been|will be) ((later |then )?(renamed|rebranded)( as| to)?|nicknamed|{_KNOWN_AS})"
    r"|(has )?changed (its|his|her) name to"
)


@lru_cache(maxsize=2**14)
def _formal_names(nickname: str) -> frozenset[str]:
    """ "Kitty" and "Kittie" are one nickname."""
    return _nicknames().get(_DIMINUTIVE_ENDING.sub("y", nickname), frozenset())


@cache
def _nicknames() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for name, *nicknames in map(str.split, NICKNAMES_FILE.read_text(encoding="utf-8").splitlines()):
        for nickname in nicknames:
            spelling = _DIMINUTIVE_ENDING.sub("y", nickname)
            found[spelling] = found.get(spelling, frozenset()) | {name}
    return found


def _after_name(name: str, rest: str) -> str:
    """Only a name in "s" takes a bare apostrophe."""
    return rest if name.endswith(("s", "S")) else re.sub(r"^['’](?!\w)", r"\g<0>s", rest)


NAMES = Names(
    particles=frozenset("de du da di del della der den van von la le el al bin ibn &".split()),
    generations={"junior": "jr", "senior": "sr"} | {word: word for word in "jr sr ii iii iv vi vii viii".split()},
    legal_suffixes=frozenset(
        "inc corp co ltd llc llp lp plc gmbh ag sa nv bv pty corporation incorporated limited company esq".split()
    ),
    articles=frozenset({"the"}),
    of="of",
    conjunction="and",
    after_name=_after_name,
    abbreviations=dict(pair.split(":") for pair in _ABBREVIATIONS.split()),
    formal_names=_formal_names,
    renamings=_RENAMINGS,
    another="another other different namesake",
    also="also likewise coincidentally",
    twosomes=Twosomes(
        two="two",
        both="both",
        pair="pair couple",
        people="man woman boy girl friend sister brother leader player rival colleague",
        organizations="company firm bank club team party airline group",
        countries="country nation state city",
        groups="family team police crew staff crowd band party group couple committee jury army audience class board",
        anyone="someone somebody anyone anybody everyone everybody",
        hearsay="say",
        partners="with to by against",
    ),
)
