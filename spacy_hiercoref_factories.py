"""The spaCy factories of spacy_hiercoref, which every `Language()` in the environment imports through entry points.

They lie outside the package and import it late, because importing it defines `doc._.coref_clusters` and the rest. A
program that merely has it installed may want those names for something else.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.util import registry

REQUIRES = ["token.tag", "token.dep", "token.head"]


@registry.scorers("spacy_hiercoref.coref_scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    from spacy_hiercoref.pipeline.scorer import score_examples

    return score_examples


@Language.factory(
    "hier_coref",
    requires=REQUIRES,
    assigns=["doc.spans"],
    default_config={
        "decoder": "bestcut",
        "threshold": None,
        "mentions_key": None,
        "singletons": False,
        "speakers_key": "speakers",
        "names": {},
        "spans_prefix": "coref_clusters",
        "weights": None,
        "threads": None,
        "scorer": {"@scorers": "spacy_hiercoref.coref_scorer.v1"},
    },
    default_score_weights={"coref_conll_f": 1.0, "coref_conll_p": 0.0, "coref_conll_r": 0.0},
)
def make_coref(
    nlp: Language,
    name: str,
    decoder: Any,
    threshold: Any,
    mentions_key: Any,
    singletons: Any,
    speakers_key: Any,
    names: Any,
    spans_prefix: Any,
    weights: Any,
    scorer: Any,
    threads: Any,
) -> Pipe:
    # The settings are Any because the component checks them, with messages that say what to do.
    from spacy_hiercoref.pipeline.coref import HierCoref

    return HierCoref(
        nlp,
        name,
        decoder=decoder,
        threshold=threshold,
        mentions_key=mentions_key,
        singletons=singletons,
        speakers_key=speakers_key,
        names=names,
        spans_prefix=spans_prefix,
        weights=weights,
        scorer=scorer,
        threads=threads,
    )


@Language.factory(
    "hier_mentions",
    requires=REQUIRES,
    assigns=["doc.spans"],
    default_config={"spans_key": "mentions", "names": {}, "weights": None, "threads": None},
)
def make_mentions(nlp: Language, name: str, spans_key: Any, names: Any, weights: Any, threads: Any) -> Pipe:
    from spacy_hiercoref.pipeline.mentions import HierMentions

    return HierMentions(nlp, name, spans_key=spans_key, names=names, weights=weights, threads=threads)
