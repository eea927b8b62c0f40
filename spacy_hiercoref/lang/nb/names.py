from ..names import Names

NAMES = Names(
    particles=frozenset("von van de".split()),
    legal_suffixes=frozenset("as asa inc ltd".split()),
    of="av",
    conjunction="og",
)
