"""Fits the rewriter of follow-up questions, and scores it with both weights."""

import argparse
import gc
from collections.abc import Iterable, Mapping
from itertools import compress
from pathlib import Path

import spacy
import srsly
from spacy.language import Language

from spacy_hiercoref.chats.editing import Editor
from spacy_hiercoref.chats.judging import Verdict, need_evidence
from spacy_hiercoref.chats.rewriter import SHIPPED_FILE, Rewriter, read_rewriter
from spacy_hiercoref.chats.together import Links, has_encoder, has_pointing, joint_text, read_together
from spacy_hiercoref.texts.offsets import TrackedText
from spacy_hiercoref.training.rewriter.fitting import Example, chat_of, examples_of, fit_choosers, read_rows
from spacy_hiercoref.training.rewriter.judges import fit_judge
from spacy_hiercoref.training.rewriter.links import fit_links
from spacy_hiercoref.training.rewriter.scoring import Outcome, score
from spacy_hiercoref.training.rewriter.sources import Row, read_sources

# Encoding is slow, and the links have only eighteen weights. They are fitted on one fold of these larger sources.
SAMPLED = ("canard", "written")
REPORTED = ("canard", "cast", "written")  # out of fold; "cast" is 2019's


def load(host: str, weights: str | None) -> Language:
    nlp = spacy.load(host)
    nlp.add_pipe("hier_coref", config={"weights": weights})
    return nlp


def links_of(nlp: Language, example: Example) -> Mapping[int, Links]:
    is_read = has_encoder(nlp) and has_pointing(example.question)
    return read_together(nlp, *joint_text(example.question)) if is_read else {}


def report(name: str, rewriter: Rewriter, cases: Iterable[tuple[Row, Example, Verdict]], folder: Path) -> None:
    """Also writes the rewritten questions to a file, to be read."""
    outcomes = []
    for row, (_, question, _), verdict in cases:
        made = Editor(question, {}).make(rewriter.proposals(question, verdict))
        resolved = TrackedText(question.parsed.message.text).changed(one.edit[:3] for one in made).text
        need = rewriter.judge.need(need_evidence(verdict, [one.proposal for one in made]))
        outcomes.append(Outcome(row, resolved, need))
    srsly.write_jsonl(folder / f"results-{name}.jsonl", (outcome._asdict() for outcome in outcomes))
    print(name, score(outcomes, spacy.blank("en").Defaults.stop_words), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of the public corpora")
    parser.add_argument("written", type=Path, help="the folder that scripts/written_rewrites filled")
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=SHIPPED_FILE)
    arguments = parser.parse_args()
    gc.set_threshold(1_000_000)  # millions of small objects are made, and all are kept

    train, dev = (list(read_sources(arguments.corpora, part)) for part in ("train", "dev"))
    train += [row for file in sorted(arguments.written.glob("train-*.jsonl")) for row in srsly.read_jsonl(file)]
    light, accurate = load(arguments.model, None), load(arguments.model, "accurate")
    texts = read_rows(light, train)
    examples = list(examples_of(train, texts))
    prose = dict.fromkeys(one for row in train if not row["dialogue"].startswith("templated") for one in chat_of(row))
    phrases, slots, ballots = fit_choosers(examples, map(texts.__getitem__, prose), arguments.seed)
    train, examples, ballots = (
        list(compress(train, ballots)),
        list(compress(examples, ballots)),
        [*filter(None, ballots)],
    )
    judge, verdicts = fit_judge(slots, examples, ballots, arguments.seed)
    held_out = list(zip(train, examples, verdicts, strict=True))
    rewriter = Rewriter(phrases, slots, judge, {})
    for source in REPORTED:
        cases = (case for case in held_out if case[1].dialogue.startswith(f"{source}-"))
        report(f"light-{source}", rewriter, cases, arguments.written)

    linked = [
        (row, example, verdict.ballots, links_of(accurate, example))
        for row, example, verdict in held_out
        if not (example.dialogue.startswith(SAMPLED) and example.fold)
    ]
    Rewriter(phrases, slots, judge, fit_links(case[1:] for case in linked)).save(arguments.output)
    rewriter = read_rewriter(arguments.output)
    for source in REPORTED:
        cases = (
            (row, example, rewriter.verdict(example.question, found, links))
            for row, example, found, links in linked
            if example.dialogue.startswith(f"{source}-")
        )
        report(f"accurate-{source}", rewriter, cases, arguments.written)
    for name, nlp in (("light", light), ("accurate", accurate)):
        cases = (
            (row, one, rewriter.verdict(one.question, rewriter.ballots(one.question), links_of(nlp, one)))
            for row, one in zip(dev, examples_of(dev, read_rows(nlp, dev)), strict=True)
        )
        report(f"{name}-dev", rewriter, cases, arguments.written)


if __name__ == "__main__":
    main()
