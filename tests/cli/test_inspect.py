import re
from dataclasses import replace

import numpy as np
import pytest

from spacy_hiercoref.cli.app import run
from spacy_hiercoref.columns.templates import Templates
from spacy_hiercoref.explanations.hierarchy_view import draw_hierarchy
from spacy_hiercoref.learn.hierarchy import LEAF, Hierarchy
from spacy_hiercoref.model import storage
from spacy_hiercoref.pairs.table import Pairs

TREE = """\
all pairs  (3,000 pairs, 20 coreferent, F1 50.0)
├─ same sentence: no  (2,000 pairs, 4 coreferent, F1 0.0)
│    +2.00  head match: yes & anaphor is subject
│    -1.00  head match: no & anaphor is subject
└─ same sentence: yes  (1,000 pairs, 16 coreferent, F1 75.0)
     +0.50  head match: yes & anaphor is not subject"""


@pytest.fixture(scope="module")
def small():
    templates = Templates(Pairs, ["bias", "head_match*right.is_subject", "left.head.word"])
    weights = np.full((3, templates.width), 9, dtype=np.float32)
    # The 7 is only inherited from the root.
    weights[:, 1:5] = [[7, 0, 0, 0], [7, -1, 1, 2], [7, 0, 0.5, 0]]
    return replace(
        storage.load_shipped().linker().scorer,
        indicators=["same_sentence"],
        hierarchy=Hierarchy(np.array([-1, 0, 0]), np.array([0, 0, 1]), np.array([0, LEAF, LEAF])),
        templates=templates,
        weights=weights,
        counts=np.array([[3000, 10, 10, 10], [2000, 0, 0, 4], [1000, 12, 4, 4]]),
    )


@pytest.fixture(scope="module")
def folder(small, tmp_path_factory):
    shipped, folder = storage.load_shipped(), tmp_path_factory.mktemp("model")
    linkers = [shipped.linker(), replace(shipped.linker(), scorer=small)]
    (folder / "weights.zip").write_bytes(storage.to_bytes(replace(shipped, linkers=linkers, categories={"news": 1})))
    return str(folder)


def test_the_tree(small):
    assert draw_hierarchy(small) == TREE
    assert draw_hierarchy(small, features=0).splitlines() == [line for line in TREE.splitlines() if "pairs" in line]


def test_a_single_model(small):
    root = Hierarchy(np.array([-1]), np.array([0]), np.array([LEAF]))
    scorer = replace(small, indicators=[], hierarchy=root, weights=small.weights[:1], counts=small.counts[:1])
    assert draw_hierarchy(scorer).splitlines()[1:] == ["  +7.00  head match: no & anaphor is not subject"]


def test_the_shipped_weights(capsys):
    assert run(["inspect", "--features", "1"]) == 0
    out, hierarchy = capsys.readouterr().out, storage.load_shipped().linker().scorer.hierarchy
    assert len(re.findall(r"coreferent, F1 \d", out)) == len(hierarchy)
    assert len(re.findall(r" \+\d+\.\d\d  \w", out)) == (hierarchy.indicator == LEAF).sum()


def test_a_saved_model_and_its_category(folder, capsys):
    assert run(["inspect", folder]) == 0
    overall = capsys.readouterr().out
    assert TREE not in overall and overall.endswith("one of: news.\n")
    assert run(["inspect", folder, "--category", "news"]) == 0
    assert capsys.readouterr().out.startswith(TREE)


def test_errors_are_one_line(folder, tmp_path, capsys):
    for arguments, message in [([folder, "--category", "poems"], "are news"), ([str(tmp_path)], "no weights.zip")]:
        assert run(["inspect", *arguments]) == 1
        out, err = capsys.readouterr()
        assert out == "" and message in err and err.count("\n") == 1
