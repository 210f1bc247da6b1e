#!/usr/bin/env bash
# Runs the Windows binary under Wine, as its users would. Run `wine.sh install` and `build` first.
#
#   tools/wine/check.sh [CHECK...]    by default all; name one many times to repeat it
set -euo pipefail
cd "$(dirname "$0")/../.."

checks=(cases extended puppets agents matrix freshness init zip repl console files time_out hard_kill)
wine=$PWD/tools/wine/wine.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
project="$scratch/my 项目" report=$scratch/report.json
touch "$scratch/began"
# Wine's processes are Linux processes too, so this variable distinguishes ours from any others.
export WINE_CHECK=$scratch

fail() { echo "FAILED: $*" >&2 && exit 1; }
rhaiform() { timeout 600 "$wine" rhaiform "$@"; }

wait_until() {
  for _ in {1..600}; do
    "$@" && return
    sleep 0.1
  done
  fail "gave up waiting for: $*"
}

# rhaiform does not fail on a skip, so this checks that exactly the named cases were skipped.
skipped_exactly() {
  local skipped
  skipped=$(python3 -c 'import json, sys
cases = json.load(open(sys.argv[1], encoding="utf-8"))["cases"]
print(*sorted(name for name in cases if cases[name]["status"] == "skipped"))' "$report")
  [[ $skipped == "$*" ]] || fail "skipped '$skipped', not '$*'"
}

# Lists the running programs that have our WINE_CHECK variable, without folder or ".exe".
processes() {
  local environment program
  while read -r environment; do
    { IFS= read -rd '' program <"${environment%environ}cmdline"; } 2>/dev/null || continue
    program=${program##*[/\\]}
    echo "${program%.exe}"
  done < <(grep -lszFx "WINE_CHECK=$WINE_CHECK" /proc/[0-9]*/environ)
}

nothing_is_left() {
  [[ -z $(find "$("$wine" drive)"/users/*/Temp -maxdepth 1 -name 'rhaiform-*' -newer "$scratch/began") ]] &&
    ! grep -qxE 'rhaiform|pebrel|cmd|timeout|node|puppet|claude|codex|fake-agent' <<<"$(processes)"
}

check_cases() {
  rhaiform run cases --output "$report"
  skipped_exactly ssh_loop
}

check_extended() {
  rhaiform run cases/extended --output "$report"
  # cmd does not tell a terminal when its commands end, and Wine has no PowerShell.
  skipped_exactly run wait
}

check_puppets() {
  rhaiform run tools/wine/puppets.rhai --output "$report"
  skipped_exactly
  rhaiform run cases/probes --filter fake_program --output "$report"
  skipped_exactly
}

check_agents() {
  rhaiform run cases/agents --output "$report"
  skipped_exactly paste
}

check_matrix() {
  rhaiform run matrices --output "$report"
  skipped_exactly
}

check_freshness() {
  rhaiform verify
  rhaiform generate --check
  rhaiform check
}

check_init() {
  rhaiform init "new one" | grep -F 'cd "new one"'
  cd "new one"
  rhaiform new mine
  rhaiform run matrices
  rhaiform run cases --filter mine
}

check_zip() {
  mkdir -p dist
  "$wine" package dist/Pebrel-x64.zip
  rhaiform --app 'dist\*.zip' --output "$report"
  skipped_exactly ssh_loop
}

check_repl() {
  printf '%s\r\n' 'let pane = app().pane();' 'pane.prompt("echo pi^ped");' \
    'eventually(|| expect(pane.text()).to_contain("piped"));' 'print("项" + pane.text().contains("piped"));' |
    rhaiform repl >repl.txt
  grep 项true repl.txt || fail "the REPL said: $(<repl.txt)"
}

check_console() {
  cp "${wine%/*}/console.rhai" .
  rhaiform run console.rhai
}

check_files() {
  cp "${wine%/*}/files.rhai" .
  rhaiform run files.rhai
}

# Runs a case that starts long-running programs from a pane and from `launch`, and never ends.
start_children() {
  cp "${wine%/*}/children.rhai" .
  "$wine" rhaiform run children.rhai "$@" >children.txt &
  wait_until has_children
}
has_children() { [[ $(processes | grep -cx timeout) == 3 ]]; }

check_time_out() {
  start_children --timeout 15
  wait $! && fail "a case that never ends passed"
  grep 'timed out after 15 s' children.txt
}

check_hard_kill() {
  start_children
  nothing_is_left && fail "this check cannot see what a run starts"
  kill -KILL $!
}

(($#)) || set -- "${checks[@]}"
for check; do
  printf '\n-- %s under Wine (at %d s)\n' "$check" "$SECONDS"
  (
    # The project's own suites run in the checkout, and the rest away from it.
    case $check in
      cases | extended | puppets | agents | matrix | freshness) ;;
      *) rm -rf "$project" && mkdir "$project" && cd "$project" ;;
    esac
    "check_$check"
  ) </dev/null 2>&1 | cat
  wait_until nothing_is_left
done
echo "All passed under Wine."
