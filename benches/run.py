#!/usr/bin/env python3
"""Reruns the benchmarks of docs/benchmarks.md, each against its baseline in the same run.

    python3 benches/run.py [NAME...]

It builds the release binary, unless RHAIFORM names one. Needs Linux, GNU time and Node.
Exits 1 if a target is missed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from engine import execs, push, scaling
from hunting import altered, fair, hunt, hunt_all, lacking
from measure import ROOT
from screens import misreading, screens
from terminal import cases, explore, jobs, ticks
from tokens import diff, generate, highlight


def main() -> int:
    benchmarks = {benchmark.__name__: benchmark for benchmark in [ticks, cases, jobs, explore, execs, scaling, push, diff, generate, highlight, hunt, hunt_all, altered, fair, lacking, screens, misreading]}
    if unknown := set(sys.argv[1:]) - set(benchmarks):
        sys.exit(f"no benchmark is called {unknown.pop()}; there are {', '.join(benchmarks)}")
    if "RHAIFORM" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    reached_all = True
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        for part in ["adapters", "cases", "golden", "matrices", "testdata"]:
            shutil.copytree(ROOT / part, project / part, ignore=shutil.ignore_patterns("node_modules"))
        shutil.copy(ROOT / "provenance.lock.json", project)
        os.environ.update(RHAIFORM_CACHE_DIR=str(project / "cache"), SHELL="/bin/bash")
        for name in sys.argv[1:] or benchmarks:
            for work, measured, reached in benchmarks[name](project):
                print(f"{'ok  ' if reached else 'MISS'}  {work:34}  {measured}", flush=True)
                reached_all &= reached
    return 0 if reached_all else 1


if __name__ == "__main__":
    sys.exit(main())
