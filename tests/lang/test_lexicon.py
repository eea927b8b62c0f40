import numpy as np
import pytest

from spacy_hiercoref.lang.keys import phrase_key
from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.lang.lexicon import COARSE_WORD_CLUSTERS, NAME_GENDERS, WORD_CLUSTERS
from spacy_hiercoref.lang.wordnet import CONCEPT_TYPES, CONCEPTS, SEMANTIC_CLASSES


@pytest.fixture
def words():
    return language_for("en").lexicon.words


@pytest.fixture
def synsets():
    return language_for("en").lexicon.synsets


def row(phrase):
    return language_for("en").lexicon.rows(np.array([phrase_key(phrase.split())], dtype=np.uint64))[0]


def sense(word):
    return language_for("en").lexicon.words.senses[row(word), 0]


def test_an_unknown_word_gets_the_empty_row(words):
    assert row("zzqxv") == 0 and not any(column[0].any() for column in words)


def test_keys_are_sorted_and_references_stay_inside_their_tables(words, synsets):
    assert (words.key[1:] > words.key[:-1]).all()
    assert words.lemma.max() < len(words.key) and words.vector.max() < len(language_for("en").lexicon.vectors)
    assert max(words.senses.max(), words.proper_sense.max(), synsets.antonym.max()) < len(synsets.parent)
    assert words.cluster.max() < WORD_CLUSTERS and words.coarse_cluster.max() < COARSE_WORD_CLUSTERS
    assert max(words.verb_class.max(), synsets.semantic_class.max()) < len(SEMANTIC_CLASSES)


def test_every_equivalent_concept_is_one_synset(synsets):
    assert sorted(synsets.concept[synsets.is_concept > 0]) == list(range(1, len(CONCEPTS)))


@pytest.mark.parametrize(
    ("form", "lemma"), [("cities", "city"), ("geese", "goose"), ("women", "woman"), ("boxes", "box"), ("said", "say")]
)
def test_an_inflected_form_leads_to_its_lemma(words, form, lemma):
    assert words.lemma[row(form)] == row(lemma) > 0


@pytest.mark.parametrize(
    ("name", "gender"),
    [("Margaret", "female"), ("Thomas", "male"), ("Casey", "either"), ("kettle", "not a first name")],
)
def test_first_names(words, name, gender):
    assert NAME_GENDERS[words.name_gender[row(name)]] == gender


@pytest.mark.parametrize(
    ("noun", "entity_type"),
    [
        ("plumber", "PERSON"),
        ("company", "ORGANIZATION"),
        ("river", "LOCATION"),
        ("hospital", "FACILITY"),
        ("city", "GPE"),
        ("spoon", "UNK"),
    ],
)
def test_a_noun_belongs_to_the_nearest_concept_above_it(synsets, noun, entity_type):
    assert CONCEPT_TYPES[synsets.concept[sense(noun)]] == entity_type


def test_a_name_has_a_sense_of_its_own(words, synsets):
    assert CONCEPT_TYPES[synsets.concept[words.proper_sense[row("Buenos Aires")]]] == "GPE"
    assert 0 < words.proper_sense[row("Turkey")] != sense("turkey") > 0


def test_synonyms_and_antonyms(synsets):
    assert sense("car") == sense("automobile") > 0
    assert synsets.antonym[sense("husband")] == sense("wife")


def test_a_hypernym_is_a_proper_ancestor(synsets):
    for word in ("oak", "violin", "plumber"):
        ancestors = [synsets.parent[sense(word)]]
        while ancestors[-1]:
            ancestors.append(synsets.parent[ancestors[-1]])
        above = np.flatnonzero(synsets.is_hypernym(np.arange(len(synsets.parent)), sense(word)))
        assert len(above) > 3 and above.tolist() == sorted(ancestors[:-1])


def test_related_words_have_close_vectors(words):
    doctor, nurse, gravel = (
        language_for("en").lexicon.vectors[words.vector[[row("doctor"), row("nurse"), row("gravel")]]] / 127
    )
    assert doctor @ doctor == pytest.approx(1, abs=0.03)
    assert doctor @ nurse > 0.5 > doctor @ gravel
