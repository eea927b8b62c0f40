"""Draws who talks with whom in a novel. Needs networkx and matplotlib.

python examples/character_network.py novel.txt network.png
"""

import argparse
from collections import Counter
from itertools import pairwise
from pathlib import Path

import networkx as nx
import spacy
from matplotlib.figure import Figure
from spacy.tokens import Doc

from spacy_hiercoref import resolve_text

LONGEST_PAUSE = 100  # tokens of narration between a line and its answer


def character_network(doc: Doc, characters: int = 15) -> nx.Graph:
    """The named people who speak most. An edge counts the times that one answers the other."""
    quotes = [quote for quote in doc._.coref_quotes if quote.speaker_mention]
    people = {cluster.i: cluster for cluster in doc._.coref_clusters if cluster.label == "PERSON" and cluster.aliases}
    speakers = [quote.speaker.i if quote.speaker else None for quote in quotes]
    graph = nx.Graph()
    for i, count in Counter(i for i in speakers if i in people).most_common(characters):
        graph.add_node(i, name=people[i].name, quotations=count)
    for (line, one), (answer, other) in pairwise(zip(quotes, speakers, strict=True)):
        if one != other and one in graph and other in graph and answer.span.start - line.span.end <= LONGEST_PAUSE:
            graph.add_edge(one, other, answers=graph.get_edge_data(one, other, {"answers": 0})["answers"] + 1)
    return graph


def draw(graph: nx.Graph, path: Path) -> None:
    figure = Figure(figsize=(9, 7), layout="tight")
    axes = figure.subplots()
    axes.set_axis_off()
    axes.margins(0.15)
    # On a circle no two labels overlap. Those who talk together sit side by side.
    groups = nx.community.louvain_communities(graph, weight="answers", seed=0)
    places = nx.circular_layout([node for group in groups for node in sorted(group)])
    quotations, answers = nx.get_node_attributes(graph, "quotations"), nx.get_edge_attributes(graph, "answers")
    shares = [count / max(answers.values()) for count in answers.values()]
    for edge, share in zip(answers, shares, strict=True):
        nx.draw_networkx_edges(graph, places, [edge], 0.4 + 9 * share, "#4a6fa5", alpha=0.2 + 0.6 * share**0.5, ax=axes)
    sizes = [80 + 2000 * count / max(quotations.values()) for count in quotations.values()]
    nx.draw_networkx_nodes(graph, places, node_size=sizes, node_color="#f2b76b", ax=axes)
    for node, (x, y) in places.items():
        side = "left" if x > 0.3 else "right" if x < -0.3 else "center"
        axes.text(1.14 * x, 1.14 * y, graph.nodes[node]["name"], ha=side, va="center", parse_math=False)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novel", type=Path, help="a UTF-8 text file")
    parser.add_argument("picture", type=Path, help="a .png, .svg or .pdf file")
    parser.add_argument("--characters", type=int, default=15)
    arguments = parser.parse_args()
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("hier_coref")
    graph = character_network(resolve_text(nlp, arguments.novel.read_text("utf-8-sig")).doc, arguments.characters)
    if not graph:
        parser.exit(1, f"{arguments.novel}: no named person speaks in quotation marks.\n")
    draw(graph, arguments.picture)


if __name__ == "__main__":
    main()
