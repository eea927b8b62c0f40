import runpy
from pathlib import Path

import pytest

EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples/character_network.py"))
STORY = """Nadia found Pavel in the yard.

"Is the cart ready?" asked Nadia.

"Nearly," said Pavel.

"Then hurry," said Nadia.

"The wheel is loose," said Martin, who had come out of the barn. Martin held up a bolt.

"Give it here," said Pavel."""


def test_edges_count_who_answers_whom(nlp, tmp_path):
    graph = EXAMPLE["character_network"](nlp(STORY))
    name = dict(graph.nodes(data="name"))
    assert {name[node]: count for node, count in graph.nodes(data="quotations")} == {
        "Nadia": 2,
        "Pavel": 2,
        "Martin": 1,
    }
    assert {(name[one], name[other]): count for one, other, count in graph.edges(data="answers")} == {
        ("Nadia", "Pavel"): 2,
        ("Nadia", "Martin"): 1,
        ("Pavel", "Martin"): 1,
    }
    EXAMPLE["draw"](graph, tmp_path / "network.png")
    assert (tmp_path / "network.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.xfail(reason="A close call: the model lets Pavel speak twice, as he answers Martin next.", strict=True)
def test_an_untagged_line_before_a_newcomer_goes_to_the_other_speaker(nlp):
    doc = nlp(STORY.replace('hurry," said Nadia.', 'hurry."'))
    assert doc._.coref_quotes[2].speaker.name == "Nadia"
