"""A blank pipeline with both components, as commit 112a262 pickled and saved it. Never rebuild the files in data/.

Its `names` are {"Dr. Vey": {"gender": "feminine"}, "Quill": {"gender": "masculine"}}, and its decoder is best_first.
"""

import gzip
import pickle
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

DATA = Path(__file__).with_name("data")


def unpickled(folder):
    return pickle.loads(gzip.decompress((DATA / "pipeline.pickle.gz").read_bytes()))


def loaded(folder):
    shutil.unpack_archive(DATA / "pipeline.tar.gz", folder)
    for component in ("hier_coref", "hier_mentions"):  # each held these very bytes
        shutil.copy(DATA / "weights_format_1.zip", folder / component / "weights.zip")
    return spacy.load(folder)


@pytest.mark.parametrize("opened", [unpickled, loaded])
def test_it_runs_and_saves_again(opened, tmp_path):
    nlp = opened(tmp_path)
    nlp.to_disk(tmp_path / "again")
    for pipeline in (nlp, spacy.load(tmp_path / "again")):
        doc = Doc(
            pipeline.vocab,
            words=["Dr.", "Vey", "told", "Quill", "that", "she", "left"],
            tags=["NNP", "NNP", "VBD", "NNP", "IN", "PRP", "VBD"],
            heads=[1, 2, 2, 2, 6, 6, 2],
            deps=["compound", "nsubj", "ROOT", "dobj", "mark", "nsubj", "ccomp"],
        )
        assert pipeline(doc)._.coref_resolved == "Dr. Vey told Quill that Dr. Vey left "
        assert (doc[:2]._.mention.gender, doc[3:4]._.mention.gender) == ("feminine", "masculine")
        assert pipeline.get_pipe("hier_coref").decoder == "best_first"
