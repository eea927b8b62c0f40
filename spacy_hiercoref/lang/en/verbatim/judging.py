"""Whether a word is a pronoun, or part of a name, a title, an honorific or an acronym. English shows it by capitals."""

import re

from ...verbatim import HONORIFIC, NAME_WORD, PRONOUN, QUOTED_WORD, SURNAME
from .unused import WRITING_VERBS, is_unused

WORKS = (
    "song|single|album|track|hit|ballad|hymn|book|novel|novella|memoir|story|poem|essay|article|paper|chapter|film|movie"
    "|documentary|thriller|play|musical|opera|show|series|sitcom|episode|podcast|painting|game|band|title|headline"
)
_STYLES = "majesty majesties highness highnesses excellency excellencies lordship lordships ladyship holiness".split()
_CAPITALISED_STYLES = "Honou?rs?|Graces?|Eminence|Worship|Reverence|Beatitude|Lady|Lord|Magnificence"
TELLING_BEFORE = frozenset(["the", "a", "an", "versus", "vs", "vs.", *WRITING_VERBS])
TELLING_AFTER = frozenset([*_STYLES, "royal", "imperial", "serene", "girl", "girls"])

_SMALL = "a an the and but or nor of in on at to for by with from as into over up off out vs via about than".split()
_SUBJECTS = frozenset("He She It They We You I".split())
_POSSESSIVES = frozenset("His Her Its Their Our Your My Thy".split())
_STRESSED = frozenset("HIM THEY THEM THEIR THEIRS HERS YOU YOUR MY WE OUR".split())
_REVERENT = frozenset("He Him His Himself".split())

_HONORIFIC = re.compile(
    rf"\s(?:(?:royal|imperial|serene|most|gracious|late|[A-Z]\w+)\s){{0,3}}(?i:{'|'.join(_STYLES)})\b"
    rf"|\s(?:{_CAPITALISED_STYLES})\b"
)
_ARTICLE = re.compile(r"\b(?:[Tt]he|THE|an?) \Z")
_TITLE = re.compile(r"\b(?:(?:Mr|Mrs|Ms|Dr|Prof)\.?|Miss|Professor|Doctor|Madame?|Minister) \Z")
_STREET = re.compile(
    r"(?:\b[A-Z0-9]\w* [A-Z]\w+|\bthe|\b(?:on|along|down) [A-Z]\w+) (?:Dr\.|Doctor|Professor|Minister) \Z"
)
_CITATION = re.compile(r" et al\b|(?: (?:and|&) [A-Z]\w+)?(?: \(|, )(?:19|20)\d\d[a-z]?[);]")
_CHINESE = (
    "Wang|Li|Zhang|Liu|Chen|Yang|Huang|Zhao|Wu|Zhou|Xu|Sun|Ma|Zhu|Hu|Guo|Gao|Lin|Luo|Zheng|Liang|Xie|Song|Tang|Han|Feng"
    "|Deng|Cao|Peng|Zeng|Xiao|Tian|Dong|Yuan|Pan|Yu|Jiang|Cai|Wei|Ren|Shen|Lu|Fan|Jin|Shi"
)
_COAUTHORS = re.compile(
    rf"(?=(?:,? \w+){{0,5}}?,? (?:& )?(?:{_CHINESE})\b)(?:, [A-Z]\w+){{0,5}},? (?:and|&) [A-Z]\w+ (?:\[\d|(?:\w+ )?"
    r"(?:wrote|found|(?:show|report|present|extend|train|develop)(?:ed)?|(?:propos|introduc|argu|prov|describ)ed?)\b)"
)
_WORK_BEFORE = re.compile(
    rf"(?:\b(?:{WORKS}|titled|entitled|(?:is|was|one|{WORKS}) (?:called|named))s?[,:]?"
    r"|\b(?:Title|Song|Book|Film):|\w['’]s) [*_]*\Z"
)
_WORK_AFTER = re.compile(
    rf"[*_]*(?:,? by [A-Z]| \((?:19|20)\d\d\b"
    rf"|(?:,| is| was) (?:an?|the|\w+['’]s|his|her) (?:[\w-]+ ){{0,4}}(?:{WORKS})\b"
    r"| (?:was (?:first )?(?:published|released|written|filmed|directed)|premiered|stars|topped|aired|charted)\b"
    r"| (?:is|was|came) (?:playing|showing|(?:on|in) the (?:radio|air|charts|jukebox))\b"
    r"| (?:reached|hit|went to|peaked at) (?:number|No\.|#)| sold [\w, ]{1,20} copies)"
)
_CREDIT = re.compile(r"[*_]* (?:by [A-Z]|\((?:19|20)\d\d\))")
_DEITY = re.compile(r"\b(?:God|Lord|LORD|Jesus|Christ|Allah|Almighty|Saviou?r|Father|Creator|Krishna|Buddha|Spirit)\b")
_SACRED = re.compile(r"\s(?:Son|Word|Name|Spirit|Holy|Kingdom|Church|Father|Will|Law|Love|Grace|Mercy|Glory|People)\b")
# No sentence ends with these, so a capital after one is not that of a sentence whose full stop is missing.
_LEADS_ON = re.compile(rf"\b(?:{'|'.join(_SMALL)}|that|when|while|because|if|said|says|told|asked|watched|read) \Z")

# A clause runs between these marks. The stop of "Mr." is none.
_MARK = r"""[!?:;()\[\]"“”«»—–…|•\n]|--|\s-\s|(?<!\b[MS][rst])(?<!Mrs)\.(?!\w)|(?<!\w)['‘]|['’](?!\w)(?<!in.)"""
_LAST_MARK = re.compile(rf"(?s).*({_MARK})")
_NEXT_MARK = re.compile(rf"(?!(?<=[A-Z])\.|\. [a-z])(?:{_MARK})")
_WORD = re.compile(r"(?<![\w'’-])[^\W\d_][\w'’-]*")
_RUN = re.compile(rf"(?:['’]\w+)?(?:(?:\s(?:{'|'.join(_SMALL)}))*\s[A-Z][\w'’-]*)*")
_CLAUSE_WORD = re.compile(
    r"\b(?:Is|Are|Was|Were|Has|Have|Will|Not|Who|That|You|Me|Him|Her|It|And|Of|In|To|The|Too|Again)\b"
)
_GOES_ON = re.compile(rf"\s(?!(?:{'|'.join(_SMALL)})\b)[a-z]|['’]")
_ALONE = re.compile(r"""(?:['’](?:s|re))?[,.]?["”'’»](?!\w)(?! (?:\w+ )?(?:said|asked|replied|answered|whispered)\b)""")


def judge(before: str, word: str, after: str) -> int:
    if word.title() in _POSSESSIVES and _HONORIFIC.match(after) and word.lower() != "its":
        return PRONOUN if word.title() == "My" else HONORIFIC  # "my lord" is the speaker's
    if _ARTICLE.search(before[-5:]) and word not in ("I", "i"):
        return QUOTED_WORD if word.islower() else NAME_WORD
    if before[-1:] in "\"“'‘«" and _ALONE.match(after):
        return QUOTED_WORD
    if is_unused(before, word, after):
        return QUOTED_WORD
    if word.islower():
        return PRONOUN
    if word == "He" and (_CITATION.match(after) or (_TITLE.search(before[-20:]) and not _STREET.search(before[-40:]))):
        return SURNAME
    if word in ("He", "She") and _COAUTHORS.match(after):
        return NAME_WORD
    opening, closing = _LAST_MARK.match(before), _NEXT_MARK.search(word + after)
    left = _WORD.findall(before, opening.end() if opening else 0)
    right = _WORD.findall((word + after)[: closing.start() if closing else None])[1:]
    if len(word) > 1 and word.isupper():
        return NAME_WORD if _is_acronym(left, word, right) or _WORK_AFTER.match(after) else PRONOUN
    is_title_case = bool(left or right) and all(other[0].isupper() or other in _SMALL for other in (*left, *right))
    if is_title_case:
        return NAME_WORD if _is_title(before, left, word, right, after) else PRONOUN
    is_name = _is_inner_name(before, left, word, after) if left else _is_opening_name(before, word, after)
    return NAME_WORD if is_name else PRONOUN


def _is_acronym(left: list[str], word: str, right: list[str]) -> bool:
    """And not shouting, or stress."""
    near = [other for other in (*left[-3:], *right[:3]) if len(other) > 1]
    capitals = sum(other.isupper() for other in near)
    is_shouted = capitals >= 3 or (capitals > 0 and capitals == len(near))
    return not is_shouted and word not in _STRESSED and not word.endswith(("SELF", "SELVES"))


def _is_title(before: str, left: list[str], word: str, right: list[str], after: str) -> bool:
    """In a clause that is all in title case, the pronouns of a headline are still pronouns."""
    line = before.rpartition("\n")[2]
    if _is_reverent(before, left, word, after) or (word == "I" and not right):
        return False
    if re.search(r"""["“'‘«(\[]|^\W*(?:[-*•]|\d+[.)]) """, line) or re.match(r"[^\n.]*(?: by [A-Z]| \(\d{4})", after):
        return True
    earlier = _WORD.findall(line)
    if not all(other[0].isupper() or other in _SMALL for other in earlier):
        return bool(left) or _is_opening_name(before, word, after) or len(right) > 1 or line.endswith(": ")
    # A headline names its subject first, as "Mayor Defends His Record" does.
    return len(earlier) < 2 or len(earlier) + len(right) < 3 or "Who" in left or _WORK_BEFORE.search(line) is not None


def _is_reverent(before: str, left: list[str], word: str, after: str) -> bool:
    if (
        word not in _REVERENT
        or not (_DEITY.search(before) or _DEITY.search(after))
        or _WORK_BEFORE.search(before[-20:])
    ):
        return False
    follows_capital = len(left) > 1 and left[-1][0].isupper() and not _DEITY.match(left[-1]) and before[-2] != ","
    return not follows_capital and (not re.match(r"\s[A-Z]\w", after) or _SACRED.match(after) is not None)


def _is_opening_name(before: str, word: str, after: str) -> bool:
    """Any word has a capital at the start of a clause, so what follows it must decide."""
    run = _RUN.match(after)[0]  # type: ignore[index]
    is_work = _CREDIT.match(after) is not None or (" " in run and _WORK_AFTER.match(after, len(run)) is not None)
    if not re.match(r"\s[A-Z][a-z]", run) and not is_work:
        if word in ("Her", "Them", "Us"):
            return re.match(r" (?:is|was|won|has)\b", after) is not None
        return False
    if word not in _SUBJECTS:
        is_set_off = before[-1:] in "*_" and after[len(run) : len(run) + 1] in "*_"
        return is_work or is_set_off or bool(_CLAUSE_WORD.search(run) or _WORK_BEFORE.search(before[-20:]))
    return is_work or not re.match(r"\s\w+ed\b(?!\s[A-Z]\w+\s(?:is|was)\b)", after)  # "He Googled it"


def _is_inner_name(before: str, left: list[str], word: str, after: str) -> bool:
    """Within a clause only a name has a capital, unless it is God's or a full stop is missing."""
    if _is_reverent(before, left, word, after):
        return False
    precedes_capital = re.match(r"(?:['’]\w+)?\s(?!I\b)[A-Z][a-z]", after) is not None
    precedes_capital |= word != "I" and re.match(r"['’]s (?:an?|the) [A-Z]", after) is not None
    follows_capital = left[-1][0].isupper() and before[-2] != ","
    if word == "I":
        return precedes_capital and (follows_capital or _RUN.match(after)[0].count(" ") > 1)  # type: ignore[index]
    if precedes_capital or _WORK_BEFORE.search(before[-20:]) or (follows_capital and len(left) > 1):
        return True
    if word in ("We", "You", "Our", "Your", "My", "Thou", "Thee", "Thy"):  # as a contract or a prayer writes them
        return False
    could_open = word in _SUBJECTS | _POSSESSIVES and _GOES_ON.match(after) is not None
    return follows_capital or not could_open or _LEADS_ON.search(before[-10:]) is not None
