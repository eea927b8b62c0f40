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
        ('{"text": "ab", ', "not valid JSON"),
        ("[1]", "one JSON object"),
        pytest.param("[" * 200_000, "nested too deeply|not valid JSON", id="deep"),
    ],
)
def test_errors_name_the_line_and_the_cause(read, line, message):
    with pytest.raises(CorpusError, match=f"sample.jsonl:2: .*({message})"):
        read(f"\n{line}\n", "jsonl")
