"""`hiercoref evaluate`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..corpora.paths import check_cache
from ..errors import CorpusError, HierCorefError
from ..metrics import Scores
from .messages import print_warning, printable
from .score import Match
from .tables import f1_table, format_table, score_table
from .user_code import import_code

if TYPE_CHECKING:
    from spacy.language import Language

    from ..evaluation.mistakes import Mistake
    from ..pipeline.coref import HierCoref


def evaluate(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="An annotated corpus: a file or folder in any format.")],
    model: Annotated[str, typer.Option(help="A host pipeline, or one saved with hier_coref.")] = "en_core_web_sm",
    weights: Annotated[Path | None, typer.Option(help="Use these in place of the pipeline's or the shipped ones.")] = (
        None
    ),
    decoder: Annotated[str | None, typer.Option(help="By default the pipeline's own, or bestcut.")] = None,
    threshold: Annotated[float | None, typer.Option(help="From 0 to 1. By default the model's own.")] = None,
    gold_mentions: Annotated[bool, typer.Option("--gold-mentions", help="Link the corpus's own mentions.")] = False,
    speakers: Annotated[bool, typer.Option("--speakers", help="Give the model the corpus's speaker labels.")] = False,
    singletons: Annotated[bool, typer.Option("--singletons", help="Find and count one-mention clusters.")] = False,
    match: Annotated[Match, typer.Option(help="What two mentions must share: both ends, or the head.")] = Match.exact,
    examples: Annotated[int, typer.Option(min=0, metavar="N", help="Show N examples of each kind of error.")] = 0,
    cache: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the host's parses here.")] = None,
    code: Annotated[list[Path] | None, typer.Option(help="A Python file that registers your functions.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with scores as fractions.")] = False,
) -> None:
    """Run a pipeline on an annotated corpus, score it, and analyse its errors.

    GAP's tab-separated files are scored by GAP's own measure.
    """
    from ..corpora.files import read_corpus
    from ..evaluation.gap import is_gap
    from ..evaluation.genres import score_results
    from ..evaluation.mistakes import find_mistakes, tally
    from ..evaluation.running import GOLD_MENTIONS_KEY, detected_mentions, run_component
    from ..training.parsing import parse_documents

    check_cache(cache, [gold])
    import_code(code or [])
    changes = {"decoder": decoder, "threshold": threshold, "weights": weights and str(weights)}
    changes |= {"singletons": singletons, "mentions_key": GOLD_MENTIONS_KEY if gold_mentions else None}
    if is_gap(gold):
        if gold_mentions or speakers or singletons or examples or match is Match.head:
            raise HierCorefError(
                "GAP's measure takes no --gold-mentions, --speakers, --singletons, --match or --examples."
            )
        scores = _score_gap(gold, model, changes, cache)
        print(json.dumps({"gap": scores}) if as_json else _gap_table(scores))
        return

    documents = read_corpus(gold)
    if not any(len(cluster) > 1 or singletons for document in documents for cluster in document.clusters):
        raise CorpusError(f"{gold}: no document has two mentions that corefer, so there is nothing to score.")
    if speakers and not any(document.speakers for document in documents):
        print_warning(f"{gold} has no speaker labels, so --speakers changes nothing.")
    host, component = _load(model, changes)
    results = run_component(component, documents, parse_documents(documents, host, cache), speakers=speakers)
    overall, genres = score_results(results, by_head=match is Match.head, singletons=singletons)
    detected = detected_mentions(component, results)
    mistakes = [mistake for pair in zip(results, detected, strict=True) for mistake in find_mistakes(*pair)]
    errors, shown = tally(results, mistakes), _examples(mistakes, examples)
    if as_json:
        report = {"documents": len(documents), **overall, "genres": genres, "errors": errors}
        print(json.dumps(report | ({"examples": shown} if examples else {})))
        return
    tables = [score_table(overall), *([f1_table(genres)] if genres else [])]
    tables.append(_error_table("Errors by form", errors["forms"] | {"all": errors["overall"]}))
    if genres:
        tables.append(_error_table("Errors by genre", errors["genres"]))
    print(*tables, *map(_example_lines, shown), sep="\n\n")


def _load(model: str, changes: dict[str, Any]) -> tuple["Language", "HierCoref"]:
    """The host, and a component with the pipeline's own settings and weights wherever `changes` has None."""
    from ..evaluation.running import make_component
    from ..pipeline.hosts import split_pipeline

    host, saved, settings = split_pipeline(model)
    if changes["decoder"] not in (None, settings.get("decoder")):
        settings["threshold"] = None  # it was chosen for another decoder
    settings["speakers_key"] = settings.get("speakers_key") or "speakers"
    component = make_component(host, **settings | {name: value for name, value in changes.items() if value is not None})
    # Reading the weights now shows any fault in them before the parsing starts.
    component.resolver = (component if saved is None or changes["weights"] else saved).resolver
    return host, component


def _score_gap(gold: str, model: str, changes: dict[str, Any], cache: Path | None) -> Scores:
    from ..corpora.gap import read_gap
    from ..evaluation.gap import gap_documents, score_gap
    from ..evaluation.running import run_component
    from ..training.parsing import parse_documents

    rows = read_gap(gold)
    documents = gap_documents(rows)
    host, component = _load(model, changes)
    return score_gap(rows, run_component(component, documents, parse_documents(documents, host, cache)))


def _gap_table(scores: Scores) -> str:
    rows = [[group, *(f"{100 * value:.2f}" for value in parts.values())] for group, parts in scores.items()]
    table = format_table(["GAP", "Recall", "Precision", "F1"], rows)
    masculine, feminine = scores["masculine"]["f1"], scores["feminine"]["f1"]
    return f"{table}\n\nBias (feminine F1 / masculine F1): {feminine / masculine:.2f}" if masculine else table


def _error_table(heading: str, groups: dict[str, dict[str, int]]) -> str:
    kinds = [kind.removeprefix("mention ").capitalize() for kind in next(iter(groups.values()))]
    return format_table([heading, *kinds], [[name, *map(str, counts.values())] for name, counts in groups.items()])


def _examples(mistakes: Sequence["Mistake"], count: int) -> list[dict[str, Any]]:
    from ..evaluation.mistakes import KINDS
    from .excerpts import in_context, spread

    return [
        {
            "kind": kind,
            "form": mistake.form,
            "document": mistake.result.document.id,
            "offsets": mistake.mention,
            "context": in_context(mistake.result.document.text, mistake.mention),
            **{
                side: mention and " ".join(mistake.result.document.text[slice(*mention)].split())
                for side, mention in (("key", mistake.wanted), ("response", mistake.given))
            },
        }
        for kind in KINDS
        for mistake in spread([mistake for mistake in mistakes if mistake.kind == kind], count)
    ]


def _example_lines(example: dict[str, Any]) -> str:
    lines = [f"{example['kind']} ({example['form']}) in {example['document']}", example["context"]]
    lines += [f"{side}: {example[side]}" for side in ("key", "response") if example[side]]
    return "\n  ".join(map(printable, lines))
