"""What the rest of its cluster says about a phrase."""

from collections.abc import Sequence

from ...wording import Phrase
from . import words


def fitted_to_pronouns(phrases: Sequence[Phrase | None], written: set[str]) -> list[Phrase | None]:
    """The cluster's other mentions say more than the tagger about a phrase's number, and whether it is a name."""
    has_singular, has_plural = bool(written & words.SINGULAR), bool(written & words.PLURAL)
    # "Overalls" opens a sentence and is tagged as a name, but the cluster also has "your overalls".
    common = {p.head for p in phrases if p and not p.is_name and any(word.text == p.head for word in p.words)}

    def fitted(phrase: Phrase) -> Phrase:
        if has_singular and not has_plural and phrase.is_name and phrase.is_plural and not phrase.is_coordination:
            phrase = phrase._replace(is_plural=False)  # "the United States ... it"
        if len(phrase.words) == 1 and phrase.head in common:
            phrase = _as_common_noun(phrase)
        if has_plural and not has_singular and _is_plural_name(phrase):
            phrase = phrase._replace(ends_in_plural=True)
        return phrase

    return [phrase and fitted(phrase) for phrase in phrases]


def _as_common_noun(phrase: Phrase) -> Phrase:
    word = phrase.words[0]
    if word.text.istitle():
        return phrase._replace(words=(word._replace(text=word.text.lower()),), is_name=False)
    return phrase


def _is_plural_name(phrase: Phrase) -> bool:
    """As "our Founders" are, whatever the tagger says."""
    return phrase.is_name and not phrase.is_coordination and phrase.words[0].text.lower() in words.DEFINITE | {"our"}


def cut_before(phrase: Phrase, inside: int) -> Phrase | None:
    cuts = [k for k in range(1, inside) if phrase.words[k].text.lower() in words.PREPOSITIONS]
    if not cuts:
        return None
    kept = phrase.words[: cuts[-1]]
    return phrase._replace(words=kept, short=min(phrase.short, len(kept)), end=kept[-1].start + len(kept[-1].text))
