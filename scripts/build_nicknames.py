"""Writes the package's table of nicknames: on each line a given name, and then the nicknames that it has."""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from spacy_hiercoref.lang.en.names import NICKNAMES_FILE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", type=Path, help="names.csv of https://github.com/carltonnorthern/nicknames")
    nicknames = defaultdict(set)
    with parser.parse_args().names.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["relationship"] == "has_nickname" and (row["name1"] + row["name2"]).isalpha():
                nicknames[row["name1"]].add(row["name2"])
    lines = (f"{name} {' '.join(sorted(nicknames[name]))}\n" for name in sorted(nicknames))
    NICKNAMES_FILE.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
