"""`resolve_messages`. The chats are model-written and model-labelled. A turn that starts with > is the assistant's."""

import pickle
import random
import re

import pytest
import spacy

from spacy_hiercoref import HierCorefError, resolve_messages
from spacy_hiercoref.chats import history, parsing, resolving
from spacy_hiercoref.chats.evidence import Question
from spacy_hiercoref.chats.marks import read_marks
from spacy_hiercoref.chats.messages import Message
from spacy_hiercoref.chats.window import chat_window
from spacy_hiercoref.encoder.chat_heads import SITES
from spacy_hiercoref.encoder.pieces import WINDOW

QUESTION, ANSWER, FOLLOW_UP = "Who runs Talvo?", "Talvo is run by Maria Okafor.", "where was she born?"
RESOLVED = "where was Maria Okafor born?"
KETTLES = "Any kettles?|>These three:\n\n1. **Brava One**: steel\n2. **Nimbus Steam**: glass\n3. **Oro Mini**: small"
PADDING = "Demand varies with the weather, and deliveries take longer in some regions. " * 90


def chat(*turns):
    return [{"role": "assistant" if turn[:1] == ">" else "user", "content": turn.removeprefix(">")} for turn in turns]


def after_answer(last):
    return chat(QUESTION, f">{ANSWER}", last)


CASES = [
    # An answer introduces what was asked for.
    "What is the capital of Canada?|>Ottawa.|how big is it|how big is Ottawa",
    "Who is the CEO of Nokia?|>The CEO of Nokia is Peter Lund. He joined in 2020.|Is he rich?|Is Peter Lund rich?",
    "Suggest a novel.|>Sure! Try **Solaris** by Stanislaw Lem. It is short.|Is it scary?|Is Solaris scary?",
    "Where is the Louvre?|>It is in Paris.|When does it open?|When does the Louvre open?",
    # The topic persists, until the user changes it.
    "What is gout?|What are the symptoms?|Is there a cure?|>No.|Is it common?|Is gout common?",
    "What is Scala?|>Scala is a language.|What about Elixir?|>It is newer.|Who made it?|Who made Elixir?",
    "Who was Emmy Noether?|>Emmy Noether worked with Olga Taussky.|When did she die?|When did Emmy Noether die?",
    "What are the side effects of aspirin?|Can I take it daily?|Can I take aspirin daily?",
    "Who was Ida Berg?|Tell me more about Emmy Noether.|When did she die?|When did Emmy Noether die?",
    "What is kefir?|How much can I drink in a day?|Is it sour?|Is kefir sour?",
    # Lower case, rare nouns and titles.
    "who is grace hopper|when was she born|when was grace hopper born",
    "who is grace hopper|>Grace Hopper was a programmer.|what was her rank|what was Grace Hopper's rank",
    "What is quinoa?|How do I cook it?|How do I cook quinoa?",
    "Tell me about Rage Against the Machine.|Who manages them?|Who manages Rage Against the Machine?",
    # Inside the last message.
    "Who is Paul Dirac?|My brother is ill. What should he do?|My brother is ill. What should my brother do?",
    "Who is Paul Dirac?|>A physicist.|Did Einstein like him?|Did Einstein like Paul Dirac?",
    "Who is Paul Dirac?|>A physicist.|Did he like his job?|Did Paul Dirac like his job?",
    "What is Scala?|Is it hard to learn it?|Is it hard to learn Scala?",
    "What is Scala?|Is it hard to learn?|Is Scala hard to learn?",
    "Who did Ida Berg marry?|>Tom Hale.|When did they meet?|When did Ida Berg and Tom Hale meet?",
    "Tell me about Ghent.|>It is a city.|How do I get there?|How do I get to Ghent?",
    # "He" and "she" take a person.
    "Who wrote Romola?|>George Eliot wrote it.|Where was she born?|Where was George Eliot born?",
    "Tell me about Dyson.|>Dyson is a firm led by Hanno Kirner.|How old is he?|How old is Hanno Kirner?",
    # Lists.
    f"{KETTLES}|Is the second one loud?|Is Nimbus Steam loud?",
    f"{KETTLES}|How much does the third one cost?|How much does Oro Mini cost?",
    f"{KETTLES}|Is the last loud?|Is Oro Mini loud?",
    f"{KETTLES}|Which is cheapest?|Which is cheapest, Brava One, Nimbus Steam or Oro Mini?",
    f"{KETTLES}|Compare the first two.|Compare Brava One and Nimbus Steam.",
    # Descriptions, and words that are left out.
    "Where can I swim?|>Try **Lido Marina**, which is heated.|Is that pool deep?|Is Lido Marina deep?",
    "What is measles?|>A viral illness.|What are the symptoms?|What are the symptoms of measles?",
    "How high is the income tax in Italy?|>It varies.|What about in Malta?|What about the income tax in Malta?",
    # A name is not cut at a hyphen, and "they" may go on from one thing to its kind.
    "What is the Orbo X-T4?|>A camera.|Is it heavy?|Is the Orbo X-T4 heavy?",
    "What is a tontine?|What are the risks?|Where are they legal?|Where is a tontine legal?",
    # What is recommended, and not what is warned of.
    "Can I oil a wok with butter?|>Avoid butter, as it burns. Use **lard** instead.|Is it cheap?|Is lard cheap?",
    f"How do I ship a piano?|>{PADDING}For a piano, I recommend **Cargomo**.|Is it cheap?|Is Cargomo cheap?",
    # The verb agrees.
    "Who sells maps?|>**Cartona** sells maps.|Do they deliver?|Does Cartona deliver?",
    # Code comes back exactly.
    "What is `cp`?|>It copies files.|is it safer than `mv`?|is `cp` safer than `mv`?",
    "What is the Orbo X1?|>It is a router.|can it run `a_b *c*`?|can the Orbo X1 run `a_b *c*`?",
    # A quotation is not put into anyone's mouth.
    'Who is Paul Dirac?|Who said "he is a strange man"?|Who said "[Paul Dirac] is a strange man"?',
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[-40:])
def test_a_follow_up_stands_alone(nlp, case):
    *turns, expected = case.split("|")
    assert resolve_messages(nlp, chat(*turns)).resolved == expected


def test_a_pronoun_is_not_what_it_is_compared_with(nlp):
    messages = chat("What is tofu?", "What is tempeh?", "Is it cheaper than tempeh?")
    assert resolve_messages(nlp, messages, min_probability=0.3).resolved == "Is tofu cheaper than tempeh?"


def test_the_accurate_weights_rewrite_too(accurate):
    cases = [case.split("|") for case in CASES if len(case) < 500]
    right = [resolve_messages(accurate, chat(*turns)).resolved == expected for *turns, expected in cases]
    assert sum(right) >= 0.85 * len(cases)


def test_the_encoder_marks_the_wanted_word_and_its_place(accurate):
    messages = [Message("assistant", "Travellers need a permit before they enter Peru."), Message("user", "Any rules?")]
    question = Question(*history.read_chat(accurate, Message("user", "How do I apply for it?"), messages))
    terms, leaning, sites = read_marks(accurate, question)
    assert max(terms, key=terms.get) == "permit"
    assert leaning > 0
    assert question.doc[sites[:, SITES.index("replaced")].argmax()].text == "it"


def test_the_encoder_reads_one_bounded_window(accurate):
    vocabulary = accurate.get_pipe("hier_coref").resolver.encoder.vocabulary
    turns = [Message("assistant", "Sales rose again. " * 300), Message("user", "Why did boats get dear? " * 30)] * 12
    window = chat_window(vocabulary, "Hm. " * 900 + "Who sold it — Ana?", [*turns, Message("user", "Kayaks")], "en")
    assert len(window.pieces) == len(window.codes) <= WINDOW
    assert vocabulary.tokenizer.decode(window.pieces[window.question :]).endswith("Who sold it - Ana?")
    assert {"sale", "boat", "kayak"} <= set(window.terms)


@pytest.mark.parametrize("turns", [("?", "?"), ("😀", ">`ls`", "é"), ("It is.", "Is it?"), ("Tea?", "x" * 3000)])
def test_the_encoder_reads_chats_without_words(accurate, turns):
    assert resolve_messages(accurate, chat(*turns)).resolved == turns[-1]


def test_a_phrase_that_fits_nowhere_goes_before_the_question(nlp):
    messages = chat("What was the Hanseatic League?", ">A trading alliance.", "Wow. Why did people join?")
    result = resolve_messages(nlp, messages, min_probability=0.2)
    assert result.resolved == "Wow. Regarding the Hanseatic League: Why did people join?"
    assert resolve_messages(nlp, messages, min_probability=0.2, insertions=False).edits == []


@pytest.mark.parametrize("last", ["How much can I take?", "Is it habit-forming?", "What are the side effects?"])
def test_a_drug_that_is_warned_of_is_not_filled_in(nlp, last):
    answer = ">No, codeine can stop your breathing with diazepam. Naproxen is a safer choice."
    resolved = resolve_messages(nlp, chat("I'm on diazepam. Can I add codeine?", answer, last)).resolved
    assert not re.search("codeine|diazepam", resolved)


@pytest.mark.parametrize("last", ["Are there any others?", "Does it whistle?", "What is the price?"])
def test_no_item_of_a_list_is_picked_by_chance(nlp, last):
    resolved = resolve_messages(nlp, chat(*KETTLES.split("|"), last)).resolved
    assert sum(name in resolved for name in ("Brava", "Nimbus", "Oro")) in (0, 3)


@pytest.mark.parametrize(
    "last",
    [
        "Is it possible to visit Paris by train?",
        "What time is it in Lima?",
        "It would be nice if you were brief.",
        "Got it, thanks!",
        "Thanks!",
        "Bye",
        "Stop",
        "no problem",
        "Will do",
        "Kind regards",
        "Great answer",
        "Thanks for the details, very useful!",
        "That's helpful.",
        "It doesn't matter.",
        "Where does she live?",
        "Why does `it = iter(rows)` fail?",
        "Fix this: for it in rows: print(it)",
        'Translate "it is mine" into Dutch.',
        "Who sang She Loves It?",
        "What is https://example.org/it/this?",
        "Who wrote Hamlet?",
        "```\nit\n```",
        "Why does this fail?\n```\nx = 1 / 0\n```",
        "",
        " \n",
    ],
)
def test_what_leans_on_nothing_is_left(nlp, last):
    result = resolve_messages(nlp, chat("Tell me about Ghent.", ">Ghent is a city in Belgium.", last))
    assert (result.text, result.resolved, result.edits) == (last, last, [])


@pytest.mark.parametrize("weights", ["nlp", "accurate"])
@pytest.mark.parametrize(
    "last", ["Which one would suit me?", "How are they different?", "Lumo sounds good, tell me more about it."]
)
def test_one_of_several_offers_is_not_put_in(request, weights, last):
    messages = chat("Any kettles?", ">People like the Brava One, the Nimbus Steam and the Oro Mini.", last)
    resolved = resolve_messages(request.getfixturevalue(weights), messages).resolved
    assert sum(name in resolved for name in ("Brava", "Nimbus", "Oro")) in (0, 3)


def test_two_close_readings_are_left_and_reported(nlp):
    unclear = resolve_messages(nlp, chat(*KETTLES.split("|"), "Is it loud?"))
    clear = resolve_messages(nlp, chat(*KETTLES.split("|"), "Is the first one loud?"))
    alone = resolve_messages(nlp, chat(*KETTLES.split("|"), "Who wrote Hamlet?"))
    assert unclear.edits == []
    assert max(clear.needs_history, alone.needs_history) < 0.3
    assert unclear.needs_history > 0.4


def test_the_result_is_the_last_message_as_it_was_typed(nlp):
    last = "  Thanks\u200b!\r\n\r\nWhat’s  **her** salary? "
    result = resolve_messages(nlp, after_answer(last))
    [edit] = result.edits
    assert result.resolved == last.replace("her", "Maria Okafor’s")
    assert result.text == result.doc.text == last
    assert result.clusters[edit.cluster] == [(last.index("her"), last.index("her") + 3)]
    assert result.entities[edit.cluster]["name"] == "Maria Okafor"
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_insertion_has_no_width_and_no_cluster(nlp):
    messages = chat("What is measles?", ">A viral illness.", "What are the **symptoms**?")
    [edit] = resolve_messages(nlp, messages).edits
    assert edit[:4] == (25, 25, " of measles", None)
    assert resolve_messages(nlp, messages, mode="annotate").resolved == "What are the **symptoms** [of measles]?"
    for switched_off in ({"insertions": False}, {"skip": [(13, 25)]}, {"min_probability": 1}):
        result = resolve_messages(nlp, messages, **switched_off)
        assert result.edits == []
        assert result.needs_history > 0.5


def test_filters_apply_to_the_last_message(nlp):
    def resolved(last="Did she start it?", **filters):
        return resolve_messages(nlp, after_answer(last), **filters).resolved

    assert resolved() == "Did Maria Okafor start Talvo?"
    assert resolved(entity_types="PERSON") == "Did Maria Okafor start it?"
    assert resolved(skip=[(4, 7)]) == "Did she start Talvo?"
    assert resolved(min_probability=1) == "Did she start it?"
    assert resolved(mode="annotate") == "Did she [Maria Okafor] start it [Talvo]?"
    assert resolved("Did she quit her job?", first_only=False) == "Did Maria Okafor quit Maria Okafor's job?"
    assert resolved("Is she old? Is she rich?", first_only=True) == "Is Maria Okafor old? Is she rich?"
    assert resolved("Is the company big?", descriptions=True) == "Is Talvo big?"
    assert resolved("Is the company big?", descriptions=False) == "Is the company big?"
    with pytest.raises(HierCorefError, match="min_probability"):
        resolved(min_probability=2)


def test_the_components_settings_hold():
    nlp = spacy.load("en_core_web_sm")
    names = {"Maria N. Okafor": {"aliases": ["Maria Okafor"]}}
    nlp.add_pipe("hier_coref", config={"names": names, "spans_prefix": "mine", "speakers_key": None})
    assert resolve_messages(nlp, after_answer(FOLLOW_UP)).entities[0]["name"] == "Maria N. Okafor"


@pytest.fixture
def parsed(monkeypatch):
    texts, parse = [], parsing.parse
    monkeypatch.setattr(parsing, "parse", lambda nlp, new, **how: texts.extend(new) or parse(nlp, new, **how))
    monkeypatch.setattr(history, "_MEMORIES", {})
    return texts


def test_the_cost_does_not_grow_with_the_history(nlp, parsed):
    never_read = [None] * 100_000
    long = chat("Go on.", ">" + "Sales rose again. " * 100_000) * 20
    assert resolve_messages(nlp, never_read + long + after_answer(FOLLOW_UP)).resolved == RESOLVED
    assert 0 < sum(map(len, parsed)) < history.ANSWER_BUDGET + history.QUESTION_BUDGET


def test_earlier_messages_are_not_parsed_again(nlp, parsed):
    first = resolve_messages(nlp, after_answer(FOLLOW_UP))
    assert resolve_messages(nlp, after_answer(FOLLOW_UP)) == first
    parsed.clear()
    resolve_messages(nlp, [*after_answer(FOLLOW_UP), *chat(">In Lagos.", "When?")])
    assert sorted(parsed) == ["In Lagos.", "When?"]


def test_an_old_message_that_is_nested_too_deeply_fails_no_question(nlp):
    assert resolve_messages(nlp, [("assistant", ">" * 500 + " `ls`"), *after_answer(FOLLOW_UP)]).resolved == RESOLVED


def test_a_language_without_a_rewriter_has_its_pronouns_resolved(nlp, monkeypatch):
    monkeypatch.setattr(resolving, "LANGUAGES", ())
    result = resolve_messages(nlp, chat("Who won?", ">Maria Okafor won.", FOLLOW_UP))
    assert (result.resolved, result.needs_history) == (RESOLVED, 0)


def test_a_long_last_message_is_a_document(nlp):
    last = "Peter sold his boat. " + "Prices rose. " * 310
    assert resolve_messages(nlp, after_answer(last)).resolved == last.replace("his", "Peter's")


def test_any_chat_changes_only_inside_its_edits_and_only_by_copying(nlp):
    chance = random.Random(0)
    words = """Who|What|is|about|Anna|Tom Berg|and|the|a|of|it|he|her|they|'s|?|.|\n\n|"|`|No|(|dogs|é|😀|-|which|one
    |first|that|both|there|two|**|\n- |\n1. |\n# |in|do|last|option|2|price|\\|""".split("|")
    joiners = set(
        "the a an my and or of for in on about with to at from between regarding s is are do does has have".split()
    )
    for _ in range(150):
        turns = [chance.choice(("", ">")) + " ".join(chance.choices(words, k=chance.randrange(12))) for _ in range(4)]
        result = resolve_messages(nlp, [*chat(*turns[:3]), ("user", turns[3])], min_probability=0)
        text, said = result.text, " ".join(turns).lower()
        for edit in reversed(result.edits):
            text = text[: edit.start_char] + edit.text + text[edit.end_char :]
            assert all(word in said for word in set(re.findall(r"\w+", edit.text.lower())) - joiners)
        assert text == result.resolved
        assert len(result.entities) == len(result.clusters)
        assert result.doc.text == result.text
        assert 0 <= result.needs_history <= 1
