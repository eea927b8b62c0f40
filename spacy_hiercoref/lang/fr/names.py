from ..names import Names

NAMES = Names(
    particles=frozenset("de du des d' la le van von".split()),
    legal_suffixes=frozenset("sa sarl sas inc ltd".split()),
    articles=frozenset("le la les l'".split()),
    of="de",
    conjunction="et",
)
