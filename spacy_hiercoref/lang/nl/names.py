from ..names import Names

NAMES = Names(
    particles=frozenset("van de den der het 't te ten ter".split()),
    legal_suffixes=frozenset("bv nv inc ltd".split()),
    articles=frozenset("de het".split()),
    of="van",
    conjunction="en",
)
