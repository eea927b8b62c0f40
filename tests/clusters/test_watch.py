import pytest
import spacy
from spacy.tokens import SpanGroup

from spacy_hiercoref import register_extensions
from spacy_hiercoref.clusters.index import index_of
from spacy_hiercoref.clusters.storage import FoundCluster, write_clusters


@pytest.fixture
def doc():
    """More spans than a read from a token compares. Every third token is in none."""
    register_extensions()
    doc = spacy.blank("en")(" ".join(["word"] * 300))
    pairs = [[i, i + 1] for i in range(0, 300, 3)]
    write_clusters(doc, [FoundCluster(pair, [i + 1 for i in pair], pair, [1, 1], "UNK") for pair in pairs])
    return doc


@pytest.mark.parametrize(
    "edit",
    [
        lambda doc: doc.spans["coref_clusters_70"].append(doc[2:3]),
        lambda doc: doc.spans.get("coref_clusters_70").extend([doc[2:3]]),
        lambda doc: list(doc.spans.values())[69].append(doc[2:3]),
        lambda doc: doc.spans.setdefault("coref_clusters_70").append(doc[2:3]),
        lambda doc: doc.spans.update({"coref_clusters_70": [doc[2:3]]}),
        lambda doc: doc.spans.__ior__({"coref_clusters_200": SpanGroup(doc, spans=[doc[2:3]])}),
    ],
)
@pytest.mark.parametrize("is_copy", [False, True])
def test_every_way_to_add_a_span_is_seen_at_once(doc, edit, is_copy):
    doc = doc.copy() if is_copy else doc
    assert not doc[2]._.in_coref and not doc[2]._.in_coref
    edit(doc)
    assert doc[2]._.in_coref


def test_a_group_that_was_taken_before_many_reads(doc):
    held = doc.spans["coref_clusters_70"]
    assert sum(token._.in_coref for token in doc) == 200
    held.append(doc[2:3])
    assert doc[2]._.in_coref


def test_a_read_of_the_whole_doc_sees_any_edit(doc):
    held = list(doc.spans.values())
    assert not doc[2]._.in_coref and not doc[2]._.in_coref
    held[40][0] = doc[2:3]
    assert doc._.coref_clusters[1][0] == doc[2:3]


def test_other_groups_leave_the_cache_alone(doc):
    assert doc._.has_coref
    index = index_of(doc)
    doc.spans["mine"] = []
    doc.spans["mine"].append(doc[2:3])
    assert not doc[2]._.in_coref and index_of(doc) is index


def test_spacy_keeps_its_own_dict(doc):
    assert doc._.has_coref and type(doc.spans.data) is dict
