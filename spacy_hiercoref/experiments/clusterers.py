"""Nicolae and Nicolae's Tables 4 and 5, the claims of their section 4, and the variants of the stop model."""

from itertools import pairwise, product

from .bootstrap import Estimate, Scores
from .claims import NEGLIGIBLE, Check, Claim, negligible
from .hierarchies import BELL_TREE_NOTE, MEAN, metric_cells
from .lab import Lab
from .report import Cell, Gain, Section, Table

PAPER = "bestcut/paper"
KEY, DETECTED, UNTYPED = "key", "detected", "no types"
BESTCUT, BELL_TREE, LINK_BEST = "BestCut", "Bell tree", "Link-Best"
DECODERS = {BESTCUT: "bestcut", BELL_TREE: "bell_tree", LINK_BEST: "best_first"}
ABLATION = {"Luo et al.": "luo", "+ lexical": "lexical", "+ syntactic": "syntactic", "+ grammatical": "paper"}
ECM_F, MUC_F = "ceafm.f1", "muc.f1"

Results = dict[str, Scores]


def score_decoders(lab: Lab, *, agreement: bool = False) -> Results:
    system = lab.system(PAPER, {"decoding.agreement": agreement})
    return {name: system.scores(decoder) for name, decoder in DECODERS.items()}


def score_ablation(lab: Lab) -> Results:
    return {name: lab.system(f"bestcut/{config}").scores("bestcut") for name, config in ABLATION.items()}


def compare_stop_models(lab: Lab, mentions: str) -> Table:
    paper = lab.system(PAPER).scores("bestcut")
    rows: list[dict[str, Cell]] = []
    for by_type, examples, learner in product((True, False), ("paper", "proposed"), ("svm", "maxent")):
        changes = {"decoding.by_type": by_type, "decoding.stop_examples": examples, "decoding.stop_learner": learner}
        system = lab.system(PAPER, changes)
        scores = system.scores("bestcut")
        row: dict[str, Cell] = {"Graphs by type": "yes" if by_type else "no", "Examples": examples, "Learner": learner}
        row["Threshold"] = f"{system.overall.threshold('bestcut'):g}"
        row |= {"ECM-F": scores[ECM_F].value, "MUC F": scores[MUC_F].value, "CoNLL": scores[MEAN].value}
        if rows:
            row["ECM-F over the first row"] = Gain(scores[ECM_F] - paper[ECM_F])
        rows.append(row)
    return Table(
        f"Stop models, {mentions} mentions",
        "Every stop model uses the features of the paper's Table 2. The first row is the paper's model.",
        rows,
        is_detail=True,
    )


def compare_with_agreement(lab: Lab, mentions: str) -> Table:
    note = "Not in the paper: no entity may hold a he and a she, or an excluded pair. The Bell tree then searches."
    return Table(
        "Decoders with agreement", note, _decoder_rows({mentions: score_decoders(lab, agreement=True)}), is_detail=True
    )


def compare_clusterers(conditions: dict[str, Results], ablation: Results, variants: list[Table]) -> Section:
    note = f"Each kind of mentions has one maximum-entropy pair model. {BELL_TREE_NOTE}"
    tables = [Table("Table 4: decoders", note, _decoder_rows(conditions)), _table_5(ablation), *variants]
    return Section("Nicolae and Nicolae", _decoder_claims(conditions) + _feature_claims(ablation), tables)


def _cells(scores: Scores) -> dict[str, Cell]:
    return {"ECM-F": scores[ECM_F].value, **metric_cells(scores, "muc", "MUC"), "CoNLL": scores[MEAN].value}


def _decoder_rows(conditions: dict[str, Results]) -> list[dict[str, Cell]]:
    rows: list[dict[str, Cell]] = []
    for mentions, results in conditions.items():
        for name, scores in results.items():
            rows.append({"Mentions": mentions, "Decoder": name, **_cells(scores)})
            if name != LINK_BEST:
                rows[-1]["ECM-F over Link-Best"] = Gain(scores[ECM_F] - results[LINK_BEST][ECM_F])
    return rows


def _steps(ablation: Results, score: str) -> dict[str, Estimate]:
    return {name: ablation[name][score] - ablation[before][score] for before, name in pairwise(ablation)}


def _table_5(ablation: Results) -> Table:
    steps = _steps(ablation, ECM_F)
    rows: list[dict[str, Cell]] = [
        {"Features": name, **_cells(scores)}
        | ({"ECM-F over the row above": Gain(steps[name])} if name in steps else {})
        for name, scores in ablation.items()
    ]
    return Table(
        "Table 5: features",
        "BestCut runs on key mentions and types. Each row adds a group of the paper's Table 1 features.",
        rows,
    )


def _decoder_claims(conditions: dict[str, Results]) -> list[Claim]:
    def gain(mentions: str, better: str, worse: str, score: str = ECM_F) -> Estimate:
        return conditions[mentions][better][score] - conditions[mentions][worse][score]

    def bestcut_wins(mentions: str, score: str) -> list[Check]:
        return [Check(f"over {rival}", gain(mentions, BESTCUT, rival, score)) for rival in (LINK_BEST, BELL_TREE)]

    def knowing_more(more: str, less: str) -> list[Check]:
        return [Check(name, conditions[more][name][ECM_F] - conditions[less][name][ECM_F]) for name in DECODERS]

    untyped = [
        Check(f"{rival} over BestCut, {title}", gain(UNTYPED, rival, BESTCUT, score))
        for rival in (LINK_BEST, BELL_TREE)
        for title, score in (("ECM-F", ECM_F), ("MUC R", "muc.recall"))
    ]
    return [
        Claim("With key mentions and types, BestCut has the best ECM-F", bestcut_wins(KEY, ECM_F)),
        Claim("With key mentions and types, BestCut has the best MUC F", bestcut_wins(KEY, MUC_F)),
        Claim("With detected mentions and types, BestCut has the best ECM-F", bestcut_wins(DETECTED, ECM_F)),
        Claim("Without types, BestCut is the worst in ECM-F and MUC recall", untyped),
        Claim(
            f"The Bell tree is within {NEGLIGIBLE:g} point of Link-Best in ECM-F (here by construction)",
            [negligible(mentions, gain(mentions, BELL_TREE, LINK_BEST)) for mentions in conditions],
        ),
        Claim("Key mentions give every decoder a better ECM-F than detected ones", knowing_more(KEY, DETECTED)),
        Claim("Detected types give every decoder a better ECM-F than none", knowing_more(DETECTED, UNTYPED)),
    ]


def _feature_claims(ablation: Results) -> list[Claim]:
    steps = {title: list(_steps(ablation, score).values()) for title, score in (("ECM-F", ECM_F), ("MUC F", MUC_F))}
    return [
        Claim("The lexical features help", [Check(title, gains[0]) for title, gains in steps.items()]),
        Claim(
            "The lexical features help more than the syntactic ones",
            [Check(title, gains[0] - gains[1]) for title, gains in steps.items()],
        ),
        Claim("The syntactic features help", [Check(title, gains[1]) for title, gains in steps.items()]),
        Claim(
            f"gn-agree changes the scores by less than {NEGLIGIBLE:g} point",
            [negligible(title, gains[2]) for title, gains in steps.items()],
        ),
    ]
