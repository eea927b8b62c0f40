import pytest

from spacy_hiercoref import Collection, resolve_text

NEWS = {
    "hired": "Brindle Foods Inc. has hired Marta Quill as its finance chief. She starts in Denver in May.",
    "quoted": "Ms. Quill said that she would cut costs at Brindle Foods, where she is finance chief.",
    "goal": "Peter Quill scored twice as Ashford beat Dover. He is the best striker in the league.",
    "shares": "Shares in Brindle Foods rose in Denver on Monday.",
}


@pytest.fixture(scope="session")
def news(nlp):
    """Packed, so that a test need not parse them."""
    return {id: Collection.pack(resolve_text(nlp, text)) for id, text in NEWS.items()}


@pytest.fixture
def filled(news):
    collection = Collection()
    collection.add(None, news)
    return collection


@pytest.fixture(scope="session")
def groups():
    """A collection's entities, as they would be under any ids."""
    return lambda collection: {frozenset(mention[:3] for mention in entity.mentions) for entity in collection.entities}
