from ..universal import UniversalTagset

TAGSET = UniversalTagset()
