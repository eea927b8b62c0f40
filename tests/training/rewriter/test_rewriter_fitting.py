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
from spacy_hiercoref.chats.evidence import Ballot
from spacy_hiercoref.chats.rewriter import Rewriter, read_rewriter, shipped_rewriter
from spacy_hiercoref.chats.together import Links
from spacy_hiercoref.training.rewriter import sources
from spacy_hiercoref.training.rewriter.fitting import examples_of, fit_choosers, read_rows
from spacy_hiercoref.training.rewriter.judges import fit_judge
from spacy_hiercoref.training.rewriter.links import fit_links
from spacy_hiercoref.training.rewriter.scoring import Outcome, score

ROOT = Path(__file__).parents[3]


def row(question, rewrite, *history):
    messages = [{"role": "user", "content": text} for text in (*history, question)]
    return {"dialogue": "mine-1", "messages": messages, "rewrite": rewrite}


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
    rows = [one for one in srsly.read_jsonl(tmp_path / "train-written.jsonl") if len(json.dumps(one)) < 420][::2]
    texts = read_rows(nlp, rows)
    found = list(examples_of(rows, texts))
    phrases, slots, ballots = fit_choosers(found, texts.values())
    rewriter = Rewriter(phrases, slots, fit_judge(slots, found, ballots)[0], {})
    rewriter.save(tmp_path / "rewriter.npz")
    [(_, question, _)] = examples(nlp, [row("Is it tasty?", "", "What is miso?")])
    for model in (rewriter, read_rewriter(tmp_path / "rewriter.npz")):
        ballots = model.ballots(question)
        assert ballots[0].probabilities.argmax() > 0
        assert model.proposals(question, model.verdict(question, ballots, {}))[0].phrase.words == "miso"
        assert np.allclose(ballots[0].probabilities, rewriter.ballots(question)[0].probabilities, atol=0.02)


def test_links_that_are_right_come_to_count(nlp):
    rows = [row("Is it tall?", f"Is {name} tall?", "How far is Etna from Hekla?") for name in ("Etna", "Hekla")]
    held_out = []
    for example, name in zip(examples(nlp, rows), ("etna", "hekla"), strict=True):
        gap = example.question.gaps[0]
        options = example.question.options(gap)
        ballot = Ballot(gap, options, np.full(len(options) + 1, 1 / (len(options) + 1)))
        held_out.append((example, [ballot], {3: Links({"etna": 0.0, "hekla": 0.0, name: 0.9}, 0.9)}))
    rewriter = replace(shipped_rewriter(), links=fit_links(held_out * 10))
    for (example, [ballot], links), name in zip(held_out, ("Etna", "Hekla"), strict=True):
        ballots = [ballot, *rewriter.ballots(example.question)[1:]]
        _, options, probabilities = rewriter.verdict(example.question, ballots, links).ballots[0]
        assert options[probabilities.argmax() - 1].phrase.head == name.lower()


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
    found = score(list(map(Outcome, rows, texts, [0.1, 0.1, 0.9, 0.2])), {"is", "it"})
    assert found == {"precision": 33.3, "recall": 25.0, "f1": 28.6, "left_alone": 50.0, "auc": 100.0, "questions": 4}
