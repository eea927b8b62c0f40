"""Lassalle and Denis's Tables 1 and 2, and the claims of their section 5.4."""

from dataclasses import replace

from .bootstrap import PARTS, Estimate, Scores
from .claims import Check, Claim
from .lab import Lab
from .report import Cell, Gain, Section, Table
from .systems import System

SINGLE, RIGHT_TYPE, GRAMTYPE, BEST = "SINGLE", "RIGHT-TYPE", "GRAMTYPE", "BEST HIERARCHY"
UNCUT, CUT, ONE_SEQUENCE = "Product, uncut", "Product, cut", "Best sequence overall"
EXACT, GREEDY = "Exact cut", "Greedy growth"
CONFIGS: dict[str, tuple[str, dict[str, object]]] = {
    "SOON": ("soon", {}),
    "NGCARDIE": ("ngcardie", {}),
    SINGLE: ("single", {}),
    RIGHT_TYPE: ("right_type", {}),
    GRAMTYPE: ("gramtype", {}),
    BEST: ("best_hierarchy", {}),
    ONE_SEQUENCE: ("best_hierarchy", {"hierarchy.by_category": False}),
    UNCUT: ("product", {}),
    CUT: ("product", {"hierarchy.cut": "algorithm_1"}),
    EXACT: ("exact_cut", {}),
    GREEDY: ("greedy_growth", {}),
}
SAMPLED_FOR = {"SOON": "closest_first", "NGCARDIE": "best_first"}
GREEDY_DECODERS = {"closest_first": "Closest-first", "best_first": "Best-first", "aggressive_merge": "Aggressive-merge"}
DECODERS = GREEDY_DECODERS | {"bestcut": "BestCut", "bell_tree": "Bell tree"}
METRICS = {"muc": "MUC", "bcub": "B3", "ceafe": "CEAF"}
MEAN = "conll.f1"
PAPER_PAIRWISE_GAIN, PAPER_LEAST_GAIN = 15.0, 6.4
BELL_TREE_NOTE = "With pair scores alone, the Bell tree's best path is best-first's clustering, so the two score alike."

Systems = dict[str, System]


def compare_hierarchies(lab: Lab, mentions: str) -> Section:
    systems = {name: lab.system(f"lassalle_denis/{config}", changes) for name, (config, changes) in CONFIGS.items()}
    tables = [_table_1(systems), *(_table_2(systems, decoder) for decoder in DECODERS)]
    tables += [_untuned(systems), _sequences(systems[BEST])]
    details = [replace(table, is_detail=True) for table in tables]
    return Section(f"Lassalle and Denis, {mentions} mentions", _claims(systems), [_overview(systems), *details])


def _overview(systems: Systems) -> Table:
    rows: dict[str, dict[str, Cell]] = {
        name: {
            "System": name,
            "Leaves": systems[name].overall.leaves,
            "Pairwise F1": systems[name].pairwise["f1"].value,
        }
        for name in [SINGLE, *systems]
    }
    for decoder in [*GREEDY_DECODERS, "bestcut"]:
        for name, system in _with_decoder(systems, decoder).items():
            rows[name][DECODERS[decoder]] = system.scores(decoder)[MEAN].value
    return Table("Tables 1 and 2 in short", "Under each decoder is the mean F1.", list(rows.values()))


def _table_1(systems: Systems) -> Table:
    rows: list[dict[str, Cell]] = []
    for name, system in systems.items():
        scores = system.pairwise
        rows.append({"System": name, "Leaves": system.overall.leaves})
        rows[-1] |= {"P": scores["precision"].value, "R": scores["recall"].value, "F1": scores["f1"].value}
        if name != SINGLE:
            rows[-1]["F1 over SINGLE"] = Gain(scores["f1"] - systems[SINGLE].pairwise["f1"])
    note = "These are scores before decoding, over the candidate pairs. A pair is a link if its margin is positive."
    return Table("Table 1: pairwise scores", note, rows)


def _with_decoder(systems: Systems, decoder: str) -> Systems:
    return {name: system for name, system in systems.items() if SAMPLED_FOR.get(name, decoder) == decoder}


def metric_cells(scores: Scores, metric: str, title: str) -> dict[str, Cell]:
    return {f"{title} {part[0].upper()}": scores[f"{metric}.{part}"].value for part in PARTS}


def _table_2(systems: Systems, decoder: str) -> Table:
    rows = []
    for name, system in _with_decoder(systems, decoder).items():
        scores = system.scores(decoder)
        row: dict[str, Cell] = {"System": name, "Threshold": f"{system.overall.threshold(decoder):g}"}
        for metric, title in METRICS.items():
            row |= metric_cells(scores, metric, title)
        row["Mean"] = scores[MEAN].value
        if name != SINGLE:
            row["Mean over SINGLE"] = Gain(_gain(systems, name, SINGLE, decoder))
        rows.append(row)
    note = "The threshold is chosen on dev." + f" {BELL_TREE_NOTE}" * (decoder == "bell_tree")
    return Table(f"Table 2: {DECODERS[decoder]}", note, rows)


def _untuned(systems: Systems) -> Table:
    rows: dict[str, dict[str, Cell]] = {name: {"System": name} for name in [SINGLE, *systems]}
    for decoder, title in GREEDY_DECODERS.items():
        for name, system in _with_decoder(systems, decoder).items():
            rows[name][title] = system.scores(decoder, tuned=False)[MEAN].value
    note = "Each cell is the mean F1 when every pair with a positive margin is a link, which is the paper's rule."
    return Table("Table 2 without tuned thresholds", note, list(rows.values()))


def _sequences(system: System) -> Table:
    rows: list[dict[str, Cell]] = []
    for place, candidate in enumerate(system.chosen):
        genres = ["overall"] * (place == 0) + [genre for genre, own in system.places.items() if own == place]
        sequence = " → ".join(f"`{name}`" for name in candidate.sequence)
        rows.append({"Sequence": sequence, "Leaves": candidate.leaves, "Chosen for": ", ".join(genres)})
    return Table("The sequences of BEST HIERARCHY", "Each sequence is chosen on dev, after best-first decoding.", rows)


def _gain(systems: Systems, better: str, worse: str, decoder: str, score: str = MEAN, tuned: bool = True) -> Estimate:
    return systems[better].scores(decoder, tuned=tuned)[score] - systems[worse].scores(decoder, tuned=tuned)[score]


def _claims(systems: Systems) -> list[Claim]:
    def beats(better: str, worse: str, *, by: float = 0.0, tuned: bool = True) -> list[Check]:
        return [
            Check(title, _gain(systems, better, worse, decoder, tuned=tuned), by)
            for decoder, title in GREEDY_DECODERS.items()
        ]

    pairwise = systems[BEST].pairwise["f1"] - systems[SINGLE].pairwise["f1"]
    b3_and_ceaf = [
        Check(f"{title}, {METRICS[metric]}", _gain(systems, BEST, SINGLE, decoder, f"{metric}.f1"))
        for decoder, title in GREEDY_DECODERS.items()
        for metric in ("bcub", "ceafe")
    ]
    samplings = [Check(f"over {name}", _gain(systems, SINGLE, name, own)) for name, own in SAMPLED_FOR.items()]
    return [
        Claim("BEST HIERARCHY has a higher pairwise F1 than SINGLE", [Check("F1", pairwise)]),
        Claim(f"That gain is {PAPER_PAIRWISE_GAIN:g} points or more", [Check("F1", pairwise, PAPER_PAIRWISE_GAIN)]),
        Claim("BEST HIERARCHY beats SINGLE with every greedy decoder", beats(BEST, SINGLE)),
        Claim("BEST HIERARCHY beats SINGLE without tuned thresholds too", beats(BEST, SINGLE, tuned=False)),
        Claim(f"That gain is {PAPER_LEAST_GAIN} points or more", beats(BEST, SINGLE, by=PAPER_LEAST_GAIN, tuned=False)),
        Claim("BEST HIERARCHY improves on SINGLE in both B3 and CEAF", b3_and_ceaf),
        Claim("GRAMTYPE beats SINGLE", beats(GRAMTYPE, SINGLE)),
        Claim("GRAMTYPE beats RIGHT-TYPE", beats(GRAMTYPE, RIGHT_TYPE)),
        Claim("BEST HIERARCHY beats GRAMTYPE", beats(BEST, GRAMTYPE)),
        Claim("Cutting improves a long product-hierarchy", beats(CUT, UNCUT)),
        Claim("Training on all pairs beats the original samplings", samplings),
        Claim("A sequence for each genre beats one for all", beats(BEST, ONE_SEQUENCE), in_paper=False),
        Claim("The exact cut beats Algorithm 1", beats(EXACT, ONE_SEQUENCE), in_paper=False),
        Claim("Greedy growth beats the best sequence", beats(GREEDY, ONE_SEQUENCE), in_paper=False),
        Claim(
            "BestCut beats best-first on BEST HIERARCHY",
            [Check("Mean", systems[BEST].scores("bestcut")[MEAN] - systems[BEST].scores("best_first")[MEAN])],
            in_paper=False,
        ),
    ]
