"""The cases and `explore`, on the built-in runtime."""

import json
import re
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measure import BINARY, Command, Cost, Row, medians, ratio, run

TICK_SECONDS = 0.12


def ticks(project: Path) -> Iterator[Row]:
    def count(quirks: str) -> tuple[float, int]:
        command: Command = ["env", f"RHAIFORM_QUIRKS={quirks}", BINARY, "run", "cases"]
        [cost] = medians(5, lambda: run(command, project))
        trace = map(json.loads, (project / "report-artifacts/trace.jsonl").read_text().splitlines())
        return cost.seconds / TICK_SECONDS, sum("method" in event for event in trace)

    taken, requests = count("tick")
    with_all_quirks, _ = count("all")
    yield "the ten cases on a 120 ms tick", f"{taken:.0f} ticks (target 65), {requests} requests; {with_all_quirks:.0f} with every quirk", taken <= 65


SLOW_WAITS = """
fn eventually(attempt) { eventually(attempt, 10) }
fn eventually(attempt, seconds) {
    let started = timestamp();
    loop {
        try { let value = attempt.call(); if value != false { return value; } }
        catch (error) { if started.elapsed > seconds { throw error; } }
        sleep(0.1);
    }
}
"""


def cases(project: Path) -> Iterator[Row]:
    for script in shutil.copytree(project / "cases", project / "polled").rglob("*.rhai"):
        script.write_text(script.read_text() + SLOW_WAITS)
    own_ms: list[float] = []

    def as_shipped() -> Cost:
        cost = run([BINARY, "run", "cases"], project)
        trace = [json.loads(line) for line in (project / "report-artifacts/trace.jsonl").open()]
        restarted = [event["ms"] for event in trace if event["event"] == "process_started"][-1]
        answering = sum(event.get("took_ms", 0) for event in trace if event["ms"] > restarted)
        restart = json.loads((project / "report.json").read_text())["cases"]["session"]["restart_ms"]
        own_ms.append(1000 + restart + answering)
        return cost

    ours, polled = medians(9, as_shipped, lambda: run([BINARY, "run", "polled"], project))
    # The target's own time is its first autosave, its restart and its replies after that. Time
    # spent waiting for shells counts as the engine's.
    beyond = ours.seconds * 1000 - statistics.median(own_ms)
    times = f"{ours.seconds:.3f} s against {polled.seconds:.3f} s: {polled.seconds / ours.seconds:.1f}x"
    yield "the ten cases", f"{times}; {beyond:.0f} ms beyond the target's own time (target 150)", beyond <= 150
    yield "the ten cases' memory", f"{ours.megabytes:.0f} MB (target 30)", ours.megabytes < 30


ISOLATED_CASE = """
import "../cases/lib/shell" as shell;

let pane = app().pane().split("left_right");
shell::expect_live(pane);
expect(app().panes()).to_have_length(2);
"""


def jobs(project: Path) -> Iterator[Row]:
    suite = project / "isolated"
    suite.mkdir()
    (suite / "suite.rhai").write_text("isolated();")
    for number in range(16):
        (suite / f"c{number}.rhai").write_text(ISOLATED_CASE)
    command: Command = ["env", "RHAIFORM_QUIRKS=tick", BINARY, "run", suite, "--jobs"]
    eight, one = medians(3, lambda: run([*command, "8"], project), lambda: run([*command, "1"], project))
    yield ratio("16 isolated cases, 8 jobs against 1", eight, one, 4)


def explore(project: Path) -> Iterator[Row]:
    """Steps and seconds to the first finding, for each of the model's faults and each seed."""
    faults = sorted(fault.stem for fault in (project / "cases/explore/faults").glob("*.rhai"))
    found: dict[str, list[tuple[int, float, int]]] = {fault: [] for fault in faults}
    seeds = ["1", "2", "3"]
    for seed in seeds:
        command: Command = [BINARY, "prove", "cases/explore", "--jobs", "8", "--seed", seed]
        proof = subprocess.run(command, cwd=project, capture_output=True, text=True).stdout
        for fault, steps, took, unit, lines in re.findall(r"caught +(\w+) .*\n +after (\d+) steps? and ([\d.]+) (m?s), saved in (\d+)", proof):
            found[fault].append((int(steps), float(took) / (1000 if unit == "ms" else 1), int(lines)))

    def row(work: str, findings: list[tuple[int, float, int]], searches: int) -> Row:
        if len(findings) < searches:
            return work, f"found in {len(findings)} of {searches} searches", False
        steps, seconds, lines = zip(*findings)
        usual = f"median {statistics.median(steps):.0f} steps, {statistics.median(seconds):.1f} s"
        worst = f"worst {max(steps)} steps, {max(seconds):.1f} s (target 60), {max(lines)} lines (target 30)"
        return work, f"{usual}; {worst}", max(seconds) <= 60 and max(lines) <= 30

    yield from (row(fault, findings, len(seeds)) for fault, findings in found.items())
    yield row(f"all {len(faults)} faults", sum(found.values(), []), len(seeds) * len(faults))
