"""The wheel, built as `pip install` builds it from a source archive."""

import ast
import email
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
import spacy
from spacy.cli.package import get_third_party_dependencies

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "spacy_hiercoref"
# Where a module has another name.
DISTRIBUTIONS = {
    "huggingface_hub": "huggingface-hub",
    "langchain_core": "langchain-core",
    "llama_index": "llama-index-core",
    "sklearn": "scikit-learn",
    "charset_normalizer": "charset-normalizer",
    "markdown_it": "markdown-it-py",
}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", str(folder), str(ROOT)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


@pytest.fixture(scope="module")
def wheel(dist):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as archive:
        yield archive


def info(wheel, name):
    return wheel.read(next(path for path in wheel.namelist() if path.endswith(f".dist-info/{name}"))).decode()


def test_pure_python_and_small(wheel):
    assert wheel.filename.endswith("-py3-none-any.whl")
    assert Path(wheel.filename).stat().st_size < 60_000_000
    assert not [name for name in wheel.namelist() if name.endswith((".so", ".pyd", ".pyc", ".nbc", ".nbi", ".pkl"))]


def test_it_holds_the_whole_package_and_nothing_else(wheel):
    files = {file for file in PACKAGE.rglob("*") if file.is_file() and "__pycache__" not in file.parts}
    packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == {file.relative_to(ROOT).as_posix() for file in files} | {"spacy_hiercoref_factories.py"}
    needed = [
        "data/weights.zip",
        "data/accurate.zip",
        "data/lexicon.npz",
        "training/defaults.cfg",
        "explanations/templates/clusters.html",
    ]
    assert {f"{PACKAGE.name}/{name}" for name in [*needed, "py.typed"]} <= packed


def test_the_data_files_come_with_their_licences_and_credits(wheel):
    notice, credits = (
        wheel.read(f"{PACKAGE.name}/data/{name}.txt").decode() for name in ("LICENSE-WordNet", "CREDITS")
    )
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in notice and 'PROVIDED "AS IS"' in notice
    data = [Path(name).name for name in wheel.namelist() if "/data/" in name and not name.endswith(".txt")]
    corpora = re.findall(r"^\[corpora\.(\w+)]", (ROOT / "configs/shipped.cfg").read_text("utf-8"), re.MULTILINE)
    assert data and corpora
    assert [
        name for name in data + corpora if not re.search(rf"\b{name.replace('_', '.')}\b", credits, re.IGNORECASE)
    ] == []


def test_the_source_archive_holds_no_corpus_or_environment(dist):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as archive:
        folders = {name.split("/")[1] for name in archive.getnames()}
    assert PACKAGE.name in folders and not folders & {".venv", "assets", "corpus", "training", "packages"}


def test_entry_points(wheel):
    entry_points = info(wheel, "entry_points.txt")
    assert re.search(r"\[spacy_factories\]\nhier_coref = .*\nhier_mentions = ", entry_points)
    assert "[console_scripts]\nhiercoref = " in entry_points


def test_spacy_package_finds_this_distribution(wheel, tmp_path, monkeypatch):
    wheel.extractall(tmp_path, [name for name in wheel.namelist() if ".dist-info/" in name])
    assert len(list(tmp_path.iterdir())) == 1, "pyproject.toml gives top_level.txt another version's folder"
    monkeypatch.syspath_prepend(tmp_path)
    nlp = spacy.blank("en")
    nlp.add_pipe("hier_coref")
    assert [one.partition(">=")[0] for one in get_third_party_dependencies(nlp.config)] == ["spacy-hiercoref"]


def test_every_imported_package_is_declared(wheel):
    requirements = email.message_from_string(info(wheel, "METADATA")).get_all("Requires-Dist")
    declared = {re.match(r"[\w-]+", line)[0] for line in requirements if not re.search("extra == .(\\w+-)?test", line)}
    imported = set()
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    outside = imported - set(sys.stdlib_module_names) - {PACKAGE.name, "spacy_hiercoref_factories"}
    assert "spacy" in outside and {DISTRIBUTIONS.get(module, module) for module in outside} <= declared
