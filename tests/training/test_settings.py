from pathlib import Path

import pytest

from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.training.checks import check_settings, overruled_by_prior
from spacy_hiercoref.training.settings import load_settings

CORPUS = {"corpora.mine.path": "mine.jsonl"}


def test_a_config_changes_only_what_it_names(tmp_path):
    (tmp_path / "base.cfg").write_text('[pairs]\nepochs = 2\nwindow = 7\nmore_templates = ["left.number"]')
    (tmp_path / "mine.cfg").write_text('[training]\nextends = "base.cfg"\n[pairs]\nepochs = 3')
    defaults, settings = load_settings(), load_settings(tmp_path / "mine.cfg", {"pairs.window": 9})
    assert (settings.pairs.epochs, settings.pairs.window) == (3, 9)
    assert settings.pairs.templates == [*defaults.pairs.templates, "left.number"]
    assert settings.mentions == defaults.mentions
    assert overruled_by_prior(settings) == ["pairs.templates"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[pairs]\nepoch = 2", "pairs.epoch: no such setting"),
        ("[pairs]\nepochs = 0", "pairs.epochs: .* greater than or equal to 1"),
        ("[training]\npairs = 1\nother = 2", "other: no such setting"),
        ("epochs = 2", "not a valid config"),
        ('[training]\nextends = "bad.cfg"', "extends itself"),
    ],
)
def test_a_bad_config_is_named(tmp_path, text, message):
    (tmp_path / "bad.cfg").write_text(text)
    with pytest.raises(HierCorefError, match=f"bad.cfg: .*{message}"):
        load_settings(tmp_path / "bad.cfg")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pairs.more_templates": ["left.colour"]}, "colour"),
        ({"calibration.more_templates": ["colour"]}, "colour"),
        ({"hierarchy.sequences": [["right.head.word"]]}, "cannot be an indicator"),
        ({"pairs.templates": []}, "cannot be empty"),
        ({"decoding.decoder": "best"}, "Unknown decoder"),
        ({"corpora.mine.teaches": ["boundaries"]}, 'must include "links"'),
        ({"corpora.mine.teaches": ["links"]}, 'must teach "boundaries"'),
        ({"pairs.learner": "passive_aggressive"}, "cannot start from other weights"),
    ],
)
def test_settings_that_cannot_work_are_found_before_training(changes, message):
    with pytest.raises(HierCorefError, match=message):
        check_settings(load_settings(None, CORPUS | changes), has_prior=True)


def test_the_shipped_config_leaves_out_test_sets_and_non_commercial_genres():
    settings = load_settings(Path(__file__).parents[2] / "configs/shipped.cfg")
    check_settings(settings)
    assert settings.dev.path.endswith("-dev.jsonl")
    for corpus in settings.corpora.values():
        # Nothing is measured on Re-DocRED, or on model-labelled texts.
        assert corpus.path.endswith(("-train.jsonl", "/re-docred.jsonl", "/written-prose.jsonl", "/taught-news.jsonl"))
        assert "gum" not in corpus.path or {"essay", "fiction", "letter", "podcast", "whow"} <= {*corpus.without_genres}
