from spacy_hiercoref.texts.resolving import checked_filters
from spacy_hiercoref.texts.turns import resolve_last_turn


def test_the_last_turn_gets_names_from_earlier_ones_and_keeps_its_own_offsets(nlp):
    turns = [("user", "Who runs the bakery"), ("assistant", "Maria Duarte runs it."), ("user", "Is  **she** `ok`?")]
    result = resolve_last_turn(nlp, turns, "markdown", checked_filters(nlp, {"min_probability": 0.5}))
    assert (result.resolved, result.clusters) == ("Is  **Maria Duarte** `ok`?", [[(6, 9)]])
    assert (result.edits[0].cluster, result.entities[0]["name"], result.doc.text) == (0, "Maria Duarte", turns[-1][1])
