import pytest

from spacy_hiercoref.chats.messages import Message
from spacy_hiercoref.chats.parsing import parse_messages
from spacy_hiercoref.chats.phrases import read


@pytest.mark.parametrize(
    "answer",
    [
        "Options:\n\n1. **Alvo** – cheap\n2. **Brint** – fast\n3. **Corla** – small\n\nAsk me more.",
        "- Alvo: cheap\n  - very cheap\n- Brint (fast)\n- Corla is small.",
        "1. Alvo\n\nCheap.\n\n- with bullets\n- inside\n\n2. Brint\n\nFast.\n\n3. Corla",
        "### 1. Alvo\nCheap.\n\n### 2. Brint\nFast.\n\n### 3. Corla\nSmall.",
        "| Name | Price |\n|---|---|\n| Alvo | 3 |\n| Brint | 4 |\n| Corla | 5 |",
        "There are three: (1) Alvo, which is cheap, (2) Brint, and (3) Corla.",
        "Run:\n\n```\n- not\n- these\n```\n\n* Alvo\r\n* Brint\r\n* Corla",
    ],
)
def test_the_items_of_a_list_are_found_in_order(nlp, answer):
    [parsed] = parse_messages(nlp, [Message("assistant", answer)])
    lists = [[phrase.bare for phrase in members] for kind, members in read(parsed).series if kind == "items"]
    assert lists == [["Alvo", "Brint", "Corla"]]
