"""B-cubed over the names of ECB+, with each topic as one collection."""

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import NamedTuple

from ...collection.documents import insert
from ...collection.entities import Entities
from ...collection.pair_model import PairModel
from ...collection.store import Store
from .examples import Labelled, best_match


class Scores(NamedTuple):
    f1: float
    precision: float
    recall: float


def link_names(model: PairModel, articles: Sequence[Labelled], seed: int | None = None) -> list[tuple[Hashable, ...]]:
    """For each of the key's names: its entity there, ours, and what joining identical strings gives.

    A name is a mention whose words all have capitals, and that the topic never has in lower case.
    With a seed, the articles are added in a random order.
    """
    found: list[tuple[Hashable, ...]] = []
    for topic, group in groupby(sorted(articles, key=lambda article: article.group), lambda article: article.group):
        own, store = list(enumerate(group)), Store(None, create=True)
        with store.writing():
            for number, article in own if seed is None else random.Random(seed).sample(own, len(own)):
                insert(store, model, number, article.reading)
        ours: dict[object, list[tuple[int, int, str]]] = {number: [] for number, _ in own}
        for entity in Entities(store):
            for mention in entity.mentions:
                ours[mention.document].append((mention.start_char, mention.end_char, str(entity.id)))
        store.close()
        texts = " ".join(article.reading.text for _, article in own).split()
        common = {word for word in texts if word.islower()}
        for number, (_, reading, key) in own:
            for start, end, label in key:
                name = reading.text[start:end]
                if all(word[0].isupper() for word in name.split()) and name.lower() not in common and len(name) > 1:
                    match = best_match((start, end), ours[number])
                    found.append(((topic, label), (topic, match[2] if match else (number, start)), (topic, name)))
    return found


def b_cubed(key: Sequence[Hashable], response: Sequence[Hashable]) -> Scores:
    shared, in_key, in_response = Counter(zip(key, response, strict=True)), Counter(key), Counter(response)
    precision = 100 * sum(count**2 / in_response[ours] for (_, ours), count in shared.items()) / len(key)
    recall = 100 * sum(count**2 / in_key[theirs] for (theirs, _), count in shared.items()) / len(key)
    return Scores(2 * precision * recall / (precision + recall), precision, recall)
