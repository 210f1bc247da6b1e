#!/usr/bin/env bash
# The action's first step: installs rhaiform in a virtual environment of its own.
set -euo pipefail

package=$GITHUB_ACTION_PATH
if [[ -n $INPUT_WHEEL ]]; then
  package=$(compgen -G "$INPUT_WHEEL") || { echo "::error::No file matches the input 'wheel'." && exit 2; }
fi

python=python3 programs=$RUNNER_TEMP/rhaiform/bin
if [[ $RUNNER_OS == Windows ]]; then
  python=python programs=$RUNNER_TEMP/rhaiform/Scripts
fi
"$python" -m venv "$RUNNER_TEMP/rhaiform"
"$programs/python" -m pip install --quiet --disable-pip-version-check --force-reinstall "$package"

# Only rhaiform goes on the PATH, so that later steps keep their own Python.
mkdir -p "$RUNNER_TEMP/rhaiform-bin"
cp "$programs"/rhaiform* "$RUNNER_TEMP/rhaiform-bin"
echo "$RUNNER_TEMP/rhaiform-bin" >>"$GITHUB_PATH"
