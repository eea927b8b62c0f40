from ..names import Names

NAMES = Names(
    particles=frozenset("de del la las los y i van von".split()),
    legal_suffixes=frozenset("sa sl inc ltd".split()),
    articles=frozenset("el la los las".split()),
    of="de",
    conjunction="y",
)
