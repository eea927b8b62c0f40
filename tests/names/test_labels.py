import re

import pytest

TEXTS = {
    "Gate 4|Gate 9": "The flight was moved from Gate 4 to Gate 9. Gate 4 had flooded, and Gate 9 was free.",
    "Voyager 1|Voyager 2": "Voyager 1 passed Saturn. Voyager 2 went on to Neptune. Voyager 1 is faster than Voyager 2.",
    "lock C|lock D": "We searched block C and block D first. Block C was empty. Block D was locked.",
    "2016 budget|2018 budget": "They passed the 2016 budget. The 2018 budget failed. The 2016 budget was smaller.",
    r"Orm(?= \(lake)|Orm(?= \(town)": "Orm (lake) is deep. Orm (town) has a market. Orm (lake) has pike in it.",
    "Fund IX|Fund XI": "Arden Fund IX closed. Arden Fund XI opened in May. Arden Fund IX was smaller.",
    "v2.1|v2.2": "Release v2.1 had a leak. Release v2.2 mended the leak. Release v2.1 was withdrawn.",
}


def clusters_of(doc, pattern):
    """For each match, the cluster of the shortest mention that holds it."""
    mentions = sorted((len(span), cluster.i, span) for cluster in doc._.coref_clusters for span in cluster)
    return [
        next((i for _, i, span in mentions if span.start_char <= found.start() < span.end_char), None)
        for found in re.finditer(pattern, doc.text)
    ]


@pytest.mark.parametrize("weights", ["nlp", "accurate"])
@pytest.mark.parametrize("names", TEXTS)
def test_a_label_keeps_names_apart_and_joins_its_own(request, weights, names):
    doc = request.getfixturevalue(weights)(TEXTS[names])
    first, second = (set(clusters_of(doc, pattern)) for pattern in names.split("|"))
    assert len(first) == 1 and None not in first and not first & second


def test_an_aside_in_brackets_is_no_label(nlp):
    text = "Marta Quill (left) won. Marta Quill (right) smiled. Marta Quill (2019) is her book."
    assert len(set(clusters_of(nlp(text), "Marta")[:2])) == 1
