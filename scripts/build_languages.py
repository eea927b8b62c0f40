"""Builds the lexicon of each language but English from its host's word vectors, which are public domain (CC0)."""

import argparse
from pathlib import Path

import numpy as np
import spacy
from sklearn.cluster import MiniBatchKMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from spacy_hiercoref.columns.arrays import Array
from spacy_hiercoref.lang.keys import word_key
from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.lang.lexicon import COARSE_WORD_CLUSTERS, NAME_FREQUENCIES, NAME_GENDERS, NOUN_KINDS, WORD_CLUSTERS

SEEDS = Path(__file__).with_name("languages_seeds.txt")
FOLDER = Path(__file__).parents[1] / "spacy_hiercoref" / "data" / "languages"
MOST_WORDS, MOST_NAMES, DIMENSIONS = 100_000, 8000, 32
KINDS = list(NOUN_KINDS)
MALE, MOSTLY_MALE, MOSTLY_FEMALE, FEMALE = map(NAME_GENDERS.index, ("male", "mostly male", "mostly female", "female"))


def read_seeds(code: str) -> dict[str, list[str]]:
    lines = (line.split(": ") for line in SEEDS.read_text(encoding="utf-8").splitlines() if line.startswith(code))
    return {name.split()[1]: words.split() for name, words in lines}


def noun_kinds(code: str, vectors: Array, row_of: dict[str, int]) -> Array:
    examples = read_seeds(code)
    seeds = [
        (row_of[word], KINDS.index(kind))
        for kind in examples
        if kind in KINDS
        for word in examples[kind]
        if word in row_of
    ]
    rows, kinds = np.array(seeds).T
    return LogisticRegression(C=30, max_iter=500).fit(vectors[rows], kinds).predict(vectors)


def first_names(words: list[str], is_name: Array, vectors: Array, rows: Array) -> tuple[Array, Array]:
    """Those of the English lexicon, and others with vectors like theirs. A clear vector overrules the gender."""
    english = language_for("en").lexicon
    entries = english.rows(np.array([word_key(word) for word in words], dtype=np.uint64))
    gender, frequency = english.words.name_gender[entries] * is_name, english.words.name_frequency[entries] * is_name
    sure = np.isin(gender, (MALE, FEMALE)) & (frequency > 1)
    model = LogisticRegression(C=10, max_iter=500).fit(vectors[rows[sure]], gender[sure] == FEMALE)
    femininity = model.predict_proba(vectors)[rows, 1]
    model = LogisticRegression(C=10, max_iter=500, class_weight="balanced")
    model.fit(vectors[rows[is_name][:MOST_NAMES]], frequency[is_name][:MOST_NAMES] > 0)
    is_first_name = is_name & (model.predict_proba(vectors)[rows, 1] > 0.8)
    frequency = np.where(is_first_name, np.maximum(frequency, NAME_FREQUENCIES.index("known")), frequency)
    gender = np.where((femininity > 0.85) & (gender < MOSTLY_FEMALE), MOSTLY_FEMALE, gender)
    gender = np.where((femininity < 0.15) & ~np.isin(gender, (MALE, MOSTLY_MALE)), MOSTLY_MALE, gender)
    return gender * (frequency > 0), frequency * (gender > 0)


def build(code: str) -> None:
    vocab = spacy.load(f"{code}_core_news_md").vocab
    vectors = normalize(vocab.vectors.data - vocab.vectors.data.mean(axis=0))
    row_of = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    kinds = noun_kinds(code, vectors, row_of)
    # The table is in order of frequency. German nouns are capitalised, so there that spelling stands for a word.
    spellings: dict[int, str] = {}
    for word in filter(lambda word: word.replace("-", "").isalpha(), row_of):
        spellings.setdefault(word_key(word), word.title() if code == "de" and word.title() in row_of else word)
        if len(spellings) == MOST_WORDS:
            break
    words = list(spellings.values())
    rows, is_name = np.array([row_of[word] for word in words]), np.array([word[0].isupper() for word in words])
    if code == "de":
        is_name &= np.isin(kinds[rows], [KINDS.index("unknown"), KINDS.index("gpe")])
    columns = np.array([rows + 1, is_name, *first_names(words, is_name, vectors, rows)], dtype=np.uint16)
    small = PCA(64, random_state=0).fit_transform(vectors)
    clusters = (
        MiniBatchKMeans(count - 1, random_state=0, n_init=1).fit_predict(normalize(small)) + 1
        for count in (WORD_CLUSTERS, COARSE_WORD_CLUSTERS)
    )
    keys = np.array(list(spellings), dtype=np.uint64)
    for gender in ("male", "female"):
        is_listed = np.isin(keys, np.array(list(map(word_key, read_seeds(code)[gender])), dtype=np.uint64))
        # One that is mostly a common word, as Norwegian "liv" is, is less surely a name.
        columns[2, is_listed], columns[3, is_listed] = NAME_GENDERS.index(gender), 2 + is_name[is_listed]
    order, blank_first = keys.argsort(), ((0, 0), (1, 0))
    FOLDER.mkdir(exist_ok=True)
    np.savez_compressed(
        FOLDER / f"{code}.npz",
        keys=np.pad(keys[order], (1, 0)),
        words=np.pad(columns[:, order], blank_first),
        senses=np.pad(np.array([kinds, *clusters], dtype=np.uint16), blank_first),
        vectors=np.pad(np.round(127 * normalize(small[:, :DIMENSIONS])).astype(np.int8), blank_first[::-1]),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="+", help="languages, such as de")
    for code in parser.parse_args().codes:
        build(code)
