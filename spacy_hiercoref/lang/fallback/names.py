from ..names import Names

NAMES = Names()
