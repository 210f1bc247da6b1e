#!/usr/bin/env python3
"""Reruns the benchmarks of docs/benchmarks.md, each against its baseline in the same run.

    python3 benches/run.py [NAME...]

Needs Linux, GNU time and Node. Exits 1 if a target is missed.
"""

import json
import os
import random
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from alterations import alter

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target/release/rhaiform"
MB = 1_000_000
TICK_SECONDS = 0.12

# The work, what was measured, and whether that reaches the target.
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
    """Runs the contenders in turn, so that a busy moment slows them alike."""
    costs = zip(*([contender() for contender in contenders] for _ in range(rounds)))
    return [Cost(statistics.median(c.seconds for c in own), max(c.megabytes for c in own)) for own in costs]


def ratio(work: str, ours: Cost, baseline: Cost, target: float) -> Row:
    times = baseline.seconds / ours.seconds
    return work, f"{ours.seconds:.3f} s against {baseline.seconds:.3f} s: {times:.1f}x (target {target}x)", times >= target


def fixture_sets(project: Path, name: str, megabytes: int) -> Command:
    """Two equal sets of about this size in which every token's bytes differ, by letter case."""
    if not (project / "all").exists():
        run([BINARY, "generate", "all", "--out", "all"], project)
    sources = sorted((project / "all").iterdir())
    want, got = project / f"{name}-want", project / f"{name}-got"
    want.mkdir()
    got.mkdir()
    size = index = 0
    while size < megabytes * MB:
        text = sources[index % len(sources)].read_text()
        (want / f"{index}.json").write_text(text)
        (got / f"{index}.json").write_text(recoloured(text))
        size += len(text.encode())
        index += 1
    return [want, got]


def recoloured(fixture: str) -> str:
    return re.sub(r'(?<="color": ")#\w+', lambda colour: colour[0].swapcase(), fixture)


def diff(project: Path) -> Iterator[Row]:
    sets = fixture_sets(project, "diff", 30)
    parse: Command = ["node", ROOT / "benches/parse.mjs", *sets]
    ours, node = medians(11, lambda: run([BINARY, "diff", *sets], project), lambda: run(parse, project))
    yield ratio("diff of 2 x 30 MB", ours, node, 4)
    yield "diff's memory", f"{ours.megabytes:.0f} MB (target 40)", ours.megabytes < 40


def ticks(project: Path) -> Iterator[Row]:
    def count(quirks: str) -> tuple[float, int]:
        command: Command = ["env", f"RHAIFORM_QUIRKS={quirks}", BINARY, "run", "cases"]
        [cost] = medians(5, lambda: run(command, project))
        trace = map(json.loads, (project / "report-artifacts/trace.jsonl").read_text().splitlines())
        return cost.seconds / TICK_SECONDS, sum("method" in event for event in trace)

    taken, requests = count("tick")
    hardest, _ = count("all")
    yield "the ten cases on a 120 ms tick", f"{taken:.0f} ticks (target 65), {requests} requests; {hardest:.0f} with every quirk", taken <= 65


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
    # Its first autosave, its restart and its answers after that. Waits for shells count against us.
    beyond = ours.seconds * 1000 - statistics.median(own_ms)
    times = f"{ours.seconds:.3f} s against {polled.seconds:.3f} s: {polled.seconds / ours.seconds:.1f}x"
    yield "the ten cases", f"{times}; {beyond:.0f} ms beyond the target's own time (target 150)", beyond <= 150
    yield "the ten cases' memory", f"{ours.megabytes:.0f} MB (target 30)", ours.megabytes < 30


def execs(project: Path) -> Iterator[Row]:
    count, program = 200, shutil.which("true")
    (project / "execs.rhai").write_text(f'for i in 0..{count} {{ expect(exec(["{program}"]).code).to_equal(0); }}')
    loop: Command = ["bash", "-c", f"for i in {{1..{count}}}; do {program}; done"]
    ours, shell = medians(11, lambda: run([BINARY, "run", "execs.rhai"], project), lambda: run(loop, project))
    times = ours.seconds / shell.seconds
    yield f"{count} x exec", f"{ours.seconds:.3f} s against {shell.seconds:.3f} s: {times:.1f}x the cost (target 3x)", times <= 3


def generate(project: Path) -> Iterator[Row]:
    run([BINARY, "verify"], project)
    packages = next((project / "cache/npm").glob("*/package.json"))
    sample = project / "testdata/samples/go.sample"
    original = sample.read_text()
    command: Command = [BINARY, "generate", "all"]

    def cold() -> Cost:
        shutil.rmtree(project / "cache/fixtures", ignore_errors=True)
        return run(command, project)

    def one_changed() -> Cost:
        sample.write_text(f"{original}// {time.time_ns()}\n")
        cost = run(command, project)
        sample.write_text(original)
        return cost

    naive: Command = ["node", ROOT / "benches/generate.mjs", packages, sample.parent, project / "naive"]
    ours, warm, node = medians(3, cold, one_changed, lambda: run(naive, project))
    yield ratio("cold generate all", ours, node, 1.5)
    yield ratio("generate all, one sample changed", warm, node, 20)


def highlight(project: Path) -> Iterator[Row]:
    run([BINARY, "verify"], project)
    root = next((project / "cache/npm").iterdir())
    variables = [f"RHAIFORM_{kind.upper()}={root}/node_modules/tm-{kind}/{kind}" for kind in ["grammars", "themes"]]
    adapters: dict[str, Command] = {"oracle": ["node", ROOT / "adapters/vscode-textmate.mjs"], "subject": [BINARY, "builtin", "tokenizer"]}
    for side, adapter in adapters.items():
        for calls in [100, 2000]:
            call = f'{side}().highlight("go", "nord", `var x${{id}} = "a" + f(${{id}})`)'
            (project / "matrices/calls.rhai").write_text(f"for id in 1..={calls} {{ expect({call}.tokens.len()).to_equal(1); }}")
            bare: Command = ["env", f"RHAIFORM_PACKAGES={root}", *variables, "node", ROOT / "benches/highlight.mjs", str(calls), *adapter]
            ours, loop = medians(5, lambda: run([BINARY, "run", "matrices/calls.rhai"], project), lambda: run(bare, project))
            times = ours.seconds / loop.seconds
            yield f"{calls} calls of {side}().highlight", f"{ours.seconds:.3f} s against {loop.seconds:.3f} s: {times:.1f}x as long (target 2x)", times <= 2
    (project / "matrices/calls.rhai").unlink()


def timed_hunt(project: Path, seconds: int, *flags: str) -> tuple[list[dict], float, str]:
    """Its findings, the share of the rules that it reached, and its figures in words."""
    started, before = time.perf_counter(), os.times()
    done = subprocess.run([BINARY, "hunt", "--json", "--seed", "1", "--seconds", str(seconds), *flags], cwd=project, capture_output=True, text=True)
    wall, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])
    counts = re.search(r"(\d+) sources reached (\d+) of (\d+)", done.stderr) or sys.exit(done.stderr)
    sources, reached, rules = map(int, counts.groups())
    figures = f"{reached / rules:.1%} of {rules} rules; {sources / wall:.0f} sources a second; {wall:.0f} s, {cpu:.0f} s of CPU"
    return [json.loads(line) for line in done.stdout.split("\n") if line], reached / rules, figures


def hunt(project: Path) -> Iterator[Row]:
    run([BINARY, "verify"], project)
    for seconds in [30, 90, 180]:
        _, share, figures = timed_hunt(project, seconds)
        yield f"a hunt of {seconds} s in core", f"{figures} (target 90% in 180 s)", seconds < 180 or share >= 0.9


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
    chance, kinds = random.Random(1), {}
    for grammar in core:
        unreached = re.findall(r"(?m)^  (\S+#/.*?)(?:  |$)", output("coverage", "--grammar", grammar))
        kinds.update([alter(copy / f"{grammar}.json", unreached, chance)] if unreached else [])
    subject = shlex.join(["env", f"RHAIFORM_GRAMMARS={copy}", str(BINARY), "builtin", "oracle"])
    named = {found["rule"] for found in timed_hunt(project, 180, "--subject", subject)[0]}
    missed = ", ".join(f"{rule} ({kind})" for rule, kind in kinds.items() if rule not in named)
    yield f"{len(kinds)} altered rules in 180 s", f"{len(named & kinds.keys())} named, and {len(named - kinds.keys())} other rules; missed: {missed}", True


def scaling(project: Path) -> Iterator[Row]:
    def suite(scale: int) -> Command:
        folder = project / f"suite-{scale}"
        folder.mkdir()
        for number in range(200 * scale):
            (folder / f"c{number}.rhai").write_text(f"expect({number}).to_be_at_least(0); record(#{{ n: {number} }});")
        return ["run", folder]

    def tokens(scale: int) -> Command:
        fixture = json.loads((project / "testdata/golden/cpp__cpp.json").read_text())
        fixture["source"] *= 10 * scale
        for theme in fixture["themes"].values():
            theme["tokens"] *= 10 * scale
        text = json.dumps(fixture, indent=2)
        (project / f"want-{scale}.json").write_text(text)
        (project / f"got-{scale}.json").write_text(recoloured(text))
        return ["diff", f"want-{scale}.json", f"got-{scale}.json"]

    def fixtures(scale: int) -> Command:
        return ["diff", *fixture_sets(project, f"scale-{scale}", 30 * scale)]

    for name, prepare in [("cases", suite), ("fixtures", fixtures), ("tokens", tokens)]:
        small, large = prepare(1), prepare(10)
        usual, tenfold = medians(5, lambda: run([BINARY, *small], project), lambda: run([BINARY, *large], project))
        times = tenfold.seconds / usual.seconds
        is_flat = name != "fixtures" or tenfold.megabytes < 1.5 * usual.megabytes
        measured = f"{usual.seconds:.3f} s to {tenfold.seconds:.3f} s: {times:.1f}x (target 12x); {usual.megabytes:.0f} to {tenfold.megabytes:.0f} MB"
        yield f"ten times the {name}", measured, times <= 12 and is_flat


def push(project: Path) -> Iterator[Row]:
    def loop_time(count: int) -> Cost:
        """Timed by the script, since start-up would hide most of the smaller loop."""
        (project / "push.rhai").write_text(
            f"let started = timestamp(); let a = []; for i in 0..{count} {{ a.push(i); }}"
            f"record(#{{ seconds: started.elapsed }}); expect(a.len()).to_equal({count});"
        )
        cost = run([BINARY, "run", "push.rhai"], project)
        return Cost(json.loads((project / "report.json").read_text())["cases"]["push"]["seconds"], cost.megabytes)

    usual, tenfold = medians(9, lambda: loop_time(10_000), lambda: loop_time(100_000))
    times = tenfold.seconds / usual.seconds
    yield "ten times the pushes", f"{usual.seconds:.4f} s to {tenfold.seconds:.4f} s: {times:.1f}x (target 12x)", times <= 12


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


def main() -> int:
    benchmarks = {benchmark.__name__: benchmark for benchmark in [diff, ticks, cases, execs, generate, highlight, hunt, hunt_all, altered, scaling, push, jobs]}
    if unknown := set(sys.argv[1:]) - set(benchmarks):
        sys.exit(f"no benchmark is called {unknown.pop()}; there are {', '.join(benchmarks)}")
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
