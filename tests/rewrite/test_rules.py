"""Each row is a marked-up text and how its resolved text ends. None means that nothing changes."""

import pytest
import spacy

from spacy_hiercoref import resolve
from spacy_hiercoref.clusters.storage import Found, FoundCluster, write_found

POSSESSIVES = [
    ("{Ines}1 lost {her}1 ticket, so I helped {her}1.", "Ines lost Ines's ticket, so I helped Ines."),
    ("{Ines}1 came in. We gave {her}1 a chair and made {her}1 laugh.", "We gave Ines a chair and made Ines laugh."),
    ("{Ines}1 hates smoke. It gives {her}1 headaches.", "It gives Ines headaches."),
    ("{Ines}1 was kind. I met {her}1 yesterday.", "I met Ines yesterday."),
    ("{Ines}1 quit {her}1 well-paid job.", "Ines quit Ines's well-paid job."),
    ('{Ines}1 showed us {her}1 "studio".', 'showed us Ines\'s "studio".'),
    ("{Ines}1 says the coat is {hers}1.", "the coat is Ines's."),
    ("{The twins}1 say the tent is {theirs}1.", "the tent is the twins'."),
    ("{The children}1 ate {their}1 lunch.", "ate the children's lunch."),
    ("{James}1 ate {his}1 lunch.", "ate James's lunch."),
    ("{The boss}1 ate {his}1 lunch.", "ate the boss's lunch."),
    ("{The United States}1 changed {its}1 flag.", "changed the United States' flag."),
    ("{McDonald's}1 has changed {its}1 menu.", "changed McDonald's menu."),
    ("{Ivo}1 didn’t lock {his}1 door.", "lock Ivo’s door."),
    ("{Ivo and Lena}1 sold {their}1 flat.", "sold Ivo and Lena's flat."),
    ("{Millions of Americans}1 paid {their}1 debts.", "paid millions of Americans' debts."),
    ("{Our Founders}1 kept {their}1 word.", "kept our Founders' word."),
    ("{The woman in the garden}1 dropped {her}1 rake.", "dropped the woman's rake."),
]
CONTRACTIONS = [
    ("{Lena}1 called. {She}1's late.", "Lena's late."),
    ("{Lena}1 called. {She}1's president now.", "Lena is president now."),
    ("{Thomas}1 called. {He}1's late.", "Thomas is late."),
    ("{Thomas}1 called. {He}1’s already bought a ticket.", "Thomas has already bought a ticket."),
    ("{Thomas}1 called. {He}1's been ill.", "Thomas has been ill."),
    ("{Thomas}1 is a star. {He}1's admired by everyone.", "Thomas is admired by everyone."),
    ("{Ines}1 said {she}1'd go.", "said Ines would go."),
    ("{Ines}1 said {she}1'd never seen snow.", "said Ines had never seen snow."),
    ("{Ines}1 knows {she}1'd better hurry.", "knows Ines had better hurry."),
    ("{Ines}1 says {she}1'll go.", "says Ines will go."),
    ("{The nurses}1 say {they}1're tired and {they}1've eaten.", "the nurses are tired and the nurses have eaten."),
    ("{The nurses}1 say {they}1re tired.", "say the nurses are tired."),
]
AGREEMENT = [
    ("{The applicant}1 wrote. {They}1 want a reply.", None),
    ("{The applicant}1 wrote. {They}1're waiting.", None),
    ("{The applicant}1 wrote. Are {they}1 waiting?", None),
    ("{The applicant}1 wrote. {They}1 were waiting.", None),
    ("{The applicant}1 wrote. {They}1 moved away and now live in Ghent.", None),
    ("{The applicant}1 wrote. {They}1 sent {their}1 forms.", "The applicant sent the applicant's forms."),
    ("{The choir}1 sang. {They}1 have fans who love {them}1.", "They have fans who love the choir."),
    ("{The police}1 came. {They}1 are outside.", "The police are outside."),
    ("{The sailors}1 came. Then {he}1 left.", None),
]
MAINS = [
    ("{The mayor, Lena Fischer,}1 spoke. {She}1 was brief.", "Lena Fischer was brief."),
    ("{Lena Fischer, the mayor of Ulm,}1 spoke. {She}1 was brief.", ". Lena Fischer was brief."),
    ("{The veteran actor Paul Reyes}1 spoke. {He}1 was brief.", ". Paul Reyes was brief."),
    ("{Mrs. Reyes}1 spoke. {She}1 was brief.", ". Mrs. Reyes was brief."),
    ("{Paul Reyes (1901-1980)}1 wrote odes. {He}1 was shy.", ". Paul Reyes was shy."),
    ("{The letter that you sent}1 came. I read {it}1.", "I read the letter."),
    ("{The letter you sent}1 came. I read {it}1.", "I read the letter."),
    ("{The house in which we met}1 burned. I miss {it}1.", "I miss the house."),
    ("{The pilot's}1 hat fell. {He}1 swore.", "The pilot swore."),
    ("{The pilots'}1 hats fell. {They}1 swore.", "The pilots swore."),
    ("{Our town's bakers}1 met. {They}1 argued.", "Our town's bakers argued."),
    ("{The Bank of England}1 met. {It}1 cut rates.", "The Bank of England cut rates."),
    ("{The Public Library of Ghent (a museum and archive)}1 shut. I miss {it}1.", "miss the Public Library of Ghent."),
    ("{Reyes}1 won. {Paul Reyes}1 is fast, and {he}1 knows it.", "and Paul Reyes knows it."),
    ("{Ivo}1 met {Max}1, then {Max}1 ate and {Max}1 said {he}1 was full.", "said Max was full."),
    ("{Ivo, Ines, and Max}1 came. {They}1 ate.", "Ivo, Ines, and Max ate."),
    ("{Ivo and the cook, who was late,}1 came. {They}1 ate.", "Ivo and the cook ate."),
    ("{The old  stone\nbridge}1 fell. We rebuilt {it}1.", "We rebuilt the old stone bridge."),
    (
        "{The report on the state of the roads in the north of the county}1 is out. Read {it}1.",
        "Read the report.",
    ),
    ("{The Hendersons}1 moved. We miss {them}1.", "We miss the Hendersons."),
    ("{Poor Lena}1 fell. We helped {her}1.", "We helped Lena."),
    ("{A clerk responsible for stamps}1 came in. We avoided {him}1.", "We avoided the clerk."),
    ("{He}1 ran, and then {he}1 slept.", None),
    ("{This}1 is odd, but I like {it}1.", None),
    ("Prices {rose}1 again. {It}1 worried us.", None),
]
DETERMINERS = [
    ("{A goat}1 got out. We chased {it}1.", "We chased the goat."),
    ("{A boy and a girl}1 waved. {They}1 left.", "The boy and the girl left."),
    ("{Two hikers}1 waved. {They}1 left.", "The two hikers left."),
    ("{Another guest}1 came. {She}1 sat down.", "The other guest sat down."),
    ("{Several guests}1 came. {They}1 sat down.", "The guests sat down."),
    ("{Drivers who speed}1 lose {their}1 licences.", "lose the drivers' licences."),
    ("{Cats}1 wash {their}1 paws.", "wash cats' paws."),
    ("{Some guests}1 think {they}1 own the place.", None),
    ("{Everyone}1 took {their}1 seats.", None),
    ("{No one}1 lost {his}1 temper.", None),
    ("{Every pupil}1 read {her}1 essay.", None),
    ("{No pupil}1 read {her}1 essay.", None),
    ("{One of the boys}1 lost {his}1 cap.", None),
]
NESTING = [
    ("{Ivo}1 sold {{his}1 van}2. {It}2 was old.", "Ivo sold Ivo's van. Ivo's van was old."),
    ("{Ivo}1 rang {{his}1 aunt}2 about {{her}2 cat}3. {It}3 was ill.", "Ivo's aunt's cat was ill."),
    ("{A queen in {her}1 castle}1 wept. {She}1 was alone.", ". The queen was alone."),
    ("{{His}1 own critic}1 spoke. {He}1 was harsh.", None),
    ("{{His}2 wife}1 met {{her}1 husband}2. {He}2 smiled.", "His wife met her husband. Her husband smiled."),
]
VOICES = [
    ('"{My aunt}1 is here and {she}1 is tired," Ivo said.', 'and [my aunt] is tired," Ivo said.'),
    ('"{My aunt}1 is here," Ivo said. {She}1 was tired.', None),
    ("‘{My aunt}1 isn’t here,’ Ivo said. {She}1 was tired.", None),
    ('"{{My}2 aunt}1 is here," {Ivo}2 said. {She}1 was tired.', "Ivo's aunt was tired."),
    ('"{My aunt}1 is here," Ivo said. {The old lady}1 sat. {She}1 was tired.', "The old lady was tired."),
    ("Ivo: {My aunt}1 is here.\nMax: Is {she}1 tired?", None),
    ("Ivo: {My aunt}1 is here.\nMax: Good.\nIvo: {She}1 is tired.", "Ivo: My aunt is tired."),
]
CAPITALS = [
    ("{His Excellency}1 came. We greeted {him}1.", "We greeted His Excellency."),
    ('We saw {the ferry}1. "{It}1 is late," I said.', '"[The ferry] is late," I said.'),
    ("“{The ferry}1 is late,” I said. We waited for {it}1.", "We waited for the ferry."),
    ("{Old ferries}1 leak. We avoid {them}1.", "We avoid old ferries."),
    ("{French ferries}1 are fast. We like {them}1.", "We like French ferries."),
    ("{NASA}1 wrote. We thanked {it}1.", "We thanked NASA."),
    ("We flew to {The Hague}1 and loved {it}1.", "and loved The Hague."),
    ("We use {eBay}1. {It}1 is cheap.", "eBay is cheap."),
    ("{THE FERRY}1 SANK. WE RAISED {IT}1.", "WE RAISED THE FERRY."),
    ("{Ines}1 shouted. THEY TOOK {HER}1 BAG!", "THEY TOOK INES'S BAG!"),
    ("{THE FERRY}1 IS LATE\n\nWe waited for {it}1.", "We waited for the ferry."),
    ("{the ferry}1 sank. {it}1 was old.", "the ferry was old."),
    ("{Faith}1 overslept. We woke {her}1.", "We woke Faith."),
]
FIXED = [
    ("{Ivo}1 and {Ada}2 bought {his}1 and {hers}2 towels.", None),
    ("{The soup}1 is hot, isn't {it}1?", None),
    ("{The tenant}1 signs {his}1 or {her}1 name.", None),
    ("{The tenant}1 pays when {he}1/{she}1 can.", None),
    ("I baked {the buns}1 and ate {them}1 all.", None),
    ("{Ivo}1 hurt {himself}1.", None),
    ("{Ivo}1 said: {I}1 lost {my}1 hat.", None),
]


@pytest.mark.parametrize(
    ("marked", "ending"),
    [*POSSESSIVES, *CONTRACTIONS, *AGREEMENT, *MAINS, *DETERMINERS, *NESTING, *VOICES, *CAPITALS, *FIXED],
)
def test_rule(annotated, marked, ending):
    doc = annotated(marked)
    resolved = resolve(doc)
    if ending is None:
        assert resolved == doc.text
    else:
        assert resolved[-len(ending) :] == ending


def test_speakers_come_from_the_span_group(annotated):
    doc = annotated("{My aunt}1 is here. Is {she}1 tired?")
    assert resolve(doc).endswith("Is my aunt tired?")
    doc.spans["speakers"] = [doc.char_span(0, 16, "Ivo"), doc.char_span(17, 30, "Max")]
    assert resolve(doc) == doc.text
    assert resolve(doc, speakers_key="turns").endswith("Is my aunt tired?")


def test_a_doc_with_no_parse(annotated):
    doc = annotated("{Ines, who bakes,}1 sold {{her}1 oven}2. We thanked {her}1 for {it}2.", pipeline=spacy.blank("en"))
    assert resolve(doc) == "Ines, who bakes, sold Ines's oven. We thanked Ines for Ines's oven."


def test_a_pronoun_inside_a_merged_token(annotated):
    doc = annotated("{Ines Prado}1 sold {{her}1 old oven}2. {It}2 smoked.")
    spacy.pipeline.merge_noun_chunks(doc)
    assert resolve(doc) == "Ines Prado sold Ines Prado's old oven. Ines Prado's old oven smoked."


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("{Norton}1 died. They named {the Norton Bridge}1 for {Norton}1.", "Norton"),
        ("We saw {early Athens}1. {Athens}1 was small.", "Athens"),
        ("{The House}1 voted, and {the White House}1 agreed with {the House}1.", "the House"),
        ("{Ravi and Meera}1 opened a bakery. {They}1 sell bread.", "Ravi and Meera"),
        ("{IBM (International Business Machines)}1 was founded in 1911. {It}1 grew.", "IBM"),
        ("{Selma}1 came. We thanked {Selma Vogt}1.", "Selma Vogt"),
        ("Pick {leaves}1 early. Wash {the leaves}1.", "the leaves"),
        ("{Vodka}1\n\nChill {the vodka}1.", "the vodka"),
    ],
)
def test_an_odd_mention_does_not_name_the_cluster(annotated, marked, name):
    assert annotated(marked)._.coref_clusters[0].name == name


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("{Dearest Nora}1, come in. {Nora}1 came, and {she}1 sat.", "Nora"),
        ("I wrote to {my dear Nora}1, and {she}1 came.", "Nora"),
        ("He adored {his amiable Nora}1, and {she}1 knew it.", "Nora"),
        ("We met {Lady Agnes de}1 Courcy, and {she}1 bowed.", "Lady Agnes de Courcy"),
        ("We met {Lady Agnes de Courcy}1, and {she}1 bowed.", "Lady Agnes de Courcy"),
        ("{Nora}1 wrote, and {she}1 signed it {NORA WEST}1. We thanked {Nora West}1.", "Nora West"),
        ("We met {Nora West of Delft}1, and {she}1 bowed.", "Nora West"),
        ("We met {Agnes of Delft}1, and {she}1 bowed.", "Agnes of Delft"),
        ("We saw {Delft}1. {Old Delft}1 is small, and {Delft}1 is flat.", "Delft"),
        ("Zorvex is {a tool for cleaning logs}1. {It}1 is free.", "Zorvex"),
        ("Zorvex is not {a tool}1. {It}1 is free.", "the tool"),
        ("We use Redis, {a fast cache}1. {It}1 is free.", "Redis"),
        ("I met {a man}1 named Pavel. {He}1 was tall.", "Pavel"),
        ("{The winner}1 was Nora West. {She}1 wept.", "Nora West"),
        ("{The trouble}1 is John Smith. {It}1 won't go away.", "the trouble"),
        ('{Nora West}1 ("Tenant") signs. {Tenant}1 pays and {Tenant}1 sweeps.', "Nora West"),
        ('Nora West ("{Tenant}1") signs. {Tenant}1 pays.', "Nora West"),
        ("{The World Food Programme}1 (WFP) came. {WFP}1 left and {WFP}1 wrote.", "the World Food Programme"),
        ("Prices {rose}1 sharply. {That}1 worried the bank.", None),
        ("{Leave}1 now. {It}1 is for the best.", None),
        ("Prices {rose}1 sharply. {The increase}1 worried us, and {it}1 goes on.", "the increase"),
    ],
)
def test_a_name_is_clean_and_whole(annotated, marked, name):
    assert annotated(marked)._.coref_clusters[0].name == name


def test_the_name_of_a_description_replaces_its_pronouns(annotated):
    doc = annotated("Redis is {a cache}1. {It}1 is free, and {the cache}1 is fast.")
    assert resolve(doc, descriptions=True) == "Redis is a cache. Redis is free, and Redis is fast."
    assert doc._.coref_clusters[0].aliases == ["Redis"]


def test_aliases(annotated):
    doc = annotated(
        "{Nora West}1 came. {Dear Nora}1, sit! {Nora's}1 hat fell. {She}1 and {the nurse}1 hid {Miss West}1."
    )
    assert doc._.coref_clusters[0].aliases == ["Nora", "Nora West", "Miss West"]
    assert annotated("{The nurse}1 said {she}1 left.")._.coref_clusters[0].aliases == []


@pytest.mark.parametrize("disabled", [[], ["attribute_ruler"]])
def test_a_verb_replaces_nothing(annotated, host, disabled):
    marked = "Prices {rose}1 sharply. {It}1 worried us. They {fell}2 later, and we welcomed {it}2."
    doc = annotated(marked, pipeline=lambda text: host(text, disable=[*disabled, "lemmatizer"]))
    assert resolve(doc) == resolve(doc, mode="annotate", descriptions=True) == doc.text


@pytest.mark.parametrize(
    ("marked", "ending"),
    [
        ("Ivo sold {his van}1. Max painted {it}1.", "Max painted it."),
        ("Ivo sold {his van}1. {It}1 was old.", "His van was old."),
        ("Ivo sold {his van}1. {The van}1 was old, so Max painted {it}1.", "Max painted the van."),
        ("The twins sold {their van}1. The neighbours painted {it}1.", "The neighbours painted it."),
    ],
)
@pytest.mark.parametrize("is_merged", [False, True])
def test_no_pronoun_is_carried_to_where_it_points_elsewhere(annotated, host, marked, ending, is_merged):
    merged = lambda text: spacy.pipeline.merge_noun_chunks(host(text))  # noqa: E731
    assert resolve(annotated(marked, pipeline=merged if is_merged else host)).endswith(ending)


def test_a_doubtful_name_in_brackets_does_not_hold_back_the_pronouns_after_it(host):
    doc = host("Viktor Hald (Jens Peter) was a potter. He lived in Ribe.")
    write_found(doc, Found([FoundCluster([0, 3, 10], [2, 5, 11], [1, 4, 10], [0.9, 0.3, 0.9], "PERSON")], [], []))
    assert resolve(doc).endswith("Viktor Hald lived in Ribe.")
