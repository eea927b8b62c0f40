"""Whatever the clusters, even nonsensical ones, the edits are a valid patch of the text."""

from itertools import pairwise

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_hiercoref import get_edits, render, resolve
from spacy_hiercoref.clusters.storage import FoundCluster, write_clusters
from spacy_hiercoref.lang.en.grammar.words import REPLACEABLE

TEXT = (
    "  Ines Prado (born 1970), who runs the twins' bakery, sold her oven.  She’d had it for years; they're glad.\n\n"
    '"My aunt and her dog love it," he said, "and it\'s theirs, isn\'t it?" HE TOOK HIS OWN.\n'
    "Max: a he-goat, some hens or the  old\nhouse of the man in it... 's ' 🙂 them all, uh, the firm's [sic] is hers"
)


@pytest.fixture(scope="module")
def docs(host):
    parsed = host(TEXT)
    return [parsed, spacy.blank("en")(TEXT)]


@settings(max_examples=300)
@given(data=st.data(), descriptions=st.booleans(), first_only=st.booleans(), annotate=st.booleans())
def test_edits_are_a_patch(docs, data, descriptions, first_only, annotate):
    doc = data.draw(st.sampled_from(docs)).copy()
    pronoun = st.sampled_from([(token.i, 1, 0) for token in doc if token.lower_ in REPLACEABLE])
    anything = st.tuples(st.integers(0, len(doc) - 1), st.integers(1, 12), st.integers(0, 11))
    found = []
    for cluster in data.draw(st.lists(st.lists(pronoun | anything, min_size=1, max_size=7), min_size=1, max_size=5)):
        mentions = sorted((start, min(start + size, len(doc)), head) for start, size, head in cluster)
        starts, ends, _ = map(list, zip(*mentions, strict=True))
        heads = [start + head % (end - start) for start, end, head in mentions]
        found.append(FoundCluster(starts, ends, heads, [1.0] * len(starts), "UNK"))
    write_clusters(doc, found)
    if doc.has_annotation("DEP") and data.draw(st.booleans()):
        spacy.pipeline.merge_noun_chunks(doc)
    filters = {"descriptions": descriptions, "first_only": first_only, "mode": "annotate" if annotate else "replace"}

    edits = get_edits(doc, **filters)
    assert all(before.end_char <= after.start_char for before, after in pairwise(edits))
    patched = TEXT
    for edit in reversed(edits):
        assert edit.text and edit.text == edit.text.strip()
        old = TEXT[edit.start_char : edit.end_char]
        assert descriptions or old.lower().replace("’", "'").split("'")[0] in REPLACEABLE
        assert not annotate or edit.text.startswith(old + " [")
        patched = patched[: edit.start_char] + edit.text + patched[edit.end_char :]
    assert patched == resolve(doc, **filters)
    assert doc.text == TEXT

    cut = data.draw(st.integers(1, len(doc) - 1))
    if not (first_only or descriptions):
        inside = [edit for edit in edits if edit.start_char >= doc[cut].idx]
        assert get_edits(doc[cut:], **filters) == inside
    assert all(entity._.coref_cluster == cluster for cluster in doc._.coref_clusters for entity in cluster.ents)
    page = render(doc)
    assert page.count("<span") == page.count("</span>")
