import json

import pytest

from spacy_hiercoref import HierCorefError, get_edits, resolve
from spacy_hiercoref.rewrite import edits, ranker


@pytest.fixture
def doc(annotated):
    return annotated(
        "{Ines}1 joined {Siemens}2. {She}1 likes {it}2@.3 and {her}1 desk. {The firm's}2 owner pays {her}1.",
        labels={1: "PERSON", 2: "ORGANIZATION"},
    )


def texts(doc, **filters):
    return [edit.text for edit in get_edits(doc, **{"min_probability": 0, **filters})]


def test_entity_types(doc):
    assert texts(doc, entity_types=["PERSON"]) == ["Ines", "Ines's", "Ines"]
    assert texts(doc, entity_types="ORGANIZATION") == texts(doc, entity_types={"ORG"}) == ["Siemens"]
    assert texts(doc, entity_types=[]) == []


def scores(doc):
    return [edit.score for edit in get_edits(doc, min_probability=0)]


def test_least_probability(doc, monkeypatch):
    least = min(scores(doc))
    assert len(texts(doc, min_probability=least)) == 4
    monkeypatch.setattr(edits, "DEFAULT_IN_SHORT_TEXT", least + 0.01)
    assert (
        texts(doc, min_probability=least + 0.01)
        == [edit.text for edit in doc._.coref_edits]
        == ["Ines", "Ines's", "Ines"]
    )
    monkeypatch.setattr(edits, "DEFAULT_IN_SHORT_TEXT", least)
    assert len(doc._.coref_edits) == 4


def test_an_unsure_pronoun_stays_inside_a_main_too(annotated):
    doc = annotated("{Ivo}1 sold {{his}1@.2 van}2. {It}2 was old.")
    assert resolve(doc) == "Ivo sold his van. His van was old."


def test_a_pronoun_before_the_name_depends_on_the_names_link(annotated):
    unsure, sure = (
        scores(annotated(f"{{He}}1 ran and {{he}}1 fell. {{Ivo}}1@{link} got up.")) for link in (".2", ".9")
    )
    assert len(unsure) == 2 and max(unsure) < min(sure)


def test_every_link_back_to_the_name_counts(annotated, monkeypatch):
    monkeypatch.setattr(ranker, "HEAD_START", 1)  # so that it is always the name's score

    def last(first=".9", second=".9", third=".9"):
        marked = f"{{Ivo Maric}}1 ran. {{The man}}1@{first} fell, and {{he}}1@{second} wept. {{He}}1@{third} left."
        return scores(annotated(marked))[-1]

    assert 0 < max(last(first=".3"), last(second=".3"), last(third=".3")) < last() < 1


@pytest.mark.parametrize(
    ("surer", "less_sure"),
    [
        ("{Ivo}1 ran. {Ivo}1 fell. {He}1@.7 wept.", "{Ivo}1 fell. {He}1@.7 wept."),
        ("{Ivo}1 fell. {He}1@.7 wept.", "We sat with {Ivo}1. {He}1@.7 wept."),
        ("{Ivo}1 fell. {He}1@.7 wept.", '"{Ivo}1 fell." {He}1@.7 wept.'),
        ("{Ivo}1 fell. {He}1@.7 wept. {He}1 hurt.", "{Ivo}1 fell. {He}1@.7 wept. {It}1 hurt."),
    ],
)
def test_the_score_weighs_more_than_the_link(annotated, surer, less_sure):
    assert scores(annotated(surer))[0] > scores(annotated(less_sure))[0]


def test_a_repeated_name_starts_the_chain_again(annotated):
    doc = annotated("{Ivo Maric}1 ran. {He}1@.2 fell. {Ivo}1@.6 rose, and {he}1@.9 left.")
    assert resolve(doc) == "Ivo Maric ran. He fell. Ivo rose, and Ivo Maric left."


def test_a_pronoun_that_is_far_from_the_name_takes_the_nearest_sure_words(annotated):
    doc = annotated("{Ivo Maric}1 ran. {The cook}1@.2 rose. {The cook}1@.99 ate. {He}1@.9 left.")
    assert texts(doc, min_probability=0.6) == ["The cook"]
    doc = annotated("{Ivo Maric}1 ran. {The cook}1@.9 rose. {The cook}1@.99 ate. {He}1@.9 left.")
    assert texts(doc) == ["Ivo Maric"]


def test_the_nearest_words_stand_in_where_the_main_ones_break_agreement(annotated):
    doc = annotated("{The choir}1 came on. {The singers}1 bowed. {They}1 are tired.")
    assert resolve(doc).endswith("The singers are tired.")


def test_descriptions(doc):
    assert "Siemens's owner pays Ines." in resolve(doc, descriptions=True)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("{The winner}1 was {Ivo Maric}1.", "The winner was Ivo Maric."),
        ("{Ivo Maric}1 is {the winner}1.", "Ivo Maric is the winner."),
        ("{Ivo Maric}1 won. {Maric}1 is {a cook}1.", "Ivo Maric won. Maric is a cook."),
        ("{A cook}1 won. {The man}1 bowed.", "A cook won. The man bowed."),
        ("{Ines}1 has {Rex}2. {{Her}1 dog}2 bites.", "Ines has Rex. Rex bites."),
    ],
)
def test_which_descriptions_give_way(annotated, marked, expected):
    assert resolve(annotated(marked), descriptions=True) == expected


def test_spans_to_leave_alone(doc):
    last = list(doc.sents)[-1]
    assert texts(doc, skip=[last]) == texts(doc, skip=last) == ["Ines", "Siemens", "Ines's"]
    assert texts(doc, skip=[(0, len(doc.text)), (3, 5)]) == []


def test_first_only(annotated):
    doc = annotated("{Ivo}1 fed {his}1 cat. {He}1 hid {his}1 key. {His}1 bus came, and {he}1 left.")
    expected = ["Ivo fed his cat.", "Ivo hid his key.", "Ivo's bus came, and he left."]
    assert [resolve(sentence, first_only=True) for sentence in doc.sents] == expected
    assert resolve(doc, first_only=True, chunks=doc.sents) == " ".join(expected)
    assert resolve(doc, first_only=True) == doc.text


def test_annotate(annotated):
    doc = annotated("{The choir}1 sang. {They}1're proud of {their}1 hall.")
    assert resolve(doc, mode="annotate") == "The choir sang. They're [the choir] proud of their [the choir] hall."


def test_a_span_gets_names_from_outside_and_offsets_into_the_doc(annotated):
    doc = annotated("{Ivo}1 waved. {He}1'll stay.")
    (edit,) = get_edits(doc[3:])
    assert doc[3:]._.coref_resolved == "Ivo will stay."
    assert (doc.text[edit.start_char : edit.end_char], edit.cluster) == ("He'll", doc._.coref_clusters[0])
    assert json.loads(json.dumps(edit.to_dict()))["cluster"] == 0
    assert resolve(doc[3:4]) == "He"
    assert resolve(doc[3:3]) == ""


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"min_probability": 80}, "from 0 to 1"),
        ({"min_probability": "high"}, "from 0 to 1"),
        ({"mode": "tag"}, "annotate"),
        ({"entity_types": ["person"]}, "Choose from PERSON"),
        ({"skip": ["Ines"]}, "Spans of the same Doc"),
        ({"chunks": [(0, 5)]}, "first_only"),
    ],
)
def test_bad_filters_are_named(doc, filters, message):
    with pytest.raises(HierCorefError, match=message):
        resolve(doc, **filters)


def test_a_string_is_refused():
    with pytest.raises(HierCorefError, match=r"nlp\(text\)"):
        resolve("She left.")
