"""`resolve_messages`. The chats are model-written and model-labelled. A turn that starts with > is the assistant's."""

import random

import pytest
import spacy

from spacy_hiercoref import HierCorefError, resolve_messages
from spacy_hiercoref.chats import conversation

QUESTION, ANSWER, FOLLOW_UP = "Who runs Talvo?", "Talvo is run by Maria Okafor.", "where was she born?"
RESOLVED = "where was Maria Okafor born?"


def chat(*turns):
    return [{"role": "assistant" if turn[:1] == ">" else "user", "content": turn.removeprefix(">")} for turn in turns]


def after_answer(last):
    return chat(QUESTION, f">{ANSWER}", last)


@pytest.mark.parametrize(
    "case",
    [
        # An answer introduces what was asked for.
        "What is the capital of Canada?|>Ottawa.|how big is it|how big is Ottawa",
        "Who is the CEO of Nokia?|>The CEO of Nokia is Peter Lund. He joined in 2020.|Is he rich?|Is Peter Lund rich?",
        "Suggest a novel.|>Sure! Try **Solaris** by Stanislaw Lem. It is short.|Is it scary?|Is Solaris scary?",
        "Where is the Louvre?|>It is in Paris.|When does it open?|When does the Louvre open?",
        "Which firm makes the Kindle?|>Amazon makes the Kindle.|Who founded it?|Who founded Amazon?",
        # The topic persists, until the user changes it.
        "What is gout?|What are the symptoms?|Is there a cure?|>No.|Is it common?|Is gout common?",
        "What is Scala?|>Scala is a language.|What about Elixir?|>It is newer.|Who made it?|Who made Elixir?",
        "Who was Emmy Noether?|>Emmy Noether worked with Olga Taussky.|When did she die?|When did Emmy Noether die?",
        "What are the side effects of aspirin?|Can I take it daily?|Can I take aspirin daily?",
        # Lower case, rare nouns and titles.
        "who is grace hopper|when was she born|when was grace hopper born",
        "who is grace hopper|>Grace Hopper was a programmer.|what was her rank|what was Grace Hopper's rank",
        "What is Shopify?|Is it worth it?|Is Shopify worth it?",
        "What is quinoa?|How do I cook it?|How do I cook quinoa?",
        "Tell me about Rage Against the Machine.|Are they touring?|Are Rage Against the Machine touring?",
        # Inside the last message.
        "Who is Paul Dirac?|My brother is ill. What should he do?|My brother is ill. What should my brother do?",
        "Who is Paul Dirac?|>A physicist.|Did Einstein like him?|Did Einstein like Paul Dirac?",
        "What is Scala?|Is it hard to learn it?|Is it hard to learn Scala?",
        "What is Scala?|Is it hard to learn?|Is Scala hard to learn?",
    ],
)
def test_a_follow_up_stands_alone(nlp, case):
    *turns, expected = case.split("|")
    assert resolve_messages(nlp, chat(*turns)).resolved == expected


@pytest.mark.parametrize(
    "last",
    [
        "Is it possible to go by train?",
        "how long does it take to get there",
        "What time is it?",
        "Will it rain tomorrow?",
        "It would be nice if you were brief.",
        "Got it, thanks!",
        "It doesn't matter.",
        "Are there jobs in IT?",
        "Where does she live?",
        "Why does `it = iter(rows)` fail?",
        "And the food?",
        "",
        " \n",
    ],
)
def test_what_stands_for_nothing_is_left(nlp, last):
    result = resolve_messages(nlp, chat("Tell me about Ghent.", ">Ghent is a city in Belgium.", last))
    assert (result.text, result.resolved, result.edits) == (last, last, [])


def test_an_old_message_that_is_nested_too_deeply_fails_no_question(nlp):
    assert resolve_messages(nlp, [("assistant", ">" * 500 + " `ls`"), *after_answer(FOLLOW_UP)]).resolved == RESOLVED


def test_the_result_is_the_last_message_as_it_was_typed(nlp):
    last = "  Thanks\u200b!\r\n\r\nWhat’s  **her** salary? "
    result = resolve_messages(nlp, after_answer(last))
    [edit] = result.edits
    assert result.resolved == last.replace("her", "Maria Okafor’s")
    assert result.text == result.doc.text == last
    assert result.clusters[edit.cluster] == [(last.index("her"), last.index("her") + 3)]
    assert result.entities[edit.cluster]["name"] == "Maria Okafor"


def test_filters_apply_to_the_last_message(nlp):
    def resolved(last="Did she start it?", **filters):
        return resolve_messages(nlp, after_answer(last), **filters).resolved

    assert resolved() == "Did Maria Okafor start Talvo?"
    assert resolved(entity_types="PERSON") == "Did Maria Okafor start it?"
    assert resolved(skip=[(4, 7)]) == "Did she start Talvo?"
    assert resolved(min_probability=1) == "Did she start it?"
    assert resolved("Did she quit her job?", first_only=True) == "Did Maria Okafor quit her job?"
    assert resolved("Is the company big?", descriptions=True) == "Is Talvo big?"
    with pytest.raises(HierCorefError, match="min_probability"):
        resolved(min_probability=2)


def test_the_components_settings_hold():
    nlp = spacy.load("en_core_web_sm")
    names = {"Maria N. Okafor": {"aliases": ["Maria Okafor"]}}
    nlp.add_pipe("hier_coref", config={"names": names, "spans_prefix": "mine", "speakers_key": None})
    assert resolve_messages(nlp, after_answer(FOLLOW_UP)).entities[0]["name"] == "Maria N. Okafor"


def test_the_cost_does_not_grow_with_the_history(nlp, monkeypatch):
    parsed, parse = [], conversation.parse
    monkeypatch.setattr(
        conversation, "parse", lambda nlp, texts, **how: parsed.extend(texts) or parse(nlp, texts, **how)
    )
    never_read = [None] * 100_000
    long = chat("Go on.", ">" + "Sales rose again. " * 100_000) * 20
    assert resolve_messages(nlp, never_read + long + after_answer(FOLLOW_UP)).resolved == RESOLVED
    assert 0 < sum(map(len, parsed)) < 2500


def test_a_long_last_message_is_a_document(nlp):
    last = "Peter sold his boat. " + "Prices rose. " * 310
    assert resolve_messages(nlp, after_answer(last)).resolved == last.replace("his", "Peter's")


def test_any_chat_changes_only_inside_its_edits(nlp):
    chance = random.Random(0)
    words = "Who|What|is|about|Anna|Tom Berg|and|the|a|of|it|he|her|they|'s|?|.|\n\n|\"|`|No|(|dogs|é|😀|-".split("|")
    for _ in range(60):
        turns = [chance.choice(("", ">")) + " ".join(chance.choices(words, k=chance.randrange(9))) for _ in range(4)]
        result = resolve_messages(nlp, chat(*turns), min_probability=0, split_antecedents=True, descriptions=True)
        text = result.text
        for edit in reversed(result.edits):
            text = text[: edit.start_char] + edit.text + text[edit.end_char :]
        assert text == result.resolved
        assert len(result.entities) == len(result.clusters)
        assert result.doc.text == result.text
