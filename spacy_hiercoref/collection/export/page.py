"""One page, which needs no network, to search the entities and read their mentions."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import groupby

from ..collection import Collection, Mention
from .rows import by_mentions, summary


def page_lines(collection: Collection, title: str) -> Iterator[str]:
    """The user's words reach the page only as JSON, and its script shows them only as text."""
    layout, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.html", "page.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    yield layout.replace("SCRIPT_DIGEST", digest)
    summaries = []
    for entity in by_mentions(collection):
        summaries.append(_json(list(summary(entity).values())))
        # A block for each entity, so that the browser parses only those that are opened.
        yield _block(f"mentions-{entity.id}", _json(list(_sentences(entity.mentions))))
    yield _block("entities", f"[{','.join(summaries)}]")
    yield _block("about", _json({"title": title, "documents": len(collection.documents)}))
    yield f"<script>{script}</script>\n</body>\n</html>\n"


def _sentences(mentions: Iterable[Mention]) -> Iterator[list[str]]:
    """A document's id, then a sentence in pieces, of which every second is a mention."""
    for (document, _, sentence), group in groupby(mentions, _sentence_of):
        pieces, done = list[str](), 0
        for mention in group:
            start, end = len(mention.before), len(sentence) - len(mention.after)
            if start >= done:  # not inside the last one
                pieces += sentence[done:start], sentence[start:end]
                done = end
        yield [str(document), *pieces, sentence[done:]]


def _sentence_of(mention: Mention) -> tuple[object, int, str]:
    return mention.document, mention.sentence, mention.before + mention.words + mention.after


def _json(value: object) -> str:
    """Nothing in it can end its block."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _block(id: str, content: str) -> str:
    return f'<script type="application/json" id="{id}">{content}</script>\n'
