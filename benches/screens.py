"""Measures how soon `hunt screens` finds each bug of the built-in runtime's grid, and mistakes that were planted."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import BINARY, ROOT, Row, run

SECONDS = 60
SEEDS = [1, 2, 3]
MAX_FINDINGS = 40
MISREADING_SECONDS = [3, 30]
# Each bug, and a pattern for the names that it is found under.
BUGS = {
    "DCH past the margin": r"DCH",
    "ED 1 on the second row": r"ED 1",
    "IL and DL keep the column": r"IL|DL",
    "LNM is ignored": r"LNM set.*",
    "DECOM reset does not go home": r"DECOM reset",
    "DECALN does not go home": r"DECALN",
    "moves pass the margins": r"DECSTBM \+ (CUU|CUD|CNL|CPL)",
    "a region below the screen": r"DECSTBM( \+ DECOM set)?",
    "a line feed keeps a pending wrap": r"pending wrap \+ (LF|VT|FF|IND|RI)",
    "ECH and ICH keep a pending wrap": r"pending wrap \+ (ECH|ICH)",
    "CBT with no tab stop": r"TBC \d \+ CBT",
    "DECRC keeps the shift": r"(?=.*(DECRC|SCORC)).*\bSO\b.*",
}


def screens(project: Path) -> Iterator[Row]:
    # The first hunt installs the oracle, which is not to be timed.
    run([BINARY, "hunt", "screens", "--seconds", "0.1"], project)
    times: dict[str, list[float | None]] = {bug: [] for bug in BUGS}
    for seed in SEEDS:
        command = [BINARY, "hunt", "screens", "--json", "--seconds", str(SECONDS), "--seed", str(seed)]
        done = subprocess.run(command, cwd=project, capture_output=True, text=True, env={**os.environ, "RHAIFORM_QUIRKS": "tick"})
        counts = re.search(r"of (\d+) inputs wrong, (\d+) more undecided; (\d+) screens", done.stderr) or sys.exit(done.stderr)
        inputs, _, read = map(int, counts.groups())
        findings = [json.loads(line) for line in done.stdout.split("\n") if line]
        for bug, pattern in BUGS.items():
            matching = [found for found in findings if any(re.fullmatch(pattern, name) for name in [found["name"], *found["also"]])]
            times[bug].append(min((found["seconds"] for found in matching), default=None))
        new = [found["name"] for found in findings if not found["held"]]
        figures = f"{read / SECONDS:.0f} screens a second, {inputs / SECONDS:.0f} of them new inputs; {len(findings)} findings; not held: {new}"
        yield f"a hunt of {SECONDS} s with seed {seed}", figures, len(findings) <= MAX_FINDINGS and not new
    for bug, found_after in times.items():
        yield bug, ", ".join("missed" if time is None else f"{time:.0f} s" for time in found_after), None not in found_after


def misreading(project: Path) -> Iterator[Row]:
    run([BINARY, "hunt", "screens", "--seconds", "0.1"], project)
    packages = next((project / "cache/npm").glob("*/node_modules/@xterm")).parent.parent
    script = ROOT / "benches/misreading.mjs"
    for mistake in subprocess.run(["node", script], capture_output=True, text=True, check=True).stdout.splitlines():
        subject = shlex.join(["env", f"RHAIFORM_PACKAGES={packages}", "node", str(script), mistake])
        # Most are found at once, so only the rest get the longer hunt.
        for seconds in MISREADING_SECONDS:
            command = [BINARY, "hunt", "screens", "--json", "--seed", "1", "--seconds", str(seconds), "--subject", subject]
            printed = subprocess.run(command, cwd=project, capture_output=True, text=True).stdout
            names = [json.loads(line)["name"] for line in printed.split("\n") if line]
            if is_named := any(mistake.split(": ")[0] in name.split(" + ") for name in names):
                break
        yield mistake, f"in {seconds} s: {names}", is_named
