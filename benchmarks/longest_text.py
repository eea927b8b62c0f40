"""The peak memory of `hiercoref resolve` on one text at the limit, made by repeating some novels.

    python -m benchmarks.longest_text novels.spacy --novels corpus/novels/*.txt

Parsing 10 million characters takes a quarter of an hour. So the novels are parsed once, into the file that is named
first. The host then parses only the first piece, which shows its own peak, and replays the saved parse for the rest.
The transformer of the accurate weights would take over an hour, so it reads a window only the first time that it comes.
With `--repeat 300000`, few windows are new. Other options go to `hiercoref resolve`.
"""

import argparse
import hashlib
import re
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_hiercoref.cli.app import run
from spacy_hiercoref.corpora.decoding import read_text
from spacy_hiercoref.encoder.runtime import Runtime
from spacy_hiercoref.texts import parsing
from spacy_hiercoref.texts.cleaning import clean
from spacy_hiercoref.texts.limits import MAX_TEXT_CHARS

from .speed.measuring import HOST, peak_megabytes

COLUMNS: list[Any] = ["ORTH", "SPACY", "HEAD", "DEP", "TAG", "POS", "MORPH", "LEMMA", "ENT_IOB", "ENT_TYPE"]
PARAGRAPH = re.compile(r".+(?:\n\n)?")


class Replay:
    """Stands in for the function that runs a pipeline on pieces, and then on their whole."""

    def __init__(self, saved: Path, characters: int) -> None:
        self.vocab, self.real, self.is_warm = spacy.blank("en").vocab, parsing._all_of, False
        self.paragraphs: dict[str, Any] = {}
        self.text = ""
        for doc in DocBin().from_disk(saved).get_docs(self.vocab):
            if len(self.text) >= characters:
                break
            table, offsets, text = doc.to_array(COLUMNS), doc.to_array("IDX").astype(int), doc.text
            for paragraph in PARAGRAPH.finditer(text):
                rows = table[slice(*np.searchsorted(offsets, paragraph.span()))]
                heads = rows[:, 2].astype(int) + np.arange(len(rows))
                rows[(heads < 0) | (heads >= len(rows)), 2] = 0
                self.paragraphs[paragraph[0]] = rows
            self.text += text + "\n\n"

    def __call__(self, nlp: Language, inputs: list[Any], disable: list[str]) -> list[Doc]:
        if isinstance(inputs[0], Doc):
            return self.real(nlp, inputs, disable)
        if not self.is_warm:
            self.is_warm = True
            for string in self.vocab.strings:
                nlp.vocab.strings.add(string)
            return self.real(nlp, inputs, disable)
        return [self.replayed(nlp, piece, disable) for piece in inputs]

    def replayed(self, nlp: Language, piece: str, disable: list[str]) -> Doc:
        paragraphs = PARAGRAPH.findall(piece)
        for paragraph in set(paragraphs).difference(self.paragraphs):
            self.paragraphs[paragraph] = nlp(paragraph, disable=disable).to_array(COLUMNS)
        table = np.concatenate([self.paragraphs[paragraph] for paragraph in paragraphs])
        doc = Doc(nlp.vocab, table[:, 0].tolist(), table[:, 1].astype(bool).tolist())
        return doc.from_array(COLUMNS[2:], np.ascontiguousarray(table[:, 2:]))


def remembering(folder: Path) -> Callable[[Runtime, Any], Any]:
    """Stands in for `Runtime.states`, and keeps its results on disk."""
    real = Runtime.states

    def states(runtime: Runtime, pieces: Any) -> Any:
        file = folder / f"{hashlib.sha256(pieces.tobytes()).hexdigest()}.npy"
        if not file.exists():
            np.save(file, real(runtime, pieces))
        return np.load(file)

    return states


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.longest_text", description=__doc__)
    parser.add_argument("saved", type=Path, help="the novels' parse")
    parser.add_argument("--novels", type=Path, nargs="+", help="parse these, and stop")
    parser.add_argument("--characters", type=int, default=MAX_TEXT_CHARS)
    parser.add_argument("--repeat", type=int, default=MAX_TEXT_CHARS, help="use so many of the novels' characters")
    arguments, options = parser.parse_known_args()
    if arguments.novels:
        host = spacy.load(HOST)
        pieces = (parsing.split(clean(read_text(novel)).text, parsing.PIECE_CHARS) for novel in arguments.novels)
        DocBin(docs=(host(piece) for group in pieces for piece in group)).to_disk(arguments.saved)
        return
    replay = Replay(arguments.saved, arguments.repeat)
    with (
        TemporaryDirectory() as folder,
        patch.object(parsing, "_all_of", replay),
        patch.object(Runtime, "states", remembering(Path(folder))),
    ):
        source = Path(folder, "novels.txt")
        # As Windows saves it, so that cleaning has work to do.
        text = replay.text[: replay.text.rindex("\n\n", 0, arguments.repeat) + 2]
        text, replay.text = text.replace("\n", "\r\n").replace("'", "’"), ""
        source.write_bytes((text * (arguments.characters // len(text) + 1))[: arguments.characters].encode())
        del text
        start = time.process_time()
        status = run(["resolve", str(source), "-o", str(Path(folder, "resolved")), *options])
    print(f"Exit status {status}, peak {peak_megabytes():.0f} MB, {time.process_time() - start:.0f} s of CPU time")


if __name__ == "__main__":
    main()
