import numpy as np
import pytest

from spacy_hiercoref.model.selection import link_shares
from spacy_hiercoref.names.names import Names
from spacy_hiercoref.pairs import features  # noqa: F401  (it adds the pair columns)
from spacy_hiercoref.pairs.table import Pairs

# Each text's value for the pair of its first and last mention.
CASES = {
    "string_match": {
        "[The ferry] left. We saw [a ferry].": "whole",
        "[The ferry from Porto] left. We saw [the ferry].": "up to the head",
        "[The old ferry] left. We saw [the ferry].": "head word",
        "[The ferries] left. We saw [the ferry].": "head lemma",
        "[The ferry] left. We saw [the train].": "none",
    },
    "kinship": {
        "We saw [an otter]. [The animal] dived.": "a kind of right",
        "We saw [an otter]. [The idea] pleased us.": "another class",
        "We saw [an otter]. [An animal] dived.": "no",
    },
    "described": {
        "[Ida and Bo] sang. [The twins] bowed.": "a pair of names",
        "[Ida] sang. [The soprano] bowed.": "a name",
        "[Ida] sang. [The twins] bowed.": "no",
    },
    "members_match": {
        "[Ida Roe and Tom Lund] sang. We thanked [Tom and Ida].": "both members in common",
        "[Ida Roe and Tom Lund] sang. We thanked [Ida and Carl].": "one member in common",
    },
    "earlier_object": {
        "We washed [the cups] and dried [them].": "of the verb that it is joined to",
        "[The boys] washed the cups and dried [them].": "no",
    },
    "exact_match": {"[Zoë] left. We saw [Zoe's] dog.": "yes"},
    "head_match": {"[She] saw [her] dog.": "yes", "[She] saw [his] dog.": "no"},
    "left_substring": {"[Helen Okafor] left. We saw [Helen].": "yes", "[Helen Okafor] left. We saw [Okafor].": "no"},
    "right_substring": {"[Helen Okafor] left. We saw [Okafor].": "yes"},
    "premodifier_match": {
        "[The red car] hit [the blue car].": "disjoint",
        "[The big red car] hit [the red car].": "right within left",
        "[The red car] hit [the car].": "only left has any",
    },
    "numeral_match": {"[Two boats] passed [three boats].": "disjoint", "[Two boats] passed [the two boats].": "equal"},
    "possessor_match": {"[Her dog] bit [his dog].": "two pronouns", "[Her dog] bit [her cat].": "same possessor"},
    "name_relation": {
        "[Dr. Helen Okafor] left. We saw [Helen Okafor].": "equal",
        "[Helen Okafor] left. We saw [Ms. Okafor].": "right is left's last word",
        "[Helen Okafor] left. We saw [Helen].": "right is left's first word",
        "[Helen Mary Okafor] left. We saw [Helen Okafor].": "same first and last word",
        "[Helen Okafor] left. We saw [Thomas Okafor].": "same last word only",
        "[The World Trade Organization] met. We asked [the WTO].": "acronym",
        "[The World Trade Organization] met. We asked [the IMF].": "unrelated",
        "[Helen Okafor] left. We saw [her].": "not two names",
    },
    "wordnet_relation": {
        "[The automobile] hit [the car].": "synonym",
        "[The husband] met [the wife].": "antonym",
        "[The surgeon] met [the doctor].": "right is a hypernym",
        "[The doctor] met [the surgeon].": "left is a hypernym",
        "[The spoon] hit [the surgeon].": "none",
    },
    "description_match": {
        "[Helen] is a surgeon. We trust [the surgeon].": "left is described as right",
        "[Helen] is a surgeon. We trust [the doctor].": "left is described as a kind of right",
        "[Helen] is a surgeon. We trust [the pilot].": "none",
    },
    "edit_distance": {
        "[Katherine] met [Katherine].": "under 1",
        "[Katherine] met [Catherine].": "from 1",
        "[Jon] met [Johan].": "from 2",
        "[The kitten] met [the sitting].": "from 3",
    },
    "gender_evidence": {
        "[My aunt] said that [she] won.": "agree by a word",
        "[My aunt] said that [he] won.": "disagree by a word",
        "[Thomas Lund] said that [she] won.": "disagree by a name",
        "[Casey Lund] said that [she] won.": "a name of either gender",
        "[The nurse] said that [she] won.": "left has none",
    },
    "number_match": {
        "[The boys] saw [them].": "agree",
        "[The boys] saw [him].": "disagree",
        "[I] saw [you].": "unknown",
    },
    "animacy_match": {"[The spoon] hit [him].": "disagree"},
    "construction": {
        "[Helen] left. [She] came.": "other sentence",
        "We met [the owner of [the boat]].": "left holds right",
        "[Helen], [a pilot], left.": "apposition",
        "[Helen] is [a pilot].": "copula",
        "[Helen] and [Omar] left.": "conjuncts",
        "[Helen] saw [her].": "subject and object",
        "[Helen] wanted to see [her].": "subject and object",
        "[Helen] looked at [her].": "subject and oblique",
        "[Helen] fed [her] dog.": "subject of right's clause",
        "[Helen] said that [she] won.": "subject of a clause above",
    },
    "parallelism": {
        "Omar saw [Helen]. Tom saw [her].": "same role and word",
        "Omar saw [Helen]. Tom met [her].": "same role",
        "Omar saw [Helen]. [She] left.": "none",
    },
    "speaker_relation": {
        "[Helen] said that [I] won.": "no speakers",
        '[Helen] said, "[I] won."': "left speaks right",
        '"[I] won," [Helen] said.': "right speaks left",
        'Helen told [Omar], "[You] won."': "right is said to left",
        '"[Helen], can [you] help?"': "left is a vocative here",
        '"[I] lost [my] key."': "one quotation",
        '"[I] won," Helen said. "[I] did."': "quotations of one speaker",
        '"[I] won," Helen said.\n\n"[You] did," Omar said.': "a quotation and its answer",
        "[Helen]: [I] won.\nOmar: Good.": "left speaks right",
        "Helen: [I] won.\nOmar: [You] did.": "left's speaker is addressed",
        "Helen: [I] won.\nOmar: Good.\nHelen: [I] know.": "turns of one speaker",
    },
    "sentence_distance": {"[Helen] saw [her].": "under 1", "[Helen] left. It rained. [She] came.": "from 2"},
    "paragraph_distance": {"[Helen] left.\n[She] came.": "under 1", "[Helen] left.\n\n[She] came.": "from 1"},
    "suitable_between": {
        "[Helen Berg] gave [Thomas Lund] [a spoon]. [She] left.": "under 1",
        "[Helen Berg] gave [my aunt] [a spoon]. [She] left.": "from 1",
    },
    "same_head_rank": {"[The car] hit [a car] and [the car].": "second", "[The car] hit [a bus].": "other head"},
}
STORY = '[Helen Berg] fed [[her] dog]. "[I] like [it]," [she] told [the WTO]. [Berg] is [a pilot].'


def all_pairs(mentions):
    right, left = np.tril_indices(len(mentions), -1)
    return Pairs(mentions, left, right)


@pytest.mark.parametrize(("feature", "text"), [(feature, text) for feature, texts in CASES.items() for text in texts])
def test_values(marked, named, feature, text):
    mentions = marked(text)
    assert named(Pairs(mentions, mentions.rows[:1], mentions.rows[-1:]), feature) == [CASES[feature][text]]


def test_every_feature_stays_within_its_values(marked, nlp):
    pairs = all_pairs(marked(STORY))
    names = Names(pairs.mentions, link_shares(pairs, np.zeros(len(pairs))))
    name_pairs, _, _, mentions = nlp.get_pipe("hier_coref").resolver.linker().names.place(names)
    for table in (pairs, mentions, mentions.tokens, names, name_pairs):
        for name, feature in table.features.items():
            if feature.size:
                assert table[name].shape == (len(table),) and 0 <= table[name].min() <= table[name].max() < feature.size


def test_a_pairs_features_do_not_depend_on_the_other_pairs_or_docs(marked):
    alone, before = all_pairs(marked(STORY)), '[Thomas Berg] said, "[I] fed [the dog]'
    batched = Pairs(marked(before, STORY), alone["left"][::3] + 3, alone["right"][::3] + 3)
    names = [name for name, feature in Pairs.features.items() if feature.size]
    assert [name for name in names if batched[name].tolist() != alone[name][::3].tolist()] == []


def test_the_shipped_score_is_the_same_for_he_and_she_after_an_occupation(marked, nlp):
    scorer = nlp.get_pipe("hier_coref").resolver.linker().scorer
    he, she = (
        all_pairs(marked(f"[The nurse] called [the surgeon] because [{word}] was late.")) for word in ("he", "she")
    )
    # Unlike the anaphor's own score, these decide between its candidates.
    he, she = (scorer.margins(pairs, np.zeros(3))[1:] for pairs in (he, she))
    assert he[0] - he[1] == pytest.approx(she[0] - she[1], abs=1e-4)
