"""Fits the weights that find a name's edges, and measures the share of clean names with and without them.

Re-DocRED marks names. In GUM, a person's name is the proper noun that heads the mention, with its `flat` words.
Neither has many headlines, or sentences that open with a role as news does ("Striker Ida Lund scored"). So their
sentences are also rewritten in those two ways, and parsed again.
"""

import argparse
import json
import random
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.clusters.index import index_of
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.lang.wording import Phrase, Word, tokens_at
from spacy_hiercoref.names.clean import cleaned, first_own_word
from spacy_hiercoref.names.clean_edges import evidence_for
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.parsing import parse_documents

ENGLISH = language_for("en")
NON_COMMERCIAL = ("essay", "fiction", "letter", "podcast", "whow")
HELD_OUT = 5  # one in this many of Re-DocRED's documents
L2, LEAST_USES, LEAST_WEIGHT = 3.0, 3, 0.03
HEADLINE_WORDS = 11
LEFT_OUT_OF_HEADLINES = frozenset("the a an is are was were has have had been also".split())
SMALL_IN_HEADLINES = frozenset("of in on at to for and or by as with from 's".split())


class Name(NamedTuple):
    start: int
    end: int
    is_person: bool


class Labelled(NamedTuple):
    doc: Doc
    names: list[Name]
    originals: list[tuple[int, Token]] | None = None  # for a headline: where each word starts, and what it was


class Example(NamedTuple):
    doc: Doc
    text: str
    phrase: Phrase
    own: list[Word]  # after its determiners
    start: int  # the name's place among those
    end: int


def marked_names(document: Document) -> list[Name]:
    if not document.words:
        return [Name(*place, kind == "person") for place, kind in document.entity_types.items()]
    names, words, starts = set(), document.words, [start for start, _ in document.tokens]
    for (start, end), kind in document.entity_types.items():
        inside = range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
        head = next(k for k in inside if words[k].head not in inside or words[k].head == k)
        if kind == "person" and words[head].xpos == "NNP":
            last = max(k for k in inside if k == head or (words[k].head == head and words[k].deprel == "flat"))
            names.add(Name(starts[head], document.tokens[last][1], True))
    return sorted(names)


def headlines(texts: list[Labelled], host: Language, cache: Path) -> list[Labelled]:
    chance = random.Random(0)
    verbs = sorted(
        {t.lemma_ for text in texts for t in text.doc if t.tag_ in ("VBD", "VBZ") and t.pos_ == "VERB" and t.is_alpha}
    )
    written = [
        found
        for labelled in texts
        for sentence in labelled.doc.sents
        for verb in (None, chance.choice(verbs))
        if (found := _as_headline(sentence, labelled.names, chance.random() < 0.7, verb))
    ]
    docs = parse_documents([Document("", text) for text, _, _ in written], host, cache)
    return [Labelled(doc, names, originals) for doc, (_, names, originals) in zip(docs, written, strict=True)]


def with_roles(texts: list[Labelled], host: Language, cache: Path) -> list[Labelled]:
    """Each sentence whose subject is a name, after a noun that stands before another name of its kind."""
    chance, roles, subjects = random.Random(0), {True: set(), False: set()}, []
    for doc, names, _ in texts:
        for name in names:
            span = tokens_at(doc, name.start, name.end)
            before = doc[max(span.start - 1, 0)]
            if before.tag_ == "NN" and before.is_lower and before.dep_ in ("compound", "nmod"):
                roles[name.is_person].add(before.text.capitalize())
            if span[0].is_sent_start and span.root.dep_ == "nsubj" and span[0].lower_ != "the":
                subjects.append((doc[span.start : min(span.sent.end, span.end + HEADLINE_WORDS)].text, name))
    written = []
    for text, name in subjects:
        role = chance.choice(sorted(roles[name.is_person])) + " "
        written.append(
            (role + text.rstrip(".") + ".", Name(len(role), len(role) + name.end - name.start, name.is_person))
        )
    docs = parse_documents([Document("", text) for text, _ in written], host, cache)
    return [Labelled(doc, [name]) for doc, (_, name) in zip(docs, written, strict=True)]


def _as_headline(
    sentence: Span, names: list[Name], in_title_case: bool, verb: str | None
) -> tuple[str, list[Name], list[tuple[int, Token]]] | None:
    """The words from the subject on, without articles and auxiliaries, and with the verb in the present.

    Another `verb` stands only after a name, and at most three words follow it.
    """
    subject = next((token for token in sentence.root.lefts if token.dep_.startswith("nsubj")), None)
    if subject is None or sentence.root.pos_ != "VERB":
        return None
    if verb and not any(name.start <= subject.idx < name.end for name in names):
        return None
    longest = sentence.root.i - subject.left_edge.i + 1 + len(sentence) % 4 if verb else HEADLINE_WORDS
    text, originals, moved = "", [], {}
    for token in sentence.doc[subject.left_edge.i : sentence.end]:
        name = next((name for name in names if name.start <= token.idx < name.end), None)
        if name is None and (token.text in ",.;(" or len(originals) >= longest):
            break
        if name is None and (token.is_space or token.lower_ in LEFT_OUT_OF_HEADLINES):
            continue
        lemma = verb if verb and token == sentence.root else token.lemma_
        word = re.sub("(?<=[^aeiou])ys$", "ies", re.sub("(s|x|ch|sh|o)$", r"\1e", lemma) + "s")
        word = word if name is None and (token.tag_ == "VBD" or lemma == verb) else token.text
        if not text or (in_title_case and name is None and word not in SMALL_IN_HEADLINES):
            word = word[0].upper() + word[1:]
        originals.append((len(text), token))
        if name:
            moved[name] = Name(moved[name].start if name in moved else len(text), len(text) + len(word), name.is_person)
        text += word + token.whitespace_
    has_verb = any(token == sentence.root for _, token in originals)
    return (text.strip(), list(moved.values()), originals) if moved and has_verb else None


def examples(texts: list[Labelled], host: Language) -> Iterator[Example]:
    """The names among the model's mentions, as the grammar cuts them. Half of the people are known to be people."""
    finder, chance = host.create_pipe("hier_coref", config={"singletons": True}), random.Random(0)
    for labelled, doc in zip(texts, finder.pipe(text.doc for text in texts), strict=True):
        index = index_of(doc)
        for mention in (mention for cluster in index.clusters for mention in cluster.mentions):
            phrase = ENGLISH.grammar.phrase_of(doc, mention, False)
            name = phrase and _name_meant(labelled, phrase, mention.head or mention.start)
            if name and name.is_person and chance.random() < 0.5:
                phrase = ENGLISH.grammar.phrase_of(doc, mention, True)
            if not (name and phrase and phrase.is_name) or phrase.is_coordination:
                continue
            own = list(phrase.words[first_own_word(doc, phrase.words) :])
            inside = [k for k, word in enumerate(own) if name.start <= word.start < name.end]
            while len(inside) > 1 and name.is_person and _is_title(own[inside[0]]) and own[inside[1]].text != "of":
                del inside[0]
            if inside and all(word.start >= 0 for word in own):
                yield Example(doc, index.text, phrase, own, inside[0], inside[-1] + 1)


def _is_title(word: Word) -> bool:
    return word.text.lower().rstrip(".") in ENGLISH.words.titles


def _name_meant(labelled: Labelled, phrase: Phrase, head: int) -> Name | None:
    """The one at the head. A headline's parse is often wrong, so there the parse of its sentence decides."""
    inside = [name for name in labelled.names if name.start < phrase.end and phrase.start < name.end]
    if labelled.originals is None:
        head = next((word.start for word in phrase.words if word.text.lower() == phrase.head), head)
        return next((name for name in inside if name.start <= head < name.end), None)
    free = []
    for name in inside:
        tokens = [token for start, token in labelled.originals if name.start <= start < name.end]
        root = tokens[0].doc[tokens[0].i : tokens[-1].i + 1].root
        if root.dep_ in ("compound", "nmod", "poss", "amod"):  # the name of "Lund Campaign Ends" is "Lund Campaign"
            above = next((start for start, token in labelled.originals if token == root.head), phrase.end)
            if name.start < above < phrase.end and not any(other.start <= above < other.end for other in inside):
                free.append(Name(name.start, above + 1, False))
        elif root.dep_ != "pobj" or root.head.head.pos_ not in ("NOUN", "PROPN") or name.start <= phrase.start:
            free.append(name)
    return max(free, key=lambda name: (name.start <= head < name.end, name.start), default=None)


def fit(found: list[Example]) -> dict[str, float]:
    """A softmax over each example's choices of edges."""
    rows, right, firsts, uses = [], [], [], Counter[str]()
    for doc, text, phrase, own, start, end in (example for example in found if len(example.own) > 1):
        evidence = evidence_for(doc, text, phrase, own)
        uses.update({name for part in evidence[:3] for names in part for name in names})
        firsts.append(len(rows))
        right.append(len(rows) + list(evidence.choices()).index((start, end)))
        rows += [evidence.features(*choice) for choice in evidence.choices()]
    numbers = {
        name: number for number, name in enumerate(sorted(n for n, count in uses.items() if count >= LEAST_USES))
    }
    columns = [[numbers[name] for name in row if name in numbers] for row in rows]
    flat, bounds = np.concatenate([np.array(row, np.int32) for row in columns]), np.cumsum([0, *map(len, columns)])
    table = csr_matrix((np.ones(len(flat)), flat, bounds), shape=(len(rows), len(numbers)))
    example = np.repeat(np.arange(len(firsts)), np.diff([*firsts, len(rows)]))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        logs = scores - np.logaddexp.reduceat(scores, firsts)[example]
        errors = np.exp(logs)
        errors[right] -= 1
        return L2 * weights @ weights - logs[right].sum(), table.T @ errors + 2 * L2 * weights

    weights = minimize(loss, np.zeros(len(numbers)), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    return {
        name: round(weight, 2)
        for name, weight in zip(numbers, weights.tolist(), strict=True)
        if abs(weight) >= LEAST_WEIGHT
    }


def measure(found: list[Example], weights: dict[str, float]) -> str:
    """A name is clean if it has all of the marked name's words and, but for determiners and one title, no other."""
    counts = Counter[str]()
    for doc, text, phrase, own, start, end in found:
        for when, words in (("before", phrase.words), ("after", cleaned(doc, text, phrase, weights).words)):
            kept, wanted = (
                [word.start for word in words[first_own_word(doc, words) :]],
                [w.start for w in own[start:end]],
            )
            titled = (
                [own[start - 1].start, *wanted]
                if start and _is_title(own[start - 1]) and own[start - 1].text[0].isupper()
                else wanted
            )
            counts[when] += kept in (wanted, titled)
        counts["cut"] += not set(wanted) <= set(kept)
    before, after, cut = (100 * counts[key] / len(found) for key in ("before", "after", "cut"))
    return f"{len(found)} names: {before:.1f}% clean before, {after:.1f}% after; {cut:.1f}% lose a word of the name"


def read_texts(corpora: Path, corpus: Path, host: Language) -> dict[str, list[Labelled]]:
    def labelled(name: str) -> list[Labelled]:
        documents = read_corpus(corpus / f"{name}.jsonl")
        texts = []
        for document, doc in zip(documents, parse_documents(documents, host, corpus / "parses"), strict=True):
            if name != "gum-train" or document.genre not in NON_COMMERCIAL:
                marked = read_corpus(corpora / f"gum/dep/{document.id}.conllu")[0] if "gum" in name else document
                texts.append(Labelled(doc, marked_names(marked)))
        return texts

    articles = labelled("re-docred")
    train = [text for k, text in enumerate(articles) if k % HELD_OUT] + labelled("gum-train")
    held_out = {"Re-DocRED, held out": articles[::HELD_OUT], "GUM dev, people": labelled("gum-dev")}
    both = [text for texts in held_out.values() for text in texts]
    for name, rewritten in (("As headlines", headlines), ("After a role", with_roles)):
        held_out[name] = rewritten(both, host, corpus / "parses")
    return {
        "train": train + headlines(train, host, corpus / "parses") + with_roles(train, host, corpus / "parses"),
        **held_out,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds gum/")
    parser.add_argument("corpus", type=Path, help="holds the converted corpora and parses/")
    parser.add_argument("--model", default="en_core_web_sm")
    arguments = parser.parse_args()
    host = load_host(arguments.model)
    texts = read_texts(arguments.corpora, arguments.corpus, host)
    weights = fit(list(examples(texts.pop("train"), host)))
    with atomic_file(ENGLISH.grammar.name_weights) as temporary:
        temporary.write_text(json.dumps(weights, separators=(",", ":")), encoding="utf-8")
    for name, held_out in texts.items():
        print(f"{name}, {measure(list(examples(held_out, host)), weights)}")


if __name__ == "__main__":
    main()
