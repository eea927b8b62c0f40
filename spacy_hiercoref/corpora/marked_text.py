"""Texts that are labelled in place, as the project writes its own: "[1 Ivo] sold [2 [1 his] van]. [2 It] was old."."""

import re
from collections import defaultdict

from .document import Document, Offsets


def from_marked_text(id: str, marked: str, genre: str) -> Document:
    """A comma at a mention's end is left out of it, and an entity with one mention is dropped. A ¶ parts paragraphs."""
    text, opened = "", []
    clusters: dict[str, list[Offsets]] = defaultdict(list)
    for piece in re.split(r"(\[\d+ |\])", marked.replace(" ¶ ", "\n\n")):
        if piece.startswith("["):
            opened.append((piece, len(text)))
        elif piece == "]":
            entity, start = opened.pop()
            clusters[entity].append((start, len(text.removesuffix(","))))
        else:
            text += piece
    if opened or re.search(r"[][{}<>|]", text):
        raise ValueError(f"The markup is broken in: {marked}")
    return Document(id, text, [sorted(cluster) for cluster in clusters.values() if len(cluster) > 1], genre)
