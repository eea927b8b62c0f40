"""Ranks a trained model's templates by the held-out loss that they save against the CPU time that they cost.

It prints the order in which to drop them. Drop the first ones from the config, train again, and measure.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from costs import ALWAYS, Costs, Template
from losses import Loss, boundary_choices, chance_choices, link_choices, pair_choices, type_choices
from spacy.tokens import Doc

from spacy_hiercoref.columns.templates import Templates
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.evaluation.running import make_component
from spacy_hiercoref.model.resolver import Resolver
from spacy_hiercoref.pipeline.coref import HierCoref
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.settings import load_settings
from spacy_hiercoref.training.sources import Source, load_training

# A loss of the pair model counts in full. The other models feed it, or judge each of its decisions several times.
WORTH = {"starts": 1.0, "ends": 1.0, "types": 0.3, "referential": 0.25, "pairs": 1.0, "calibration": 0.15}
SHORT_TEXTS, SENTENCES = 200, 3


class Model(NamedTuple):
    templates: list[Template]
    loss: Loss
    worth: float


def templates_by_setting(resolver: Resolver) -> list[tuple[str, Templates]]:
    mentions, scorer = resolver.mentions, resolver.linker().scorer
    return [
        *((f"mentions.{name}.templates", getattr(mentions, name).templates) for name in list(WORTH)[:4]),
        ("pairs.templates", scorer.templates),
        ("pairs.shared_templates", scorer.shared.templates),
        ("pairs.anaphor_templates", scorer.anaphor.templates),
        ("calibration.templates", resolver.linker().calibration.features.templates),
    ]


def trace_costs(component: HierCoref, docs: list[Doc]) -> Costs:
    """Half of the cost is that of short texts one at a time, and half that of whole documents in a batch."""
    short = [
        doc[sentences[first].start : sentences[first + SENTENCES - 1].end].as_doc()
        for doc, sentences in ((doc, list(doc.sents)) for doc in docs)
        for first in range(0, len(sentences) - SENTENCES, len(sentences) * len(docs) // SHORT_TEXTS + 1)
    ]
    costs = Costs({id(templates): name for name, templates in templates_by_setting(component.resolver)})
    component.predict(docs)  # fills the caches
    costs.trace(lambda: [component.predict([doc]) for doc in short], 0.5)
    costs.trace(lambda: component.predict(docs), 0.5)
    return costs


def measure_losses(resolver: Resolver, sources: list[Source]) -> list[Model]:
    model, linker = resolver.mentions, resolver.linker()
    examples: dict[str, list] = {name: [] for name in WORTH}
    for source in sources:
        candidates = model.find(source.gold.tokens)
        mentions, found = candidates.take(model.worth_linking(candidates)), []
        if source.teaches("boundaries"):
            found += [(side, boundary_choices(source, getattr(model, side), side)) for side in ("starts", "ends")]
        if source.teaches("types"):
            found.append(("types", type_choices(source, model.types, candidates)))
        if source.teaches("links"):
            found.append(("pairs", pair_choices(source, linker, mentions)))
        if source.teaches("links") and source.settings.annotates == "everything":
            chances = chance_choices(source, model.referential, model.anaphoric, candidates)
            found += [
                *(("referential", one) for one in chances),
                ("calibration", link_choices(source, linker, mentions)),
            ]
        for name, choices in found:
            examples[name].append((choices, source.settings.importance))
    listed = dict(templates_by_setting(resolver))
    return [
        Model(
            [(setting, one) for setting in listed if name in setting.split(".") for one in listed[setting].names],
            Loss(examples[name]),
            worth,
        )
        for name, worth in WORTH.items()
    ]


def rank(models: list[Model], costs: Costs) -> Iterator[tuple[list[Template], float, float]]:
    """The templates to drop next, with the loss and the cost saved. A column is saved only with all its readers."""
    templates = [template for model in models for template in model.templates]
    firsts = np.cumsum([0, *(len(model.templates) for model in models)])
    needs, always = [costs.needed_by(template) for template in templates], costs.needed_by(ALWAYS)
    nodes = sorted(set().union(*needs) - always)
    readers = np.array([[node in needed for needed in needs] for node in nodes], dtype=np.float32)
    seconds = np.array([costs.seconds[node] for node in nodes])

    def by_model(group: np.ndarray) -> Iterator[tuple[Model, np.ndarray]]:
        parts = zip(models, np.split(group, firsts[1:-1]), strict=True)
        return ((model, np.flatnonzero(part)) for model, part in parts if part.any())

    while len(readers):
        groups = np.unique(readers, axis=0)
        saved = (groups @ readers.T == readers.sum(axis=1)) @ seconds
        rises = np.array([sum(one.worth * one.loss.rise(own) for one, own in by_model(group)) for group in groups])
        best = np.argmin(rises / (saved + 1e-9))
        for model, own in by_model(groups[best]):
            model.loss.drop(own)
        yield [templates[number] for number in np.flatnonzero(groups[best])], rises[best], saved[best]
        readers *= 1 - groups[best]
        readers, seconds = readers[readers.any(axis=1)], seconds[readers.any(axis=1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", help="by default the light weights")
    parser.add_argument("--config", type=Path, default=Path("configs/ranking.cfg"), help="names the held-out corpora")
    parser.add_argument("--cache", type=Path, default=Path("corpus/parses"))
    parser.add_argument("--model", default="en_core_web_sm")
    arguments = parser.parse_args()
    host = load_host(arguments.model)
    component = make_component(host, weights=arguments.weights)
    if component.resolver.encoder:
        parser.error("these weights have an encoder, whose cost no template changes")
    sources, dev = load_training(load_settings(arguments.config), host, arguments.cache)
    costs = trace_costs(component, list(dev.docs))
    loss = saved = 0.0
    print("Time saved", "Loss added", "Templates", sep="\t")
    for templates, rise, seconds in rank(measure_losses(component.resolver, sources), costs):
        loss, saved = loss + rise, saved + seconds
        print(f"{saved:.1%}", f"{loss:.1f}", " ".join(":".join(template) for template in templates), sep="\t")


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
