"""Fits the rewriter of follow-up questions, and scores it."""

import argparse
from pathlib import Path

import spacy
import srsly

from spacy_hiercoref.chats.editing import Editor
from spacy_hiercoref.chats.rewriter import SHIPPED_FILE, Ballot, Rewriter, need_evidence
from spacy_hiercoref.texts.offsets import TrackedText
from spacy_hiercoref.training.rewriter.fitting import Example, examples_of, fit_rewriter, parse_rows
from spacy_hiercoref.training.rewriter.scoring import Outcome, score
from spacy_hiercoref.training.rewriter.sources import Row, read_sources


def outcome(rewriter: Rewriter, row: Row, example: Example, ballots: list[Ballot]) -> Outcome:
    proposals = rewriter.proposals(example.question, ballots)
    made = Editor(example.question, {}).make(proposals)
    resolved = TrackedText(example.question.parsed.message.text).changed(one.edit[:3] for one in made).text
    return Outcome(row, resolved, rewriter.need(need_evidence(ballots, proposals, [one.proposal.gap for one in made])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of the public corpora")
    parser.add_argument("written", type=Path, help="the folder that scripts/written_rewrites filled")
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, help="by default, the package's own file")
    arguments = parser.parse_args()

    train, dev = (list(read_sources(arguments.corpora, part)) for part in ("train", "dev"))
    train += [row for file in sorted(arguments.written.glob("train-*.jsonl")) for row in srsly.read_jsonl(file)]
    nlp = spacy.load(arguments.model)
    nlp.add_pipe("hier_coref")
    parsed = parse_rows(nlp, train + dev)
    examples = list(examples_of(train, parsed))
    rewriter, held_out = fit_rewriter(examples, arguments.seed)
    rewriter.save(arguments.output or SHIPPED_FILE)

    on_dev = zip(dev, examples_of(dev, parsed), strict=True)
    outcomes = {"dev": [outcome(rewriter, row, one, rewriter.ballots(one.question)) for row, one in on_dev]}
    for source in ("canard", "written"):
        rows = (found for found in zip(train, examples, held_out, strict=True) if found[1].dialogue.startswith(source))
        outcomes[f"{source}, out of fold"] = [outcome(rewriter, *found) for found in rows]
    for name, found in outcomes.items():
        print(name, score(found, nlp.Defaults.stop_words))


if __name__ == "__main__":
    main()
