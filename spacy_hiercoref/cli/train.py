"""`hiercoref train`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..atomic import atomic_directory
from ..corpora.paths import check_cache, is_inside
from ..errors import HierCorefError
from .excerpts import in_context, spread
from .messages import print_warning, printable
from .tables import format_table, score_table
from .user_code import import_code

if TYPE_CHECKING:
    from spacy.language import Language

    from ..model.resolver import Resolver
    from ..training.coverage import Coverage
    from ..training.settings import Settings

OWN_CORPUS = "train"
NOTHING, SHIPPED = "nothing", "shipped"
EXAMPLES_SHOWN = 3


def train(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to save the pipeline.")],
    corpus: Annotated[str | None, typer.Argument(metavar="TRAIN", help="A corpus file or folder, in any format.")] = (
        None
    ),
    dev: Annotated[
        str | None, typer.Argument(metavar="DEV", help="Other documents, for thresholds and scores.")
    ] = None,
    model: Annotated[str, typer.Option(help="The pipeline that tags and parses.")] = "en_core_web_sm",
    start_from: Annotated[
        str, typer.Option(metavar="WEIGHTS", help=f"'{NOTHING}', '{SHIPPED}', 'accurate', or a trained model's folder.")
    ] = NOTHING,
    config: Annotated[Path | None, typer.Option(help="A .cfg file with the settings that you change.")] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a setting, as in pairs.epochs=8.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed gives the same weights.")] = None,
    cache: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the host's parses here.")] = None,
    code: Annotated[list[Path] | None, typer.Option(help="A Python file that registers your functions.")] = None,
) -> None:
    """Train a model, and save it with its host as a pipeline that spacy.load opens.

    TRAIN and DEV may be left out if the config names its own corpora.
    """
    from ..pipeline.hosts import load_host
    from ..training.checks import check_settings
    from ..training.saving import MARKER

    import_code(code or [])
    settings = _settings(corpus, dev, config, changes or [], seed)
    check_settings(settings, has_prior=start_from != NOTHING)
    corpora = [path for one in (*settings.corpora.values(), settings.dev) if one for path in one.paths]
    check_cache(cache, corpora)
    for path in filter(None, (*corpora, config, cache, *(code or []))):
        if is_inside(path, output):
            raise HierCorefError(f"{path} is inside {output}, which training writes. Keep it elsewhere.")
    # Entered first, so that a folder that cannot be written is found before the work and not after it.
    with atomic_directory(output, marker=MARKER) as folder:
        host = load_host(model)
        report = _train_into(folder, settings, host, _prior(start_from, host.lang or "", settings), cache)
    print(*report, f"Saved the pipeline to {printable(output)}", sep="\n\n")


def _prior(start_from: str, code: str, settings: "Settings") -> "Resolver | None":
    """Another language starts from what English weights know of any, unless the config chooses its own features."""
    from ..lang.language import language_for
    from ..model.storage import load, load_shipped
    from ..training.checks import overruled_by_prior
    from ..training.transfer import transferred_weights

    ignored = overruled_by_prior(settings)
    if start_from == NOTHING:
        is_free = not ignored and settings.pairs.learner != "passive_aggressive"
        return transferred_weights() if is_free and language_for(code).tagset.has_morphology else None
    prior = load_shipped(code) if start_from == SHIPPED else load(start_from, language=code)
    if prior.encoder and code not in prior.languages:
        raise HierCorefError(f"The weights are for {prior.languages[0]!r}, and the host is for {code!r}.")
    if ignored:
        print_warning(f"--start-from keeps that model's features and hierarchy, and ignores: {', '.join(ignored)}")
    return prior


def _settings(
    corpus: str | None, dev: str | None, config: Path | None, changes: list[str], seed: int | None
) -> "Settings":
    from ..training.settings import load_settings

    if corpus == dev == "-":
        raise HierCorefError("only one of TRAIN and DEV can be standard input")
    given = {f"corpora.{OWN_CORPUS}.path": corpus, "dev.path": dev, "training.seed": seed}
    overrides = dict(map(_override, changes)) | {name: value for name, value in given.items() if value is not None}
    settings = load_settings(config, overrides)
    if corpus is None:
        return settings
    # The model follows the scheme of the first corpus.
    return settings.model_copy(update={"corpora": {OWN_CORPUS: settings.corpora[OWN_CORPUS]} | settings.corpora})


def _override(change: str) -> tuple[str, Any]:
    name, equals, value = (part.strip() for part in change.partition("="))
    if not equals or "." not in name:
        raise HierCorefError(f"--set takes SECTION.NAME=VALUE, such as pairs.epochs=8, not {change!r}.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value  # the shell has taken a string's quotes


def _train_into(
    folder: Path, settings: "Settings", host: "Language", prior: "Resolver | None", cache: Path | None
) -> list[str]:
    """The paragraphs of the final report."""
    from tqdm import tqdm

    from ..evaluation.genres import score_results
    from ..evaluation.running import GOLD_MENTIONS_KEY, make_component, run_component
    from ..explanations.hierarchy_view import draw_hierarchy
    from ..training.coverage import measure_coverage
    from ..training.fit import fit
    from ..training.fit_accurate import adapt_accurate
    from ..training.saving import add_component, save_pipeline
    from ..training.sources import load_training

    sources, dev = load_training(settings, host, cache)
    seen = {document.text for source in sources for document in source.gold.documents}
    if repeated := sum(document.text in seen for document in dev.documents):
        print_warning(
            f"{repeated} of {len(dev.documents)} dev documents are trained on too, so the scores are too high."
        )
    with tqdm(desc="Training", bar_format="[{elapsed}] {desc}", leave=False, disable=None) as progress:
        if prior and prior.encoder:
            resolver = adapt_accurate(sources, dev, settings, prior, progress.set_description_str)
        else:
            resolver = fit(sources, dev, settings, prior, progress.set_description_str)
        progress.set_description_str("Scoring and saving")
        component = saved = add_component(host, resolver, settings)
        conditions = ""
        if settings.mentions.source == "gold":
            component = make_component(host, decoder=component.decoder, mentions_key=GOLD_MENTIONS_KEY)
            component.resolver, conditions = saved.resolver, ", gold mentions"
        scores, _ = score_results(run_component(component, dev.documents, dev.docs, speakers=dev.use_speakers))
        coverage = {source.name: measure_coverage(source.gold, resolver.mentions) for source in sources}
        save_pipeline(host, settings, scores, folder)
    linker = resolver.linker()
    return [
        *_coverage_report(coverage),
        f"Scores on dev ({component.decoder}, threshold {linker.threshold(component.decoder):g}, exact boundaries, "
        f"no singletons{conditions})\n\n{score_table(scores)}",
        f"The hierarchy{', as counted when the starting weights were trained' if prior else ''}\n\n"
        f"{draw_hierarchy(linker.scorer, 0)}",
    ]


def _coverage_report(corpora: dict[str, "Coverage"]) -> list[str]:
    rows = [
        [name, f"{one.mentions:,}", *(_share(len(lost), one.mentions) for lost in (one.unaligned, one.undetected))]
        for name, one in corpora.items()
    ]
    paragraphs = [format_table(["Corpus", "Coreferent mentions", "Not aligned", "Not detected"], rows)]
    for title, places in (
        ("Not aligned with the host's tokens", [place for one in corpora.values() for place in one.unaligned]),
        ("Not detected in the host's parse", [place for one in corpora.values() for place in one.undetected]),
    ):
        lines = [f"{document.id}: {in_context(document.text, at)}" for document, at in spread(places, EXAMPLES_SHOWN)]
        if lines:
            paragraphs.append("\n  ".join([f"{title}, for example:", *map(printable, lines)]))
    return paragraphs


def _share(count: int, total: int) -> str:
    return f"{count:,} ({count / max(total, 1):.1%})"
