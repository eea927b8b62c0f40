"""Runs Python with each `[ bracketed group ]` of arguments as one argument. project.yml uses it for a user's paths.

spaCy splits a step at its spaces. Quotes would prevent that, but on Windows they stay in the arguments.
"""

import subprocess
import sys
from collections.abc import Iterable
from itertools import takewhile


def grouped(arguments: Iterable[str]) -> list[str]:
    words = iter(arguments)
    return [" ".join(takewhile(lambda word: word != "]", words)) if word == "[" else word for word in words]


if __name__ == "__main__":
    sys.exit(subprocess.call([sys.executable, *grouped(sys.argv[1:])]))
