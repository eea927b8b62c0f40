"""Plain texts that the shipped weights must get right. The labels are model-written."""

import re

import pytest
import spacy

# Brackets with one digit are in one cluster, and those with different digits are not.
TEXTS = [
    "[Nokia]1 cut its forecast on Monday. [The company]1 blamed weak demand.",
    "[Lena Fischer]1 joined Arvid Marine in May. [The company]2 builds ferries. [Fischer]1 likes [her]1 work.",
    "Ida grew up in [Bergen]1. [The city]1 has seven hills.",
    "[The green door]1 was locked. [The yellow door]2 was open.",
    "[Tom]1 met [Omar]2 at the gate. [He]1 gave [him]2 a key.",
    pytest.param(
        "[Peter]1 found [Martin]2 in the yard. [He]1 handed [him]2 a spade.",
        marks=pytest.mark.xfail(reason='Peter cannot be "him", but takes the share that Martin needs.', strict=True),
    ),
    "[The cashier]1 said that [he]1 had resigned. [The auditor]2 said that [she]2 had not.",
    "[The landlord]1 said that [she]1 would call.",
    "[The old man]1 chased [the ducks]2. [They]2 flew over the wall.",
    "[Helen]1 met [Thomas]2 at the pool. [They]3 swam for an hour.",
    "[The number of visitors]1 fell. [It]1 later recovered.",
    "[The last speaker]1 was [Olivia Grant]1. [She]1 talked about bees.",
    '"Are [you]1 ready?" [Thomas]2 asked.',
    "Helen: [I]1 have broken [my]1 glasses.\nThomas: [I]2 can mend [your]1 glasses.",
    "[It]1 is snowing. [It]2 is too early to leave.",
    "[The Port of Oslo]1 is full. [The Port of Riga]2 has room. Ships avoid [the Port of Oslo]1.",
    "[Nora Pike]1 keeps bees. [Nora Webb]2 keeps goats. We buy honey from [Nora Pike]1.",
    "[Miss Ferris]1 teaches the flute. [Mrs. Ferris]2 runs the inn. Pupils adore [Miss Ferris]1.",
    "[Robert Klein]1 chairs the club. Nobody has seen [Bob]1 miss a meeting.",
    '[Maya Chen]1 (the "Tenant") rents the flat. [Tenant]1 shall pay monthly.',
    "We tried [Postgres]1 and [MySQL]2. [The former]1 was faster, but [the latter]2 was simpler.",
    "[Vera]1 waved. [The porter]2 greeted [her]1.",
    "[Anton]1 rang the shop. [The florist]2 promised [him]1 tulips.",
    "[Volvo]1 undercut [Scania]2. [The two firms]3 lost money.",
    "did [sarah]1 call? [she]1 said [tom]2 was sick",
    "[Kessel]1 was founded by [Ivan Ortiz]2. Where was [he]2 born?",
]


@pytest.mark.parametrize("marked", TEXTS)
def test_links(nlp, marked):
    doc, found = nlp(re.sub(r"\[|\]\d", "", marked)), []
    for before, match in enumerate(re.finditer(r"\[(.*?)\](\d)", marked)):
        start = match.start() - 3 * before
        found.append((match[2], doc.char_span(start, start + len(match[1]))._.coref_cluster or object()))
    for label, cluster in found:
        assert [cluster == other for _, other in found] == [label == other for other, _ in found], doc._.coref_clusters


@pytest.mark.parametrize(
    ("text", "label"),
    [("Sandvik smiled. She knew that she had won.", "PERSON"), ("The mare kicked her stall.", "UNK")],
)
def test_he_and_she_decide_a_doubtful_type(nlp, text, label):
    assert [cluster.label for cluster in nlp(text)._.coref_clusters] == [label]


def test_a_town_keeps_its_type_beside_a_person_of_the_same_name(host):
    names = {"Lisbon Hart": {"aliases": []}, "Lisbon": {"aliases": []}}
    pipe = spacy.blank("en", vocab=host.vocab).add_pipe("hier_coref", config={"names": names})
    doc = pipe(host("Mrs. Lisbon Hart sang. " + "The ferry sailed to Lisbon. " * 6))
    assert doc[-2:-1]._.coref_cluster.label == "GPE"
