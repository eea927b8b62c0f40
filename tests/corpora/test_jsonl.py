import json

import pytest

from spacy_hiercoref.corpora.problems import CorpusWarning
from spacy_hiercoref.errors import CorpusError


def test_characters_and_tokens(read, samples, mentions):
    first, second = read(samples["jsonl"], "jsonl")
    assert mentions(first) == [["Ines", "She"], ["the café", "it"]]
    assert (second.id, second.text, mentions(second)) == ("b", "Bo ran. He fell", [["Bo", "He"]])
    assert second.speakers == [(0, 7, "x")]


def test_word_pieces_are_joined(read, mentions):
    record = {
        "sentences": [["[CLS]", "In", "##es", "ran", "[SEP]"], ["[CLS]", "She", "fell", "[SEP]"]],
        "subtoken_map": [0, 0, 0, 1, 1, 1, 2, 3, 3],
        "sentence_map": [0, 0, 0, 0, 1, 1, 1, 1, 2],
        "clusters": [[[1, 2], [6, 6]]],
    }
    [document] = read(json.dumps(record), "jsonlines")
    assert (document.text, mentions(document)) == ("Ines ran She fell", [["Ines", "She"]])


WORDS = ["Old", "Bo", "sang", ".", "He", "bowed"]


@pytest.mark.parametrize(
    "record",
    [
        {"tokens": WORDS, "clusters": [[[0, 1], [4, 4]]], "speakers": ["x"] * 6},
        {"cased_words": WORDS, "sent_id": [0, 0, 0, 0, 1, 1], "clusters": [[[0, 2], [4, 5]]], "speaker": ["x"] * 6},
        {"cased_words": WORDS, "span_clusters": [[[0, 2], [4, 5]]], "word_clusters": [[1, 4]]},
        {"sentences": [WORDS[:4], [" "], WORDS[4:]], "mention_clusters": [[[0, 0, 2], [2, 0, 1]]]},
    ],
    ids=["fastcoref", "wl-coref", "wl-coref's output", "PreCo"],
)
def test_the_records_of_other_tools(read, mentions, record):
    [document] = read(json.dumps(record), "jsonl")
    assert (document.text, mentions(document)) == ("Old Bo sang. He bowed", [["Old Bo", "He"]])
    assert bool(document.speakers) == ("speaker" in str(record))


def test_wl_coref_numbers_the_parts_of_a_document(read):
    records = [{"document_id": "nw/a", "part_id": part, "cased_words": ["a"], "clusters": []} for part in (0, "010")]
    assert [one.id for one in read("\n".join(map(json.dumps, records)), "jsonl")] == ["nw/a", "nw/a:part10"]


@pytest.mark.parametrize(
    "record",
    [
        {"sentences": [["Bo", "\n\n", "he"]], "clusters": [[[0, 0], [1, 1], [2, 2]]]},
        {"text": "Bo\n\nhe", "clusters": [[[0, 2], [4, 6]], [[2, 4]]], "entity_types": [[2, 4, "PER"]]},
    ],
)
def test_a_mention_of_white_space_loses_only_itself(read, mentions, record):
    with pytest.warns(CorpusWarning, match="1 mention.* only white space"):
        [document] = read(json.dumps(record), "jsonl")
    assert (mentions(document), document.entity_types) == ([["Bo", "he"]], {})


def test_predictions_beside_the_key_are_not_passed_over_in_silence(read):
    with pytest.warns(CorpusWarning, match="predicted_clusters"):
        read('{"sentences": [["a"]], "clusters": [], "predicted_clusters": []}', "jsonl")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "ab", "clusters": [[[0, 3]]]}', "outside the text of 2 characters"),
        ('{"text": "ab", "clusters": [[[-1, 1]]]}', "outside the text"),
        ('{"text": "ab", "clusters": [[[1, 1]]]}', "ends are exclusive"),
        ('{"text": "ab", "clusters": [[0, 1]]}', "expected .start, end."),
        ('{"text": "ab", "clusters": [[[0, 1.5]]]}', "whole numbers"),
        ('{"text": "ab"}', 'no "clusters"'),
        ('{"body": "ab"}', 'neither "text" nor "sentences"'),
        ('{"text": "\\ud83d", "clusters": []}', "surrogate"),
        ('{"sentences": [["a"]], "clusters": [[[0, 1]]]}', "ends are inclusive"),
        ('{"cased_words": ["a"], "clusters": [[[0, 0]]]}', "ends are exclusive"),
        ('{"sentences": [["a"], ["b"]], "mention_clusters": [[[0, 0, 2]]]}', "outside the 1 tokens"),
        ('{"text": "ab", ', "not valid JSON"),
        ("[1]", "one JSON object"),
        pytest.param("[" * 200_000, "nested too deeply|not valid JSON", id="deep"),
    ],
)
def test_errors_name_the_line_and_the_cause(read, line, message):
    with pytest.raises(CorpusError, match=f"sample.jsonl:2: .*({message})"):
        read(f"\n{line}\n", "jsonl")
