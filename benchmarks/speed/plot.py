"""Draws docs/speed.png, of accuracy against cost, from what the `corpus` measure recorded."""

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from .page import PAGE, read_results

TICKS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)


def draw() -> None:
    points = {}
    for weights, result in read_results()["corpus"].items():
        ((f1, cost),) = result["rows"]
        points[weights] = float(cost), float(f1)
    costs, scores = zip(*points.values(), strict=True)
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.axvline(1, color="grey", linestyle=":")
    axes.text(1, 0.03, " as much as the host", color="grey", transform=axes.get_xaxis_transform())
    axes.scatter(costs, scores, s=60)
    for weights, (cost, f1) in points.items():
        label = f"{weights}\n{f1:.1f} F1, {cost:.2g} x"
        axes.annotate(label, (cost, f1), xytext=(0, 9), textcoords="offset points", ha="center")
    axes.set_xscale("log")
    axes.set_xticks(TICKS, [f"{tick:g}" for tick in TICKS])
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.set(xlim=(min(costs) / 3, max(*costs, 2) * 3), ylim=(min(scores) - 5, max(scores) + 5))
    axes.set(xlabel="CPU time over that of en_core_web_sm (log scale)", ylabel="CoNLL F1 on OntoGUM test")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PAGE.with_suffix(".png"), dpi=120)


if __name__ == "__main__":
    draw()
