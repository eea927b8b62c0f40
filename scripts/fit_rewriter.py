"""Fits the rewriter of follow-up questions, and scores it with both weights. Fit it again when either changes."""

import argparse
import gc
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import spacy
import srsly
from spacy.language import Language

from spacy_hiercoref.chats.editing import Editor
from spacy_hiercoref.chats.judging import Judge, Limits, Verdict, need_evidence
from spacy_hiercoref.chats.marks import Marks, read_marks
from spacy_hiercoref.chats.merging import Merger
from spacy_hiercoref.chats.network import Logistic
from spacy_hiercoref.chats.placing import Placer
from spacy_hiercoref.chats.rewriter import SHIPPED_FILE, Rewriter, read_rewriter
from spacy_hiercoref.texts.offsets import TrackedText
from spacy_hiercoref.training.rewriter.fitting import Example, examples_of, fit_choosers, read_rows
from spacy_hiercoref.training.rewriter.judges import UNTRAINED, with_limits, with_need, with_trust
from spacy_hiercoref.training.rewriter.merger import fit_merger
from spacy_hiercoref.training.rewriter.scoring import Outcome, score
from spacy_hiercoref.training.rewriter.sources import HELD_OUT_FOLD, chat_of, read_sources, training_rows
from spacy_hiercoref.training.rewriter.terms import fit_term_judge

# In per cent. Recall is bought only while most added words are right, and most whole questions are left as they are.
FLOORS = {"precision": 56, "left_alone": 85}
REPORTED = ("canard", "cast", "ikat", "mtrag", "written")  # out of fold


class Case(NamedTuple):
    example: Example
    verdict: Verdict
    marks: Marks | None = None


def load(host: str, weights: str | None) -> Language:
    nlp = spacy.load(host)
    nlp.add_pipe("hier_coref", config={"weights": weights})
    return nlp


def placers_of(rewriter: Rewriter, cases: Sequence[Case]) -> list[Placer]:
    return [rewriter.placer(example.question, verdict, marks) for example, verdict, marks in cases]


def outcomes_of(cases: Sequence[Case], placers: Sequence[Placer], limits: Limits | None = None) -> list[Outcome]:
    outcomes = []
    for case, placer in zip(cases, placers, strict=True):
        made = Editor(placer.question, {}).make(placer.proposals(limits))
        resolved = TrackedText(placer.question.parsed.message.text).changed(one.edit[:3] for one in made).text
        need = placer.judge.need(need_evidence(placer.verdict, [one.proposal for one in made]))
        outcomes.append(Outcome(case.example.row, resolved, need))
    return outcomes


def fit_judge(rewriter: Rewriter, cases: Sequence[Case], dev: Sequence[Case]) -> Judge:
    examples, verdicts = [case.example for case in cases], [placer.verdict for placer in placers_of(rewriter, cases)]
    judge = with_trust(UNTRAINED, examples, verdicts)
    rewriter = replace(rewriter, judge=judge, merged_judge=judge)
    placers = placers_of(rewriter, dev)
    judge = with_limits(judge, cache(lambda limits: score(outcomes_of(dev, placers, limits))), FLOORS)
    return with_need(judge, examples, placers_of(rewriter, cases))


def report(name: str, rewriter: Rewriter, held_out: Sequence[Case], dev: Sequence[Case], folder: Path) -> None:
    """Also writes the rewritten questions to files, to be read."""
    parts = {corpus: [case for case in held_out if case.example.row["corpus"] == corpus] for corpus in REPORTED}
    for part, cases in (parts | {"dev": list(dev)}).items():
        outcomes = outcomes_of(cases, placers_of(rewriter, cases))
        srsly.write_jsonl(folder / f"results-{name}-{part}.jsonl", (outcome._asdict() for outcome in outcomes))
        print(name, part, score(outcomes), flush=True)


def fit_networks(nlp: Language, corpora: Path, written: Path, seed: int) -> tuple[Rewriter, list[Case]]:
    """A rewriter whose judges are still to be fitted, and the verdicts of networks that did not see the dialogue."""
    rows = training_rows(corpora, written)
    texts = read_rows(nlp, rows)
    examples = list(examples_of(rows, texts))
    prose = dict.fromkeys(one for row in rows if row["corpus"] != "templated" for one in chat_of(row))
    phrases, slots, ballots = fit_choosers(examples, map(texts.__getitem__, prose), seed)
    examples = [example for example, found in zip(examples, ballots, strict=True) if found]
    terms, verdicts = fit_term_judge(examples, [*filter(None, ballots)], seed)
    rewriter = Rewriter(phrases, slots, terms, UNTRAINED, Merger({}, Logistic({}), Logistic({})), UNTRAINED)
    return rewriter, list(map(Case, examples, verdicts))


def dev_cases(nlp: Language, rewriter: Rewriter, corpora: Path) -> list[Case]:
    rows = list(read_sources(corpora, "dev"))
    examples = examples_of(rows, read_rows(nlp, rows))
    return [Case(one, rewriter.verdict(one.question), read_marks(nlp, one.question)) for one in examples]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of the public corpora")
    parser.add_argument("written", type=Path, help="the folder that scripts/written_rewrites filled")
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=SHIPPED_FILE)
    arguments = parser.parse_args()
    gc.set_threshold(1_000_000)  # millions of small objects are made, and all are kept

    light, accurate = load(arguments.model, None), load(arguments.model, "accurate")
    rewriter, cases = fit_networks(light, arguments.corpora, arguments.written, arguments.seed)
    dev, marked_dev = (dev_cases(nlp, rewriter, arguments.corpora) for nlp in (light, accurate))
    rewriter = replace(rewriter, judge=fit_judge(rewriter, cases, dev))
    unseen = (case for case in cases if case.example.fold == HELD_OUT_FOLD)
    marked = [(one, verdict, marks) for one, verdict, _ in unseen if (marks := read_marks(accurate, one.question))]
    rewriter, marked_cases = (
        replace(rewriter, merger=fit_merger(rewriter.slots, marked)),
        [Case(*one) for one in marked],
    )
    rewriter = replace(rewriter, merged_judge=fit_judge(rewriter, marked_cases, marked_dev))
    rewriter.save(arguments.output)
    report("light", read_rewriter(arguments.output), cases, dev, arguments.written)
    report("accurate", read_rewriter(arguments.output), marked_cases, marked_dev, arguments.written)


if __name__ == "__main__":
    main()
