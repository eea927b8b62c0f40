import itertools
import pickle

import pytest
import spacy
from spacy.tokens import Doc

from spacy_hiercoref import Collection, HierCorefError, resolve_text


def test_an_entity_has_its_names_and_pronouns_from_every_document(filled):
    [marta] = filled.find("marta QUILL")
    assert (marta.name, marta.type, marta.documents) == ("Marta Quill", "PERSON", ["hired", "quoted"])
    assert sorted(marta.aliases) == ["Marta Quill", "Ms. Quill"]
    assert [mention.text for mention in marta.mentions] == ["Marta Quill", "She", "Ms. Quill", "she", "she"]
    assert marta.mention_count == 5 and filled[marta.id] == marta and marta in filled.entities_of("quoted")
    for mention in marta.mentions:
        assert filled.documents[mention.document][mention.start_char : mention.end_char] == mention.text
    she = marta.mentions[1]
    assert (she.before, she.words, she.after, she.is_name) == ("", "She", " starts in Denver in May.", False)


def test_names_that_are_mentioned_once_are_entities_and_dates_are_not(filled):
    names = {entity.name for entity in filled.entities}
    assert {"Ashford", "Dover", "Denver"} <= names and not {"May", "Monday"} & names
    assert len(filled.entities) == len(names)


def test_a_part_of_a_name_is_no_entity(nlp):
    collection = Collection()
    text = "Norvane Shipping Inc. is based in Oslo. Norvane ships carry oil. Procter & Gamble's shares rose."
    collection.add(nlp, {"a": text})
    assert [entity.name for entity in collection.entities] == ["Norvane Shipping Inc.", "Oslo", "Procter & Gamble"]


def test_the_order_of_adding_makes_no_difference_here(news, filled, groups):
    for order in itertools.permutations(news.items()):
        collection = Collection()
        collection.add(None, order)
        assert groups(collection) == groups(filled)


def test_resolve_uses_the_full_name(filled):
    assert "said that Marta Quill would cut" in filled.resolve("quoted")


def test_a_full_name_is_escaped_for_the_markup_that_it_goes_into(nlp):
    collection = Collection()
    collection.add(nlp, {"a": "Harlow & Finch Ltd makes boats in Leeds."})
    collection.add(nlp, {"b": "<p><b>Acme</b> said that it would hire.</p>"}, markup="html")
    collection.merge(*(collection.entities_of(id)[0] for id in "ab"))
    assert collection.resolve("b") == "<p><b>Acme</b> said that Harlow &amp; Finch Ltd would hire.</p>"


def test_ids_last_and_one_that_was_merged_away_leads_on(news):
    collection = Collection()
    collection.add(None, {"quoted": news["quoted"]})
    before = {entity.id: entity.mentions[0][:3] for entity in collection.entities}
    collection.add(None, news)
    for id, mention in before.items():
        assert collection[id].id == id and mention in [one[:3] for one in collection[id].mentions]
    kept, merged = collection.find("Ashford")[0], collection.find("Dover")[0]
    assert collection.merge(kept, merged).id == kept.id == collection[merged.id].id


def test_adding_an_id_again_replaces_the_document_and_keeps_the_ids(nlp, filled):
    [peter] = filled.find("Peter Quill")
    filled.add(nlp, {"goal": "Peter Quill was injured in Oslo."})
    assert filled.find("Peter Quill") == [peter] and not filled.find("Dover")
    assert list(filled.documents) == ["hired", "quoted", "goal", "shares"]


def test_removing_leaves_what_would_be_there_without_the_document(news, filled, groups):
    filled.remove("hired")
    rest = Collection()
    rest.add(None, {id: packed for id, packed in news.items() if id != "hired"})
    assert groups(filled) == groups(rest) and not filled.find("Marta Quill")
    assert "Ms. Quill" in [entity.name for entity in filled.entities]
    with pytest.raises(KeyError, match="no document 'hired'"):
        filled.remove("hired")


def test_the_users_decisions_outlive_new_and_replaced_documents(news, filled):
    firm = filled.find("Brindle Foods")[0]
    other = filled.separate(firm, ["shares"])
    both = filled.merge(filled.find("Marta Quill")[0], filled.find("Peter Quill")[0])
    filled.add(None, {**news, "again": news["shares"]})
    assert "shares" in filled[other.id].documents and "shares" not in filled[firm.id].documents
    assert filled[both.id].documents == ["hired", "quoted", "goal"]
    assert "merge() or separate()" in filled.explain(firm, other).reason
    assert len(filled.merge(firm, other).documents) == 4


@pytest.mark.parametrize("documents", [[], ["goal"], ["hired", "quoted"], ["unknown"]])
def test_a_separation_that_makes_no_sense_changes_nothing(filled, groups, documents):
    before = groups(filled)
    with pytest.raises(HierCorefError):
        filled.separate(filled.find("Marta Quill")[0], documents)
    assert groups(filled) == before


def test_explain(filled):
    marta, peter, dover = (filled.find(name)[0] for name in ("Marta Quill", "Peter Quill", "Dover"))
    together = filled.explain(marta.mentions[0], marta.mentions[-1])
    assert together.joined and together.probability > 0.5 and dict(together.evidence)["other names in common"] > 0
    assert filled.explain(marta, marta) == together
    assert not filled.explain(marta.id, peter.id).joined and "another first name" in str(filled.explain(marta, peter))
    assert "too little in common" in filled.explain(marta, dover).reason


def test_every_kind_of_input_gives_the_same(nlp, host, filled, groups, round_trip):
    texts = dict(filled.documents)
    for pipeline, make in [(None, lambda text: round_trip(nlp(text))), (nlp, host), (nlp, nlp.make_doc)]:
        collection = Collection()
        collection.add(pipeline, ((id, make(text)) for id, text in texts.items()))
        assert groups(collection) == groups(filled)


def test_several_processes(nlp, filled, groups):
    collection = Collection()
    collection.add(nlp, filled.documents, n_process=2, batch_size=1)
    assert groups(collection) == groups(filled)


@pytest.mark.parametrize("bad", [7.5, "A lone \ud800.", b"plain bytes", b"hiercoref document 1\ncut"])
def test_a_bad_document_is_named_and_those_before_it_are_kept(nlp, bad):
    collection = Collection()
    with pytest.raises(HierCorefError, match="document 'bad'"):
        collection.add(nlp, [(1, "Marta Quill left."), (2, ""), (3, None), ("bad", bad), (4, "Later.")])
    assert list(collection.documents) == [1, 2, 3]


@pytest.mark.parametrize("documents", ["A text.", ["A text."], [(None, "A text.")], None])
def test_texts_need_ids(nlp, documents):
    with pytest.raises(HierCorefError, match="id"):
        Collection().add(nlp, documents)


def test_a_stream_that_fails_keeps_what_it_gave(news):
    def stream():
        yield "hired", news["hired"]
        raise OSError

    collection = Collection()
    with pytest.raises(OSError):
        collection.add(None, stream())
    assert list(collection.documents) == ["hired"]


def test_one_language(filled):
    doc = Doc(spacy.blank("de").vocab, ["Marta", "kam"], pos=["PROPN", "VERB"], heads=[1, 1], deps=["sb", "ROOT"])
    with pytest.raises(HierCorefError, match="'de'"):
        filled.add(None, {"de": doc})


def test_ids_and_names_are_data(nlp, tmp_path):
    id = "x'); DROP TABLE documents; --\0"
    with Collection(tmp_path / "a ?b#%20.db") as collection:
        collection.add(None, {id: resolve_text(nlp, "Sean O'Hara left.")})
        with pickle.loads(pickle.dumps(collection)) as copy:
            assert copy.find("Sean O’Hara")[0].documents == [id] and not copy.find("%") and not copy.find("' OR 1 --")
    assert [file.name for file in tmp_path.iterdir()] == ["a ?b#%20.db"]
