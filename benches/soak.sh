#!/usr/bin/env bash
# Runs the shipped suites of cases repeatedly, with every core kept busy for the last quarter of the runs. Fails
# if a run fails, or leaves a process or temporary folder behind. Usage: benches/soak.sh [RUNS]
set -euo pipefail

runs=${1:-200}
root=$(cd "$(dirname "$0")/.." && pwd)
binary=${RHAIFORM:-$root/target/release/rhaiform}
work=$(mktemp -d)
mkdir "$work/tmp"
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT

for ((run = 1; run <= runs; run++)); do
  if ((run == runs - runs / 4 + 1)); then
    for ((core = 0; core < $(nproc); core++)); do yes >/dev/null & done
  fi
  # Every process of a run inherits this TMPDIR, which is how leftover processes are found.
  if ! TMPDIR=$work/tmp "$binary" run "$root"/cases{,/extended,/screen,/input,/probes,/agents} --jobs 4 --output "$work/report.json" >"$work/log" 2>&1; then
    cat "$work/log"
    echo "run $run failed"
    exit 1
  fi
  left=$(grep -lszxF "TMPDIR=$work/tmp" /proc/[0-9]*/environ || true)$(ls -A "$work/tmp")
  if [[ -n $left ]]; then
    echo "run $run left: $left"
    exit 1
  fi
done
echo "$runs runs, $((runs / 4)) of them under load: no failure, and nothing left"
