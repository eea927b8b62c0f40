"""Cuts the multilingual vocabulary down to the Latin script, which has under half of its pieces."""

import json
import re

_LATIN = re.compile("[\x00-\u024f\u2000-\u20cf\u2581]+")  # with punctuation, currencies and the mark of a space


def in_latin_script(tokenizer: bytes) -> tuple[bytes, list[int]]:
    """The smaller tokenizer, and the number that each of its pieces had."""
    saved = json.loads(tokenizer)
    vocabulary = saved["model"]["vocab"]
    kept = [number for number, (piece, _) in enumerate(vocabulary) if _LATIN.fullmatch(piece)]
    saved["model"]["vocab"], saved["added_tokens"] = [vocabulary[number] for number in kept], []
    # We give it one token at a time, so it must not put a space before one that has none.
    saved["pre_tokenizer"] = {"type": "Metaspace", "replacement": "\u2581", "prepend_scheme": "never"}
    return json.dumps(saved).encode(), kept
