"""The command line."""

import argparse
import gc
import json
import os
import platform
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from ..cli.messages import print_error
from ..corpora.paths import check_output
from ..errors import HierCorefError
from .page import around_results, update_page, write_text


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m spacy_hiercoref.experiments", description="Repeat the papers' tables.")
    add = parser.add_argument
    add("--corpus", type=Path, default="corpus", help="the folder that scripts/convert_corpora.py wrote")
    add("--output", type=Path, default="training/reproduce", help="the folder for results.json and results.md")
    add("--page", type=Path, help="a Markdown page whose generated part is rewritten too")
    add("--configs", type=Path, default="configs", help="the folder that holds bestcut/ and lassalle_denis/")
    add("--model", default="en_core_web_sm", help="the pipeline that tags and parses")
    add("--report-on", choices=("test", "dev"), default="test", help="with dev, the test files are not read")
    add("--documents", type=_positive, metavar="N", help="use at most N documents of each file")
    return parser


def main(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        _reproduce(options)
    except KeyboardInterrupt:
        return 130
    except HierCorefError as error:
        print_error(error)
        return 1
    except OSError as error:
        print_error(f"{error.filename}: {error.strerror}" if error.filename else error)
        return 1
    return 0


def _reproduce(options: argparse.Namespace) -> None:
    # Imported here, so that a missing "train" extra is a one-line error.
    from ..pipeline.hosts import load_host
    from .data import load_data
    from .report import to_json, to_markdown
    from .running import run_experiments

    # What can be wrong with the arguments shows now, not after minutes of fitting.
    if options.page:
        around_results(options.page)
        check_output(options.output / "results.md", [options.page])
    if not all((options.configs / paper).is_dir() for paper in ("bestcut", "lassalle_denis")):
        raise HierCorefError(
            f"{options.configs}: the papers' configs are not here. Run in the checkout, or give --configs."
        )
    options.output.mkdir(parents=True, exist_ok=True)
    data = load_data(options.corpus, load_host(options.model), options.report_on, options.documents)
    start = time.process_time()

    def report(stage: str) -> None:
        print(f"[{time.process_time() - start:4.0f} s] {stage}", file=sys.stderr)

    gc.freeze()  # or every collection during scoring would walk the corpora again
    try:
        sections = run_experiments(data, options.configs, report)
    finally:
        gc.unfreeze()
    sizes = {name: len(getattr(data, name).documents) for name in ("train", "dev", "test")}
    seconds = round(time.process_time() - start)
    machine = (
        f"{platform.system()} {platform.machine()} with {os.cpu_count()} cores, Python {platform.python_version()}"
    )
    about = {"reported_on": options.report_on, "documents": sizes, "host": options.model}
    about |= {"cpu_seconds": seconds, "machine": machine}
    preface = (
        f"Trained on {sizes['train']} documents, tuned on {sizes['dev']} and scored on {sizes['test']} of OntoGUM "
        f"{options.report_on}, with `{options.model}`. Parsing aside, it took {seconds} s of CPU on {machine}."
    )
    if options.report_on == "dev":
        preface += " **The scores are optimistic: the thresholds and sequences were chosen on the same documents.**"
    write_text(options.output / "results.json", json.dumps(to_json(sections, about), indent=1) + "\n")
    write_text(options.output / "results.md", f"# The papers' experiments\n\n{to_markdown(sections, preface)}")
    if options.page:
        update_page(options.page, to_markdown(sections, preface, details=False))
    report(f"Wrote {options.output / 'results.md'} and results.json")
