"""Each shipped language on its real host."""

import json
import pickle
from functools import cache

import pytest
import spacy
from spacy.tokens import Doc

from spacy_hiercoref import WeightsError, explain, render
from spacy_hiercoref.cli.app import run
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.evaluation.running import run_component
from spacy_hiercoref.lang.concord import CELL_SETS
from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.model.storage import LANGUAGES_FOLDER, SHIPPED_FILE


@cache
def pipeline(code):
    nlp = pytest.importorskip(f"{code}_core_news_md").load()
    nlp.add_pipe("hier_coref")
    return nlp


def clusters(doc):
    return [[mention.text for mention in cluster] for cluster in doc._.coref_clusters]


LINKS = [
    ("de", "Greta strich ihren Zaun. Sie pfiff dabei.", [["Greta", "ihren", "Sie"]]),
    ("de", "Holger baute eine Hütte. Sie hat zwei Fenster.", [["eine Hütte", "Sie"]]),
    ("de", "Das Mädchen schlief lange. Sie hatte Fieber.", [["Das Mädchen", "Sie"]]),
    ("de", "Die Männer packten ihre Koffer.", [["Die Männer", "ihre"]]),
    ("de", "Die Hängebrücke ist gesperrt. Ein Gutachter prüft die Brücke.", [["Die Hängebrücke", "die Brücke"]]),
    ("fr", "Odile repeint sa clôture. Elle chante.", [["Odile", "sa", "Elle"]]),
    ("fr", "Gaston a construit une cabane. Elle a deux fenêtres.", [["une cabane", "Elle"]]),
    ("es", "Marisol pintó su valla. Ella cantaba.", [["Marisol", "su", "Ella"]]),
    ("es", "Ramón escribió una carta y la envió ayer.", [["Ramón", "envió"], ["una carta", "la"]]),
    ("es", "La carta llegó ayer. Nadie quiso abrirla.", [["La carta", "abrirla"]]),
    ("nl", "Saskia verfde haar hek. Ze zong erbij.", [["Saskia", "haar", "Ze"]]),
    ("nl", "Kees bouwde een huis. Het heeft twee ramen.", [["een huis", "Het"]]),
    ("nb", "Solveig malte gjerdet sitt. Hun sang.", [["Solveig", "sitt", "Hun"]]),
    ("nb", "Terje bygde en hytte. Den har to vinduer.", [["en hytte", "Den"]]),
]


@pytest.mark.parametrize(("code", "text", "expected"), LINKS)
def test_pronouns_agree_in_grammatical_gender_or_in_sex(code, text, expected):
    assert clusters(pipeline(code)(text)) == expected


@pytest.mark.parametrize("code", ["de", "es", "fr", "nb", "nl"])
def test_a_batch_with_odd_texts_is_resolved_as_each_alone_is(code):
    nlp = pipeline(code)
    texts = ["", *(text for own, text, _ in LINKS if own == code), " \n", "?", "ANNA.\nBO.\nANNA. Ja\nBO. Ja"]
    assert list(map(clusters, nlp.pipe(texts))) == [clusters(nlp(text)) for text in texts]
    doc = nlp(texts[1])
    first, second = doc._.coref_clusters[0][:2]
    assert first.text in str(explain(second, first)) and second.text in render(doc)


@pytest.mark.parametrize(
    ("code", "text", "word", "pronoun", "cells"),
    [
        ("de", "Heute kommen sie alle.", "sie", "they", "MF"),
        ("de", "Heute kommt sie allein.", "sie", "she", "f"),
        ("de", "Wann kommen Sie wieder?", "Sie", "you", "mfMF"),
        ("fr", "Elle ferme la porte.", "la", "none", "f"),
        ("fr", "Elle ferme sa porte.", "sa", "it", "mf"),
        ("es", "Lo dijo él ayer.", "él", "he", "m"),
        ("es", "Cerró el libro.", "el", "none", "m"),
        ("es", "Ayer quiso venderlas.", "venderlas", "they", "F"),
        ("es", "Siguió mirándolo.", "mirándolo", "he", "m"),
        ("es", "Ella charla con todos.", "charla", "none", "mfn"),
        ("es", "Ayer llegaron tarde.", "llegaron", "they", "MF"),
        ("es", "Ayer he comido bien.", "he", "I", "mf"),
        ("es", "Los niños llegaron tarde.", "llegaron", "none", "MF"),
        ("de", "Ich habe sie gestern gesehen.", "sie", "she", "fMF"),
        ("fr", "Il pleut. J'ai froid.", "J'", "I", "mf"),
        ("fr", "Cette écharpe, elle la porte souvent.", "la", "she", "f"),
        ("fr", "Quand viendras-tu ?", "tu", "you", "mf"),
        ("nl", "Gisteren hebben ze gezongen.", "ze", "they", "MF"),
        ("nl", "Gisteren heeft ze gezongen.", "ze", "she", "f"),
        ("nl", "De ramen zijn open.", "zijn", "none", "MF"),
    ],
)
def test_a_word_is_a_pronoun_by_its_tags(code, text, word, pronoun, cells, named):
    doc = pipeline(code)(text)
    tokens, row = read_tokens([doc]), [token.text.lstrip("-") for token in doc].index(word)
    assert (named(tokens, "pronoun")[row], CELL_SETS[tokens["cells"][row]]) == (pronoun, cells)


def test_tigers_labels_give_the_roles(named):
    tokens = read_tokens([pipeline("de")("Der Vater gab dem Kind einen Apfel aus dem Garten.")])
    assert [named(tokens, "role")[row] for row in (1, 4, 6, 9)] == ["subject", "indirect object", "object", "oblique"]


def test_lines_that_open_with_an_elided_word_are_no_play():
    tokens = read_tokens([pipeline("fr")("J'ai faim.\nL'eau bout.\nJ'attends.\nL'heure passe.")])
    assert not tokens["ends_turn_label"].any()


@pytest.mark.parametrize(
    ("code", "text", "word", "role"),
    [
        ("fr", "« Tout va bien », a déclaré Odile.", "Odile", "subject"),
        ("nl", "De kinderen zochten hun schoenen. Ze vonden ze onder de bank.", "ze", "object"),
        ("es", "Dijo que venía.", "venía", "subject"),
        ("es", "Nadie quiso abrirla.", "abrirla", "object"),
    ],
)
def test_roles_that_the_host_does_not_give(code, text, word, role, named):
    doc = pipeline(code)(text)
    assert named(read_tokens([doc]), "role")[[token.text for token in doc].index(word)] == role


def test_a_verb_is_scored_only_if_the_corpus_marks_verbs():
    nlp, text = pipeline("es"), "Marisol vendió su piano. Ahora vive en Lugo."
    component, doc = nlp.get_pipe("hier_coref"), nlp(text)
    assert clusters(doc) == [["Marisol", "su", "vive"]]
    for key in ([(0, 7), (15, 17)], [(0, 7), (15, 17), (31, 35)]):
        [result] = run_component(component, [Document("a", text, [key])], [doc])
        assert (result.response, len(result.scores[0])) == ([key], len(key))


def test_a_play_names_its_speakers_in_capitals():
    text = "FRAU ROTH. Ich friere.\n\nEMIL. Ich hole Holz.\n\nFRAU ROTH. Mir ist kalt.\n\nEMIL. Mein Ofen ist aus."
    assert clusters(pipeline("de")(text)) == [["FRAU ROTH", "Ich", "FRAU ROTH", "Mir"], ["EMIL", "Ich", "EMIL", "Mein"]]


def test_saved_weights_keep_their_language():
    component = pipeline("nl").get_pipe("hier_coref")
    blank = spacy.blank("nl")
    blank.add_pipe("hier_coref").from_bytes(component.to_bytes())
    assert pickle.loads(pickle.dumps(blank)).get_pipe("hier_coref").resolver.languages == ("nl",)


@pytest.mark.parametrize(
    ("code", "weights", "message"),
    [
        ("pt", None, "no weights for the language 'pt'.*hiercoref train"),
        ("pt", "accurate", "no weights for the language 'pt'"),
        ("de", str(SHIPPED_FILE), "weights are for 'en'.*language is 'de'"),
        ("en", str(LANGUAGES_FOLDER / "fr.zip"), "weights are for 'fr'.*language is 'en'"),
    ],
)
def test_weights_of_another_language_are_refused(code, weights, message):
    nlp = spacy.blank(code)
    component = nlp.add_pipe("hier_coref", config={"weights": weights})
    with pytest.raises(WeightsError, match=message):
        component(Doc(nlp.vocab, words=["Ela"], pos=["PRON"], heads=[0], deps=["ROOT"]))


def test_a_language_without_a_folder_is_trained_with_no_code(tmp_path):
    """The Dutch host stands in for an Afrikaans one."""
    host = pytest.importorskip("nl_core_news_md").load(exclude=["lemmatizer", "ner"])
    afrikaans = spacy.blank("af")
    afrikaans.vocab.vectors = host.vocab.vectors
    for name in host.pipe_names:
        afrikaans.add_pipe(name, source=host)
    afrikaans.to_disk(tmp_path / "host")
    for file, names in (("train", "Anna Piet Els Jan Mia Bram Lies Wim Roos Gijs"), ("dev", "Sara Tom")):
        texts = [(name, f"{name} zong. Toen {verb} hij.") for name in names.split() for verb in ("sliep", "lachte")]
        rows = ({"text": text, "clusters": [[[0, len(name)], [len(text) - 4, len(text) - 1]]]} for name, text in texts)
        (tmp_path / f"{file}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    files = [str(tmp_path / name) for name in ("train.jsonl", "dev.jsonl", "host", "model")]
    assert run(["train", *files[:2], "--model", files[2], "--output", files[3]]) == 0
    trained = spacy.load(files[3])
    assert trained.get_pipe("hier_coref").resolver.languages == ("af",)
    assert clusters(trained("Koos zong. Toen sliep hij.")) == [["Koos", "hij"]]
