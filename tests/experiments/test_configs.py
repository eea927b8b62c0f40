from pathlib import Path

import pytest
from confection import Config

from spacy_hiercoref.training.checks import check_settings
from spacy_hiercoref.training.settings import DEFAULTS, load_settings

CONFIGS = Path(__file__).parents[2] / "configs"


@pytest.mark.parametrize("path", sorted(CONFIGS.rglob("*.cfg")), ids=lambda path: path.stem)
def test_a_config_names_only_known_features_and_no_test_set(path):
    given_by_script = {"corpora.own.path": "train.jsonl", "dev.path": "dev.jsonl"}
    settings = load_settings(path, None if load_settings(path).corpora else given_by_script)
    check_settings(settings)
    assert len(set(settings.pairs.templates)) == len(settings.pairs.templates)
    assert not any("test" in name for corpus in (*settings.corpora.values(), settings.dev) for name in corpus.paths)


@pytest.mark.parametrize(
    ("base", "without_effect"),
    [
        ("lassalle_denis/single", "pairs.folds pairs.epochs pairs.rate pairs.l2 pairs.l2_scales hierarchy.depth"),
        ("bestcut/luo", "hierarchy.depth hierarchy.measure hierarchy.folds hierarchy.aggressiveness hierarchy.passes"),
    ],
)
def test_tuning_the_defaults_cannot_change_a_papers_system(base, without_effect):
    defaults, own = (Config().from_disk(path, interpolate=False) for path in (DEFAULTS, CONFIGS / f"{base}.cfg"))
    sections = defaults.keys() - {"training", "corpora", "mentions"}
    inherited = {f"{section}.{name}" for section in sections for name in defaults[section] if name not in own[section]}
    assert inherited == set(without_effect.split())


def test_lassalle_and_deniss_systems_share_their_features():
    single = load_settings(CONFIGS / "lassalle_denis/single.cfg")
    assert single.pairs.shared_templates == single.pairs.anaphor_templates == []
    for path in (CONFIGS / "lassalle_denis").glob("*.cfg"):
        settings = load_settings(path, {"pairs.sampling": "all"})
        assert (settings.pairs, settings.calibration) == (single.pairs, single.calibration), path.name


def test_the_ablation_adds_the_seven_features_of_table_1():
    names = ("luo", "lexical", "syntactic", "paper")
    luo, *others = (load_settings(CONFIGS / f"bestcut/{name}.cfg").pairs.templates for name in names)
    added = ["head_match", "left.type_or_spelling*right.type_or_spelling", "name_alias"]
    added += ["same_governing_category", "path", "coll_comm", "gn_agree"]
    assert others == [luo + added[:3], luo + added[:6], luo + added]
