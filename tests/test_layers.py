"""Each layer imports only from those above it, and the entry point imports next to nothing."""

import ast
import graphlib
import json
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import spacy_hiercoref

PACKAGE = Path(spacy_hiercoref.__file__).parent
LAYERS = [
    *("errors", "atomic", "progress"),
    *("columns", "learn", "decode", "metrics", "lang", "tokens", "mentions"),
    *("speakers", "names", "pairs", "encoder", "model", "clusters", "rewrite", "pipeline"),
    *("explanations", "corpora", "texts", "chats", "collection"),
    *("training", "evaluation", "integrations", "cli", "experiments", "__main__", "__init__"),
]


def module_name(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)


FILES = {module_name(file): file for file in sorted(PACKAGE.rglob("*.py"))}


def imported_by(module):
    """Those imported inside a function or for type checking too."""
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            is_from = isinstance(node, ast.ImportFrom)
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0]) if is_from else ""
            for name in (f"{base}.{alias.name}".lstrip(".") for alias in node.names):
                yield from [found for found in (name, f"{name}.__init__", base, f"{base}.__init__") if found in FILES][
                    :1
                ]


IMPORTS = {module: set(imported_by(module)) for module in FILES}


def layer_of(module):
    return module.split(".")[1]


def test_imports_go_one_way():
    assert set(map(layer_of, FILES)) <= set(LAYERS), "give the new layer its place in LAYERS"
    assert "model" in map(layer_of, IMPORTS["spacy_hiercoref.pipeline.coref"])
    place = {module: LAYERS.index(layer_of(module)) for module in FILES}
    assert not {(module, other) for module in FILES for other in IMPORTS[module] if place[other] > place[module]}


def test_no_modules_import_each_other_in_a_cycle():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) == len(FILES)


def test_only_training_and_measuring_import_training():
    importers = {module for module in FILES if "training" in map(layer_of, IMPORTS[module])}
    outside = {module for module in importers if layer_of(module) not in ("training", "experiments")}
    assert importers and not {module for module in outside if not module.split(".")[2].startswith(("train", "eval"))}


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
    assert sorted(on_entry) == ["spacy_hiercoref_factories"]
    assert (has_extension, heavy) == (False, [])


def test_every_public_name_is_there():
    assert sorted(spacy_hiercoref.__all__) == sorted(spacy_hiercoref._MODULES)
    assert [getattr(spacy_hiercoref, name).__name__ for name in spacy_hiercoref.__all__] == spacy_hiercoref.__all__
    with pytest.raises(AttributeError, match="unheard_of"):
        _ = spacy_hiercoref.unheard_of
