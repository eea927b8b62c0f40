"""Finds the mistakes in a config that would otherwise show only after minutes of parsing and fitting."""

from ..columns.table import Table
from ..columns.templates import Templates
from ..decode.decoders import check_decoder
from ..errors import HierCorefError
from ..mentions.detection import Boundaries
from ..mentions.table import Mentions
from ..model.links import Links
from ..names.name_pairs import NamePairs
from ..pairs.indicators import indicator_sizes
from ..pairs.table import Pairs
from .settings import Settings, load_settings


def check_settings(settings: Settings, *, has_prior: bool = False) -> None:
    check_decoder(settings.decoding.decoder)
    indicator_sizes([name for sequence in settings.hierarchy.sequences for name in sequence])
    for table, names in _templates(settings).values():
        Templates(table, names)
    if not settings.pairs.templates:
        raise HierCorefError('pairs.templates cannot be empty, as each node needs weights of its own. Use ["bias"].')
    if not settings.corpora:
        raise HierCorefError("There is nothing to train on: give TRAIN and DEV, or a --config that names corpora.")
    name, first = next(iter(settings.corpora.items()))
    if "links" not in first.teaches:
        raise HierCorefError(f'corpora.{name}.teaches must include "links": the model follows the first corpus.')
    if not any("boundaries" in corpus.teaches for corpus in settings.corpora.values()):
        raise HierCorefError('One corpus at least must teach "boundaries".')
    if has_prior and settings.pairs.learner == "passive_aggressive":
        raise HierCorefError('The "passive_aggressive" learner cannot start from other weights. Use "ranking".')


def overruled_by_prior(settings: Settings) -> list[str]:
    """The changed settings that have no effect when training starts from other weights."""
    defaults = load_settings()
    changed = [name for name, value in _templates(settings).items() if value != _templates(defaults)[name]]
    return changed + ["hierarchy"] * (settings.hierarchy != defaults.hierarchy)


def _templates(settings: Settings) -> dict[str, tuple[type[Table], list[str]]]:
    mentions, pairs = settings.mentions, settings.pairs
    return {
        "mentions.starts.templates": (Boundaries, mentions.starts.templates),
        "mentions.ends.templates": (Boundaries, mentions.ends.templates),
        "mentions.types.templates": (Mentions, mentions.types.templates),
        "mentions.referential.templates": (Mentions, mentions.referential.templates),
        "pairs.templates": (Pairs, pairs.templates),
        "pairs.shared_templates": (Pairs, pairs.shared_templates),
        "pairs.anaphor_templates": (Mentions, pairs.anaphor_templates),
        "names.templates": (NamePairs, settings.names.templates),
        "names.context_templates": (NamePairs, settings.names.context_templates),
        "names.member_templates": (Mentions, settings.names.member_templates),
        "calibration.templates": (Links, settings.calibration.templates),
        "calibration.rare_templates": (Links, settings.calibration.rare_templates),
    }
