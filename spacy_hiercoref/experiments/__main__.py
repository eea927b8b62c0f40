import sys

from ..atomic import unwind_on_signals
from .command import main

if __name__ == "__main__":
    unwind_on_signals()
    sys.exit(main(sys.argv[1:]))
