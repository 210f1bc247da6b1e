"""Comparing and generating fixtures, and warm adapters."""

import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from measure import BINARY, MB, ROOT, Command, Cost, Row, medians, ratio, run


def fixture_sets(project: Path, name: str, megabytes: int) -> Command:
    """Writes two fixture sets of about this size, which differ only in the letter case of their colours."""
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
