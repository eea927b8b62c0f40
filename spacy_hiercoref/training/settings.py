"""A training config, checked. `defaults.cfg` documents every setting; a config names only what it changes."""

from collections.abc import Iterable
from configparser import Error as ConfigSyntaxError
from pathlib import Path
from typing import Annotated, Any, Literal

from confection import Config
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..corpora.decoding import read_text
from ..errors import HierCorefError

DEFAULTS = Path(__file__).with_name("defaults.cfg")
Positive = Annotated[float, Field(gt=0)]
Count = Annotated[int, Field(ge=1)]
Folds = Annotated[int, Field(ge=2, le=50)]
Probability = Annotated[float, Field(ge=0, le=1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class CorpusSettings(Section):
    path: str
    extra_paths: list[str] = []
    annotates: Literal["everything", "entities", "one pronoun"] = "everything"
    teaches: list[Literal["boundaries", "types", "links", "names"]] = ["boundaries", "types", "links", "names"]
    without_genres: list[str] = []
    without_ids: list[str] = []
    speakers: Literal["no", "yes", "both"] = "no"
    importance: Positive = 1.0

    @property
    def paths(self) -> list[str]:
        return [self.path, *self.extra_paths]


class Learned(Section):
    templates: list[str]
    epochs: Count
    rate: Positive
    l2: Annotated[float, Field(ge=0)]


class MentionSettings(Section):
    source: Literal["detected", "gold"]
    entity_types: Literal["predicted", "gold", "none"]
    least_referential: Probability
    folds: Folds
    starts: Learned
    ends: Learned
    types: Learned
    referential: Learned


class PairSettings(Learned):
    learner: Literal["ranking", "passive_aggressive", "maxent"]
    sampling: Literal["all", "soon", "ng_cardie"]
    window: Count
    matches: Count
    folds: Folds
    shared_templates: list[str]
    anaphor_templates: list[str]
    l2_scales: tuple[Positive, Positive, Positive]


class HierarchySettings(Section):
    sequences: Annotated[list[list[str]], Field(min_length=1)]
    growth: Literal["product", "greedy"]
    depth: Count
    cut: Literal["algorithm_1", "exact", "none"]
    measure: Literal["precision", "recall", "f1"]
    folds: Folds
    aggressiveness: Positive
    passes: Count
    by_category: bool


class NameSettings(Section):
    enabled: bool
    templates: list[str]
    context_templates: list[str]
    member_templates: list[str]
    l2: Positive


class CalibrationSettings(Section):
    templates: list[str]
    rare_templates: list[str]
    uses_rivals: bool
    l2: Positive
    rare_l2: Positive


class DecodingSettings(Section):
    decoder: str
    tie: Probability
    agreement: bool
    by_type: bool
    weakest_edge: Probability
    largest_graph: Annotated[int, Field(ge=2, le=64)]
    stop_examples: Literal["proposed", "paper"]
    stop_learner: Literal["maxent", "svm"]
    stop_features: Literal["all", "table_2"]
    stop_caution: float


class Settings(Section):
    seed: Annotated[int, Field(ge=0)]
    corpora: dict[str, CorpusSettings]
    dev: CorpusSettings | None = None
    mentions: MentionSettings
    pairs: PairSettings
    hierarchy: HierarchySettings
    names: NameSettings
    calibration: CalibrationSettings
    decoding: DecodingSettings

    def with_corpora(self, names: Iterable[str]) -> "Settings":
        return self.model_copy(update={"corpora": {name: self.corpora[name] for name in names}})


def load_settings(path: str | Path | None = None, overrides: dict[str, Any] | None = None) -> Settings:
    """`overrides` has dotted names, such as {"hierarchy.cut": "exact"}."""
    config = _merged(_read(DEFAULTS, ()), _read(Path(path), ()) if path else {})
    for name, value in (overrides or {}).items():
        for part in reversed(name.split(".")):
            value = {part: value}
        config = _merged(config, value)
    try:
        return Settings(**config.pop("training", {}) | config)
    except ValidationError as error:
        first = error.errors()[0]
        problem = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        name = ".".join(map(str, first["loc"]))
        where = path if path and name not in (overrides or {}) else "settings"
        raise HierCorefError(f"{where}: {name}: {problem}") from None


def _read(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in children:
        raise HierCorefError(f"{path}: the config extends itself.")
    try:
        config = dict(Config().from_str(read_text(path), interpolate=False))
    except HierCorefError:
        raise
    except (ValueError, ConfigSyntaxError) as error:
        raise HierCorefError(f"{path}: not a valid config: {' '.join(str(error).split())}") from None
    base = config.get("training", {}).pop("extends", None)
    return _merged(_read(path.parent / str(base), (*children, path.resolve())), config) if base else config


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Sections merge, and the rest is replaced. `more_templates` adds to the templates, and null removes a corpus."""
    merged = dict(base)
    for name, value in changes.items():
        listed = name.removeprefix("more_")
        if listed != name and isinstance(value, list) and isinstance(merged.get(listed), list):
            merged[listed] = merged[listed] + value
        elif isinstance(value, dict) and isinstance(merged.get(name), dict):
            merged[name] = _merged(merged[name], value)
        elif value is None:
            merged.pop(name, None)
        else:
            merged[name] = value
    return merged
