from ..universal_grammar import UNIVERSAL_GRAMMAR

GRAMMAR = UNIVERSAL_GRAMMAR
