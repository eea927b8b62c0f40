"""The settings of `hier_coref`. The links asserted here are ones that any weights should get."""

from dataclasses import replace

import pytest
import spacy
from spacy.lang.en import English
from spacy.pipeline.functions import merge_entities
from spacy.tokens import Doc, Span

from spacy_hiercoref import HierCorefError, get_clusters
from spacy_hiercoref.decode.decoders import DECODERS

TEXT = "Ines Duarte sold her van. She misses it."
INES = ["Ines Duarte", "her", "She"]
STORY = (
    "Ines Duarte runs a bakery in Porto. She opened the bakery in 2019 with Omar Haddad, and he still keeps its books. "
    "The customers say that they love her bread. Haddad wants a second shop, but Duarte told him that it is too soon. "
    "Porto is expensive, and the city has many bakeries. The customers hope that she will change her mind."
)


def coref(host, **config):
    return English(host.vocab, create_tokenizer=lambda _: host.tokenizer).add_pipe("hier_coref", config=config)


def texts(doc, prefix=None):
    return [[span.text for span in cluster] for cluster in get_clusters(doc, prefix)]


def linked_pairs(doc):
    return {
        (one, other) for c in get_clusters(doc) for one in c.char_offsets for other in c.char_offsets if one < other
    }


def test_the_defaults(nlp):
    doc = nlp(TEXT)
    ines = doc._.coref_clusters[0]
    assert (texts(doc)[0], ines.label) == (INES, "PERSON")
    assert all(0 < score <= 1 for score in ines.scores)
    assert list(doc.spans["coref_clusters_1"]) and doc.user_data == {}


@pytest.mark.parametrize(
    "config",
    [
        *({"decoder": value} for value in ("BestCut", "", None, 3, ["bestcut"])),
        *({"threshold": value} for value in (-0.1, 1.5, "0.5", True, [0.5])),
        *({"singletons": value} for value in ("yes", 1, None)),
        *({key: value} for key in ("mentions_key", "speakers_key", "spans_prefix") for value in ("", 3, ["a"])),
        {"spans_prefix": None},
        {"scorer": "conll"},
    ],
    ids=str,
)
def test_a_bad_setting_is_named(host, config):
    with pytest.raises(HierCorefError, match=next(iter(config))):
        coref(host, **config)


def test_an_unknown_setting(host):
    with pytest.raises(ValueError, match="greedyness"):
        coref(host, greedyness=0.5)


@pytest.mark.parametrize("decoder", DECODERS)
class TestDecoders:
    def test_an_easy_link(self, host, decoder):
        assert INES in texts(coref(host, decoder=decoder)(host(TEXT)))

    def test_a_higher_threshold_links_fewer_mentions(self, host, decoder):
        docs = [coref(host, decoder=decoder, threshold=value)(host(STORY)) for value in (0, 0.3, 0.6, 0.9, 1)]
        links = [sum(len(cluster) - 1 for cluster in get_clusters(doc)) for doc in docs]
        assert links == sorted(links, reverse=True)
        assert links[1] > links[-1] == 0

    @pytest.mark.parametrize("threshold", [0, None])
    def test_he_and_she_are_never_one(self, host, decoder, threshold):
        clusters = texts(coref(host, decoder=decoder, threshold=threshold)(host(STORY)))
        assert clusters and not any({"he", "him"} & set(c) and {"She", "she", "her"} & set(c) for c in clusters)

    @pytest.mark.parametrize("batch_size", [2, 3, 50])
    def test_a_batch_changes_no_cluster_or_score(self, host, decoder, batch_size):
        pipe, parsed = coref(host, decoder=decoder), list(map(host, [STORY, TEXT, "", STORY[36:], "She left.", STORY]))
        together = pipe.pipe([doc.copy() for doc in parsed], batch_size=batch_size)
        for one, other in zip(together, map(pipe, parsed), strict=True):
            assert [c.to_dict() for c in get_clusters(one)] == [c.to_dict() for c in get_clusters(other)]


def test_singletons(host):
    text = "Ines Duarte sold her van in Porto."
    without, with_them = (texts(coref(host, singletons=value)(host(text))) for value in (False, True))
    assert ["Porto"] in with_them
    assert [cluster for cluster in with_them if len(cluster) > 1] == without


def test_a_second_run_replaces_the_first(host):
    doc = coref(host)(host(STORY))
    assert doc._.coref_clusters
    assert coref(host, threshold=1)(doc)._.coref_clusters == []
    assert not doc.spans


def test_spans_prefix(host):
    doc = coref(host, spans_prefix="chains")(host(TEXT))
    assert {key.rpartition("_")[0] for key in doc.spans} == {"chains"}
    assert texts(doc)[0] == texts(doc, "chains")[0] == INES


class TestNames:
    def test_gender_decides(self, host):
        text = "Vey met Quill at noon. She smiled."
        for woman, man in (("Vey", "Quill"), ("Quill", "Vey")):
            names = {woman: {"gender": "feminine"}, man: {"gender": "masculine"}}
            assert texts(coref(host, names=names, threshold=0.1)(host(text))) == [[woman, "She"]]

    def test_a_name_with_dots_and_its_type(self, host):
        names = {"St. Vey Jr.": {"entity_type": "FACILITY"}}
        doc = coref(host, names=names, singletons=True)(host("We saw St. Vey Jr. on Monday."))
        assert ("St. Vey Jr.", "FACILITY") in [(cluster[0].text, cluster.label) for cluster in get_clusters(doc)]

    def test_an_escaped_handle(self, host):
        pipe = coref(host, names={"%40vey": {"entity_type": "FACILITY"}}, singletons=True)
        assert "FACILITY" in [cluster.label for cluster in get_clusters(pipe(host("We thanked @vey today.")))]


class TestGivenMentions:
    def run(self, host, spans, text=TEXT, **config):
        doc = host(text)
        doc.spans["mine"] = [Span(doc, start, end) for start, end in spans]
        return coref(host, mentions_key="mine", **config)(doc)

    def test_only_they_are_linked(self, host):
        assert texts(self.run(host, [(6, 7), (0, 2)])) == [["Ines Duarte", "She"]]

    def test_with_singletons_each_comes_back_once(self, host):
        spans = [(0, 2), (0, 2), (0, 1), (1, 4), (2, 3), (5, 6), (4, 8), (0, 10), (3, 3), (10, 10)]
        doc = self.run(host, spans, singletons=True)
        kept = sorted((span.start, span.end) for cluster in get_clusters(doc) for span in cluster)
        assert kept == sorted({(start, end) for start, end in spans if start < end})

    def test_whitespace_at_the_ends_is_dropped(self, host):
        doc = self.run(host, [(0, 4), (3, 4), (6, 7)], "\nInes Duarte\nleft. She waved.")
        assert texts(doc) == [["Ines Duarte", "She"]]

    def test_none_given(self, host):
        assert texts(self.run(host, [], singletons=True)) == []

    def test_a_missing_group(self, host):
        with pytest.raises(HierCorefError, match=r"Set doc.spans\['mine'\]"):
            coref(host, mentions_key="mine")(host(TEXT))

    def test_entities(self, host):
        doc = host("Microsoft hired Omar Haddad in Paris. Microsoft pays well.")
        doc.spans["ents"] = doc.ents
        assert texts(coref(host, mentions_key="ents")(doc)) == [["Microsoft", "Microsoft"]]
        assert doc.ents[0]._.coref_cluster.ents == [doc.ents[0], doc.ents[-1]]

    @pytest.mark.parametrize("between", [lambda doc: doc, merge_entities])
    def test_from_hier_mentions(self, host, between):
        doc = spacy.blank("en").add_pipe("hier_mentions")(host(TEXT))
        assert INES in texts(coref(host, mentions_key="mentions")(between(doc)))

    def test_each_doc_of_a_batch_has_its_own(self, host):
        docs = [host(TEXT), host(""), host(TEXT)]
        docs[0].spans["mine"], docs[2].spans["mine"] = [docs[0][:2], docs[0][6:7]], [docs[2][:2], docs[2][3:4]]
        found = map(texts, coref(host, mentions_key="mine").pipe(docs))
        assert list(found) == [[["Ines Duarte", "She"]], [], [["Ines Duarte", "her"]]]


def test_a_pretokenised_doc(nlp):
    doc = nlp(Doc(nlp.vocab, words=["Ines", "Duarte", "sold", "her", "van", ".", "She", "misses", "it", "."]))
    assert texts(doc)[0] == INES


def test_a_doc_with_only_universal_tags(host):
    doc = Doc(
        host.vocab,
        words=["Maria", "sold", "her", "van"],
        pos=["PROPN", "VERB", "PRON", "NOUN"],
        heads=[1, 1, 3, 1],
        deps=["nsubj", "root", "nmod:poss", "obj"],
    )
    assert texts(coref(host)(doc)) == [["Maria", "her"]]


class TestSpeakers:
    def speakers(self, host, key="speakers", between=lambda doc: doc, **config):
        """Who the model takes to say each "I", numbered from 1."""
        doc = host("I moved to New York City. I like my job. I stayed. I like my garden.")
        doc.spans[key] = [Span(doc, 0, 12, "Ines"), Span(doc, 12, len(doc), "Omar")]
        tokens = coref(host, **config).analyse([between(doc)]).mentions.tokens
        keys = [int(tokens["speaker"][token.i]) for token in doc if token.text == "I"]
        return [list(dict.fromkeys([0, *keys])).index(key) for key in keys]

    def test_each_turn_has_its_speaker(self, host):
        assert self.speakers(host) == self.speakers(host, "turns", speakers_key="turns") == [1, 1, 2, 2]

    def test_turns_under_another_key_are_not_read(self, host):
        assert self.speakers(host, "turns") == self.speakers(host, speakers_key=None) == [0, 0, 0, 0]

    def test_turns_set_before_a_retokenizer(self, host):
        assert self.speakers(host, between=merge_entities) == [1, 1, 2, 2]


class TestCategory:
    @pytest.fixture
    def pipe(self, host):
        """With a model for "silent" Docs that links nothing."""
        pipe = coref(host)
        overall = pipe.resolver.linker()
        silent = replace(overall, thresholds={"bestcut": 1.0})
        pipe.resolver = replace(pipe.resolver, linkers=[overall, silent], categories={"silent": 1})
        return pipe.from_bytes(pipe.to_bytes())

    def test_each_doc_of_a_batch_gets_its_own_model(self, host, pipe):
        docs = [host(TEXT) for _ in range(4)]
        for doc, category in zip(docs, [None, "silent", "unheard of", "silent"], strict=True):
            doc._.coref_category = category
        assert [doc._.has_coref for doc in pipe.pipe(docs)] == [True, False, True, False]

    def test_not_a_string(self, host, pipe):
        doc = host(TEXT)
        doc._.coref_category = 3
        with pytest.raises(HierCorefError, match=r"coref_category.*a string"):
            pipe(doc)


def test_the_clusters_survive(nlp, round_trip):
    doc = nlp(STORY)
    before = linked_pairs(doc)
    assert before and linked_pairs(round_trip(doc)) == before


def test_the_clusters_survive_merge_entities(nlp):
    doc = nlp(STORY)
    before = linked_pairs(doc)
    assert before and linked_pairs(merge_entities(doc)) == before


def test_from_docs_keeps_clusters_apart(nlp):
    docs = [nlp(TEXT), nlp(STORY)]
    assert texts(Doc.from_docs(docs)) == texts(docs[0]) + texts(docs[1])


def test_after_merge_entities(host):
    doc = merge_entities(host(TEXT))
    assert doc[0].text == "Ines Duarte"
    assert INES in texts(coref(host)(doc))


def test_the_key_of_an_entry_with_aliases_names_its_cluster(host, round_trip):
    names = {"Dr. Helen Orme": {"aliases": ["Nell", "Miss Orme"]}, "Omar": {"gender": "masculine"}}
    doc = round_trip(coref(host, names=names)(host("Nell said that she was late. Omar waved his hat at Miss Orme.")))
    assert [(cluster.name, cluster.aliases) for cluster in get_clusters(doc)] == [
        ("Dr. Helen Orme", ["Nell", "Miss Orme"]),
        ("Omar", ["Omar"]),
    ]
    assert doc._.coref_resolved.startswith("Nell said that Dr. Helen Orme was late.")
