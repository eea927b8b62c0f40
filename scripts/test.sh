#!/bin/sh
# Installs everything that the tests need into .venv, and runs them. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."

sh scripts/install.sh test
# The workers have the cores, so each keeps to one thread.
export OMP_NUM_THREADS=1
exec .venv/bin/python -m pytest --numprocesses=logical --maxprocesses=4 --dist=loadfile "$@"
