import numpy as np
import pytest

from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.mentions.types import FINE_TYPES, with_types
from spacy_hiercoref.tokens.labels import GPE, PERSON

CASES = {
    "gramtype": {
        "[Helen] gave [the dog] to [him].": "name, nominal, pronoun",
        "[[She] and [Omar]] left.": "nominal, pronoun, name",
    },
    "subtype": {
        "[The baker] sold [a cake] to [this man].": "definite, indefinite, demonstrative",
        "[Every child] likes [apples] and [milk].": "quantified, bare plural, bare singular",
        "[[Her] uncle] has [three boats].": "possessed, he or she, quantified",
        "[I] told [you] that [we] sold [it] to [them].": "I, you, we, it, they",
        "[That] was on the [kitchen] table.": "demonstrative pronoun, modifier",
    },
    "entity_type": {
        "[The plumber] met [Helen Okafor].": "PERSON, PERSON",
        "[The company] is owned by [Microsoft Corporation].": "ORGANIZATION, ORGANIZATION",
        "[The river] flows past [the hospital].": "LOCATION, FACILITY",
        "[The spoon] was made in [France].": "UNK, GPE",
    },
    "gender": {
        "[He] gave [it] to [her].": "masculine, neuter, feminine",
        "[My aunt] met [the king] and [the plumber].": "feminine, masculine, unknown",
        "[Margaret Okafor] met [Thomas Lund] and [Casey Berg].": "feminine, masculine, unknown",
        "[Mrs. Thomas Lund] met [Dr. Thomas].": "feminine, unknown",
        "[Margaret Thomas] spoke. Later [Thomas] left.": "feminine, feminine",
        "[The spoon] came from [Virginia].": "neuter, neuter",
        "[Margaret and Helen] left.": "unknown",
    },
    "number": {
        "[The child] fed [the mice].": "singular, plural",
        "[I] told [you] about [them].": "singular, unknown, plural",
        "[[Helen] and [Omar]] danced.": "plural, singular, singular",
        "[A lot of companies] failed.": "plural",
        "We ate [half of the cake].": "singular",
        "[One of the teachers] met [three of the boys].": "singular, plural",
        "[Some of them] left.": "plural",
    },
    "animacy": {"[The plumber] gave [the horse] [an apple].": "animate, animate, inanimate", "[You] won.": "animate"},
    "genericity": {
        "[Cats] like [milk].": "GENERIC, GENERIC",
        "[A cat] needs [every meal].": "GENERIC, GENERIC",
        "[A cat] chased [birds].": "SPECIFIC, SPECIFIC",
        "[The cat] likes [Helen] and [her].": "SPECIFIC, SPECIFIC, SPECIFIC",
        "[Three cats] live here.": "SPECIFIC",
    },
}


@pytest.mark.parametrize(("feature", "text"), [(feature, text) for feature, texts in CASES.items() for text in texts])
def test_descriptions(marked, named, feature, text):
    assert ", ".join(named(marked(text), feature)) == CASES[feature][text]


@pytest.mark.parametrize(
    ("text", "true_head", "entity_type"),
    [
        ("[A lot of companies] failed.", "companies", "ORGANIZATION"),
        ("[Five of the teachers] left.", "teachers", "PERSON"),
        ("[Most of the students] left.", "students", "PERSON"),
        ("[The owner of the hospital] left.", "owner", "PERSON"),
    ],
)
def test_a_partitive_is_typed_by_its_true_head(marked, named, words_at, text, true_head, entity_type):
    mentions = marked(text)
    assert words_at(mentions.tokens, mentions["true_head"]) == [true_head]
    assert named(mentions, "entity_type") == [entity_type]


def test_the_sentence_chooses_a_words_sense(parsed, named):
    sentences = ["plant/NN/ROOT/0", "plant/NN/ROOT/0 living/JJ/amod/0 organism/NN/appos/0"]
    classes = named(read_tokens([parsed(sentence) for sentence in sentences]), "semantic_class")
    assert classes[0] == "artifact" != classes[1]


def test_the_mentions_of_a_name_share_one_type_within_a_doc(marked, named):
    mentions = marked("[Avalon] won. We like [Avalon].", "We like [Avalon].")
    person, place = np.eye(len(FINE_TYPES))[[PERSON, GPE]]
    typed = with_types(mentions.take(mentions.rows), np.array([person, 0.4 * person + 0.6 * place, place]))
    assert named(typed, "entity_type") == ["PERSON", "PERSON", "GPE"]


def test_a_surname_takes_the_type_of_the_full_name_before_it(marked, named):
    mentions = marked("[Lincoln] is cold. [Helen Lincoln] spoke. [Lincoln] left.", "[Lincoln] left.")
    typed = with_types(mentions.take(mentions.rows), np.eye(len(FINE_TYPES))[[GPE, PERSON, GPE, GPE]])
    assert named(typed, "entity_type") == ["GPE", "PERSON", "PERSON", "GPE"]


def test_a_name_is_read_without_its_titles_and_suffixes(marked):
    names = marked("[Dr. Thomas Lund] met [Thomas Lund Jr.] and [Thomas Lund's] son, but not [Thomas Berg].")["name"]
    assert names[0] == names[1] == names[2] != names[3]
