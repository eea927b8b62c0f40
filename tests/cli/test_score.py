import json
from pathlib import Path

import pytest

from spacy_hiercoref.cli.app import run
from spacy_hiercoref.cli.tables import f1_table
from spacy_hiercoref.metrics import score_document

TEXT = 'The old café shut. "It leaked," Bo said.'


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(*clusters, text=TEXT, id="a"):
    spans = [[[text.index(words), text.index(words) + len(words)] for words in cluster] for cluster in clusters]
    return {"id": id, "text": text, "clusters": spans}


def save(name, *records):
    Path(name).write_text("\n".join(map(json.dumps, records)))
    return name


@pytest.fixture
def key():
    return save("key.jsonl", record(["The old café", "It"], ["Bo"]))


@pytest.fixture
def score(capsys):
    def score(*arguments):
        assert run(["score", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return score


def test_the_cases_of_the_reference_scorer(shared, score):
    folder = shared / "scorer-cases"
    cases = json.loads((folder / "expected.json").read_text())
    assert len(cases) == 36
    for response, expected in cases.items():
        scores = score(folder / expected.pop("key"), folder / response)
        for metric, values in expected.items():
            assert scores[metric] == pytest.approx(values, abs=1.1e-4), (response, metric)


def test_the_tables(key, capsys):
    assert run(["score", key, save("r.jsonl", record(["The old café", "It"]))]) == 0
    assert ["Mentions", "66.67", "100.00", "80.00"] in [line.split() for line in capsys.readouterr().out.splitlines()]
    assert f1_table({"news": score_document(["ab"], ["ab"]).scores()}).split()[-10:] == ["news", *["100.00"] * 9]


def test_singletons_can_be_dropped(key, score):
    assert score(key, save("r.jsonl", record(["The old café", "It"])), "--no-singletons")["conll"]["f1"] == 1


def test_formats_spacing_quotes_and_accents_do_not_matter(key, score):
    text = "The\u00a0old\ncafe\u0301  shut.\r\n\r\n“It leaked,” Bo said. "
    response = save("r.jsonl", record(["The\u00a0old\ncafe\u0301 ", "It"], [" Bo"], text=text))
    assert run(["convert", key, "key.conll"]) == 0
    assert score("key.conll", response)["conll"]["f1"] == score(response, key)["conll"]["f1"] == 1


def test_documents_pair_by_id_or_else_by_order(score):
    first, second = record(["The old café", "It"]), record(["x", "y"], text="x y", id="b")
    key = save("key.jsonl", first, second)
    assert score(key, save("r.jsonl", second, first))["conll"]["f1"] == 1
    assert score(key, save("r.jsonl", first | {"id": "a_0"}, second | {"id": "b_0"}))["conll"]["f1"] == 1
    assert score(key, save("r.jsonl", first | {"id": None}, second | {"id": None}))["conll"]["f1"] == 1


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([record(id="b")], "key.jsonl:1: document 'a' is not in the response"),
        ([record(), record(id="b")], "r.jsonl:2: document 'b' is not in the key"),
        ([record(text=TEXT.replace("old", "new"))], "r.jsonl:1: document 'a' has a different text: 'new café"),
    ],
)
def test_different_documents_are_refused(key, capsys, records, message):
    assert run(["score", key, save("r.jsonl", *records)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"error: {message}")


def test_a_repeated_mention_is_a_one_line_warning(key, capsys):
    assert run(["score", key, save("r.jsonl", record(["The old café", "It"], ["It", "Bo"])), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["conll"]["f1"] == 1
    assert err == "warning: r.jsonl:1: repeated mention 'It': only the first counts\n"


def test_head_match_parses_when_there_are_no_trees(score, capsys):
    text = "The old house is empty. It leaks."
    key = save("key.jsonl", record(["The old house", "It"], text=text))
    response = save("r.jsonl", record(["house", "It"], text=text))
    assert score(key, response)["muc"]["f1"] == 0
    assert score(key, response, "--match", "head")["conll"]["f1"] == 1
    assert run(["score", key, response, "--match", "head", "--model", "absent"]) == 1
    assert "'absent' does not load" in capsys.readouterr().err


def test_head_match_uses_the_trees_of_either_side(score):
    rows = [("Old", 2, "Entity=(e1"), ("Bo", 3, "Entity=e1)"), ("hurt", 0, "_"), ("himself", 3, "Entity=(e1)")]
    lines = (f"{i}\t{form}\t_\t_\t_\t_\t{head}\tdep\t_\t{misc}\n" for i, (form, head, misc) in enumerate(rows, 1))
    Path("trees.conllu").write_text("".join(lines))
    plain = save("r.jsonl", record(["Bo", "himself"], text="Old  Bo hurt himself"))
    for files in (["trees.conllu", plain], [plain, "trees.conllu"]):
        assert score(*files, "--match", "head", "--model", "absent")["conll"]["f1"] == 1


def corefud(name, *entities):
    """Nine words without a tree. A mention is its first word, its last and its head, from 1."""
    brackets = [""] * 10
    for number, entity in enumerate(entities):
        for first, last, head in entity:
            brackets[first] += f"(e{number}-x-{head - first + 1}" + ")" * (first == last)
            brackets[last] += f"e{number})" * (first != last)
    rows = (f"{i}\tw\t_\t_\t_\t_\t0\t_\t_\t{(brackets[i] and 'Entity=' + brackets[i]) or '_'}\n" for i in range(1, 10))
    Path(name).write_text("".join(rows))
    return name


@pytest.mark.parametrize(
    ("mention", "matches"),
    [((2, 5, 4), True), ((4, 4, 4), True), ((1, 7, 4), True), ((3, 5, 3), False), ((2, 5, 2), False)],
    ids=["same", "narrower", "wider", "another head", "same span and another head"],
)
def test_head_match_goes_by_the_heads_that_the_files_name(score, mention, matches):
    key = corefud("key.conllu", [(2, 5, 4), (9, 9, 9)])
    response = corefud("r.conllu", [mention, (9, 9, 9)])
    assert score(key, response, "--match", "head", "--model", "absent")["muc"]["f1"] == matches


def test_of_two_mentions_with_one_head_the_greater_overlap_matches(score):
    key = corefud("key.conllu", [(1, 6, 2), (8, 8, 8)], [(2, 4, 2), (9, 9, 9)])
    response = corefud("r.conllu", [(2, 3, 2), (9, 9, 9)])
    assert score(key, response, "--match", "head", "--model", "absent")["muc"]["precision"] == 1


def test_a_response_that_names_no_heads_takes_those_of_the_key(score):
    response = save("r.jsonl", {"text": " ".join("w" * 9), "clusters": [[[2, 9], [16, 17]]]})
    key = corefud("key.conllu", [(2, 5, 4), (9, 9, 9)])
    assert score(key, response, "--match", "head", "--model", "absent")["muc"]["f1"] == 1


def craft(name, *brackets):
    rows = (f"d 0 {i} w{i} {one}\n" for i, one in enumerate(brackets))
    Path(name).write_text(f"#begin document (d); part 000\n{''.join(rows)}#end document\n")
    return name


def test_a_discontinuous_mention_is_its_words(score):
    pieces = craft("pieces.conll", "(1a)", "-", "(1a)", "(1)")
    around = craft("around.conll", "(1", "-", "1)", "(1)")
    assert score(pieces, around)["conll"]["f1"] == score(around, pieces)["conll"]["f1"] == 0.25
    assert score(craft("touching.conll", "(1a)", "(1a", "1a)", "(1)"), around)["conll"]["f1"] == 1
    assert run(["convert", pieces, "pieces.conllu"]) == 0
    assert score(pieces, "pieces.conllu")["conll"]["f1"] == 1
    headed = corefud("headed.conllu", [(1, 3, 1), (9, 9, 9)])
    record = {"text": " ".join("w" * 9), "clusters": [[[0, 5], [16, 17]]], "pieces": [[[0, 1], [4, 5]]]}
    response = save("r.jsonl", record | {"conllu_heads": [[0, 5, 0, 1]]})
    assert [score(headed, response, "--match", match)["muc"]["f1"] for match in ("exact", "head")] == [0, 1]


def test_two_mentions_with_the_same_ends_both_count(score):
    both = craft("both.conll", "(1a)|(2", "-", "(1a)|2)", "(1)")
    found = score(both, craft("around.conll", "(1", "-", "1)", "(1)"))["mentions"]
    assert (found["recall"], found["precision"]) == (2 / 3, 1)
