"""The accurate weights, through the public interface and with the real encoder."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from spacy_hiercoref import HierCorefError, explain
from spacy_hiercoref.cli.app import run
from spacy_hiercoref.decode.decoders import DECODERS
from spacy_hiercoref.encoder.runtime import default_threads
from spacy_hiercoref.model import storage

TEXT = "Marta sold her boat. She misses it."
CLUSTERS = [["Marta", "her", "She"], ["her boat", "it"]]


def clusters(doc):
    return [[mention.text for mention in cluster] for cluster in doc._.coref_clusters]


def described(doc):
    return [cluster.to_dict() for cluster in doc._.coref_clusters]


@pytest.mark.parametrize(
    ("text", "antecedent"),
    [
        ("The crate by the shed contained a puppy. It barked all night.", "a puppy"),
        ("A puppy slept beside the crate. It was made of pine.", "the crate"),
        ("Wanda praised Sofia because she had rescued the files.", "Sofia"),
        ("Wanda apologised to Sofia because she had lost the files.", "Wanda"),
    ],
)
def test_meaning_decides(accurate, text, antecedent):
    assert [cluster[0] for cluster in clusters(accurate(text)) if cluster[-1] in ("It", "she")] == [antecedent]


@pytest.mark.parametrize(
    ("text", "cluster"),
    [
        ("Rents climbed last year. That worried the council.", ["climbed", "That"]),
        ("Wages stagnated. This angered the unions.", ["stagnated", "This"]),
        ("The server crashed twice. This delayed the launch.", ["crashed", "This"]),
    ],
)
def test_a_verb_is_an_antecedent_and_never_a_replacement(accurate, text, cluster):
    doc = accurate(text)
    assert clusters(doc) == [cluster]
    assert doc._.coref_resolved == doc.text


def test_the_explanation_of_a_link_to_a_verb_adds_up_to_its_score(accurate):
    doc = accurate("Rents climbed last year. That worried the council.")
    told = str(explain(doc[1:2], doc[5:6]))
    assert f"Probability: {doc._.coref_clusters[0].scores[1]:.2f}" in told
    assert "weaker features" not in told.partition("Probability:")[2]


@pytest.mark.parametrize("text", ["", " \n", "?", "Go.", "it", "x" * 5000, "word " * 900])
def test_odd_texts(accurate, text):
    assert accurate(text)._.coref_resolved == text


def test_a_doc_does_not_depend_on_its_batch(accurate):
    texts = [TEXT, "", "The tide turned. " * 120 + "Omar checked his nets. They were empty.", "He left."]
    alone = [described(accurate(text)) for text in texts]
    assert [described(doc) for doc in accurate.pipe(texts)] == alone
    assert alone[2][-1]["mentions"][-1]["text"] == "They"


@pytest.mark.parametrize("settings", [*({"decoder": name} for name in DECODERS), {"threads": 2}])
def test_settings(encoder, host, settings):
    assert clusters(host.create_pipe("hier_coref", config={"weights": "accurate", **settings})(host(TEXT))) == CLUSTERS


def test_given_mentions_and_hier_mentions(encoder, host):
    doc = host.create_pipe("hier_mentions", config={"weights": "accurate"})(host(TEXT))
    assert [span.text for span in doc.spans["mentions"]] == ["Marta", "her boat", "her", "She", "it"]
    assert doc[:1]._.mention.entity_type == "PERSON"
    component = host.create_pipe("hier_coref", config={"weights": "accurate", "mentions_key": "mentions"})
    assert clusters(component(doc)) == CLUSTERS
    doc.spans["mentions"] = []
    assert clusters(component(doc)) == []


def test_explain_shows_the_encoders_share(accurate):
    doc = accurate(TEXT)
    explanation = explain(doc[5], doc[0], top=None)
    first, *_ = terms = explanation.features.terms
    assert explanation.linked and first.template == "encoder" and first.weight > 0
    assert sum(term.weight for term in terms) == pytest.approx(explanation.score, abs=1e-3)
    assert "the encoder's score" in repr(explanation)


def test_saving_keeps_everything(accurate, host, tmp_path):
    component, expected = accurate.get_pipe("hier_coref"), described(accurate(TEXT))
    assert described(pickle.loads(pickle.dumps(component))(host(TEXT))) == expected
    blank = spacy.blank("en")
    blank.add_pipe("hier_coref", config={"weights": "accurate"})
    blank.to_disk(tmp_path)
    assert (tmp_path / "hier_coref/weights.zip").read_bytes() == storage.to_bytes(storage.load_accurate())
    assert described(spacy.load(tmp_path)(host(TEXT))) == expected


def test_a_folder_of_that_name_wins(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("accurate").mkdir()
    shutil.copy(storage.SHIPPED_FILE, "accurate")
    assert host.create_pipe("hier_coref", config={"weights": "accurate"}).resolver.encoder is None


def test_workers_after_a_fork_and_no_torch(encoder):
    code = f"""
import sys
sys.modules["torch"] = sys.modules["transformers"] = None
import spacy
nlp = spacy.load("en_core_web_sm")
nlp.add_pipe("hier_coref", config={{"weights": "accurate", "threads": 2}})
print(len({{doc._.coref_resolved for doc in [nlp({TEXT!r}), *nlp.pipe([{TEXT!r}] * 2, n_process=2, batch_size=1)]}}))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=300).stdout.strip() == b"1"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_can_exit_and_telemetry_is_off_before_the_runtime_starts(encoder):
    code = """
import os, signal, sys
from spacy_hiercoref.model.storage import load_accurate
encoder = load_accurate().with_threads(2).encoder
assert "onnxruntime" not in sys.modules and "ORT_DISABLE_TELEMETRY" not in os.environ
encoder.runtime
if not os.fork():
    signal.alarm(60)
    sys.exit(7)
print(os.waitstatus_to_exitcode(os.wait()[1]), os.environ["ORT_DISABLE_TELEMETRY"])
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).split() == [b"7", b"1"]


def test_threads(host, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert default_threads() == 3
    monkeypatch.setattr("multiprocessing.parent_process", lambda: "a parent")
    assert default_threads() == 1
    with pytest.raises(HierCorefError, match="threads setting"):
        host.create_pipe("hier_coref", config={"threads": 0})


def test_adapting_keeps_the_encoder(encoder, tmp_path, capsys):
    data = Path(__file__).parents[1] / "training/data"
    corpora = [str(data / "train.jsonl"), str(data / "dev.jsonl")]
    assert run(["train", *corpora, "--start-from", "accurate", "--output", str(tmp_path / "model")]) == 0
    adapted, start = storage.load(tmp_path / "model"), storage.load_accurate()
    assert adapted.encoder.adapters.fingerprint == encoder.adapters.fingerprint
    assert (adapted.linker().blend.weights != start.linker().blend.weights).any()
    assert (adapted.linker().scorer.weights != start.linker().scorer.weights).any()
    assert clusters(spacy.load(tmp_path / "model")(TEXT)) == CLUSTERS
