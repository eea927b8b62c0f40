"""`hiercoref inspect`."""

from typing import Annotated

import typer

from ..errors import HierCorefError

LEGEND = (
    "Pairs and F1 are from cross-validating each node's classifier on the training pairs, before decoding.\n"
    "A weight above 0 speaks for a link, and one below 0 against it."
)


def inspect(
    model: Annotated[
        str | None,
        typer.Argument(metavar="[MODEL]", help="A trained model's folder. Without it, the weights that ship."),
    ] = None,
    category: Annotated[str | None, typer.Option(help="Draw the hierarchy for this category of document.")] = None,
    features: Annotated[int, typer.Option(min=0, help="Features to show for and against a link at each leaf.")] = 2,
) -> None:
    """Draw the learned hierarchy, with each leaf's size, score and strongest features."""
    from ..explanations.hierarchy_view import draw_hierarchy
    from ..model import storage

    resolver = storage.load_shipped() if model is None else storage.load(model)
    categories = ", ".join(sorted(resolver.categories))
    if category is not None and category not in resolver.categories:
        known = (
            f"Its categories are {categories}" if categories else "It has one hierarchy for all: leave out --category"
        )
        raise HierCorefError(f"The model has no hierarchy for the category {category!r}. {known}.")
    print(draw_hierarchy(resolver.linker(category).scorer, features), LEGEND, sep="\n\n")
    if categories and category is None:
        print(f"For a category's hierarchy, give --category with one of: {categories}.")
