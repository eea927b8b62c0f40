import gc
import json
import re
import weakref
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from spacy.lang.en import English
from spacy.pipeline.functions import merge_entities
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_hiercoref import HierCorefError, explain, get_clusters
from spacy_hiercoref.columns.templates import Templates
from spacy_hiercoref.decode.decoders import DECODERS
from spacy_hiercoref.decode.stopping import StopModel
from spacy_hiercoref.explanations import wording
from spacy_hiercoref.explanations.replay import replay_for, span_of
from spacy_hiercoref.explanations.verdicts import Verdicts
from spacy_hiercoref.mentions.table import Mentions
from spacy_hiercoref.model.linear import Linear
from spacy_hiercoref.model.links import Links
from spacy_hiercoref.pairs.table import Pairs

TEXT = "Ines Duarte sold her old van. She misses it."
STORY = (
    "Ines Duarte runs a bakery in Porto. She opened the bakery with Omar Haddad, and he still keeps its books. "
    "The customers say that they love her bread. Haddad wants a second bakery, but Duarte told him that it is early. "
    "Porto is dear, and the city has many bakeries. The customers hope that Ines Duarte will change her mind."
)
JOINING = {"attached", "kept", "merged", "chain", "name"}


def coref(host, **config):
    return English(host.vocab, create_tokenizer=lambda _: host.tokenizer).add_pipe("hier_coref", config=config)


def with_linker(pipe, **changes):
    pipe.resolver = replace(pipe.resolver, linkers=[replace(pipe.resolver.linker(), **changes)])
    return pipe


def test_a_pronoun(nlp):
    doc = nlp(TEXT)
    why = explain(doc[3:4])
    assert (why.linked, why.reason, why.anaphor, why.antecedent) == (True, "attached", doc[3:4], doc[0:2])
    assert why.probability == pytest.approx(doc._.coref_clusters[0].scores[1], abs=1e-4)
    assert (why.decoder, why.path[0], why.notes) == ("bestcut", "all pairs", [])
    text = str(why)
    assert text.startswith('"her" [3:4] is linked to "Ines Duarte" [0:2].\n')
    assert f"Score: {why.score:+.2f}" in text and all(term.words in text for term in why.features.terms)


def test_a_pair_in_either_order_or_by_its_heads(nlp):
    doc = nlp(TEXT)
    why = explain(doc[0:2], doc[7:8])
    assert why.linked and why == explain(doc[7], doc[0:2])
    by_head = explain(doc[1], doc[7])
    assert replace(by_head, notes=[]) == why
    assert '"Duarte" [1:2] stands for the mention "Ines Duarte"' in by_head.notes[0]


def test_a_first_mention_is_explained_by_a_link_to_it(nlp):
    doc = nlp(TEXT)
    why = explain(doc[0:2])
    assert why.linked and why.antecedent == doc[0:2] and "took no antecedent" in why.notes[0]


@pytest.mark.parametrize("top", [0, 2, None])
def test_the_weights_add_up(nlp, top):
    doc = nlp(STORY)
    for cluster in doc._.coref_clusters:
        for mention in cluster:
            why = explain(mention, top=top)
            assert why.linked and why.anaphor in cluster and why.antecedent in cluster
            for total in filter(None, (why.features, why.calibration)):
                assert sum(term.weight for term in total.terms) + total.remainder == pytest.approx(total.total)
                assert top is not None or (total.others, total.remainder) == (0, pytest.approx(0, abs=1e-4))
            if why.calibration:
                assert why.probability == pytest.approx(1 / (1 + np.exp(-why.calibration.total)), abs=1e-6)
            assert top is None or (len(why.rivals) <= top and len(why.features.terms) <= 2 * top)
    assert doc._.has_coref


def test_the_score_is_the_one_that_the_decoder_got(nlp):
    doc = nlp(STORY)
    analysis = nlp.get_pipe("hier_coref").analyse([doc])
    assert len(analysis.links) > 10
    for edge in range(0, len(analysis.links), 5):
        why = explain(*(span_of(doc, analysis.mentions, analysis.links[side][edge]) for side in ("left", "right")))
        assert (why.score, why.probability) == (analysis.links["margin"][edge], analysis.graph.probability[edge])


def test_rivals_come_likeliest_first(nlp):
    doc = nlp(STORY)
    why = explain(doc[-3], top=None)
    probabilities = [rival.probability or 0 for rival in why.rivals]
    assert len(probabilities) > 5 and probabilities == sorted(probabilities, reverse=True)
    assert why.probability >= max(rival.probability or 0 for rival in why.rivals if rival.linked)
    assert all(rival.linked == (rival.span in why.anaphor._.coref_cluster) for rival in why.rivals)


def test_a_hashed_feature_shows_its_word(host):
    pipe = coref(host)
    templates = Templates(Pairs, ["left.head.word", "left.head.predicate.lemma", "left.head.preposition.word"])
    shared = Linear(templates, np.ones(templates.width, dtype=np.float32))
    doc = with_linker(pipe, scorer=replace(pipe.resolver.linker().scorer, shared=shared))(host(TEXT))
    words = {term.template: term.words for term in explain(doc[:2], doc[7], top=None).features.terms}
    assert words["left.head.word"] == 'antecedent\'s head word: "Duarte"'
    assert re.fullmatch("antecedent's predicate's lemma: .*\"(sell|sold)\"", words["left.head.predicate.lemma"])
    assert words["left.head.preposition.word"] == "antecedent's preposition: none"


def test_no_weight_is_described_by_a_hash_or_an_identifier(nlp):
    why = explain(nlp(STORY)[-3], top=None)
    terms = [part for term in why.features.terms + why.calibration.terms for part in term.parts or [term]]
    assert len(terms) > 20 and not [term.words for term in terms if re.search(r"\d{6}|[_*]", term.words)]


def test_a_feature_of_another_mention_of_the_entity_names_that_mention(host):
    pipe = coref(host)
    templates = Templates(Links, ["anchor.left.gramtype", "anchor.left.head.word", "latest.head_match"])
    features = Linear(templates, np.full(templates.width, 0.01, dtype=np.float32))
    doc = with_linker(pipe, calibration=replace(pipe.resolver.linker().calibration, features=features))(host(TEXT))
    for antecedent in (doc[:2], doc[3:4]):
        words = {term.template: term.words for term in explain(antecedent, doc[7], top=None).calibration.terms}
        assert [words[name] for name in templates.names] == [
            'entity\'s representative "Ines Duarte" (grammatical type: name)',
            'entity\'s representative "Ines Duarte" (head word: "Duarte")',
            'entity\'s latest mention "her" (head match: yes)',
        ]


@pytest.mark.parametrize("table", [Pairs, Mentions, Links])
def test_every_value_of_every_feature_has_its_own_words(table):
    for name, feature in table.features.items():
        assert len({wording.condition(table, name, value) for value in range(feature.size)}) == feature.size, name


def test_intervals_have_both_ends():
    values = ("under 1", "from 1", "from 2", "from 5")
    assert [wording.value_words(values, value) for value in range(4)] == ["0", "1", "2 to 4", "5 or more"]
    assert wording.value_words(("under 0.5", "from 0.5", "from 1"), 1) == "0.5 to 1"


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize("threshold", [0.05, None, 0.8])
def test_the_links_named_are_the_ones_that_built_the_clusters(host, decoder, threshold):
    doc = coref(host, decoder=decoder, threshold=threshold)(host(STORY))
    replay = replay_for(doc, None)
    verdicts = Verdicts(replay, lambda row: span_of(doc, replay.mentions, row))
    reasons = Counter()
    for left, right in combinations(range(len(replay.mentions)), 2):
        verdict, linked = verdicts(left, right), replay.entities[left] == replay.entities[right]
        reasons[verdict.reason] += 1
        if decoder != "bell_tree" or verdict.reason != "decoder":
            assert (verdict.reason in JOINING) == linked
        # Only the Bell tree, which weighs whole clusterings, may go without a reason of its own.
        assert decoder == "bell_tree" or f"The {decoder} decoder" not in verdict.decision
    assert reasons["agreement"] and reasons["chain"] and reasons["low_score"]


@pytest.mark.parametrize(("bias", "reason"), [(9.0, "kept"), (-9.0, "cut")])
def test_the_cut_that_split_or_kept_them(host, bias, reason):
    pipe = coref(host)
    bestcut = pipe.resolver.linker().bestcut
    with_linker(pipe, bestcut=replace(bestcut, stop=StopModel(bestcut.stop.weights * 0, bias)))
    doc = pipe(host("The engine failed. The engine stalled."))
    why = explain(doc[0:2], doc[4:6])
    assert (why.reason, why.linked, why.cut.made) == (reason, reason == "kept", reason == "cut")
    assert why.cut.sides == ([doc[0:2]], [doc[4:6]])
    assert why.cut.keep_probability == pytest.approx(bestcut.short_text_trust * (reason == "kept"), abs=1e-3)
    assert '\n  "The engine" [0:2]\n  "The engine" [4:6]' in str(why)


def test_a_graph_too_large_to_cut(nlp):
    doc = nlp("The engine failed. " * 50)
    reasons = {explain(doc[start : start + 2], top=0).reason for start in range(4, len(doc), 4)}
    assert "merged" in reasons and reasons <= JOINING


def test_names_that_are_one_entity_and_names_that_are_two(nlp):
    doc = nlp("Ines Duarte sings. Omar Duarte paints. Everyone admires Ines.")
    together, apart = explain(doc[0:2], doc[10]), explain(doc[0:2], doc[4:6])
    assert (together.linked, together.reason) == (True, "name") and "the other's first word" in together.decision
    assert (apart.linked, apart.reason) == (False, "other_name") and "another first name" in apart.decision


def test_an_ambiguous_name(nlp):
    doc = nlp("Omar Duarte sang. Paul Duarte arrived. Everyone admires Duarte.")
    assert "fits 2 entities, so its context chose one" in explain(doc[10]).decision


def test_agreement(nlp):
    doc = nlp("She came in. He left.")
    why = explain(doc[0], doc[4])
    assert (why.linked, why.reason) == (False, "agreement")


def test_a_pair_that_was_never_a_candidate(host):
    doc = with_linker(coref(host), window=1)(host("They met the mayor. I saw her. We like it."))
    why = explain(doc[0], doc[11])
    assert (why.linked, why.reason, why.probability) == (False, "not_a_candidate", None)
    assert why.features.terms and "would have got" in why.decision


def test_a_pruned_mention(host):
    pipe = coref(host)
    pipe.resolver = replace(pipe.resolver, mentions=replace(pipe.resolver.mentions, least_referential=1.1))
    doc = pipe(host(TEXT))
    for why in (explain(doc[3:6], top=None), explain(doc[3:6], doc[9], top=None)):
        assert (why.linked, why.reason) == (False, "pruned")
        assert why.features.remainder == pytest.approx(0, abs=1e-4)
        assert f"{1 / (1 + np.exp(-why.score)):.3f}" in why.decision


def test_a_span_that_is_no_mention(nlp):
    doc = nlp(TEXT)
    for why in (explain(doc[2]), explain(doc[2:2]), explain(doc[:2], doc[8:]), explain(nlp("")[:])):
        assert (why.linked, why.reason, why.score) == (False, "not_a_mention", None)
    assert 'overlap it: "her old van" [3:6]' in explain(doc[4]).decision


def test_a_mention_with_no_link(host):
    doc = coref(host, threshold=1)(host(TEXT))
    assert explain(doc[:2]).reason == "no_candidates"
    why = explain(doc[3:4])
    assert (why.linked, why.reason, why.threshold, why.antecedent) == (False, "below_threshold", 1, doc[:2])


def test_given_mentions(host):
    doc = host(TEXT)
    doc.spans["mine"] = [doc[:2], doc[7:8]]
    coref(host, mentions_key="mine")(doc)
    assert explain(doc[7]).antecedent == doc[:2]
    assert "not in doc.spans['mine']" in explain(doc[9]).decision


def test_to_dict(nlp):
    doc = nlp(STORY)
    for why in (explain(doc[-3]), explain(doc[:2], doc[-7:-5]), explain(doc[2])):
        plain = why.to_dict()
        assert json.loads(json.dumps(plain)) == plain
        assert (plain["anaphor"]["text"], plain["score"], plain["reason"]) == (why.anaphor.text, why.score, why.reason)


class TestWhichComponent:
    def test_each_doc_keeps_its_own(self, host):
        docs = [coref(host, decoder=decoder)(host(TEXT)) for decoder in DECODERS]
        gc.collect()
        assert tuple(explain(doc[7]).decoder for doc in docs) == DECODERS

    def test_of_two_it_is_the_one_that_the_attributes_show(self, host):
        doc = coref(host, threshold=1, spans_prefix="strict")(coref(host, decoder="best_first")(host(TEXT)))
        assert explain(doc[7]).decoder == "best_first"

    def test_a_copy(self, nlp):
        why = explain(nlp(TEXT).copy()[7])
        assert why.linked and why.notes == []

    def test_a_loaded_doc_needs_the_pipeline(self, nlp, host):
        doc = nlp(TEXT)
        loaded = Doc(Vocab()).from_bytes(doc.to_bytes())
        with pytest.raises(HierCorefError, match="nlp=nlp"):
            explain(loaded[7])
        with pytest.raises(HierCorefError, match='pipeline that has "hier_coref"'):
            explain(loaded[7], nlp=host)
        for given in (nlp, nlp.get_pipe("hier_coref")):
            why = explain(loaded[7], nlp=given)
            assert (why.score, why.probability, why.notes) == (explain(doc[7]).score, explain(doc[7]).probability, [])

    def test_other_settings_are_pointed_out(self, nlp, host):
        why = explain(nlp(TEXT)[7], nlp=coref(host, threshold=1))
        assert not why.linked and "explains a new run" in why.notes[-1]

    def test_a_changed_doc_is_read_again(self, nlp):
        doc = nlp(TEXT)
        explain(doc[3:4])
        assert explain(merge_entities(doc)[2:3]).antecedent == doc[0:1]

    def test_the_doc_is_neither_changed_nor_kept(self, nlp):
        doc = nlp(TEXT)
        before, alive = doc.to_bytes(), weakref.ref(doc)
        explain(doc[7])
        assert doc.to_bytes() == before and get_clusters(doc)
        del doc
        gc.collect()
        assert alive() is None


def test_bad_arguments(nlp):
    doc = nlp(TEXT)
    for arguments, options, message in [
        (["She"], {}, "a Span or a Token"),
        ([doc], {}, "not Doc"),
        ([doc[7], nlp], {}, "nlp="),
        ([doc[7], nlp(TEXT)[3]], {}, "one Doc"),
        ([doc[7], doc[7:8]], {}, "Both spans"),
        ([doc[7]], {"top": -1}, "top must"),
    ]:
        with pytest.raises(HierCorefError, match=message):
            explain(*arguments, **options)


def test_a_word_in_a_title_and_a_you_among_several_people(nlp):
    title = explain(nlp('Ines wrote a song. The song "She Sails Alone" was a hit.')[8])
    assert title.reason == "not_a_mention" and "part of a title" in title.decision
    doc = nlp("Ines: I have the plan.\nOmar: That is good.\nLena: I think you should wait.")
    you = explain(next(token for token in doc if token.text == "you"))
    assert you.reason == "pruned" and "several people" in you.decision
