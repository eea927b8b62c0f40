import pytest

from spacy_hiercoref import HierCorefError
from spacy_hiercoref.integrations.chunks import ChunkResolver, Source


def resolved(nlp, document, chunks, markup=None, **filters):
    return [chunk.resolved for chunk in ChunkResolver(nlp, markup, filters)([Source("a", document, chunks)])]


def test_equal_chunks_each_get_the_name_of_their_own_place(nlp):
    chunks = ["Peter Lund ran.", "He won.", "Anna Berg ran.", "She won.", "Paul Reyes ran.", "He won."]
    assert resolved(nlp, " ".join(chunks), chunks)[1::2] == ["Peter Lund won.", "Anna Berg won.", "Paul Reyes won."]


def test_chunks_may_overlap_and_first_only_counts_in_each(nlp):
    chunks = ["Peter Lund ran. He won.", "He won. He left.", "", "He left."]
    expected = ["Peter Lund ran. He won.", "Peter Lund won. He left.", "", "Peter Lund left."]
    assert resolved(nlp, "Peter Lund ran. He won. He left.", chunks, first_only=True) == expected


def test_a_splitter_may_strip_tags_and_leave_out_lines(nlp):
    page = "<p>AT&amp;T said <b>that</b> it would run <code>make</code>.</p>"
    assert resolved(nlp, page, ["that it would run make."], "html") == ["that AT&T would run make."]
    assert resolved(nlp, page, ["</b> it would"], "html") == ["</b> AT&amp;T would"]
    notes = "Peter Lund ran.\n\n# Later\n\nHe won."
    assert resolved(nlp, notes, ["Peter Lund ran.  \nHe won."]) == ["Peter Lund ran.  \nPeter Lund won."]


def test_a_chunk_that_is_not_in_its_document_is_kept_with_a_warning(nlp):
    with pytest.warns(UserWarning, match="left as it is"):
        assert resolved(nlp, "Peter Lund ran. He won.", ["he won."]) == ["he won."]


def test_a_bad_filter_is_refused_at_once(nlp):
    with pytest.raises(HierCorefError, match="min_probability"):
        ChunkResolver(nlp, None, {"min_probability": 2})
