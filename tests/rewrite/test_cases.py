import json
import re

from spacy_hiercoref import resolve


def _find(doc, words, occurrence):
    match = list(re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", doc.text))[occurrence]
    return match.span()


def test_every_shared_case_is_rewritten_given_its_links(host, shared):
    cases = [json.loads(line) for line in (shared / "cases.jsonl").read_text(encoding="utf-8").splitlines()]
    expected = {case["id"]: case["resolved"] for case in cases if "resolved" in case}
    found = {}
    for case in cases:
        doc = host(case["text"])
        clusters = []
        for pair in case["same"]:
            linked = {_find(doc, *mention) for mention in pair}
            joined = linked.union(*(cluster for cluster in clusters if cluster & linked))
            clusters = [*(cluster for cluster in clusters if not cluster & linked), joined]
        for number, cluster in enumerate(clusters, 1):
            doc.spans[f"coref_clusters_{number}"] = [doc.char_span(*offsets) for offsets in cluster]
        found[case["id"]] = resolve(doc)
    assert expected
    assert {name: found[name] for name in expected} == expected
