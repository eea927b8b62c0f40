import itertools

import pytest

from spacy_hiercoref import Collection, resolve_text
from spacy_hiercoref.collection.linking import MOST_VERTICES

# The name in question, and the texts of each entity that has it.
CASES = {
    "a firm's forms": ("Corvane", ["Corvane Ltd makes pumps.", "CORVANE LIMITED was fined.", "Banks lent to Corvane."]),
    "the same full name in unrelated texts": (
        "Lindgren",
        ["Astrid Lindgren spoke at the dinner.", "The report was signed by Astrid Lindgren."],
    ),
    "a surname goes by its context": (
        "Hale",
        ["Ann Hale runs Corvane, a maker of pumps.", "Corvane gave Hale a bonus for selling more pumps."],
        ["Tom Hale won the cycling race in Ghent.", "Hale crashed in the next race in Ghent."],
    ),
    "a surname beside one other name": ("Aas", ["Lumera Inc. hired Nora Aas.", "Ms. Aas has left Lumera, she said."]),
    "a surname with no context": (
        "Hale",
        ["Tom Hale won the cycling race in Ghent."],
        ["The bill was paid by Mr. Hale."],
    ),
    "a bare surname twice": (
        "Aas",
        ["Ms. Aas has left Lumera, she said."],
        ["Mr. Lund rang. Aas declined to comment."],
    ),
    "a title and a surname twice": ("Smith", ["Mr. Smith opened a shop."], ["Mr. Smith fell off a horse."]),
    "a surname that fits two": (
        "Hale",
        ["Tom Hale won the race in Ghent."],
        ["Paul Hale won the race in Ghent."],
        ["Mr. Hale won the race in Ghent."],
    ),
    "namesakes": (
        "Paul Renner",
        ["Paul Renner, a violinist, played a sonata in Vienna.", "The violinist Paul Renner gave a concert in Vienna."],
        ["Paul Renner, a plumber, was fined for a leaking boiler in Derby."],
    ),
    "a person and a place": (
        "Victoria",
        ["Victoria Lund teaches chemistry. Her pupils like her."],
        ["The ferry sails from Seattle to Victoria."],
    ),
    "a person and a firm": (
        "Shell",
        ["Nora Shell sang in Texas. Shell is known for her ballads."],
        ["Shell opened a refinery in Texas. Profits at Shell have doubled."],
    ),
    "numbers": ("Voyager", ["NASA launched Voyager 1 in 1977."], ["NASA launched Voyager 2 in 1977."]),
    "generations": ("Tom Hale", ["Tom Hale Sr. ran the mill in Derby."], ["Tom Hale Jr. ran the mill in Derby."]),
    "brackets": ("Orm", ["We visited Orm (lake) in Sweden."], ["We visited Orm (town) in Sweden."]),
    "what follows of": ("Bank", ["The Bank of Peru cut its rate."], ["The Bank of Chile cut its rate."]),
    "another order": ("Univ", ["The University of Oulu hired a chemist.", "Oulu University has a new library."]),
    "accents": ("land", ["Bjørn Håland sold a farm in Norway.", "Bjorn Haland bought a boat in Norway."]),
}


@pytest.mark.parametrize("kind", CASES)
def test_in_any_order(nlp, kind):
    name, *entities = CASES[kind]
    packed = {text: Collection.pack(resolve_text(nlp, text)) for texts in entities for text in texts}
    for order in itertools.permutations(packed.items()):
        collection = Collection()
        collection.add(None, order)
        found = [one for one in collection.entities if name.lower() in " ".join(one.aliases).lower()]
        assert sorted(sorted(entity.documents) for entity in found) == sorted(map(sorted, entities))


def test_an_entity_in_many_documents_stays_one_and_small(nlp):
    texts = ["Ann Hale runs Corvane.", "Corvane paid Ms. Hale a bonus.", "Ann Hale, a chemist, left Corvane for Oslo."]
    packed = [Collection.pack(resolve_text(nlp, text)) for text in texts]
    collection = Collection()
    collection.add(None, enumerate(packed * 20))
    [ann] = collection.find("Ann Hale")
    assert len(ann.documents) == 60 and collection._store.value("SELECT count(*) FROM vertices") <= 3 * MOST_VERTICES


@pytest.mark.parametrize("text", ["It rained in Paris.", "We thanked Mr. Hale.", "Corvane fell.", "Ann Hale left."])
def test_copies_of_a_document_give_one_entity(nlp, text):
    collection = Collection()
    collection.add(None, dict.fromkeys(range(40), Collection.pack(nlp(text))))
    assert [len(entity.documents) for entity in collection.entities] == [40]
