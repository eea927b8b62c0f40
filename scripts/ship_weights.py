"""Makes a trained pipeline's weights the ones in the package."""

import argparse
import json
import sys
from pathlib import Path

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.model.storage import load


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("target", type=Path)
    arguments = parser.parse_args()
    # Loading refuses damaged weights, and those whose features the package lacks.
    resolver = load(arguments.weights)
    with atomic_file(arguments.target) as temporary:
        temporary.write_bytes(arguments.weights.read_bytes())
    # Weights that have no speaker model of their own borrow that of the light ones.
    if resolver.speakers and resolver.encoder is None:
        with atomic_file(arguments.target.with_name("speakers.json")) as temporary:
            temporary.write_text(json.dumps(resolver.speakers.to_dict()) + "\n", "utf-8")
    print(f"Copied {arguments.weights} to {arguments.target}")


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
