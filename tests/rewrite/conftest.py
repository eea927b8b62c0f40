import re

import pytest

from spacy_hiercoref.clusters.storage import FoundCluster, write_clusters
from spacy_hiercoref.lang.en.grammar.heads import guess_head


@pytest.fixture(scope="session")
def annotated(host):
    """Parse "{Ivo}1 sold {{his}1 van}2": braces are mentions, digits are clusters, and "@.4" is a score."""

    def parse(marked, labels=None, pipeline=host):
        text, opened, clusters = "", [], {}
        for match in re.finditer(r"\{|\}(\d)(?:@(\.\d+))?|[^{}]+", marked):
            if match[0] == "{":
                opened.append(len(text))
            elif match[1]:
                clusters.setdefault(int(match[1]), []).append((opened.pop(), len(text), float(match[2] or 1)))
            else:
                text += match[0]
        doc = pipeline(text)
        found = []
        for number, mentions in clusters.items():
            spans = [doc.char_span(start, end) for start, end, _ in sorted(mentions)]
            found.append(
                FoundCluster(
                    [span.start for span in spans],
                    [span.end for span in spans],
                    [guess_head(span).i for span in spans],
                    [score for _, _, score in sorted(mentions)],
                    (labels or {}).get(number, "UNK"),
                )
            )
        write_clusters(doc, found)
        return doc

    return parse
