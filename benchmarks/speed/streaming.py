"""Whether the memory of `hiercoref resolve` stays flat over many records."""

# This process imports no spaCy: a child starts with its parent's peak memory on record.

import json
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .measuring import Row, peak_megabytes

COUNTS = (10_000, 100_000, 200_000)


def stream(weights: str | None) -> list[Row]:
    rows: list[Row] = []
    options = ["--weights", weights] if weights else []
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "texts.jsonl"), Path(folder, "resolved.jsonl")
        for count in COUNTS:  # smallest first, as the peak on record is that of all children so far
            with source.open("w", encoding="utf-8") as file:
                for number in range(count):
                    print(json.dumps({"text": f"Marta sold boat B{number}. She misses it."}), file=file)
            subprocess.run(
                [sys.executable, "-m", "spacy_hiercoref", "resolve", source, "-o", target, *options], check=True
            )
            with target.open(encoding="utf-8") as file:
                assert sum(1 for _ in file) == count
            rows.append((f"{count:,}", f"{peak_megabytes(resource.RUSAGE_CHILDREN):.0f}"))
    return rows
