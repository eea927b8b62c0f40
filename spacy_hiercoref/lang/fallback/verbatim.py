from ..verbatim import PRONOUN, Verbatim

_NONE: frozenset[str] = frozenset()
VERBATIM = Verbatim(_NONE, _NONE, _NONE, _NONE, _NONE, lambda *_: PRONOUN, _NONE, lambda *_: ())
