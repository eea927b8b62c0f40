import csv
import gzip
import io
import itertools
import json
import os
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_hiercoref import HierCorefError, WeightsError
from spacy_hiercoref.cli.app import run
from spacy_hiercoref.corpora import decoding
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.texts import limits, parsing, workers
from spacy_hiercoref.texts.processes import AHEAD, ordered_map
from spacy_hiercoref.texts.records import RecordReader

TEXT = "Peter Lund bought a café. He was happy."
RESOLVED = "Peter Lund bought a café. Peter Lund was happy."
CLUSTERS = [[[0, 10], [26, 28]]]
LOAD = workers._load


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture(autouse=True)
def loads(monkeypatch, tmp_path, nlp):
    """Runs each test in its own folder, and spares it loading the default pipeline."""
    calls = []

    def load(model, settings):
        calls.append(model)
        return nlp if (model, settings) == ("en_core_web_sm", {}) else LOAD(model, settings)

    monkeypatch.setattr(workers, "_load", load)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    return calls


@pytest.fixture
def resolve(capsys):
    def call(*arguments, status=0):
        actual = run(["resolve", *arguments])
        out, err = capsys.readouterr()
        assert actual == status, err
        return out, err.splitlines()

    return call


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_text_file(resolve):
    out, errors = resolve("a.txt")
    assert records(out) == [{"id": "a.txt", "text": TEXT, "clusters": CLUSTERS, "resolved": RESOLVED}]
    assert errors == []


@pytest.mark.parametrize("name", ["in.jsonl", "in.json", "no-suffix"])
def test_json_lines_keep_their_own_fields(resolve, tmp_path, name):
    given = {"n": 7, "body": TEXT, "meta": {"tags": ["a\u2028b", None]}}
    (tmp_path / name).write_text("\n" + jsonl(given, given).rstrip(), encoding="utf-16", newline="\r\n")
    out, _ = resolve(name, "--text-field", "body")
    assert records(out) == [given | {"clusters": CLUSTERS, "resolved": RESOLVED}] * 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends(resolve, tmp_path, encoding):
    (tmp_path / "b.txt").write_bytes(TEXT.replace(". ", ".\r\n").encode(encoding))
    assert resolve("b.txt", "--format", "text")[0] == RESOLVED.replace(". ", ".\r\n")


@pytest.mark.parametrize("stream", [io.BytesIO, lambda data: io.BufferedReader(io.BytesIO(data))])
@pytest.mark.parametrize("content", [TEXT, jsonl({"text": TEXT})])
def test_standard_input_is_text_or_json_lines(resolve, monkeypatch, stream, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream(content.encode())))
    assert [record["resolved"] for record in records(resolve("-")[0])] == [RESOLVED]


def test_a_folder_is_read_in_order_without_its_own_output(resolve, tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ["sub/c.MD", "b.txt", ".hidden.txt", "picture.png"]:
        (tmp_path / name).write_text("")
    for _ in range(2):
        _, [warning] = resolve(".", "-o", "out.records")
        written = records((tmp_path / "out.records").read_text(encoding="utf-8"))
        assert [record["id"] for record in written] == ["a.txt", "b.txt", os.path.join("sub", "c.MD")]
        assert "picture.png" in warning


def test_bad_records_are_reported_and_the_rest_written(resolve, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_CHARS", 100)
    good = jsonl({"text": TEXT})
    (tmp_path / "in.jsonl").write_text(good + "{oops\n" + jsonl({"x": 1}, {"text": 3}, {"text": "x" * 101}) + good)
    (tmp_path / "b.txt").write_bytes(b"%PDF-1.7")
    (tmp_path / "c.csv").write_text("id,body")
    out, errors = resolve("in.jsonl", "missing.txt", "b.txt", "c.csv", "a.txt", status=1)
    assert [record["resolved"] for record in records(out)] == [RESOLVED] * 3
    expected = ["in.jsonl:2: not valid JSON", 'in.jsonl:3: the record has no "text"', "in.jsonl:4: the text must be"]
    expected += [
        "in.jsonl:5: the text has 101",
        "missing.txt: No such",
        "b.txt: not a text",
        "c.csv: the table has no",
    ]
    assert [line[7 : 7 + len(start)] for line, start in zip(errors, expected, strict=True)] == expected


def test_a_component_that_fails_on_one_text_loses_only_that(resolve, tmp_path, nlp, monkeypatch):
    check = nlp.get_pipe("hier_coref").check
    monkeypatch.setattr(nlp.get_pipe("hier_coref"), "check", lambda doc: {}["x"] if doc.text == "Bad." else check(doc))
    (tmp_path / "in.jsonl").write_text(jsonl({"text": TEXT}, {"text": "Bad."}, {"text": TEXT}))
    out, errors = resolve("in.jsonl", status=1)
    assert (len(records(out)), errors) == (2, ["error: in.jsonl:2: KeyError: 'x'"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "No such file"),
        (["out.jsonl"], "both input and output"),
        (["a.txt", "--names", "./out.jsonl"], "both input and output"),
        ([os.devnull, "--input-format", "jsonl"], "the input is empty"),
        ([os.devnull], "the input is empty"),
        (["a.txt", "--model", "./nowhere"], "does not load"),
        (["a.txt", "--threshold", "2"], "between 0 and 1"),
        (["a.txt", "--entity-type", "cat"], "Unknown entity type"),
        (["a.txt", "--names", "a.txt"], "a.txt:1: not valid JSON"),
        (["a.txt", "--code", "missing.py"], "no such Python file"),
        (["a.txt", "--details", "--format", "text"], "--details"),
    ],
)
def test_a_failure_is_one_line_and_leaves_the_previous_output(resolve, tmp_path, arguments, cause):
    (tmp_path / "out.jsonl").write_text("previous")
    _, [error] = resolve(*arguments, "-o", "out.jsonl", status=1)
    assert cause in error
    assert (tmp_path / "out.jsonl").read_text() == "previous" and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("suffix", ["conll", "conllu", "jsonl"])
def test_corpus_formats_read_back(resolve, tmp_path, suffix):
    (tmp_path / "b.md").write_text("# Peter  Lund bought a boat.\n\n- **He** was\n  happy.\n")
    resolve("a.txt", "b.md", "-o", f"out.{suffix}")
    documents = read_corpus(f"out.{suffix}")
    assert [document.id for document in documents] == ["a.txt", "b.md"]
    for document in documents:
        assert [document.text[start:end].split() for start, end in document.clusters[0]] == [["Peter", "Lund"], ["He"]]


def test_text_html_and_details(resolve):
    assert resolve("a.txt", "a.txt", "--format", "text")[0] == f"{RESOLVED}\n\n{RESOLVED}\n"
    page, _ = resolve("a.txt", "a.txt", "--format", "html")
    assert (page.count("<html"), page.count("<section"), page.count(">He</span>")) == (1, 2, 2)
    [record] = records(resolve("a.txt", "--details")[0])
    assert record["entities"][0]["name"] == record["edits"][0]["text"] == "Peter Lund"


PAGE = "<p>Peter Lund bought a café</p><script>Peter Lund</script><p>He was happy.</p>"
NOTES = "Peter Lund bought a café. He was happy.\n\n```\nPeter Lund\n```\n"


def give(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content.encode()))))


@pytest.mark.parametrize(("suffix", "markup", "source"), [("HTM", "html", PAGE), ("md", "markdown", NOTES)])
def test_markup_goes_by_suffix_or_option_or_looks(resolve, tmp_path, monkeypatch, suffix, markup, source):
    expected = source.replace("He was", "Peter Lund was")
    (tmp_path / f"b.{suffix}").write_text(source, encoding="utf-8")
    assert [record["resolved"] for record in records(resolve("a.txt", f"b.{suffix}")[0])] == [RESOLVED, expected]
    (tmp_path / "in.jsonl").write_text(jsonl({"text": source}))
    assert resolve("in.jsonl", "--markup", markup, "--format", "text") == (expected, [])
    give(monkeypatch, source)
    out, [warning] = resolve("-", "--format", "text")
    assert out == expected and f"--markup {markup}" in warning
    [record] = RecordReader(print, markup="none").read([f"b.{suffix}"], "-")
    assert record.markup is None


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("name", ["in.json", "-"])
def test_a_json_array_has_a_record_for_each_item(resolve, tmp_path, monkeypatch, name, indent):
    content = json.dumps([TEXT, {"n": 1, "Text": "He left."}, None, 7, {"text": float("nan")}], indent=indent)
    (tmp_path / "in.json").write_text(content)
    give(monkeypatch, content)
    out, [error] = resolve(name, status=1)
    assert [record["resolved"] for record in records(out)] == [RESOLVED, "He left.", "", ""]
    assert "[3]: the text must be a string" in error


@pytest.mark.parametrize(
    ("content", "status", "texts", "message"),
    [
        (f"id,text\n1,{TEXT}\n2,He left.\n", 0, [TEXT, "He left."], "--input-format csv"),
        (f"id,body\n1,{TEXT}\n", 1, [], "--input-format csv"),
        (f"text\n{TEXT}\n", 1, [], "--input-format csv"),
        ('["One.", "Tw', 1, [], "not valid JSON"),
        ("Sound, text, and film all\nsell, Ann, yes", 0, ["Sound, text, and film all\nsell, Ann, yes"], ""),
        ('["Hello," she said.]', 0, ['["Hello," she said.]'], ""),
    ],
)
def test_what_standard_input_holds(resolve, monkeypatch, content, status, texts, message):
    give(monkeypatch, content)
    out, errors = resolve("-", status=status)
    assert [record["text"] for record in records(out)] == texts
    assert len(errors) == bool(message) and message in "".join(errors)


def test_a_table_keeps_its_columns_and_rows(resolve, tmp_path):
    (tmp_path / "in.csv").write_bytes(f"Notes;\r\n;\r\nNo;BODY\r\n=1+1;{TEXT}\r\n-2;\r\n".encode("cp1252"))
    resolve("in.csv", "--text-field", "body", "-o", "out.csv")
    with open("out.csv", encoding="utf-8", newline="") as stream:
        assert list(csv.reader(stream)) == [["No", "BODY", "resolved"], ["'=1+1", TEXT, RESOLVED], ["-2", "", ""]]


def test_the_output_is_what_its_suffix_says(resolve, tmp_path, nlp):
    for name in ("out.jsonl.gz", "out.JSON", "out.tsv", "out.spacy", "out.result"):
        resolve("a.txt", "a.txt", "-o", name)
    expected = records(resolve("a.txt", "a.txt")[0])
    assert records(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes())) == expected
    assert records((tmp_path / "out.result").read_bytes()) == expected
    assert json.loads((tmp_path / "out.JSON").read_bytes()) == expected
    assert (tmp_path / "out.tsv").read_text(encoding="utf-8").splitlines()[2] == f"a.txt\t{TEXT}\t{RESOLVED}"
    assert [doc._.coref_resolved for doc in DocBin().from_disk("out.spacy").get_docs(nlp.vocab)] == [RESOLVED] * 2
    for name in ("out.xlsx", "out.pdf", "out.jsonl.zip"):
        assert "cannot write" in resolve("a.txt", "-o", name, status=1)[1][0] and not os.path.exists(name)


@pytest.mark.parametrize("name", ["a.txt", "b.jsonl", "c.csv", "d.html"])
def test_a_source_in_a_folder_is_never_written_over(resolve, tmp_path, name):
    sources = {"a.txt": TEXT, "b.jsonl": jsonl({"text": TEXT}), "c.csv": "text,resolved\nA fault.,no", "d.html": PAGE}
    (tmp_path / name).write_text(sources[name], encoding="utf-8")
    assert "both input and output" in resolve(".", "-o", f"../{tmp_path.name}/{name}", status=1)[1][0]
    assert (tmp_path / name).read_text(encoding="utf-8") == sources[name]


@pytest.mark.parametrize("name", ["out.jsonl", "out.json", "out.html"])
def test_what_looks_like_earlier_output_is_an_input_too(resolve, tmp_path, name):
    resolve(".", "-o", name)
    first = (tmp_path / name).read_bytes()
    assert "both input and output" in resolve(".", "-o", name, status=1)[1][0]
    assert (tmp_path / name).read_bytes() == first


def test_a_field_of_the_users_is_kept(resolve, tmp_path):
    own = {"text": TEXT, "resolved": "no", "clusters": 4, "edits": 2}
    (tmp_path / "in.jsonl").write_text(jsonl({"text": TEXT}, own, own))
    out, warnings = resolve("in.jsonl", "--details")
    first, second, _ = records(out)
    assert first["resolved"] == second["hiercoref_resolved"] == RESOLVED and second["hiercoref_clusters"] == CLUSTERS
    assert second.items() >= own.items()
    assert len(warnings) == 3 and 'in.jsonl:2: "resolved"' in warnings[1] and '"hiercoref_resolved"' in warnings[1]
    out, [warning] = resolve("in.jsonl", "--format", "csv")
    rows = [(row["resolved"], row["hiercoref_resolved"]) for row in csv.DictReader(io.StringIO(out))]
    assert rows == [("", RESOLVED), ("no", RESOLVED), ("no", RESOLVED)] and "hiercoref_resolved" in warning


def test_the_result_for_an_annotated_file_is_scored_and_not_its_key(resolve, tmp_path):
    (tmp_path / "key.jsonl").write_text(jsonl({"text": TEXT, "clusters": [[[0, 5], [6, 10]]]}))
    resolve("key.jsonl", "-o", "out.jsonl")
    with pytest.warns(UserWarning, match="hiercoref_clusters"):
        assert read_corpus("out.jsonl")[0].clusters == [[(0, 10), (26, 28)]]


@pytest.mark.parametrize(("name", "layout"), [("in.jsonl", "{}"), ("in.json", "[{}]")])
def test_numbers_come_back_as_they_were(resolve, tmp_path, name, layout):
    numbers = f"[1e999, -2.50, 0.12345678901234567890123, 1E-999, -0, {'9' * 5000}, Infinity, 7]"
    (tmp_path / name).write_text(layout.format(f'{{"id": 1e999, "sizes": {numbers}, "text": ""}}'))
    assert resolve(name)[0].startswith(f'{{"id": 1e999, "sizes": {numbers}, "text": ""')
    assert f'1e999,"{numbers}"' in resolve(name, "--format", "csv")[0]


def test_a_page_is_written_in_the_encoding_that_it_names(resolve, tmp_path):
    (tmp_path / "b.html").write_text(f"<meta charset=macintosh><p>{TEXT}", encoding="mac_roman")
    assert resolve("b.html", "--format", "text") == (f"<meta charset=utf-8><p>{RESOLVED}", [])


def test_a_message_is_decoded(resolve, tmp_path):
    message = f"Subject: News\nContent-Type: text/plain; charset=macintosh\n\n{TEXT}"
    (tmp_path / "b.eml").write_bytes(message.encode("mac_roman"))
    assert records(resolve("b.eml")[0]) == [{"id": "b.eml", "text": TEXT, "clusters": CLUSTERS, "resolved": RESOLVED}]
    (tmp_path / "in.jsonl").write_text(jsonl({"text": message}))
    [record] = records(resolve("in.jsonl", "--markup", "email")[0])
    assert record == {"text": message, "body": TEXT, "clusters": CLUSTERS, "resolved": RESOLVED}


def test_weights_that_cannot_be_fetched_stop_the_command_once(resolve, tmp_path, nlp, monkeypatch):
    tries = []

    def fail(doc):
        tries.append(doc)
        raise WeightsError("Could not download the encoder (HTTP 503).")

    monkeypatch.setattr(nlp.get_pipe("hier_coref"), "check", fail)
    (tmp_path / "in.jsonl").write_text(jsonl(*[{"text": TEXT}] * 5))
    assert resolve("in.jsonl", status=1) == ("", ["error: Could not download the encoder (HTTP 503)."])
    assert len(tries) == 1


def test_a_trial_that_fails_is_the_only_work_done():
    numbers = itertools.count()
    with pytest.raises(ValueError, match="invalid literal"):
        next(ordered_map(int, numbers, 2, trial="x"))
    assert next(numbers) == 0


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_folder_follows_links_and_passes_over_a_table_without_texts(resolve, tmp_path):
    (tmp_path / "top").mkdir()
    (tmp_path / "top" / "linked").symlink_to(tmp_path)
    (tmp_path / "top" / "index.csv").write_text("file,year\na.txt,1999\n")
    out, [warning] = resolve("top")
    assert [record["id"] for record in records(out)] == ["top/linked/a.txt"] and "index.csv" in warning


def test_an_overlong_line_loses_only_itself(resolve, tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_LINE_CHARS", 100)
    (tmp_path / "in.jsonl").write_text(jsonl({"text": TEXT}, {"text": "x" * 200}, {"text": TEXT}))
    out, [error] = resolve("in.jsonl", status=1)
    assert len(records(out)) == 2 and "in.jsonl:2: the line is longer" in error


def test_a_long_text_shows_progress_on_a_terminal_only(resolve, monkeypatch):
    monkeypatch.setattr(parsing, "PIECE_CHARS", 30)
    assert resolve("a.txt")[1] == []
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = "".join(resolve("a.txt")[1])
    assert "Parsing:   0%" in shown and "Linking:   0%" in shown


def test_filters(resolve):
    assert resolve("a.txt", "--format", "text", "--annotate")[0] == TEXT.replace("He", "He [Peter Lund]")
    assert resolve("a.txt", "--format", "text", "--entity-type", "gpe,org")[0] == TEXT


def test_a_saved_pipeline_keeps_its_settings_unless_a_flag_changes_them(resolve, tmp_path):
    saved = spacy.load("en_core_web_sm")
    saved.add_pipe("hier_coref", name="coref", config={"singletons": True, "spans_prefix": "mine"})
    saved.to_disk("saved")
    (tmp_path / "mine.py").write_text(
        "import numpy, spacy\n"
        "spacy.registry.misc('never_links', func=lambda: lambda graph, threshold: numpy.arange(len(graph)))\n"
    )
    [record] = records(resolve("a.txt", "--model", "saved", "--code", "mine.py", "--decoder", "never_links")[0])
    assert [[0, 10]] in record["clusters"] and record["resolved"] == TEXT


def test_the_pipeline_is_loaded_afresh_when_its_vocabulary_has_grown(resolve, tmp_path, monkeypatch, loads):
    monkeypatch.setattr(workers, "MOST_NEW_STRINGS", 0)
    monkeypatch.setattr(parsing, "TEXTS_PER_BATCH", 1)
    (tmp_path / "in.jsonl").write_text(jsonl(*({"text": f"unheardof{number}"} for number in range(3))))
    assert len(records(resolve("in.jsonl")[0])) == 3 <= len(loads)


def test_threads_reach_the_component(resolve, monkeypatch, nlp):
    seen = []
    monkeypatch.setattr(workers, "_load", lambda model, settings: seen.append(settings) or nlp)
    resolve("a.txt", "--threads", "3", "--weights", "accurate")
    workers.worker_pipeline("a host")
    assert seen == [{"threads": 3, "weights": "accurate"}, {"threads": 1}]
    assert list(ordered_map(os.getenv, ["OMP_NUM_THREADS"], 2)) == [os.getenv("OMP_NUM_THREADS", "1")]


def test_two_processes_print_the_same(resolve, tmp_path, monkeypatch):
    monkeypatch.setattr(parsing, "TEXTS_PER_BATCH", 3)
    (tmp_path / "in.jsonl").write_text(jsonl(*({"id": n, "text": f"{TEXT} " * (n % 5)} for n in range(30))))
    alone = resolve("in.jsonl", "--format", "conllu")
    assert resolve("in.jsonl", "--format", "conllu", "--n-process", "2") == alone
    assert alone[0].count("# newdoc") == 30


def test_workers_read_only_a_little_ahead():
    numbers = itertools.count()
    results = ordered_map(str, numbers, 2)
    assert list(itertools.islice(results, 50)) == [str(number) for number in range(50)]
    results.close()
    assert next(numbers) <= 50 + 2 * (AHEAD + 1)


def test_a_worker_that_dies_is_an_error_and_no_hang():
    with pytest.raises(HierCorefError, match="worker process died"):
        list(ordered_map(os._exit, [1], 2))


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_output_streams_and_a_closed_pipe_ends_it_quietly():
    command = [sys.executable, "-m", "spacy_hiercoref", "resolve", "-"]
    batch = jsonl({"text": TEXT}).encode() * parsing.TEXTS_PER_BATCH
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(batch)
        for _ in range(parsing.TEXTS_PER_BATCH):  # while the input is still open
            assert json.loads(process.stdout.readline())["resolved"] == RESOLVED
        process.stdout.close()
        process.stdin.write(batch)
        assert (process.stderr.read(), process.wait()) == (b"", 141)
