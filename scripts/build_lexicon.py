"""Builds spacy_hiercoref/data/lexicon.npz from WordNet 3.0, US first names and word vectors."""

import argparse
import csv
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import spacy
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from spacy.lang.en.stop_words import STOP_WORDS

from spacy_hiercoref.columns.arrays import Array
from spacy_hiercoref.lang.keys import phrase_key, word_key
from spacy_hiercoref.lang.lexicon import COARSE_WORD_CLUSTERS, WORD_CLUSTERS, Entries
from spacy_hiercoref.lang.wordnet import CONCEPTS, GLOSS_WORDS, SEMANTIC_CLASSES, SENSES_PER_WORD, Synsets

LEXICON_FILE = Path(__file__).parents[1] / "spacy_hiercoref" / "data" / "lexicon.npz"

VECTOR_WIDTH = 48
CATEGORY_DEPTH = 6
FEWEST_BIRTHS = 20
PERSON_CLASS = SEMANTIC_CLASSES.index("person")


@dataclass
class Synset:
    semantic_class: int
    words: list[str]
    hypernyms: list[str]
    antonyms: list[str]
    is_instance: bool
    gloss: str


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text("latin-1").splitlines() if not line.startswith(" ")]


def read_synsets(wordnet: Path) -> dict[str, Synset]:
    synsets = {}
    for line in lines(wordnet / "data.noun"):
        record, gloss = line.split("|", 1)
        fields = record.split()
        words_end = 4 + 2 * int(fields[3], 16)
        pointers = list(zip(fields[words_end + 1 :: 4], fields[words_end + 2 :: 4], strict=True))
        synsets[fields[0]] = Synset(
            semantic_class=int(fields[1]),
            words=fields[4:words_end:2],
            hypernyms=[target for symbol, target in pointers if symbol in ("@", "@i")],
            antonyms=[target for symbol, target in pointers if symbol == "!"],
            is_instance=any(symbol == "@i" for symbol, _ in pointers),
            gloss=gloss,
        )
    return synsets


def read_senses(wordnet: Path, part_of_speech: str) -> dict[str, list[tuple[str, int, int]]]:
    """Each lemma's (offset, corpus count, semantic class), in WordNet's order."""
    senses = defaultdict(list)
    for key, offset, _, count in sorted(
        (line.split() for line in lines(wordnet / "index.sense")), key=lambda f: int(f[2])
    ):
        lemma, code = key.split("%")
        if code[0] == part_of_speech:
            senses[lemma].append((offset, int(count), int(code.split(":")[1])))
    return senses


def synset_table(synsets: dict[str, Synset], concepts: dict[str, int]) -> tuple[Synsets, dict[str, int]]:
    hyponyms = defaultdict(list)
    for offset, synset in synsets.items():
        hyponyms[synset.hypernyms[0] if synset.hypernyms else ""].append(offset)
    size = len(synsets) + 1
    parent, last, antonym, category = (np.zeros(size, np.int32) for _ in range(4))
    semantic_class, concept, is_concept = (np.zeros(size, np.uint8) for _ in range(3))
    gloss = np.zeros((size, GLOSS_WORDS), np.uint16)
    numbers = {"": 0}

    def visit(offset: str, above: int, depth: int) -> None:
        number = numbers[offset] = len(numbers)
        parent[number] = above
        category[number] = number if depth <= CATEGORY_DEPTH else category[above]
        for hyponym in hyponyms[offset]:
            visit(hyponym, number, depth + 1)
        last[number] = len(numbers) - 1

    for top in hyponyms[""]:
        visit(top, 0, 0)
    for offset, synset in synsets.items():
        number = numbers[offset]
        level = [offset]
        while level and not any(member in concepts for member in level):
            level = [hypernym for member in level for hypernym in synsets[member].hypernyms]
        concept[number] = next((concepts[member] for member in level if member in concepts), 0)
        is_concept[number] = offset in concepts
        semantic_class[number] = synset.semantic_class
        antonym[number] = numbers[synset.antonyms[0]] if synset.antonyms else 0
        telling = [word for word in re.findall(r"[a-z]{3,}", synset.gloss.lower()) if word not in STOP_WORDS]
        keys = [word_key(word) & 0xFFFF for word in dict.fromkeys(telling)][:GLOSS_WORDS]
        gloss[number, : len(keys)] = keys
    return Synsets(parent, last, antonym, semantic_class, concept, is_concept, category, gloss), numbers


def with_s(word: str) -> str:
    if re.search(r"(s|x|z|ch|sh)$", word):
        return word + "es"
    return word[:-1] + "ies" if re.search(r"[^aeiou]y$", word) else word + "s"


def exceptions(path: Path) -> dict[str, str]:
    return {form: lemma for form, lemma, *_ in map(str.split, lines(path))}


def add_nouns(entries: dict[str, dict], wordnet: Path, vocabulary: set[str]) -> Synsets:
    synsets, senses = read_synsets(wordnet), read_senses(wordnet, "1")
    concepts = {}
    for number, concept in enumerate(CONCEPTS[1:], 1):
        word, sense = concept.split("#")
        concepts[senses[word][int(sense) - 1][0]] = number
    table, numbers = synset_table(synsets, concepts)
    counts: Counter[str] = Counter()
    for lemma, found in senses.items():
        common = [(offset, count) for offset, count, _ in found if lemma in synsets[offset].words][:SENSES_PER_WORD]
        proper = [offset for offset, _, _ in found if lemma not in synsets[offset].words]
        if proper:
            entries[lemma]["proper_sense"] = numbers[proper[0]]
        if common and "_" not in lemma:
            weights = [count + 1 / rank for rank, (_, count) in enumerate(common, 1)]
            padding = [0] * (SENSES_PER_WORD - len(common))
            entries[lemma]["senses"] = [numbers[offset] for offset, _ in common] + padding
            entries[lemma]["sense_shares"] = [max(1, int(255 * weight / sum(weights))) for weight in weights] + padding
            counts[lemma] = sum(count for _, count in common) + 1
    plurals = {with_s(lemma): lemma for lemma in counts if len(lemma) > 2 and with_s(lemma) in vocabulary}
    plurals |= {lemma[:-3] + "men": lemma for lemma in counts if lemma.endswith("man")}
    for plural, lemma in (plurals | exceptions(wordnet / "noun.exc")).items():
        if counts[lemma] > counts[plural]:
            entries[plural] |= {"lemma": lemma} | {field: entries[lemma][field] for field in ("senses", "sense_shares")}
    for synset in synsets.values():
        if synset.is_instance and synset.semantic_class == PERSON_CLASS:
            for name in synset.words:
                if "_" in name and name.split("_")[-1].istitle():
                    entries[name.split("_")[-1].lower()]["is_family_name"] = 1
    return table


def add_verbs(entries: dict[str, dict], wordnet: Path, vocabulary: set[str]) -> None:
    senses = read_senses(wordnet, "2")
    forms = {}
    for lemma in senses:
        stem = lemma.removesuffix("e")
        forms |= {
            form: lemma for form in (with_s(lemma), stem + "ed", stem + "ing", lemma + "ing") if form in vocabulary
        }
    forms |= exceptions(wordnet / "verb.exc") | {lemma: lemma for lemma in senses}
    for form, lemma in forms.items():
        if lemma in senses and "_" not in form + lemma:
            entries[form]["verb_class"] = senses[lemma][0][2]
            if form != lemma:
                entries[form].setdefault("lemma", lemma)


def add_first_names(entries: dict[str, dict], path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            births = int(row["female"]) + int(row["male"])
            if births >= FEWEST_BIRTHS:
                entry = entries[row["name"]]
                entry["name_gender"] = 1 + np.searchsorted([0.03, 0.25, 0.75, 0.97], int(row["female"]) / births)
                entry["name_frequency"] = 1 + np.searchsorted([500, 20_000], births)


def read_vectors(pipeline: str) -> dict[str, Array]:
    """One vector for each word: that of its lower-case spelling, or else of its capitalised one."""
    vocab = spacy.load(pipeline).vocab
    spellings = {vocab.strings[key]: vocab.vectors.data[row] for key, row in vocab.vectors.key2row.items()}
    return {word.lower(): spellings[word] for word in sorted(spellings) if word.isalpha() and word.isascii()}


def add_vectors(entries: dict[str, dict], vectors: dict[str, Array], wordnet: Path) -> Array:
    """Nouns, verbs, adjectives and names get clusters. An inflected form shares its lemma's."""
    counts: Counter[str] = Counter()
    for key, _, _, count in map(str.split, lines(wordnet / "index.sense")):
        counts[key.split("%")[0]] += int(count) + 1
    names = {word for word, entry in entries.items() if entry.get("name_frequency", 0) > 1}
    words = sorted((set(counts) | names) & set(vectors))
    full = normalize(np.array([vectors[word] for word in words]))
    reduced = normalize(PCA(VECTOR_WIDTH, random_state=0).fit_transform(full))
    # Common words weigh more, so that the clusters are fine where text is.
    weights = np.array([max(counts[word], 1) ** 0.7 for word in words])
    fine, coarse = (
        KMeans(count - 1, random_state=0, max_iter=20).fit_predict(full, sample_weight=weights)
        for count in (WORD_CLUSTERS, COARSE_WORD_CLUSTERS)
    )
    found = {
        word: {"vector": row + 1, "cluster": fine[row] + 1, "coarse_cluster": coarse[row] + 1}
        for row, word in enumerate(words)
    }
    for word in set(entries) | set(found):
        entries[word] |= found.get(word) or found.get(entries[word].get("lemma", ""), {})
    return np.vstack([np.zeros(VECTOR_WIDTH), np.round(reduced * 127)]).astype(np.int8)


def word_table(entries: dict[str, dict]) -> Entries:
    keys = {word: phrase_key(word.split("_")) for word, entry in entries.items() if entry}
    rows = {word: row for row, word in enumerate(sorted(keys, key=keys.__getitem__), 1)}
    kinds = {"key": np.uint64, "lemma": np.int32, "senses": np.int32, "proper_sense": np.int32}
    kinds |= {"vector": np.int32, "cluster": np.uint16}
    columns = {
        field: np.zeros(
            (len(rows) + 1, SENSES_PER_WORD) if "sense" in field[:5] else len(rows) + 1, kinds.get(field, np.uint8)
        )
        for field in Entries._fields
    }
    for word, row in rows.items():
        columns["key"][row] = keys[word]
        for field, value in entries[word].items():
            columns[field][row] = rows[value] if field == "lemma" else value
    return Entries(**columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_names", type=Path, help="tab-separated birth counts: name, female, male")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--vectors", default="en_core_web_lg", help="a spaCy pipeline with word vectors")
    arguments = parser.parse_args()
    entries: dict[str, dict] = defaultdict(dict)
    vectors = read_vectors(arguments.vectors)
    synsets = add_nouns(entries, arguments.wordnet, set(vectors))
    add_verbs(entries, arguments.wordnet, set(vectors))
    add_first_names(entries, arguments.first_names)
    arrays = {"vectors": add_vectors(entries, vectors, arguments.wordnet)}
    arrays |= {f"words.{field}": column for field, column in word_table(entries)._asdict().items()}
    arrays |= {f"synsets.{field}": column for field, column in synsets._asdict().items()}
    np.savez(LEXICON_FILE, **arrays)


if __name__ == "__main__":
    main()
