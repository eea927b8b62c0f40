from ..names import Names

NAMES = Names(
    particles=frozenset("von vom zu zur van de der".split()),
    legal_suffixes=frozenset("gmbh ag kg se ev inc ltd".split()),
    articles=frozenset("der die das dem den des".split()),
    of="von",
    conjunction="und",
)
