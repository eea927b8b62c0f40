import cProfile
import json
import pstats
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_hiercoref import register_extensions
from spacy_hiercoref.clusters.storage import FoundCluster, write_clusters


@pytest.fixture
def doc(host):
    register_extensions()
    doc = host("Ines sold her van. She misses it.")
    write_clusters(
        doc,
        [
            FoundCluster([2, 7], [4, 8], [3, 7], [0.75, 0.75], "UNK"),
            FoundCluster([0, 2, 5], [1, 3, 6], [0, 2, 5], [1.0, 1.0, 0.5], "PERSON"),
        ],
    )
    return doc


def group(doc, *texts):
    return [doc.char_span(doc.text.index(text), doc.text.index(text) + len(text)) for text in texts]


def test_a_cluster(doc):
    ines, van = doc._.coref_clusters
    assert repr(doc._.coref_clusters) == "[Ines: [Ines, her, She], her van: [her van, it]]"
    assert (ines.i, van.i, ines.label, len(ines), ines.main) == (0, 1, "PERSON", 3, doc[0:1])
    assert list(ines) == ines.mentions == ines[:] == [doc[0:1], doc[2:3], doc[5:6]]
    assert ines[-1] == doc[5:6]
    assert doc[2:3] in ines and doc[2:3] not in van
    assert (ines.scores, van.char_offsets) == ([1.0, 1.0, 0.5], [(10, 17), (30, 32)])
    assert len({ines, van, *doc._.coref_clusters}) == 2
    assert json.loads(json.dumps(van.to_dict())) == {
        "i": 1,
        "label": "UNK",
        "name": "her van",
        "main": 0,
        "mentions": [
            {"start_char": 10, "end_char": 17, "text": "her van", "score": 0.75},
            {"start_char": 30, "end_char": 32, "text": "it", "score": 0.75},
        ],
    }


def test_spans_and_tokens(doc):
    ines, van = doc._.coref_clusters
    assert doc._.has_coref
    assert [doc[2:3]._.coref_cluster, doc[2:4]._.coref_cluster, doc[3:4]._.coref_cluster] == [ines, van, None]
    assert doc[2:4]._.is_coref and not doc[1:4]._.is_coref and not doc[2:2]._.is_coref
    assert [token._.coref_clusters for token in doc[:5]] == [[ines], [], [ines, van], [van], []]
    assert [token.text for token in doc if token._.in_coref] == ["Ines", "her", "van", "She", "it"]


@pytest.mark.parametrize("text", ["", "Rain fell."])
def test_no_clusters(host, text):
    doc = host(text)
    assert (doc._.coref_clusters, doc._.has_coref, doc._.coref_edits, doc._.coref_resolved) == ([], False, [], text)


def test_pronouns_alone_have_no_name(host):
    doc = host("She fed her cat.")
    doc.spans["coref_clusters_1"] = group(doc, "She", "her")
    assert (doc._.coref_clusters[0].main.text, doc._.coref_clusters[0].name) == ("She", None)


@pytest.mark.parametrize(
    ("text", "mention", "names"),
    [
        ("The singer Paul Reyes, who lives in Lima, said he quit.", "The singer Paul Reyes, who lives in Lima", [0]),
        ("The mayor of Lima, Paul Reyes, said he quit.", "The mayor of Lima, Paul Reyes", [1]),
        ("Paul Reyes's aunt said he quit.", "Paul Reyes's", [0]),
        ("Paul Reyes's aunt said he quit.", "Paul Reyes's aunt", []),
        ("Paul Reyes and Maria Lopez said he quit.", "Paul Reyes and Maria Lopez", []),
        ("They saw the Red Cross and he quit.", "Red Cross", [0]),
    ],
)
def test_from_an_entity_to_its_cluster_and_back(host, text, mention, names):
    doc = host(text)
    doc.spans["coref_clusters_1"] = [*group(doc, mention), doc[-3:-2]]
    (cluster,) = doc._.coref_clusters
    assert doc.ents
    assert cluster.ents == [doc.ents[k] for k in names]
    assert [k for k, entity in enumerate(doc.ents) if entity._.coref_cluster == cluster] == names


def test_changes_to_the_groups_are_seen_at_once(doc):
    held = doc.spans["coref_clusters_1"]
    assert not doc[1]._.in_coref
    held.append(doc[1:2])
    assert doc[1]._.in_coref
    held[2] = doc[6:7]
    assert doc[6]._.in_coref and not doc[1]._.in_coref
    del held
    assert not doc[4]._.in_coref
    doc.spans["coref_clusters_2"].append(doc[4:5])
    assert doc[4]._.in_coref
    doc.spans["coref_clusters_2"] = [doc[0:1], doc[8:9]]
    assert doc[8]._.in_coref and not doc[4]._.in_coref
    del doc.spans["coref_clusters_2"]
    assert not doc[0]._.in_coref
    doc.spans.clear()
    assert not doc._.has_coref


def test_a_user_can_merge_two_clusters(host):
    doc = host("Ivo ran and he fell. Maric said he slipped.")
    write_clusters(doc, [FoundCluster([a, b], [a + 1, b + 1], [a, b], [1, 1], "PERSON") for a, b in [(0, 3), (6, 8)]])
    assert len(doc._.coref_clusters) == 2
    doc.spans["coref_clusters_1"].extend(doc.spans.pop("coref_clusters_2"))
    assert [len(cluster) for cluster in doc._.coref_clusters] == [4]


def test_a_corrected_tag_is_seen(host):
    doc = host("The sheep ran off. They are lost.")
    doc.spans["coref_clusters_1"] = group(doc, "The sheep", "They")
    doc[1].tag_ = "NN"
    assert doc._.coref_resolved == doc.text
    doc[1].tag_ = "NNS"
    assert doc._.coref_resolved.endswith("The sheep are lost.")


@pytest.mark.parametrize(
    "read",
    [
        lambda doc: doc._.coref_resolved,
        lambda doc: [sentence._.coref_resolved for sentence in doc.sents],
        lambda doc: [[cluster.main for cluster in token._.coref_clusters] for token in doc],
        lambda doc: [span._.coref_cluster for spans in doc.spans.values() for span in spans],
    ],
    ids=["doc", "sentences", "tokens", "groups"],
)
def test_reading_grows_linearly(doc, read):
    def calls(copies):
        long = Doc.from_docs([doc] * copies, exclude=["spans", "tensor"])
        starts = range(0, len(long), len(doc))
        ines = [start + k for start in starts for k in (0, 2, 5)]
        vans = [FoundCluster([s + 2, s + 7], [s + 4, s + 8], [s + 3, s + 7], [1, 1], "UNK") for s in starts]
        write_clusters(long, [FoundCluster(ines, [i + 1 for i in ines], ines, [1] * len(ines), "PERSON"), *vans])
        with cProfile.Profile() as profile:
            read(long)
        return pstats.Stats(profile).total_calls

    assert calls(400) < 4.4 * calls(100)


def run(code):
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def test_an_import_is_enough_to_read_a_saved_doc_and_yields_to_other_packages(doc, tmp_path):
    DocBin(docs=[doc]).to_disk(tmp_path / "saved.spacy")
    output = run(f"""
import spacy, spacy_hiercoref
from spacy.tokens import Doc, DocBin
(doc,) = DocBin().from_disk({str(tmp_path / "saved.spacy")!r}).get_docs(spacy.blank("en").vocab)
print(doc._.coref_clusters[0])
if not Doc.has_extension("coref_clusters"):  # as fastcoref does
    Doc.set_extension("coref_clusters", default=None)
doc._.coref_clusters = [[(0, 4)]]
print(doc._.coref_clusters, len(spacy_hiercoref.get_clusters(doc)))
""")
    assert output.splitlines() == ["Ines: [Ines, her, She]", "[[(0, 4)]] 2"]


def test_being_installed_takes_no_names_and_a_clash_is_named():
    output = run("""
import sys, spacy
from spacy.tokens import Doc
spacy.blank("en")
print("spacy_hiercoref_factories" in sys.modules, Doc.has_extension("coref_resolved"))
Doc.set_extension("coref_clusters", default=None)
import spacy_hiercoref
try:
    spacy_hiercoref.register_extensions()
except spacy_hiercoref.HierCorefError as error:
    print(error)
""")
    assert output.startswith("True False\nDoc._.coref_clusters is also used by other code (fastcoref")


def test_a_package_that_comes_second_cannot_write_over_the_result():
    register_extensions()
    register_extensions()
    with pytest.raises(ValueError, match="fastcoref"):
        spacy.blank("en")("Hello")._.coref_clusters = []
