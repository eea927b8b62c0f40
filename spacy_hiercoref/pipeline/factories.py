"""Where the entry points of an earlier editable install lead. Without it, every `Language()` there would fail."""

from spacy_hiercoref_factories import make_coref, make_mentions

__all__ = ["make_coref", "make_mentions"]
