"""ECB+ (Cybulska and Vossen 2014), as github.com/shanybar/event_entity_coref_ecb_plus has it: news in topics."""

import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ...corpora.detokenize import detokenize
from ...corpora.document import Document

Key = list[tuple[int, int, str]]  # the start and end of each mention, and its entity


class Article(NamedTuple):
    topic: str
    document: Document
    key: Key


def read_ecb(folder: Path, split: str) -> list[Article]:
    """`split` is "Train" or "Dev". Only the annotated sentences are there, and dates are left out of the key."""
    sentences: dict[str, dict[int, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
    for line in filter(None, (folder / f"ECB_{split}_corpus.txt").read_text(encoding="utf-8").split("\n")):
        id, sentence, token, *pieces, _ = line.split()
        if pieces:
            sentences[id][int(sentence)][int(token)] = " ".join(pieces)
    articles, offsets = dict[str, Article](), dict[tuple[str, int, int], tuple[int, int]]()
    for id, words in sentences.items():
        document = detokenize(id, [list(sentence.values()) for sentence in words.values()])
        places = [(id, sentence, token) for sentence in words for token in words[sentence]]
        offsets.update(zip(places, document.tokens, strict=True))
        articles[id] = Article(id.partition("_")[0], document, [])
    for mention in json.loads((folder / f"ECB_{split}_Entity_gold_mentions.json").read_bytes()):
        places = [(mention["doc_id"], mention["sent_id"], token) for token in mention["tokens_number"]]
        spans = [offsets[place] for place in places if place in offsets]
        if spans and mention["mention_type"] != "TIM":
            articles[mention["doc_id"]].key.append((spans[0][0], spans[-1][1], mention["coref_chain"]))
    return list(articles.values())
