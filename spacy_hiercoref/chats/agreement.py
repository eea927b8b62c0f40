"""What grammar rules out, whatever the network thinks: a plural for "it", a building for "she", a word said twice."""

from ..lang.pronouns import HE, SHE, THEY
from ..lang.questions import ACTION, FRAME, LAST, LIST, MIDDLE, SEVERAL, STEP, Slot
from .candidates import Candidate
from .gaps import OMISSION, PRONOUN, Gap
from .phrases import Phrase, Rank

_ALIVE = frozenset({"person>=0.05", "type=animal"})
_OTHER_SEX = {HE: {"gender=female word", "gender=female name"}, SHE: {"gender=male word", "gender=male name"}}
_SEXED = _OTHER_SEX[HE] | _OTHER_SEX[SHE]
_MAY_BE_THEY = frozenset({"type=ORGANIZATION", "type=PERSON", "type=animal", "class=group", "name"})
_NOT_MODIFYING = (ACTION, LIST, "gerund", "noun with complement")


def agrees(gap: Gap, candidate: Candidate) -> bool:
    """For a pronoun or a pointer."""
    phrase = candidate.in_number(gap.is_plural)
    if phrase.kind in (FRAME, ACTION):
        return False
    is_title = bool(candidate.latest) and phrase.bare.istitle()  # "Pride And Prejudice" is one thing
    if candidate.is_group and not gap.is_plural and not is_title and (gap.family == PRONOUN or not candidate.latest):
        return False
    if gap.pointer is None:
        return gap.mention is None or _takes(phrase, candidate, gap.mention.pronoun)
    if gap.pointer.position:
        is_there = any(is_at(rank, gap.pointer.position) for rank in candidate.ranks)
        return is_there and candidate.is_group == gap.is_plural
    return gap.pointer.kind != SEVERAL or candidate.is_group


def _takes(phrase: Phrase, candidate: Candidate, pronoun: int) -> bool:
    if pronoun == THEY:
        is_one_person = "person>=0.5" in phrase.nature and not _SEXED.isdisjoint(phrase.nature) and phrase.is_name
        if (
            is_one_person
            and not candidate.is_group
            and phrase.words == phrase.bare
            and "entity=ORG" not in phrase.nature
        ):
            return False
        return phrase.is_plural or not _MAY_BE_THEY.isdisjoint(phrase.nature)
    if pronoun not in _OTHER_SEX:
        return True
    # The type of an unknown name is a guess, but a person's name takes no article.
    is_alive = phrase.words == phrase.bare if phrase.is_name else not _ALIVE.isdisjoint(phrase.nature)
    uses = {use for _, one in (*candidate.asked, *candidate.answered) for use in one.uses}
    is_alive = is_alive or (phrase.words == phrase.bare and not phrase.is_plural and "typed in lower case" in uses)
    is_place = "is a location" in uses or ("entity=GPE" in phrase.nature and _ALIVE.isdisjoint(phrase.nature))
    is_single = phrase.is_name or not phrase.is_plural
    return is_alive and is_single and not is_place and _OTHER_SEX[pronoun].isdisjoint(phrase.nature)


def is_at(rank: Rank, position: int) -> bool:
    return rank.position == {LAST: rank.count, MIDDLE: (rank.count + 1) // 2}.get(position, position)


def suits(slot: Slot, gap: Gap, candidate: Candidate) -> bool:
    phrase = candidate.phrase
    if (slot.form == "frame") != (phrase.kind == FRAME) or (phrase.kind == STEP and gap.family == OMISSION):
        return False
    if slot.form == "either" or slot.kind == "members":
        return candidate.is_group
    if slot.kind == "one":  # "which one" and "a new one" ask for a kind of thing
        return not phrase.is_name and not candidate.is_group
    return slot.kind != "modifier" or phrase.kind not in _NOT_MODIFYING
