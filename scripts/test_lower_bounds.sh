#!/bin/sh
# Runs the tests in the new environment $1, with each dependency at the lowest version that pyproject.toml allows.
# Further arguments go to pytest. PYTHON chooses the interpreter: old wheels exist for 3.10 and 3.11.
set -eu
environment=${1:?name a folder for the environment}
shift
"${PYTHON:-python3}" -m venv "$environment"
python=$(cd "$environment" && pwd)/bin/python
cd "$(dirname "$0")/.."

# The tests' own tools, from the extra `test` on, stay at their latest.
sed -n '/^dependencies/,/^test = /p' pyproject.toml | grep -oE '"[a-z0-9-]+>=[0-9.]+' | sed 's/"//; s/>=/==/' \
    >"${python%/bin/python}/lowest.txt"
"$python" -m pip install --quiet --disable-pip-version-check --constraint "${python%/bin/python}/lowest.txt" \
    --editable ".[accurate,train,langchain,llama-index]" \
    build hatchling html5lib hypothesis langchain-text-splitters matplotlib networkx pandas pytest udapi
"$python" scripts/get_model.py
OMP_NUM_THREADS=1 exec "$python" -m pytest "$@"
