"""The rewriter of follow-up questions, inside the real libraries."""

import asyncio

import pytest

from spacy_hiercoref import HierCorefError

HISTORY = [("user", "Who runs Talvo?"), ("assistant", "Talvo is run by Maria Okafor.")]
CLEAR, RESOLVED, UNCLEAR = "where was she born?", "where was Maria Okafor born?", "Why?"


@pytest.fixture
def standalone():
    pytest.importorskip("langchain_core")
    from spacy_hiercoref.integrations.langchain import StandaloneQuestion

    return StandaloneQuestion


@pytest.fixture
def transform():
    pytest.importorskip("llama_index.core")
    from spacy_hiercoref.integrations.llama_index import StandaloneQueryTransform

    return StandaloneQueryTransform


def test_a_langchain_retriever_gets_the_whole_question(nlp, standalone):
    from langchain_core.documents import Document
    from langchain_core.embeddings import DeterministicFakeEmbedding
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.vectorstores import InMemoryVectorStore

    store = InMemoryVectorStore(DeterministicFakeEmbedding(size=32))
    store.add_documents([Document(CLEAR), Document(RESOLVED)])
    chain = standalone(nlp) | store.as_retriever(search_kwargs={"k": 1})
    assert chain.invoke({"input": CLEAR, "chat_history": HISTORY})[0].page_content == RESOLVED
    assert standalone(nlp).batch([[*HISTORY, CLEAR], {"messages": [*HISTORY, CLEAR]}, CLEAR]) == [RESOLVED] * 2 + [
        CLEAR
    ]
    prompt = ChatPromptTemplate([("placeholder", "{earlier}"), ("human", "{question}")])
    assert asyncio.run((prompt | standalone(nlp)).ainvoke({"earlier": HISTORY, "question": CLEAR})) == RESOLVED


def test_langchains_model_is_asked_only_where_the_history_is_still_needed(nlp, standalone):
    from langchain_core.language_models import FakeListChatModel
    from langchain_core.runnables import RunnableLambda

    prompts = []
    model = RunnableLambda(lambda text: prompts.append(text) or text) | FakeListChatModel(responses=[" Why her? "])
    rewrite = standalone(nlp, fallback=model)
    assert rewrite.invoke([*HISTORY, CLEAR]) == RESOLVED
    assert rewrite.invoke([UNCLEAR]) == UNCLEAR
    assert not prompts
    assert rewrite.invoke([*HISTORY, UNCLEAR]) == "Why her?"
    assert prompts[0].endswith(f"Assistant: {HISTORY[1][1]}\n\nLast message: {UNCLEAR}")


def test_bad_arguments_fail_at_once(nlp, standalone):
    with pytest.raises(HierCorefError, match="threshold"):
        standalone(nlp, threshold=2)
    with pytest.raises(HierCorefError, match="mode"):
        standalone(nlp, mode="other")
    with pytest.raises(HierCorefError, match="chat_history"):
        standalone(nlp).invoke({"query": CLEAR})


def test_a_llama_index_engine_gets_the_whole_question(nlp, transform):
    from llama_index.core.llms import ChatMessage
    from llama_index.core.memory import ChatMemoryBuffer
    from llama_index.core.query_engine import CustomQueryEngine, TransformQueryEngine

    class Echo(CustomQueryEngine):
        def custom_query(self, query_str):
            return query_str

    memory = ChatMemoryBuffer(token_limit=1000, tokenizer_fn=str.split)
    engine = TransformQueryEngine(Echo(), transform(nlp, chat_history=memory))
    assert str(engine.query(CLEAR)) == CLEAR
    memory.set([ChatMessage(role=role, content=text) for role, text in HISTORY])
    assert str(engine.query(CLEAR)) == RESOLVED


def test_llama_indexs_model_is_asked_only_where_the_history_is_still_needed(nlp, transform):
    from llama_index.core.llms import MockLLM

    rewrite = transform(nlp, fallback=MockLLM())  # it repeats its prompt
    assert rewrite(CLEAR, {"chat_history": HISTORY}).query_str == RESOLVED
    assert rewrite(UNCLEAR, {"chat_history": HISTORY}).query_str.endswith(f"Last message: {UNCLEAR}")
