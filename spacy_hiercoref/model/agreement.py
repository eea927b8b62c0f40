"""Agreement across a whole entity: what a mention rules out for all the others."""

import numpy as np

from ..columns.arrays import Array
from ..decode.graph import FEMALE, MALE
from ..lang import pronouns
from ..mentions.table import Mentions
from ..mentions.types import FEMALE_WORD, MALE_WORD
from ..tokens.labels import NEUTER, PLURAL, SINGULAR
from .name_model import NamedEntities

IT, THEY, STATED_NEUTER, STATED_SINGULAR, STATED_PLURAL = (FEMALE << bit for bit in range(1, 6))
# A first name is evidence for the pair model only, and never a rule. A singular name may be "they".
FORBIDS = {
    MALE: FEMALE,
    FEMALE: MALE,
    STATED_NEUTER: MALE | FEMALE,
    STATED_PLURAL: MALE | FEMALE | IT | STATED_SINGULAR,
}


def agreement_bits(mentions: Mentions, named: NamedEntities | None, sure_gender: float) -> tuple[Array, Array]:
    """Each mention's traits, and the traits that it forbids."""
    simple = ~mentions["is_coordination"]
    male, female = mentions["gender_clue"] == MALE_WORD, mentions["gender_clue"] == FEMALE_WORD
    if named is not None:  # the whole entity outweighs one mention's words, but not the user's
        femininity = named.femininity * (mentions["head.stated_gender"] == 0)
        male = (femininity < -sure_gender) | (male & (femininity <= 0))
        female = (femininity > sure_gender) | (female & (femininity >= 0))
    holders = {
        MALE: male,
        FEMALE: female,
        IT: mentions["pronoun"] == pronouns.IT,
        THEY: mentions["pronoun"] == pronouns.THEY,
        STATED_NEUTER: simple & (mentions["head.stated_gender"] == NEUTER),
        STATED_SINGULAR: simple & (mentions["head.stated_number"] == SINGULAR),
        STATED_PLURAL: simple & (mentions["head.stated_number"] == PLURAL),
    }
    traits, forbids = np.zeros((2, len(mentions)), dtype=np.intp)
    for trait, holds in holders.items():
        traits[holds] |= trait
        forbids[holds] |= FORBIDS.get(trait, 0)
    return traits, forbids
