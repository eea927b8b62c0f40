from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.training.teaching import PASSAGES_PER_BOOK, passages, save_labels, with_labels


def test_labels_go_only_to_the_very_text_that_they_were_given_for(tmp_path):
    clusters, file = [[(0, 3), (9, 11)]], tmp_path / "labels.jsonl"
    save_labels([Document("old", "Ivo ran. He won.", clusters)], file)
    assert "Ivo" not in file.read_text()
    texts = [Document("changed", "Ivo  ran. He won.", []), Document("same", "Ivo ran. He won.", [])]
    assert [(one.id, one.clusters) for one in with_labels(texts, file)] == [("same", clusters)]


def test_passages_are_whole_unwrapped_paragraphs_after_the_opening():
    book = "\n\n".join(f"Part {number}\n" + "word " * 300 for number in range(70))
    found = list(passages("book", book))
    assert [one.text.split()[1] for one in found] == ["10", "20", "30", "40", "50"]
    assert len({one.id for one in found}) == PASSAGES_PER_BOOK
    assert [one.text.count("\n") for one in found] == [4] * PASSAGES_PER_BOOK
