"""What both components share: checks on their input, batching, saving and other processes."""

import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import spacy
from spacy.cli.package import package
from spacy.lang.en import English
from spacy.tokens import Doc
from spacy.training import Example

from spacy_hiercoref import HierCorefError, WeightsError, get_clusters
from spacy_hiercoref.model import storage
from spacy_hiercoref.pipeline import component as component_module

FACTORIES = ["hier_coref", "hier_mentions"]
TEXT = "Ines Duarte sold her van. She misses it."
TEXTS = [
    TEXT,
    "",
    "Omar Haddad lost his keys. He found them later.",
    " \n",
    "Rain.",
    "The nurses said that they agreed.",
]


def found(doc):
    return {key: [(span.start, span.end, span.label_, span.kb_id_) for span in doc.spans[key]] for key in doc.spans}


def alone(host, factory="hier_coref", **config):
    """A pipeline that takes Docs which the host has parsed."""
    pipeline = English(host.vocab, create_tokenizer=lambda _: host.tokenizer)
    pipeline.add_pipe(factory, config=config)
    return pipeline


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def marked_weights():
    """Weights that no test can mistake for the shipped ones."""
    return storage.to_bytes(replace(storage.load_shipped(), about={"mark": 1}))


@pytest.fixture(scope="module")
def saved(tmp_path_factory, marked_weights):
    """A whole saved pipeline, whose `weights` folder is gone."""
    folder, weights = tmp_path_factory.mktemp("saved"), tmp_path_factory.mktemp("weights")
    (weights / "weights.zip").write_bytes(marked_weights)
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "senter"])
    nlp.add_pipe("hier_coref", config={"weights": str(weights), "names": {"Dr. Duarte": {"gender": "feminine"}}})
    nlp.to_disk(folder)
    shutil.rmtree(weights)
    return folder


def check_is_the_saved_one(nlp, name="hier_coref"):
    assert nlp.get_pipe(name).resolver.about == {"mark": 1}
    assert len(nlp.get_pipe(name).names) == 1
    assert [span.text for span in nlp(TEXT)._.coref_clusters[0]] == ["Ines Duarte", "her", "She"]


@pytest.mark.parametrize("factory", FACTORIES)
class TestInput:
    def test_no_annotation(self, host, factory):
        with pytest.raises(HierCorefError, match=r"needs tags and a dependency parse.*after the tagger and the parser"):
            alone(host, factory)(TEXT)

    def test_no_parse(self, host, factory):
        with pytest.raises(HierCorefError, match="needs a dependency parse"):
            alone(host, factory)(host(TEXT, disable=["parser"]))

    def test_no_tags(self, host, factory):
        doc = Doc(host.vocab, words=["Ines", "left"], heads=[1, 1], deps=["nsubj", "ROOT"])
        with pytest.raises(HierCorefError, match="needs tags, and"):
            alone(host, factory)(doc)

    def test_another_language(self, host, factory):
        german = spacy.blank("de")
        with pytest.raises(HierCorefError, match=r"for 'en'.*language is 'de'"):
            alone(host, factory).get_pipe(factory)(german("Sie kam."))

    @pytest.mark.parametrize("text", ["", " ", "\n\n\t", "\u00a0\u2028", "."])
    def test_nothing_to_find(self, host, factory, text):
        doc = alone(host, factory)(host(text))
        assert not any(found(doc).values())
        assert get_clusters(doc) == []

    def test_an_empty_doc_needs_no_parse(self, host, factory):
        assert not any(found(alone(host, factory)("")).values())

    @pytest.mark.parametrize("missing", [["ner"], ["lemmatizer"], ["ner", "lemmatizer", "attribute_ruler"]])
    def test_a_smaller_host(self, host, factory, missing):
        spans = found(alone(host, factory)(host(TEXT, disable=missing)))
        assert (0, 2, "PERSON") in [span[:3] for group in spans.values() for span in group]

    @pytest.mark.parametrize(
        "config",
        [
            {"names": ["Ines"]},
            {"names": None},
            {"names": {"Ines": "feminine"}},
            {"names": {"Ines": {"sex": "feminine"}}},
            {"names": {"Ines": {"gender": "f"}}},
            {"names": {"Ines": {"number": 2}}},
            {"names": {" ": {"number": "plural"}}},
            {"weights": 3},
            {"weights": ""},
        ],
    )
    def test_bad_settings(self, host, factory, config):
        with pytest.raises(HierCorefError, match=f"The {next(iter(config))} setting"):
            alone(host, factory, **config)


@pytest.mark.parametrize("factory", FACTORIES)
class TestBatches:
    @pytest.mark.parametrize("batch_size", [1, 2, 100])
    def test_pipe_equals_single_calls(self, host, factory, batch_size):
        nlp = alone(host, factory)
        piped = nlp.pipe(map(host, TEXTS), batch_size=batch_size)
        assert list(map(found, piped)) == [found(nlp(host(text))) for text in TEXTS]

    def test_a_batch_is_bounded_in_tokens(self, host, factory, monkeypatch):
        monkeypatch.setattr(component_module, "TOKENS_PER_BATCH", 15)
        docs = iter([host(TEXT) for _ in range(5)])
        next(alone(host, factory).get_pipe(factory).pipe(docs))
        assert len(list(docs)) == 3

    def test_an_error_handler_loses_only_the_bad_doc(self, host, factory):
        nlp, lost = alone(host, factory), []
        docs = [host(TEXT), host.make_doc("Not parsed."), host(TEXTS[2])]
        with pytest.raises(HierCorefError, match="needs tags"):
            list(nlp.pipe(docs))
        nlp.get_pipe(factory).set_error_handler(lambda name, pipe, docs, error: lost.extend(docs))
        assert [doc.text for doc in nlp.pipe(docs)] == [TEXT, TEXTS[2]]
        assert lost == [docs[1]]

    def test_predict_changes_no_doc(self, host, factory):
        doc = host(TEXT)
        before, pipe = doc.to_bytes(), alone(host, factory).get_pipe(factory)
        assert pipe.predict([doc])[0]
        assert doc.to_bytes() == before
        assert pipe.predict([]) == []

    def test_memory_zone(self, factory):
        nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
        nlp.add_pipe(factory)
        results = []
        for _ in range(2):
            with nlp.memory_zone():
                results.append(found(nlp(TEXT)))
        assert results[0] and results == [found(nlp(TEXT))] * 2


@pytest.mark.parametrize("factory", FACTORIES)
class TestSaving:
    def test_disk_bytes_and_pickle(self, host, factory, marked_weights, tmp_path):
        nlp = spacy.blank("en")
        nlp.add_pipe(factory).from_bytes(marked_weights)
        nlp.to_disk(tmp_path)
        from_bytes = spacy.blank("en")
        from_bytes.add_pipe(factory)
        for copy in (spacy.load(tmp_path), from_bytes.from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp))):
            assert copy.get_pipe(factory).resolver.about == {"mark": 1}
            assert found(copy(host(TEXT))) == found(nlp(host(TEXT))) != {}

    def test_names_that_a_config_file_would_misread(self, factory, tmp_path):
        names = ["Dr. Robin", "Robin Jr.", "Robin Hood", "Ro$in", "${Robin}", "Zoë [R]\nLee", "5%", "A = B: C"]
        nlp = spacy.blank("en")
        known = nlp.add_pipe(factory, config={"names": {name: {"gender": "feminine"} for name in names}}).names
        nlp.to_disk(tmp_path / "first")
        assert type(nlp).from_config(nlp.config).get_pipe(factory).names == known
        assert spacy.blank("en").add_pipe(factory, source=nlp).names == known
        spacy.load(tmp_path / "first").to_disk(tmp_path / "second")
        assert len(known) == len(names)
        assert sorted(spacy.load(tmp_path / "second").get_pipe(factory).names) == sorted(known)

    def test_weights_are_loaded_late_and_held_by_the_thinc_model(self, host, factory):
        pipe = alone(host, factory).get_pipe(factory)
        assert not pipe.model.param_names
        pipe(host(TEXT))
        assert pipe.model.get_param("types") is pipe.resolver.mentions.types.weights

    def test_a_missing_weights_folder(self, host, factory, tmp_path):
        with pytest.raises(WeightsError, match=r"nowhere: no weights.zip there"):
            alone(host, factory, weights=str(tmp_path / "nowhere"))(host(TEXT))

    @pytest.mark.parametrize(("damage", "message"), [(os.remove, "missing"), (lambda f: os.truncate(f, 99), "damaged")])
    def test_a_damaged_pipeline_never_falls_back_on_the_shipped_weights(self, factory, damage, message, tmp_path):
        nlp = spacy.blank("en")
        nlp.add_pipe(factory)
        nlp.to_disk(tmp_path)
        damage(tmp_path / factory / "weights.zip")
        with pytest.raises(WeightsError, match=message):
            spacy.load(tmp_path)


def test_predict_leaves_retokenized_groups_as_they_are(host):
    doc = host(TEXT)
    doc.spans["mine"], doc.spans["speakers"] = [doc[:2], doc[6:7]], [doc[:]]
    spacy.pipeline.merge_entities(doc)
    before, pipe = doc.spans.to_bytes(), alone(host, mentions_key="mine").get_pipe("hier_coref")
    assert pipe.predict([doc])[0].clusters[0].starts == [0, 5]
    assert doc.spans.to_bytes() == before
    copy = pipe(doc).copy()
    assert copy.spans["mine"][1].text == "She"


def test_weights_from_a_path_or_a_relative_folder(host, saved, monkeypatch):
    # spaCy itself refuses a Path in a config, so only a direct call can pass one.
    by_path = spacy.registry.factories.get("hier_mentions")(host, "mine", "mentions", {}, saved, None)
    monkeypatch.chdir(saved)
    relative = alone(host, weights="hier_coref").get_pipe("hier_coref")
    monkeypatch.chdir(saved.parent)
    assert by_path.resolver.about == relative.resolver.about == {"mark": 1}


def test_a_pickle_outlives_its_weights_folder(marked_weights, tmp_path):
    (tmp_path / "weights.zip").write_bytes(marked_weights)
    data = pickle.dumps(spacy.blank("en").add_pipe("hier_coref", config={"weights": str(tmp_path)}))
    (tmp_path / "weights.zip").unlink()
    assert pickle.loads(data).resolver.about == {"mark": 1}


def test_load(saved):
    check_is_the_saved_one(spacy.load(saved))


def test_source(saved, tmp_path):
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "senter"])
    nlp.add_pipe("hier_coref", name="coref", source=spacy.load(saved))
    nlp.to_disk(tmp_path)
    check_is_the_saved_one(spacy.load(tmp_path), "coref")
    assert storage.load(tmp_path).about == {"mark": 1}


def test_initialize_keeps_the_weights(host, marked_weights):
    nlp = spacy.blank("en")
    nlp.add_pipe("hier_coref").from_bytes(marked_weights)
    nlp.initialize()
    nlp.update([Example.from_dict(nlp.make_doc(TEXT), {})])
    assert nlp.get_pipe("hier_coref").to_bytes() == marked_weights


def test_assemble(saved, tmp_path):
    sourced = ["tok2vec", "tagger", "parser", "hier_coref"]
    config = spacy.blank("en").config
    config["nlp"]["pipeline"] = [*sourced, "hier_mentions"]
    config["components"] = {name: {"source": str(saved)} for name in sourced}
    config["components"]["hier_mentions"] = {"factory": "hier_mentions"}
    config.to_disk(tmp_path / "config.cfg")
    python("-m", "spacy", "assemble", tmp_path / "config.cfg", tmp_path / "out")
    nlp = spacy.load(tmp_path / "out")
    check_is_the_saved_one(nlp)
    assert nlp(TEXT).spans["mentions"]


def test_package(saved, tmp_path):
    package(saved, tmp_path, name="mine", version="1.0.0", create_sdist=False, create_wheel=False)
    check_is_the_saved_one(spacy.load(tmp_path / "en_mine-1.0.0" / "en_mine" / "en_mine-1.0.0"))


def test_a_pickled_pipeline_in_a_new_process(saved, tmp_path):
    nlp = spacy.load(saved)
    nlp.add_pipe("hier_mentions")
    (tmp_path / "nlp.pickle").write_bytes(pickle.dumps(nlp))
    code = f"""
import pickle, spacy
spacy.blank("en")  # loads the entry point, which defines no extension
doc = pickle.load(open("nlp.pickle", "rb"))({TEXT!r})
print(doc._.coref_clusters[0], doc[:2]._.mention.gramtype, doc._.coref_category)
"""
    assert python("-c", code, cwd=tmp_path) == "Ines Duarte: [Ines Duarte, her, She] name None\n"


@pytest.mark.parametrize("method", [m for m in ("fork", "spawn") if m in multiprocessing.get_all_start_methods()])
def test_two_processes(saved, tmp_path, method):
    (tmp_path / "run.py").write_text(f"""
import multiprocessing, spacy

def read(doc):
    clusters = [cluster.to_dict() for cluster in doc._.coref_clusters]
    return clusters, [span._.mention[1:] for span in doc.spans["mentions"]]

if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    nlp = spacy.load({str(saved)!r})
    nlp.add_pipe("hier_mentions")
    docs = list(nlp.pipe({TEXTS!r}, n_process=2, batch_size=2))
    assert list(map(read, docs)) == [read(nlp(doc.text)) for doc in docs]
    from spacy_hiercoref import explain
    print(docs[0]._.coref_clusters[0], explain(docs[0][6]).linked)
""")
    assert python(tmp_path / "run.py", timeout=300) == "Ines Duarte: [Ines Duarte, her, She] True\n"
