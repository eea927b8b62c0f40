"""What speaks for each word of the history being one that the question needs, wherever it might go."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import asinh

import numpy as np

from ..columns.arrays import Array
from ..lang.questions import ACTION, FRAME
from .evidence import Ballot, Question
from .gaps import FAMILIES
from .messages import USER
from .network import log_odds
from .words import meaning_of, row_of

Evidence = dict[str, float]

CONTENDERS, COMMONEST = 25, 12  # phrases of a ballot, and words of the answers, that are considered
FADING = 0.6  # of a message's weight, with each turn

_OF_PHRASES = ("topic 0", "topic 1", "opening topic", "main topic", "carried topic", "only listed", "name", "rare word")
_OF_QUESTION = ("g:new name", "g:known name", "g:has ", "g:asks", "g:cue=", "g:compares", "g:slot=", "g:answer has")


def term_evidence(question: Question, ballots: Sequence[Ballot]) -> dict[str, Evidence]:
    """For the words that the user has used, those that the answers use most, and those of the likeliest phrases."""
    history, chosen = question.history, chosen_terms(ballots)
    common = (history.times_answered.most_common(COMMONEST), history.times_in_latest.most_common(COMMONEST))
    terms = {*history.times_asked, *(term for counts in common for term, _ in counts), *filter(history.knows, chosen)}
    found: dict[str, Evidence] = {
        term: defaultdict(float, chosen.get(term, {})) for term in sorted(terms - question.terms)
    }
    if not found:
        return {}
    _note_messages(found, question)
    _note_phrases(found, question)
    for name, column in _compared(found, question):
        for evidence, value in zip(found.values(), column.tolist(), strict=True):
            evidence[name] = value
    for term, evidence in found.items():
        evidence |= {"letters": len(term), "digits": term.isdigit(), "last asked": history.last_asked.get(term, 30)}
        evidence |= {
            "first asked": history.first_asked.get(term, 0),
            "first answered": history.first_answered.get(term, 0),
        }
        evidence |= {f"odds as {family}": log_odds(evidence.get(family, 0.0)) for family in FAMILIES}
    return found


def chosen_terms(ballots: Sequence[Ballot]) -> dict[str, Evidence]:
    """The probability of the phrases that hold a word, by the family of the gap."""
    found: dict[str, Evidence] = defaultdict(dict)
    for gap, options, probabilities in ballots:
        sums: Evidence = defaultdict(float)
        for row in np.argsort(-probabilities[1:])[:CONTENDERS]:
            for term in options[row].phrase.terms:
                sums[term] += float(probabilities[row + 1])
        for term, total in sums.items():
            if total >= found[term].get(gap.family, 0.0):
                found[term] |= {gap.family: total, f"share as {gap.family}": total / (1.001 - float(probabilities[0]))}
    return found


def _note_messages(found: dict[str, Evidence], question: Question) -> None:
    history, asked = question.history, question.terms
    for age, reading in (*history.questions, *history.answers):
        by, weight, place = "user" if reading.role == USER else "assistant", FADING ** (age - 1), 0
        for term in found.keys() & reading.terms.keys():
            found[term][f"messages by {by}"] += 1
            found[term]["share of messages"] += 1 / (len(history.questions) + len(history.answers))
            found[term][f"lately by {by}"] += weight
            found[term][f"share of latest by {by}"] += (age == 1) / reading.terms.total()
        for number, sentence in enumerate(reading.sentences):
            shared = len(asked & set(sentence))
            for before, term, after in zip(["", *sentence], sentence, [*sentence[1:], ""], strict=False):
                place += 1
                if (evidence := found.get(term)) is None:
                    continue
                evidence.setdefault(f"earliness by {by} {min(age, 3)}", 1 / place)
                evidence[f"first sentence by {by}"] += weight * (number == 0)
                evidence[f"last sentence by {by}"] += age == 1 and number == len(reading.sentences) - 1
                evidence["best context"] = max(evidence["best context"], shared / (len(asked) or 1))
                evidence["context"] += weight * shared
                evidence["before the question's word"] += weight * (after in asked)
                evidence["after the question's word"] += weight * (before in asked)


def _note_phrases(found: dict[str, Evidence], question: Question) -> None:
    for candidate in question.candidates:
        phrase = candidate.phrase
        if candidate.members or phrase.kind == FRAME or not (terms := found.keys() & phrase.terms):
            continue
        flags = [*filter(set(candidate.features).__contains__, _OF_PHRASES), f"type={phrase.label}"]
        flags += ["marked"] * ("marked" in phrase.uses) + ["a phrase alone"] * (len(phrase.terms) == 1)
        flags += ["completes the question's noun"] * (phrase.head in question.terms)
        for term in terms:
            found[term] |= dict.fromkeys(flags, 1.0)
            found[term]["phrases"] += 1
            found[term]["phrases with the question's word"] += not phrase.terms.isdisjoint(question.terms)
            found[term]["as verb" if phrase.kind == ACTION else "as head"] += phrase.head == term


def _compared(found: dict[str, Evidence], question: Question) -> Iterator[tuple[str, Array]]:
    history, lexicon = question.history, question.language.lexicon
    for name, counts in (
        ("asked", history.times_asked),
        ("answered", history.times_answered),
        ("latest", history.times_in_latest),
    ):
        times = np.array([counts[term] for term in found])
        yield from ((f"times {name}", times), (f"share of most {name}", times / max(times.max(), 1)))
    lately = np.array([evidence["lately by user"] + evidence["lately by assistant"] for evidence in found.values()])
    yield from (("share of most lately", lately / lately.max()), ("rank", (lately[:, None] < lately).sum(axis=1)))
    rows, asked = ([row_of(term, question.code) for term in terms] for terms in (found, question.terms))
    vectors, theirs = (lexicon.vectors[lexicon.words.vector[one]] / np.float32(127) for one in (rows, asked))
    yield "like the question", vectors @ meaning_of(question.terms, question.code)
    yield "like the question's word", (vectors @ theirs.T).max(axis=1, initial=0)
    yield "like the chat", vectors @ history.meaning
    yield from (
        ("may be a verb", lexicon.words.verb_class[rows] > 0),
        ("may be a noun", lexicon.words.senses[rows, 0] > 0),
    )
    yield "common word", lexicon.words.vector[rows] > 0


def question_evidence(question: Question, ballots: Sequence[Ballot]) -> Evidence:
    """What holds for all the words."""
    history, terms = question.history, question.terms
    commonest = (history.times_asked + history.times_answered).most_common(3)
    counts = {
        "terms": len(terms),
        "new terms": len(terms) - sum(map(history.knows, terms)),
        "asked terms": len(terms & history.times_asked.keys()),
        "terms of the answer": len(terms & history.times_in_latest.keys()),
        "commonest terms": sum(term in terms for term, _ in commonest),
        "turns": len(history.questions),
        "answer's length": history.times_in_latest.total(),
        "tokens": len(question.doc),
        "is a reply": any(one.text.rstrip().endswith("?") for one in history.latest),
    }
    found = {name: asinh(count) for name, count in counts.items()}
    found["question like the chat"] = float(meaning_of(terms, question.code) @ history.meaning)
    for family in FAMILIES:
        leaning = max((ballot.leaning for ballot in ballots if ballot.gap.family == family), default=0.0)
        found |= {f"{family} leans": leaning, f"odds that {family} leans": log_odds(leaning)}
    return found | {feature: 1.0 for feature in ballots[-1].gap.features if feature.startswith(_OF_QUESTION)}
