"""Each layer imports only from those above it, and the entry point imports next to nothing."""

import ast
import json
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import spacy_hiercoref

PACKAGE = Path(spacy_hiercoref.__file__).parent
LAYERS = [
    *("errors", "atomic", "columns", "learn", "decode", "metrics", "lexicon", "tokens", "discourse", "mentions"),
    *("entities", "pairs", "encoder", "model", "clusters", "rewrite", "pipeline", "explanations", "corpora", "texts"),
    *("training", "evaluation", "integrations", "cli", "experiments", "__main__", "__init__"),
]


def layer_of(file):
    return file.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_layers(file):
    """Those imported inside a function too."""
    package = ".".join(file.parent.relative_to(PACKAGE.parent).parts)
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            is_from = isinstance(node, ast.ImportFrom)
            base = resolve_name("." * node.level + (node.module or ""), package) + "." if is_from else ""
            for top, layer, *_ in (f"{base}{alias.name}.".split(".") for alias in node.names):
                if top == PACKAGE.name:
                    yield layer if layer in LAYERS else "__init__"


def test_imports_go_one_way():
    files = sorted(PACKAGE.rglob("*.py"))
    assert {layer_of(file) for file in files} <= set(LAYERS), "give the new layer its place in LAYERS"
    imports = {(file, layer) for file in files for layer in imported_layers(file)}
    assert (PACKAGE / "pipeline" / "coref.py", "model") in imports
    assert not {(file, layer) for file, layer in imports if LAYERS.index(layer) > LAYERS.index(layer_of(file))}


def test_the_entry_point_is_light_and_running_needs_no_extra():
    code = """
import json, sys, spacy
nlp = spacy.blank("en")
print(json.dumps([name for name in sys.modules if name.startswith("spacy_hiercoref")]))
print(json.dumps(spacy.tokens.Doc.has_extension("coref_clusters")))
doc = spacy.tokens.Doc(nlp.vocab, words=["She", "left"], tags=["PRP", "VBD"], heads=[1, 1], deps=["nsubj", "ROOT"])
nlp.add_pipe("hier_coref")(doc)
print(json.dumps([name for name in ("numba", "sklearn", "scipy", "spacy_hiercoref.training") if name in sys.modules]))
"""
    lines = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.splitlines()
    on_entry, has_extension, heavy = map(json.loads, lines)
    assert sorted(on_entry) == ["spacy_hiercoref", "spacy_hiercoref.pipeline", "spacy_hiercoref.pipeline.factories"]
    assert (has_extension, heavy) == (False, [])


def test_every_public_name_is_there():
    assert sorted(spacy_hiercoref.__all__) == sorted(spacy_hiercoref._MODULES)
    assert [getattr(spacy_hiercoref, name).__name__ for name in spacy_hiercoref.__all__] == spacy_hiercoref.__all__
    with pytest.raises(AttributeError, match="unheard_of"):
        _ = spacy_hiercoref.unheard_of
