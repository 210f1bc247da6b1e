"""Measures the engine's own overhead, and how it grows with the size of the input."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from measure import BINARY, Command, Cost, Row, medians, run
from tokens import fixture_sets, recoloured


def execs(project: Path) -> Iterator[Row]:
    count, program = 200, shutil.which("true")
    (project / "execs.rhai").write_text(f'for i in 0..{count} {{ expect(exec(["{program}"]).code).to_equal(0); }}')
    loop: Command = ["bash", "-c", f"for i in {{1..{count}}}; do {program}; done"]
    ours, shell = medians(11, lambda: run([BINARY, "run", "execs.rhai"], project), lambda: run(loop, project))
    times = ours.seconds / shell.seconds
    yield f"{count} x exec", f"{ours.seconds:.3f} s against {shell.seconds:.3f} s: {times:.1f}x the cost (target 3x)", times <= 3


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
