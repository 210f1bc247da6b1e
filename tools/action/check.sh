#!/usr/bin/env bash
# Builds the wheel, then runs the action's steps outside the checkout, as the job that
# `init --cases` writes for each system would. Each package holds the built-in runtime in place of
# Nebula.
#
#   tools/action/check.sh [linux|macos|windows]...    `windows` needs tools/wine
set -euo pipefail
cd "$(dirname "$0")/../.."

export GITHUB_ACTION_PATH=$PWD
RUNNER_TEMP=$(mktemp -d)
trap 'rm -rf "$RUNNER_TEMP"' EXIT
export RUNNER_TEMP GITHUB_PATH=$RUNNER_TEMP/path INPUT_ARGS='' INPUT_RESULTS=results
unset DISPLAY WAYLAND_DISPLAY
stand_ins=$RUNNER_TEMP/stand-ins

fail() { echo "FAILED: $*" >&2 && exit 1; }
script() { mkdir -p "$(dirname "$1")" && printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }
run_step() { bash "$GITHUB_ACTION_PATH/tools/action/run.sh" </dev/null 2>&1 | cat; }

install_wheel() {
  cargo build --quiet --locked --release
  [[ -x target/maturin-env/bin/maturin ]] ||
    { python3 -m venv target/maturin-env && target/maturin-env/bin/pip install --quiet 'maturin>=1.9,<2'; }
  target/maturin-env/bin/maturin build --release --out "$RUNNER_TEMP/wheels" 2>&1 | tee "$RUNNER_TEMP/maturin.log"
  if grep -q Compiling "$RUNNER_TEMP/maturin.log"; then fail "the wheel did not reuse the release build"; fi
  RUNNER_OS=Linux INPUT_WHEEL="$RUNNER_TEMP/wheels/*.whl" bash tools/action/install.sh
  PATH=$(<"$GITHUB_PATH"):$stand_ins:$PATH
}

job_linux() {
  export RUNNER_OS=Linux INPUT_APP='dist/*.AppImage'
  # shellcheck disable=SC2016 # for the script to expand
  script AppRun '[ -S "/tmp/.X11-unix/X${DISPLAY#:}" ] && exec rhaiform builtin runtime "$@"'
  script dist/Pebrel.AppImage "[ \"\$1\" = --appimage-extract ] && mkdir squashfs-root && cp '$PWD/AppRun' squashfs-root"
}

# The disk image is faked with a tar file, which a mock `hdiutil` unpacks.
job_macos() {
  export RUNNER_OS=macOS INPUT_APP='dist/*.dmg'
  script Pebrel.app/Contents/MacOS/pebrel 'exec rhaiform builtin runtime "$@"'
  echo '<plist><dict><key>CFBundleExecutable</key><string>pebrel</string></dict></plist>' >Pebrel.app/Contents/Info.plist
  tar -cf dist/Pebrel.dmg Pebrel.app
  # shellcheck disable=SC2016
  script "$stand_ins/hdiutil" 'case $1 in attach) tar -xf "$2" -C "$7" ;; detach) rm -r "$2" ;; esac'
}

# A mock `gcc` cross-compiles, and replaces its output with a script that runs it under Wine.
job_windows() {
  export RUNNER_OS=Windows INPUT_APP='dist/*.zip'
  local wine=$GITHUB_ACTION_PATH/tools/wine/wine.sh
  "$wine" package dist/Pebrel.zip
  # Wine's console cannot run these: see docs/platforms.md.
  rm -r cases/screen cases/probes/restored_splits.rhai
  script "$RUNNER_TEMP/launcher" "exec '$wine' run '$RUNNER_TEMP/built.exe' \"\$@\""
  script "$stand_ins/gcc" "x86_64-w64-mingw32-gcc -Wall -Wextra -Werror \"\$@\" &&
    mv \"\$2\" '$RUNNER_TEMP/built.exe' && cp '$RUNNER_TEMP/launcher' \"\$2\""
}

install_wheel
cd "$RUNNER_TEMP"
echo "-- the main job, from the wheel"
rhaiform init both && (cd both && rhaiform run)

echo "-- a job that names no target"
(
  cd both && export RUNNER_OS=Linux INPUT_ARGS='cases --filter echo'
  if INPUT_APP='' run_step >unnamed.log; then fail "a job with no app passed: $(<unnamed.log)"; fi
  INPUT_APP=builtin run_step
)

(($#)) || set -- linux macos windows
for system; do
  printf '\n-- the job for %s\n' "$system"
  rhaiform init --cases "$system job" >/dev/null
  (
    cd "$system job" && mkdir dist
    # The packaged runtime has the grid's known bugs, which fail on any app until its team lists them.
    sed -i 's/app: #{},/app: ALACRITTY,/' cases/screen/lib/known.rhai
    "job_$system"
    grep -qF "$INPUT_APP" .github/workflows/conformance.yml || fail "the workflow names another package"
    run_step
    [[ -s results/report.json && -s results/report.extended.json && -s results/report.input.json && -s results/junit.xml && -s results/report.html ]] || fail "a report is missing"

    echo 'expect(1).to_equal(2);' >cases/echo.rhai
    code=0
    INPUT_ARGS='cases --filter ech*' run_step >red.log || code=$?
    ((code == 1)) || fail "a failing case ended the step with $code: $(<red.log)"
  )
done
