import pytest
import spacy

from spacy_hiercoref import Collection

# The first two texts are about one woman, and the third about a man with her surname.
TEXTS = {
    "de": (
        "Anna Brandt leitet seit Mai die Siemens AG in München. Sie will neue Fabriken bauen.",
        "Siemens zahlt Frau Brandt einen Bonus, weil die Fabriken in München gut laufen.",
        "Peter Brandt schoss am Sonntag zwei Tore in Hamburg.",
    ),
    "es": (
        "Ana Ferrer dirige Telefónica en Madrid desde mayo. Ella quiere abrir nuevas tiendas.",
        "Telefónica pagará una prima a Ferrer porque las tiendas de Madrid venden mucho.",
        "Pedro Ferrer marcó dos goles el domingo en Sevilla.",
    ),
    "fr": (
        "Anne Morel dirige Renault à Paris depuis mai. Elle veut construire des usines.",
        "Renault versera une prime à Mme Morel, car les usines de Paris tournent bien.",
        "Pierre Morel a marqué deux buts dimanche à Lyon.",
    ),
    "nb": (
        "Anne Solheim har ledet Telenor i Oslo siden mai. Hun vil åpne nye butikker.",
        "Telenor gir Solheim en bonus fordi butikkene i Oslo går godt.",
        "Per Solheim scoret to mål i Bergen på søndag.",
    ),
    "nl": (
        "Anna van Dijk leidt sinds mei Philips in Eindhoven. Zij wil nieuwe fabrieken bouwen.",
        "Philips betaalt Van Dijk een bonus, omdat de fabrieken in Eindhoven goed draaien.",
        "Pieter van Dijk scoorde zondag twee keer in Rotterdam.",
    ),
}


@pytest.mark.parametrize("code", TEXTS)
def test_a_surname_goes_by_its_context(code):
    if not spacy.util.is_package(host := f"{code}_core_news_md"):
        pytest.skip(f"needs {host}")
    nlp = spacy.load(host)
    nlp.add_pipe("hier_coref")
    collection = Collection()
    collection.add(nlp, enumerate(TEXTS[code]))
    woman, man = (collection.entities_of(id)[0] for id in (0, 2))
    assert (woman.documents, man.documents) == ([0, 1], [2])
    assert TEXTS[code][0].startswith(woman.name) and woman.type == "PERSON"
    assert [entity.documents for entity in collection.entities_of(0)[1:]] == [[0, 1], [0, 1]]
