import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

from spacy_hiercoref.model.storage import load_shipped

ROOT = Path(__file__).parents[1]
SCRIPT = ROOT / "scripts/rank_templates"


def test_a_template_is_worth_little_while_its_copy_remains():
    script, random = runpy.run_path(str(SCRIPT / "losses.py")), np.random.default_rng(0)
    first, second = random.normal(size=(2, 2000))
    right = (first + second + random.gumbel(size=2000)).reshape(-1, 2)
    right = (right == right.max(axis=1, keepdims=True)).ravel()
    terms = np.column_stack([first / 2, first / 2, second]).astype(np.float32)
    loss = script["Loss"]([(script["Choices"](terms, np.arange(2000) // 2, right, np.zeros(2000, int)), 1.0)])
    assert 10 * loss.rise([0]) < loss.rise([2])
    loss.drop([1])
    assert loss.rise([0]) == pytest.approx(loss.rise([2]), rel=0.4)


def test_every_template_is_ranked_once(tmp_path, monkeypatch, capsys):
    stories = list(map(json.loads, (ROOT / "tests/training/data/dev.jsonl").read_text("utf-8").splitlines()))
    typed = (story | {"entity_types": [[*span, "person"] for span in story["clusters"][0]]} for story in stories)
    (corpus := tmp_path / "dev.jsonl").write_text("\n".join(map(json.dumps, typed)))
    path = f"path = {json.dumps(str(corpus))}"
    (config := tmp_path / "ranking.cfg").write_text(f"[corpora]\n[corpora.own]\n{path}\n[dev]\n{path}")
    monkeypatch.syspath_prepend(SCRIPT)
    monkeypatch.setattr(sys, "argv", ["rank_templates", "--config", str(config), "--cache", str(tmp_path)])
    runpy.run_path(str(SCRIPT / "__main__.py"), run_name="__main__")
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()[1:]]
    ranked = [name for _, _, names in rows for name in names.split()]
    assert len(ranked) == len(set(ranked))
    assert {f"pairs.templates:{name}" for name in load_shipped().linker().scorer.templates.names} < set(ranked)
    assert 10 < float(rows[-1][0].rstrip("%")) < 100
