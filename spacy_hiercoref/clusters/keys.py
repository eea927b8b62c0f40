"""The keys of `doc.spans` that hold the results under one prefix."""

import re

DEFAULT_PREFIX = "coref_clusters"
QUOTED_BLOCKS = "coref_quoted"  # block quotes whose markup was taken out of the text
QUOTES, PARTS, NAMES = "quotes", "parts", "names"

_CLUSTER_KEY = re.compile(r"(.*)_([0-9]+)", re.DOTALL)
_LINKS_KEY = re.compile(rf"(?:{QUOTES}|{PARTS}|{NAMES})\[(.*)\]", re.DOTALL)


def links_key(kind: str, prefix: str) -> str:
    """It doesn't start with the prefix, as programs take every key that does for a cluster."""
    return f"{kind}[{prefix}]"


def prefix_of(key: object) -> str | None:
    """The prefix of a key that could name a cluster."""
    match = _CLUSTER_KEY.fullmatch(key) if isinstance(key, str) else None
    return match[1] if match else None


def result_prefix_of(key: object) -> str | None:
    """The prefix of a key that could name a cluster, or the quotations, parts or names that go with clusters."""
    match = (_CLUSTER_KEY.fullmatch(key) or _LINKS_KEY.fullmatch(key)) if isinstance(key, str) else None
    return match[1] if match else None
