import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "scripts/convert_languages"


@pytest.fixture
def readers(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPT)
    return __import__("readers")


def read(reader, folder, files, **options):
    """The text and the mentions of the first file."""
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
    document = reader("a", folder / next(iter(files)), **options)
    return document.text, [[document.text[start:end] for start, end in cluster] for cluster in document.clusters]


def conll(*sentences):
    """A word has any brackets after a slash."""
    rows = ([word.partition("/") for word in sentence.split()] for sentence in sentences)
    return "\n".join("".join(f"a\t0\t0\t{word}\t{mark or '-'}\n" for word, _, mark in row) for row in rows)


def test_a_play_has_a_paragraph_for_each_turn(readers, tmp_path):
    play = conll("Ein/(2 Hof/2) ./9)", "LOTTE/(1 ./1)", "Ich/(1) hab ' s : » Nein « !")
    assert read(readers.gerdracor, tmp_path, {"a.conll": play}) == (
        "Ein Hof.\n\nLOTTE. Ich hab's: »Nein«!",
        [["LOTTE", "Ich"]],
    )


def test_unexpressed_subjects_are_kept_apart(readers, tmp_path):
    article = """<article><sentence><sn entity="e1"><n wd="Ana_Ruiz"/></sn><grup.verb><v wd="es"/></grup.verb>
    <sn entity="e1" coreftype="pred"><n wd="jueza"/></sn><f wd="."/></sentence>
    <sentence><f wd="¿"/><sn entity="e1" coreftype="ident" elliptic="yes" func="suj"/>
    <grup.verb><v wd="Ha"/><v wd="visto"/></grup.verb><d entity="e1" coreftype="ident" wd="su"/><n wd="casa"/>
    <f wd="?"/></sentence></article>"""
    text = "Ana Ruiz es jueza. ¿Ha visto su casa?"
    assert read(readers.ancora, tmp_path, {"a.xml": article}) == (text, [["Ana Ruiz", "su"]])
    assert read(readers.ancora, tmp_path, {"a.xml": article}, subjects=True) == (text, [["Ana Ruiz", "Ha", "su"]])


def test_only_coreference_joins_brat_mentions(readers, tmp_path):
    marks = "T1\tX 5 10\tKari \nT2\tX 17 20\thun\nT3\tX 0 4\tNytt\n"
    marks += "R1\tBridging Arg1:T3 Arg2:T1\nR2\t{} Arg1:T2 Arg2:T1\n"
    given = "Nytt\nKari sa at  hun « sov » .\n"
    text, clusters = read(readers.narc, tmp_path, {"a.ann": marks.format("Coref"), "a.txt": given})
    assert (text, clusters) == ("Nytt\n\nKari sa at hun «sov».", [["Kari", "hun"]])
    assert read(readers.french_litbank, tmp_path, {"a.ann": marks.format("Coreference")}) == (given, clusters)


def test_a_novel_keeps_its_own_spacing(readers, tmp_path):
    files = {"a.conll": conll("Jan/(1) lacht - hij/(1) wint ."), "a.txt": "JAN\nlacht--hij\n\n\nwint. En zo verder."}
    assert read(readers.openboek, tmp_path, files) == ("JAN lacht--hij\n\nwint.", [["JAN", "hij"]])


def entities(file):
    """Each document's text without white space, and its clusters as offsets into that."""
    for record in map(json.loads, file.read_text(encoding="utf-8").split("\n")[:-1]):
        places = [0]
        for character in record["text"]:
            places.append(places[-1] + (not character.isspace()))
        clusters = {frozenset((places[start], places[end]) for start, end in one) for one in record["clusters"]}
        yield (record["id"], "".join(record["text"].split())), clusters


def test_the_sources_agree_with_another_conversion(shared, tmp_path):
    command = [sys.executable, SCRIPT, shared / "corpora", tmp_path, "--splits", "dev"]
    subprocess.run(command, check=True, capture_output=True)
    files = [file for file in tmp_path.iterdir() if "subjects" not in file.name]
    assert len(files) == 5
    for file in files:
        ours, theirs = dict(entities(file)), dict(entities(shared / "corpora/languages" / file.name))
        assert list(ours) == list(theirs)
        differing = sum(len(ours[key] ^ theirs[key]) for key in ours)
        assert differing < 0.02 * sum(map(len, theirs.values())), file.name
