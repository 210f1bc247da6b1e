"""Measures how many grammar rules `hunt` reaches, and whether it finds a rule that was altered."""

import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from alterations import alter
from measure import BINARY, ROOT, Row, run


def timed_hunt(project: Path, seconds: int, *flags: str) -> tuple[list[dict], float, str]:
    """Runs a hunt, and returns its findings, the share of the rules that it reached, and a summary."""
    started, before = time.perf_counter(), os.times()
    done = subprocess.run([BINARY, "hunt", "--json", "--seed", "1", "--seconds", str(seconds), *flags], cwd=project, capture_output=True, text=True)
    wall, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])
    counts = re.search(r"(\d+) sources reached (\d+) of (\d+)", done.stderr) or sys.exit(done.stderr)
    sources, reached, rules = map(int, counts.groups())
    figures = f"{reached / rules:.1%} of {rules} rules; {sources / wall:.0f} sources a second; {wall:.0f} s, {cpu:.0f} s of CPU"
    return [json.loads(line) for line in done.stdout.split("\n") if line], reached / rules, figures


def hunt(project: Path) -> Iterator[Row]:
    run([BINARY, "verify"], project)
    _, share, figures = timed_hunt(project, 180)
    yield "a hunt of 180 s in core", f"{figures} (target 90%)", share >= 0.9


def fair(project: Path) -> Iterator[Row]:
    run([BINARY, "verify"], project)
    subject = shlex.join(["node", str(ROOT / "benches/slow.mjs"), "go", str(BINARY), "builtin", "tokenizer"])
    started = time.perf_counter()
    done = subprocess.run([BINARY, "hunt", "--seed", "1", "--seconds", "60", "--subject", subject], cwd=project, capture_output=True, text=True)
    wall = time.perf_counter() - started
    rows = re.findall(r"(?m)^(\S+) +(\d+) +\d+ +\d+$", done.stdout) or sys.exit(done.stderr)
    others = sorted(int(sources) for grammar, sources in rows if grammar != "go")
    figures = f"{wall:.0f} s (target 71); the other {len(others)} grammars got {others[0]} to {others[-1]} sources (target 30)"
    yield "a slow subject, for 60 s", figures, wall <= 71 and others[0] >= 30


def lacking(project: Path) -> Iterator[Row]:
    run([BINARY, "verify"], project)
    script = ROOT / "tests/fidelity/lacking.mjs"
    for feature in subprocess.run(["node", script], capture_output=True, text=True, check=True).stdout.splitlines():
        subject = shlex.join(["node", str(script), feature, str(BINARY)])
        done = subprocess.run([BINARY, "hunt", "grammars", "--json", "--seed", "1", "--seconds", "30", "--subject", subject], cwd=project, capture_output=True, text=True)
        findings = [json.loads(line) for line in done.stdout.split("\n") if line]
        size = max((len(json.dumps([found[key] for key in ["grammar", "included", "theme"]])) for found in findings), default=0)
        blamed = [found["features"][0] for found in findings]
        yield f"without {feature}", f"blamed on {blamed} (target 1 to 5 findings); at most {size} bytes", 1 <= len(findings) <= 5


def hunt_all(project: Path) -> Iterator[Row]:
    run([BINARY, "verify"], project)
    grammars = [sample.stem for sample in (project / "testdata/samples").iterdir()]
    findings, _, figures = timed_hunt(project, 600, *(f"--grammar={grammar}" for grammar in grammars))
    new = [found["rule"] or found["grammar"] for found in findings if not found["held"]]
    yield f"a hunt of 600 s in {len(grammars)} grammars", f"{figures}; {len(findings)} findings; not held: {new}", True


def altered(project: Path) -> Iterator[Row]:
    def output(*arguments: str) -> str:
        return subprocess.run([BINARY, *arguments], cwd=project, capture_output=True, text=True, check=True).stdout

    core = [json.loads(line)["grammar"] for line in output("coverage", "--json").splitlines()]
    copy = shutil.copytree(next((project / "cache/npm").glob("*/node_modules/tm-grammars/grammars")), project / "altered")
    rng, kinds = random.Random(1), {}
    for grammar in core:
        unreached = re.findall(r"(?m)^  (\S+#/.*?)(?:  |$)", output("coverage", "--grammar", grammar))
        kinds.update([alter(copy / f"{grammar}.json", unreached, rng)] if unreached else [])
    subject = shlex.join(["env", f"RHAIFORM_GRAMMARS={copy}", str(BINARY), "builtin", "oracle"])
    named = {found["rule"] for found in timed_hunt(project, 180, "--subject", subject)[0]}
    missed = ", ".join(f"{rule} ({kind})" for rule, kind in kinds.items() if rule not in named)
    yield f"{len(kinds)} altered rules in 180 s", f"{len(named & kinds.keys())} named, and {len(named - kinds.keys())} other rules; missed: {missed}", True
