import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from weasel.util import load_project_config

from spacy_hiercoref.model.storage import ACCURATE_FILE, SHIPPED_FILE

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in ("scripts", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def run(project, name, **variables):
    options = [part for key, value in variables.items() for part in (f"--vars.{key}", str(value))]
    command = [sys.executable, "-m", "spacy", "project", "run", name, str(project), *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_steps_run_files_that_exist_and_assets_never_replace_a_users_folder(project):
    config = load_project_config(project, overrides={"vars.corpora": "mine"})
    assert all(asset["dest"].startswith("assets/") for asset in config["assets"])
    for command in config["commands"]:
        for program, first, *_ in map(shlex.split, command["script"]):
            assert program == "python"
            assert first == "-m" or (ROOT / first).is_file() or (ROOT / first / "__main__.py").is_file()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_assets_are_fetched_into_a_fresh_checkout(project, tmp_path_factory):
    """One local repository stands in for all the public ones."""
    assets, repository = load_project_config(project)["assets"], tmp_path_factory.mktemp("repository")
    assets = [asset for asset in assets if not asset.get("extra")]
    for asset in assets:
        (repository / asset["git"]["path"]).mkdir(parents=True, exist_ok=True)
        (repository / asset["git"]["path"] / "data.txt").write_text("data")
    for command in ("init -b main", "add .", "-c user.name=a -c user.email=a@example.org commit -m data"):
        subprocess.run(["git", *command.split()], cwd=repository, check=True, capture_output=True)
    text = (project / "project.yml").read_text()
    local = f'repo: "{repository.as_uri()}", branch: "main"'
    (project / "project.yml").write_text(re.sub(r'repo: "[^"]+", branch: "[^"]+"', local, text))
    done = subprocess.run(
        [sys.executable, "-m", "spacy", "project", "assets", project], capture_output=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert all((project / asset["dest"] / "data.txt").is_file() for asset in assets)


@pytest.mark.parametrize("posix", [True, False], ids=["posix", "windows"])
def test_a_path_with_spaces_is_one_argument_without_quotes(project, posix):
    grouped = runpy.run_path(str(ROOT / "scripts/grouped.py"))["grouped"]
    names = ["corpora", "config", "model", "train", "dev", "start_from", "own_config", "pipeline"]
    config = load_project_config(project, overrides={f"vars.{name}": "my files/x" for name in names})
    steps = [shlex.split(step, posix=posix) for command in config["commands"] for step in command["script"]]
    arguments = [one for step in steps for one in (grouped(step) if step[1] == "scripts/grouped.py" else step)]
    paths = {one for one in arguments if re.search(r"""files/x|['"\[\]]""", one)}
    assert paths and all(re.fullmatch(r"my files/x(/[\w-]+)?", path) for path in paths)


def test_books_that_the_shipped_weights_did_not_see_are_left_out(tmp_path):
    (folder := tmp_path / "litbank/coref/tsv").mkdir(parents=True)
    for book in ("1023_dev", "105_train", "99999_other"):
        (folder / f"{book}.txt").write_text("Bo ran")
        (folder / f"{book}.ann").write_text("MENTION\tT1\t0\t0\t0\t0\tBo\tPER\tPROP")
    script = runpy.run_path(str(ROOT / "scripts/convert_corpora.py"))
    assert [[book.id for book in books] for _, books in script["litbank"](tmp_path)] == [["1023_dev"], ["105_train"]]
    assert len(set(script["LITBANK_TRAIN"]) - set(script["LITBANK_DEV"])) == 80


def test_without_the_corpora_the_workflow_says_how_to_get_them(project):
    done = run(project, "train")
    assert done.returncode != 0
    assert "spacy project assets" in done.stderr and "Traceback" not in done.stderr


def test_a_users_corpus_in_ontonotes_folders(project):
    for split in ("train", "dev"):
        file = project / "my corpus" / split / "nw/00/news_0001.v4_gold_conll"
        source = ROOT / f"tests/training/data/{split}.jsonl"
        subprocess.run([sys.executable, "-m", "spacy_hiercoref", "convert", source, file], check=True)
    own_config = ROOT / "spacy_hiercoref/training/defaults.cfg"
    done = run(project, "train-own", train="my corpus/train", dev="my corpus/dev", own_config=own_config)
    assert done.returncode == 0, done.stderr
    assert "Errors by form" in done.stdout
    assert spacy.load(project / "training/own").get_pipe("hier_coref").resolver.about["documents"] == {"train": 6}


def test_ship_copies_only_weights_that_load(project):
    weights, target = project / "training/model/hier_coref/weights.zip", project / "spacy_hiercoref/data/weights.zip"
    weights.parent.mkdir(parents=True)
    weights.write_bytes(SHIPPED_FILE.read_bytes()[:100])
    assert run(project, "ship").returncode != 0 and not target.exists()
    shutil.copy(SHIPPED_FILE, weights)
    assert run(project, "ship").returncode == 0
    assert target.read_bytes() == SHIPPED_FILE.read_bytes()


def test_only_the_light_weights_replace_the_fallback_speaker_model(project):
    speakers = project / "spacy_hiercoref/data/speakers.json"
    for step, source, folder in [
        ("ship-accurate", ACCURATE_FILE, "accurate"),
        ("ship", SHIPPED_FILE, "model/hier_coref"),
    ]:
        (project / "training" / folder).mkdir(parents=True)
        shutil.copy(source, project / "training" / folder / "weights.zip")
        assert run(project, step).returncode == 0
        assert speakers.exists() == (step == "ship")


@pytest.mark.parametrize("page", ["accuracy.md", "training.md"])
def test_every_generated_part_of_the_docs_is_filled(page):
    parts = re.findall(
        r"<!-- begin (\w+) -->(.*?)<!-- end \1 -->", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL
    )
    assert parts and all(content.strip() for _, content in parts)
