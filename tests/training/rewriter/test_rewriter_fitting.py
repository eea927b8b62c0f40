"""Fitting the rewriter of follow-up questions, from the corpora's own files to saved weights."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import srsly

from spacy_hiercoref import HierCorefError
from spacy_hiercoref.chats.marks import Marks
from spacy_hiercoref.chats.rewriter import read_rewriter, shipped_rewriter
from spacy_hiercoref.training.rewriter import sources
from spacy_hiercoref.training.rewriter.fitting import examples_of, fit_choosers, read_rows
from spacy_hiercoref.training.rewriter.judges import UNTRAINED, with_limits, with_trust
from spacy_hiercoref.training.rewriter.merger import fit_merger
from spacy_hiercoref.training.rewriter.scoring import Outcome, score
from spacy_hiercoref.training.rewriter.terms import fit_term_judge

ROOT = Path(__file__).parents[3]


def row(question, rewrite, *history):
    messages = [{"role": "user", "content": text} for text in (*history, question)]
    return {"corpus": "cast", "dialogue": "mine-1", "messages": messages, "rewrite": rewrite}


def examples(nlp, rows):
    return list(examples_of(rows, read_rows(nlp, rows)))


@pytest.mark.parametrize(
    ("question", "rewrite", "fills"),
    [
        ("Is it curable?", "Is lung cancer curable?", ["lung cancer", None]),
        ("What is its cause?", "What is the cause of lung cancer?", ["lung cancer", None]),
        ("What are the symptoms?", "What are the symptoms of lung cancer?", ["lung cancer"]),
        ("What is asthma?", "What is asthma?", [None]),
    ],
)
def test_a_rewrite_shows_what_fills_each_gap(nlp, question, rewrite, fills):
    [(_, asked, key)] = examples(nlp, [row(question, rewrite, "Tell me about lung cancer in miners.")])
    found = []
    for gap in asked.gaps:
        options = asked.options(gap)
        found.append([None, *(option.phrase.words for option in options)][key.credits(gap, options).argmax()])
    assert found == fills


def test_a_fit_learns_and_is_saved_without_pickle(nlp, tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "written_rewrites", tmp_path], check=True)
    rows = [one | {"corpus": "written"} for one in srsly.read_jsonl(tmp_path / "train-written.jsonl")]
    rows = [one for one in rows if len(json.dumps(one)) < 420][::4]
    texts = read_rows(nlp, rows)
    found = list(examples_of(rows, texts))
    phrases, slots, ballots = fit_choosers(found, texts.values())
    terms, verdicts = fit_term_judge(found, ballots)
    rewriter = replace(shipped_rewriter(), phrases=phrases, slots=slots, terms=terms)
    rewriter = replace(rewriter, judge=with_trust(UNTRAINED, found, verdicts))
    rewriter.save(tmp_path / "rewriter.npz")
    [(_, question, _)] = examples(nlp, [row("Is it tasty?", "", "What is miso?")])
    expected = rewriter.verdict(question).ballots[0].probabilities
    for model in (rewriter, read_rewriter(tmp_path / "rewriter.npz")):
        verdict = model.verdict(question)
        assert model.placer(question, verdict, None).proposals()[0].phrase.words == "miso"
        assert expected.argmax() > 0 and np.allclose(verdict.ballots[0].probabilities, expected, atol=0.02)


def test_marks_that_are_right_come_to_count(nlp):
    rewriter, cases = shipped_rewriter(), []
    rows = [row("Is it tall?", f"Is {name} tall?", "How far is Etna from Hekla?") for name in ("Etna", "Hekla", "it")]
    for example in examples(nlp, rows):
        terms = {term: 2.0 if term in example.key.wanted else -4.0 for term in ("etna", "hekla", "far")}
        marks = Marks(terms, max(terms.values()), np.zeros((len(example.question.doc), 2)))
        cases.append((example, rewriter.verdict(example.question), marks))
    merger = fit_merger(rewriter.slots, cases * 10)
    for (example, verdict, marks), name in zip(cases, ("etna", "hekla"), strict=False):
        merged = merger.verdict(example.question, verdict, marks)
        _, options, probabilities = merged.ballots[0]
        assert options[probabilities.argmax() - 1].phrase.head == max(merged.terms, key=merged.terms.get) == name


def test_limits_buy_recall_only_down_to_the_floor_of_precision():
    def measure(limits):
        return {"f1": 40 - 50 * limits.first_insertion, "precision": 40 + 100 * limits.first_insertion}

    assert with_limits(UNTRAINED, measure, {"precision": 50}).limits == UNTRAINED.limits._replace(first_insertion=0.1)


def test_cast_2019_joins_its_questions_with_their_rewrites(tmp_path):
    folder = tmp_path / "cast/2019/data/evaluation"
    folder.mkdir(parents=True)
    turns = [{"number": 1, "raw_utterance": "What is miso?"}, {"number": 2, "raw_utterance": "Is it salty?"}]
    srsly.write_json(folder / "evaluation_topics_v1.0.json", [{"number": number, "turn": turns} for number in (3, 4)])
    rewrites = b"3_1\tWhat is miso?\r\n3_2\tIs miso salty?\r\n"
    (folder / "evaluation_topics_annotated_resolved_v1.0.tsv").write_bytes(rewrites)
    (tmp_path / "rewrites").mkdir()
    (tmp_path / "rewrites/train-canard.jsonl").touch()
    expected = row("Is it salty?", "Is miso salty?", "What is miso?") | {"dialogue": "cast-3_1"}
    assert next(sources.read_sources(tmp_path, "train")) == expected


def test_canard_gives_only_the_listed_dialogues(tmp_path):
    listed = Path(sources.__file__).with_name("canard.txt").read_text().split()[0]
    item = {"History": ["Oslo", "Climate", "Is it cold?", "Often."], "Question": "When?", "Rewrite": "When is it cold?"}
    (tmp_path / "canard/data/release").mkdir(parents=True)
    items = [item | {"QuAC_dialog_id": f"C_{name}00_1"} for name in (listed, "unlisted")]
    srsly.write_json(tmp_path / "canard/data/release/dev.json", items)
    rows = sources.read_sources(tmp_path, "train")
    assert [message["role"] for message in next(rows)["messages"]] == ["user", "user", "assistant", "user"]
    with pytest.raises(HierCorefError, match="cast is missing"):
        next(rows)


def test_scores_count_the_words_taken_from_the_history():
    rows = [row("Is it big?", "Is Lake Peipus big?", "Lake Peipus, Estonia"), row("Hello", "Hello", "Estonia")] * 2
    texts = ["Is Peipus, Estonia big?", "Hello", "Is it big?", "Hello Estonia"]
    found = score(list(map(Outcome, rows, texts, [0.1, 0.1, 0.9, 0.2])))
    assert found == {"precision": 33.3, "recall": 25.0, "f1": 28.6, "left_alone": 50.0, "auc": 100.0, "questions": 4}
