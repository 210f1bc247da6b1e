"""Timing a command, and comparing it with its baseline."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("RHAIFORM", ROOT / "target/release/rhaiform")).resolve()
MB = 1_000_000

# A row has the benchmark's name, its measurement, and whether that reaches the target.
Row = tuple[str, str, bool]
Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def run(command: Command, cwd: Path) -> Cost:
    with tempfile.NamedTemporaryFile("r") as peak:
        started = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", peak.name, *command], cwd=cwd, capture_output=True, text=True)
        seconds = time.perf_counter() - started
        if done.returncode != 0:
            sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
        return Cost(seconds, int(peak.read()) * 1024 / MB)


def medians(rounds: int, *contenders: Callable[[], Cost]) -> list[Cost]:
    """Runs the contenders in turn, so that other load on the machine slows them equally."""
    costs = zip(*([contender() for contender in contenders] for _ in range(rounds)))
    return [Cost(statistics.median(c.seconds for c in own), max(c.megabytes for c in own)) for own in costs]


def ratio(work: str, ours: Cost, baseline: Cost, target: float) -> Row:
    times = baseline.seconds / ours.seconds
    return work, f"{ours.seconds:.3f} s against {baseline.seconds:.3f} s: {times:.1f}x (target {target}x)", times >= target
