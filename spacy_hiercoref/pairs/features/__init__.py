"""Pair features: Lassalle and Denis's section 4.1, BestCut's Table 1, Luo et al.'s, and this project's own."""

from . import agreement, discourse, distance, lexical, meaning, names, pointing, syntactic

__all__ = ["agreement", "discourse", "distance", "lexical", "meaning", "names", "pointing", "syntactic"]
