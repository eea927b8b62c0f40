"""The cost of adding documents to a collection as it grows, over that of the host's parse.

    python -m benchmarks.collection --documents 100000

A few hundred generated news items are parsed. The rest are copies of their results under other names of the same
length, drawn from a world in which a few people, firms, towns and surnames are common and most are rare.
"""

import argparse
import random
import re
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy

from spacy_hiercoref import Collection, resolve_texts
from spacy_hiercoref.collection.reading import PACKED

from .speed.measuring import HOST, peak_megabytes, seconds

PARSED, BATCH = 200, 40
STEPS = 10
FIRMS, SURNAMES, TOWNS = 300_000, 100_000, 10_000
GIVEN = {"Maria": "Alice Carol Clara Diana Ellen Helen Irene Julia Karen Laura Linda Nancy Paula Sarah Susan".split()}
GIVEN["Peter"] = "Aaron Brian Bruce David Frank Henry Jacob James Jason Kevin Louis Oscar Ralph Roger Simon".split()
# The cast of the parsed texts.
WOMAN, MAN, OTHER, FIRM, RIVAL, TOWN, CITY = "Dovanik Korulan Temirov Belotex Vanumix Sarobur Milaton".split()
ROLES = "banker engineer lawyer chemist designer surgeon pilot editor farmer architect".split()
WARES = "pumps software boats medicines bread engines books furniture shoes cameras".split()
OPENING = "{firm} Inc. has hired Maria {woman}, a {role} from {town}, to lead its work on {wares}."
SENTENCES = """Ms. {woman} said on Monday that she would start in the spring, and that nothing would change at first.
The company has lost money for three years, although it sold more {wares} last winter than ever before.
Peter {man}, who founded {firm}, told reporters in {city} that he was pleased with the choice.
Its main rival, {rival} Ltd, closed two factories last year and laid off a third of its workers.
Analysts expect the price of {wares} to fall again before the end of the year, as demand is weak.
A spokesman, Mr. {other}, declined to say how much the change would cost or who would pay for it.
The board will meet next month to discuss a plan that would double the size of the main plant.
Workers in {town} said that they had heard nothing, and that they feared for their jobs.
Shares in {firm} rose by four percent after the news, but gave up most of the gain by the close.""".split("\n")


def news_item(chance: random.Random) -> str:
    cast = {"woman": WOMAN, "man": MAN, "other": OTHER, "firm": FIRM, "rival": RIVAL, "town": TOWN, "city": CITY}
    text = " ".join([OPENING, *chance.sample(SENTENCES, len(SENTENCES) - 1)])
    return text.format(role=chance.choice(ROLES), wares=chance.choice(WARES), **cast)


def renamed(packed: list[bytes], chance: random.Random) -> Iterator[bytes]:
    """A firm keeps its people, its town and its story."""
    words = ["".join(letters) for letters in product("BDGKLMNRSTV", *["aeiou", "dklmnrstv"] * 2, "aeiou", "knrx")]
    chance.shuffle(words)
    texts = [zlib.decompress(data[len(PACKED) :]).decode() for data in packed]

    def common(drawn: random.Random, count: int) -> int:
        return int(count ** drawn.random())  # Zipf's law

    while True:
        firm = common(chance, FIRMS)
        own = random.Random(firm)
        names = {old: own.choice(given) for old, given in GIVEN.items()}
        names |= {FIRM: words[firm], RIVAL: words[common(chance, FIRMS)]}
        names |= {old: words[FIRMS + common(own, SURNAMES)] for old in (WOMAN, MAN, OTHER)}
        names |= {TOWN: words[-common(own, TOWNS)], CITY: words[-common(chance, TOWNS)]}
        names |= {old.lower(): new.lower() for old, new in names.items()}
        pieces = re.split(f"({'|'.join(names)})", own.choice(texts))
        yield PACKED + zlib.compress("".join(names.get(piece, piece) for piece in pieces).encode(), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=100_000)
    size, chance = parser.parse_args().documents // STEPS, random.Random(0)
    nlp = spacy.load(HOST)
    nlp.add_pipe("hier_coref")
    texts, packed, reading = [news_item(chance) for _ in range(PARSED)], list[bytes](), 0.0
    for start in range(0, PARSED, BATCH):
        results = list(resolve_texts(nlp, texts[start : start + BATCH]))
        reading += seconds(partial(packed.extend, map(Collection.pack, results))) / PARSED
    stream = enumerate(renamed(packed, chance))
    print("| Documents | Entities | Parse, ms | Reading, ms | Linking, ms | Both over parse | Memory, MB | File, MB |")
    with TemporaryDirectory() as folder, Collection(file := Path(folder, "news.db")) as collection:
        for step in range(1, STEPS + 1):
            parsing = seconds(lambda: list(nlp.pipe(texts[:BATCH], disable=["hier_coref"]))) / BATCH
            linking = seconds(partial(collection.add, None, list(islice(stream, size)))) / size
            row = [f"{step * size:,}", f"{len(collection.entities):,}"]
            row += [f"{1000 * time:.1f}" for time in (parsing, reading, linking)]
            row += [
                f"{(reading + linking) / parsing:.2f}",
                f"{peak_megabytes():.0f}",
                f"{file.stat().st_size / 1e6:.0f}",
            ]
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
