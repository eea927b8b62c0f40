"""Features in words. They come from the tables' own names and values, so a user's features read as ours do."""

import re
from collections.abc import Sequence

from spacy.tokens import Span

from ..columns.table import YES_NO, Table
from ..mentions.table import Mentions

LONGEST_QUOTE = 48
BIAS_WORDS = "bias (every pair here)"
# Only abbreviations and the papers' terms: the rest of a name already reads as English.
_GLOSSARY = {
    "left": "antecedent",
    "right": "anaphor",
    "gramtype": "grammatical type",
    "dep": "dependency",
    "ner": "NER label",
    "cluster": "word cluster",
    "start": "first word",
    "last": "last word",
    "previous": "previous word",
    "following": "next word",
    "referential": "chance to corefer",
    "anaphoricity": "chance to refer back",
    "equated": "counterpart across a copula",
    "apposed": "apposition",
    "slot": "fitting pronoun",
    "is_suitable": "is suitable for the anaphor's pronoun",
    "is_best": "is the best candidate",
    "has_name": "is named",
    "in_brackets": "is in brackets",
    "paragraph_asks": "is in a paragraph with a question",
    "wordnet": "WordNet",
    "entity_anchor": "entity's representative",
    "entity_share": "entity's log-odds against the others",
    "entity_distance": "sentences since the entity's latest mention",
    "followers": "mentions from the anaphor on",
    "followers_gender": "gender of the mentions from the anaphor on",
}
_STAND_INS = {"anchor": "entity's representative", "latest": "entity's latest mention"}
_SIDE = re.compile(r"\b(?:left|right)\b")
_REGISTRY_VERSION = re.compile(r"\.v[0-9]+$")
_INTERVAL = re.compile(r"(?:under|from) (-?[0-9.]+(?:e[-+][0-9]+)?)")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."}"'


def placed(span: Span) -> str:
    """With its tokens, so that a reader can tell one "she" from another and ask about `doc[start:end]`."""
    return f"{quoted(span.text)} [{span.start}:{span.end}]"


def split_links(table: type[Table], name: str) -> tuple[list[str], str]:
    """The links that a name follows, and the column that it then reads. A registered name may hold dots of its own."""
    links = []
    while (link := name.partition(".")[0]) != name and link in table.links:
        links.append(link)
        table, name = table.links[link], name.partition(".")[2]
    return links, name


def name_words(table: type[Table], name: str, owner: str = "") -> tuple[str, str]:
    """Whose feature it is, and what it is called: "left.head.role" gives ("antecedent", "role")."""
    links, column = split_links(table, name)
    # A mention's head stands for the mention, and "word" after a link to a word would only repeat it.
    owners = [_spelled(link) for link in links if link != "head"]
    called = _spelled(_REGISTRY_VERSION.sub("", column).rpartition(".")[2])
    if column == "word" and links:
        called = "head word" if links[-1] == "head" else owners.pop()
    return "'s ".join(filter(None, [owner, *owners])), called


def title(table: type[Table], name: str, owner: str = "") -> str:
    return "'s ".join(filter(None, name_words(table, name, owner)))


def condition(table: type[Table], name: str, value: int | str, owner: str = "") -> str:
    """That a feature has a value, given as its number or already in words."""
    values, is_of_pair = table.describe(name).values, table is not Mentions and not split_links(table, name)[0]
    if isinstance(value, str) or isinstance(values, int):
        return f"{title(table, name, owner)}: {value}"
    if tuple(values) != YES_NO:
        words = value_words(values, value)
        if is_of_pair:  # its values may name the two sides
            words = _SIDE.sub(lambda side: _GLOSSARY[side[0]], words)
        return f"{title(table, name, owner)}: {words}"
    whose, called = name_words(table, name, owner)
    if called.startswith("is "):
        whose = whose or ("antecedent" if is_of_pair else "mention")
        return f"{whose} is {'' if value else 'not '}{called.removeprefix('is ')}"
    return f"{title(table, name, owner)}: {YES_NO[value]}"


def stand_in_condition(member: str, text: str, words: str) -> str:
    """A condition on a pair whose antecedent is another mention of the entity."""
    words = words.removeprefix("antecedent's ").removeprefix("antecedent ")
    return f"{_STAND_INS.get(member) or _spelled(member)} {quoted(text)} ({words})"


def conjunction(conditions: Sequence[str]) -> str:
    return " & ".join(conditions) or BIAS_WORDS


def value_words(values: Sequence[str], value: int) -> str:
    """A histogram's interval is given with both of its ends."""
    if value >= len(values):
        return str(value)
    matches = [_INTERVAL.fullmatch(name) for name in values]
    edges = [float(match[1]) for match in matches if match][1:]
    if not (edges and all(matches)):
        return values[value]
    counts = all(edge.is_integer() and edge > 0 for edge in edges)
    if value == 0:
        return "0" if counts and edges[0] == 1 else values[0]
    low = edges[value - 1]
    if value == len(edges):
        return f"{low:g} or more"
    high = edges[value] - counts
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"


def _spelled(name: str) -> str:
    return _GLOSSARY.get(name) or " ".join(
        word if word in ("left", "right", "start", "last", "previous", "following") else _GLOSSARY.get(word, word)
        for word in name.split("_")
    )
