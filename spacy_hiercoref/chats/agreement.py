"""What grammar rules out, whatever the network thinks: a plural for "it", a building for "she", a word said twice."""

from ..lang.pronouns import HE, IT, SHE, THEY
from ..lang.questions import ACTION, FRAME, LAST, LIST, MIDDLE, PREFACE, SEVERAL, STEP, Slot
from .candidates import Candidate
from .gaps import OMISSION, PRONOUN, Gap
from .phrases import Phrase, Rank

_ALIVE = frozenset({"person>=0.5", "type=animal"})
_IS_ALIVE = ("is a person", "is a animal", "is a top", "is a none")
_SAID_TO_BE_A_PERSON = frozenset({f"called={HE}", f"called={SHE}", "asked who it is"})
_NO_PERSON = frozenset(f"entity={label}" for label in "ORG GPE LOC FAC PRODUCT WORK_OF_ART EVENT".split())
_OTHER_SEX = {HE: ("gender=female word", "gender=female name"), SHE: ("gender=male word", "gender=male name")}
_SEXED = frozenset(_OTHER_SEX[HE] + _OTHER_SEX[SHE])
_MAY_BE_THEY = frozenset({"type=ORGANIZATION", "type=PERSON", "type=animal", "class=group", "name", "indefinite"})
_LISTS = frozenset({"numbered", "bulleted", "table", "headings", "in line", "marked", "pair", "conjuncts"})
_ALIKE = 0.6  # the cosine of two meanings
_NOT_MODIFYING = (ACTION, LIST, "gerund", "noun with complement")


def agrees(gap: Gap, candidate: Candidate, by_name: bool = True) -> bool:
    """For a pronoun or a pointer. Without `by_name`, a first name says nothing of a person's sex."""
    phrase = candidate.in_number(gap.is_plural)
    if phrase.kind in (FRAME, ACTION):
        return False
    is_title = bool(candidate.latest) and phrase.bare.istitle()  # "Pride And Prejudice" is one thing
    if candidate.is_group and not gap.is_plural and not is_title and (gap.family == PRONOUN or not candidate.latest):
        return False
    if gap.pointer is None:
        return gap.mention is None or _takes(phrase, candidate, gap.mention.pronoun, by_name)
    if gap.pointer.position:
        is_there = any(is_at(rank, gap.pointer.position) for rank in candidate.ranks)
        return is_there and candidate.is_group == gap.is_plural
    return gap.pointer.kind != SEVERAL or candidate.is_group


def _takes(phrase: Phrase, candidate: Candidate, pronoun: int, by_name: bool) -> bool:
    if pronoun == THEY:
        is_one_person = phrase.is_name and not _SEXED.isdisjoint(phrase.nature) and is_person(candidate)
        return candidate.is_group or (
            not is_one_person and (phrase.is_plural or bool(_MAY_BE_THEY & set(phrase.nature)))
        )
    if pronoun == IT:
        return not (
            phrase.is_name and not _SEXED.isdisjoint(phrase.nature) and len(phrase.terms) > 1 and is_person(candidate)
        )
    other_sex = _OTHER_SEX[pronoun] if by_name else _OTHER_SEX[pronoun][:1]
    return is_person(candidate) and not set(other_sex) & set(phrase.nature)


def is_person(candidate: Candidate) -> bool:
    """By all that the chat says of it, as the type of an unknown name is only a guess. A pet counts too."""
    phrase = candidate.phrase
    mentions = [*(one for _, one in (*candidate.asked, *candidate.answered)), *filter(None, [candidate.own])]
    facts = {fact for one in mentions for fact in (*one.nature, *one.uses)}
    if candidate.is_group or "made" in facts or (phrase.is_plural and not phrase.is_name):
        return False
    if facts & _SAID_TO_BE_A_PERSON:
        return phrase.words == phrase.bare or not phrase.is_name
    if not phrase.is_name:
        return bool(facts & _ALIVE)
    if phrase.words != phrase.bare:
        return False
    has_first_name = len(phrase.terms) > 1 and "gender=none" not in phrase.nature and "person>=0.5" in facts
    is_called = any(f"since called={pronoun}" in candidate.features for pronoun in (HE, SHE))
    is_answer = any(feature.startswith("answers who") for feature in candidate.features) and "person>=0.05" in facts
    is_typed = "person>=0.5" in facts and ("entity=PERSON" in facts or not facts & _NO_PERSON)
    is_thing = f"called={IT}" in facts or any(fact.startswith("is a ") and fact not in _IS_ALIVE for fact in facts)
    return has_first_name or (not is_thing and (is_typed or is_answer or (is_called and "person>=0.2" in facts)))


def are_alike(first: Candidate, second: Candidate) -> bool:
    """Two things of one kind, such as two drugs or two items of a list."""
    one, other = first.phrase, second.phrase
    if one.terms <= other.terms or other.terms <= one.terms:
        return False
    lists = [
        {(rank.series, rank.size) for rank in candidate.ranks if rank.series in _LISTS} for candidate in (first, second)
    ]
    are_rare = all(phrase.is_name or "rare word" in phrase.nature for phrase in (one, other))
    are_akin = (are_rare and one.label == other.label) or float(one.meaning @ other.meaning) > _ALIKE
    return bool(lists[0] & lists[1]) or (are_akin and one.terms.isdisjoint(other.terms))


def is_one_item(candidate: Candidate) -> bool:
    """It is in a list of the answer, and nothing else singles it out."""
    is_item = any(rank.series in _LISTS - {"pair", "conjuncts"} for rank in candidate.ranks)
    return is_item and "only listed" in candidate.features and not candidate.is_group


def is_warned_of(candidate: Candidate) -> bool:
    return not {"a:cue=warning", "a:cue=negation"}.isdisjoint(candidate.features)


def is_advised(candidate: Candidate) -> bool:
    """A name or a rare thing that the answer brings up, and speaks well of."""
    is_particular = candidate.phrase.is_name or "rare word" in candidate.phrase.nature
    is_praised = not {"a:cue=praise", "a:cue=instead"}.isdisjoint(candidate.features)
    return is_particular and is_praised and not candidate.asked and not is_warned_of(candidate)


def is_at(rank: Rank, position: int) -> bool:
    return rank.position == {LAST: rank.size, MIDDLE: (rank.size + 1) // 2}.get(position, position)


def suits(slot: Slot, gap: Gap, candidate: Candidate) -> bool:
    phrase = candidate.phrase
    if (slot.form == "frame") != (phrase.kind == FRAME) or (phrase.kind == STEP and gap.family == OMISSION):
        return False
    if slot.form == "either" or slot.kind == "members":
        return candidate.is_group
    if slot.kind == "one":  # "which one" and "a new one" ask for a kind of thing
        return not phrase.is_name and not candidate.is_group
    if candidate.is_fragment and not phrase.is_name and slot.kind != "modifier":
        return False
    if slot.kind == PREFACE:
        return phrase.is_name or not {"doubtful noun", "amount"} & set(phrase.nature)
    return slot.kind != "modifier" or phrase.kind not in _NOT_MODIFYING
