"""No English word list, Penn tag or dependency label of a host stands outside `lang/`."""

import ast
import re
from pathlib import Path

import pytest
from spacy.lang.en.stop_words import STOP_WORDS

import spacy_hiercoref
from spacy_hiercoref.lang.en.tagset import CLEARNLP_LABELS, PENN_TAGS
from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.lang.tagset import UNIVERSAL_RELATIONS

PACKAGE = Path(spacy_hiercoref.__file__).parent
WORDS = language_for("en").words
_LABELS = " ".join([*PENN_TAGS.values(), *CLEARNLP_LABELS.values(), *UNIVERSAL_RELATIONS.values()]).split()
_ALSO_SOMETHING_ELSE = "POS IN ROOT root dep case mark agent flat vocative punct cc".split()
LABELS = {label for label in _LABELS if re.search("[A-Za-z]{2}", label) and label not in _ALSO_SOMETHING_ELSE}
ENGLISH = {word for word in (*STOP_WORDS, *WORDS.pronouns, *WORDS.kind_of_word, *WORDS.titles) if word[-1].isalpha()}
GRAMMAR_WORDS = {*WORDS.pronouns, *"the an of and or to is was are were who which not with for by".split()} - {"u", "i"}

# Each language's folder, the words that tell languages apart, Universal Dependencies, and the formats of corpora.
FOLDERS = tuple(f"lang/{code}/" for code in ("en", "de", "es", "fr", "nb", "nl"))
EXEMPT = (
    *FOLDERS,
    "lang/universal_grammar",
    "lang/verbatim/common_words.py",
    "lang/tagset.py",
    "lang/universal.py",
    "corpora/",
)
# Constants that name the classes of pronouns by an example, or that belong to an English corpus.
ALLOWED = {"PRONOUN_CLASSES", "SLOTS", "CLUES", "_HE_SHE_IT_THEY", "_GENDERS"}


def strings_in(node):
    return [part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str)]


def is_list_of(words, listed):
    """Mostly of these, where a message has other words between them."""
    count = sum(word in listed for word in words)
    return count > 1 and count >= 0.6 * len(words)


def has_labels(text):
    words = [word for word in text.split() if re.search("[A-Za-z]", word)]
    return not LABELS.isdisjoint(words) and set(_LABELS).issuperset(words)


def is_english(node):
    match node:
        case ast.Constant(str(text)):
            alternatives = re.findall(r"(?<=[|:(])[a-z]+(?=[|)])", text)
            is_long_list = len(text.split()) > 12 and is_list_of(text.split(), ENGLISH) and text.islower()
            is_long_list &= len(set(text.split())) == len(text.split()) and not re.search("[.,:;]", text)
            return has_labels(text) or is_long_list or len(GRAMMAR_WORDS.intersection(alternatives)) > 1
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "split")):
            return is_list_of(text.split(), ENGLISH)
        case ast.Call(ast.Name("word_key" | "phrase_key" | "is_among" | "is_word"), arguments):
            return any(isinstance(word, ast.Constant) and word.value.islower() for word in arguments[:2])
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(items):
            return is_list_of([isinstance(item, ast.Constant) and item.value for item in items], GRAMMAR_WORDS)
        case ast.Compare(ast.Attribute(_, "tag_" | "dep_"), _, others):
            return any(text not in ("", "ROOT") for other in others for text in strings_in(other))
        case ast.Compare(ast.Attribute(_, "lower_" | "lemma_" | "norm_" | "text"), _, others):
            return any(re.search("[A-Za-z]", text) for other in others for text in strings_in(other))
    return False


def english_in(source):
    """The lines that have any. Docstrings and errors are for people, and don't count."""
    found, waiting = set(), [ast.parse(source)]
    while waiting:
        match node := waiting.pop():
            case ast.Expr(ast.Constant()) | ast.Raise():
                continue
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if name in ALLOWED:
                continue
        if is_english(node):
            found.add(node.lineno)
        waiting += ast.iter_child_nodes(node)
    return sorted(found)


def sources():
    return {file.relative_to(PACKAGE).as_posix(): file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py")}


def test_english_stays_in_its_folder():
    found = [
        f"{name}:{line}: {source.splitlines()[line - 1].strip()}"
        for name, source in sorted(sources().items())
        if not name.startswith(EXEMPT)
        for line in english_in(source)
    ]
    assert not found, "\n".join(["Move these into lang/en/:", *found])


def test_nothing_else_imports_a_languages_folder():
    importers = [name for name, source in sources().items() if re.search(r"(lang\.|lang import |from \.)en\b", source)]
    assert [name for name in importers if not name.startswith("lang/en/")] == []


@pytest.mark.parametrize(
    "line",
    [
        'token.tag_ == "POS"',
        'SUBJECTS = "nsubj nsubjpass"',
        'token.tag_.startswith("VB")',
        'token.lower_ == "because"',
        'first in ("the", "a", "an")',
        'TITLES = frozenset("mr mrs dr".split())',
        'is_among(tokens["word"], "between")',
        're.compile("(?:he|she) said")',
    ],
)
def test_english_is_found(line):
    assert english_in(line) == [1]


@pytest.mark.parametrize(
    "line",
    [
        'tokens.has_class("noun verb")',
        'token.pos_ == "NOUN"',
        'token.text in ("?", "!")',
        'warn("It is not one of them.")',
    ],
)
def test_neutral_code_and_messages_pass(line):
    assert english_in(line) == []
