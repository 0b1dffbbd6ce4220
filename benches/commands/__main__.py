"""Times the `kelapa` command on inputs of a size and of ten times that size, and tries each limit from both sides.

    cargo build --release -p kelapa-cli && python3 benches/commands [WORD]

WORD picks rows by name. Times are CPU time, the least of a few runs. Each run is capped at 4 GiB and 60 seconds.
"""

import contextlib
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import csb
import inputs
from limits import LIMITS

KELAPA = Path(os.environ.get("KELAPA", Path(__file__).parents[2] / "target/release/kelapa")).resolve()
INSPECT, CHECK, RENDER = "inspect --json", "check", "render -o out.png"


class Case(NamedTuple):
    command: str
    what: str
    count: int
    make: Callable[[int], str]
    status: int = 0


CASES = [
    Case(INSPECT, "layout: widgets in rows", 10_000, inputs.layout_rows),
    Case(INSPECT, "layout: siblings in a chain", 10_000, inputs.layout_chain),
    Case(INSPECT, "layout: includes", 10_000, inputs.layout_includes),
    Case(INSPECT, "layout: `.csd` widgets", 10_000, inputs.csd),
    Case(INSPECT, "layout: `.csb` sprites", 10_000, csb.sprites),
    Case(CHECK, "layout: faulty widgets", 10_000, inputs.cocos_faults),
    Case(CHECK, "layout: missing frames", 1000, inputs.layout_missing_frames),
    Case(CHECK, "layout: frames that name no sheet", 3000, inputs.layout_sheets),
    Case("convert -o out.json", "layout: `.csd` widgets", 10_000, inputs.csd),
    Case("convert -o out.json", "layout: `.csb` sprites", 10_000, csb.sprites),
    Case(RENDER, "layout: pictures", 1000, inputs.csd),
    Case(RENDER, "layout: labels", 1000, inputs.layout_labels),
    Case(RENDER, "layout: words in one label", 10_000, inputs.layout_long_text),
    Case(f"{RENDER} --time 0.5", "layout: animated widgets", 10_000, inputs.layout_tracks),
    Case(INSPECT, "map: cells", 500_000, inputs.map_cells),
    Case(INSPECT, "map: objects", 10_000, inputs.map_objects),
    Case(CHECK, "map: faulty objects in JSON", 10_000, inputs.tmj_faults),
    Case(RENDER, "map: cells", 20_000, inputs.map_cells),
    Case(RENDER, "map: isometric cells", 20_000, lambda count: inputs.map_cells(count, "isometric")),
    Case(f"{RENDER} --size 1024x1024", "map: cells", 500_000, inputs.map_cells),
    Case(RENDER, "map: objects", 10_000, inputs.map_objects),
    Case(RENDER, "map: tilesets and faulty layers", 1000, inputs.map_layers),
    Case(INSPECT, "LDtk: cells", 20_000, inputs.ldtk),
    Case(CHECK, "LDtk: levels", 500, lambda count: inputs.ldtk(16 * count, levels=count)),
    Case(f"{RENDER} --level L0", "LDtk: cells", 10_000, inputs.ldtk),
    Case(f"{RENDER} --time 1", "particles", 10_000, inputs.particles),
    Case(INSPECT, "sheet: JSON frames", 10_000, inputs.sheet_json),
    Case(INSPECT, "sheet: plist frames", 10_000, inputs.sheet_plist),
    Case(INSPECT, "sheet: libGDX frames", 10_000, inputs.sheet_gdx),
    Case(RENDER, "sheet: frames", 1000, inputs.sheet_json),
    Case("pack -o out.json", "pictures", 500, inputs.pictures),
    Case(INSPECT, "font: glyphs", 10_000, inputs.font),
    Case(CHECK, "table: screens", 10_000, inputs.table),
    Case(CHECK, "string tables: texts", 10_000, inputs.string_tables),
    Case(CHECK, "script: sections", 10_000, inputs.script),
    Case(CHECK, "script: bad jumps", 10_000, lambda count: inputs.script(count, "prat"), status=1),
]


class Run(NamedTuple):
    status: int
    seconds: float
    message: str


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def run_once(arguments: list[str]) -> Run:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([KELAPA, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Run(done.returncode, seconds, done.stderr.decode())


def measure(command: str, make: Callable[[int], str], count: int) -> Run:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        random.seed(count)
        arguments = [*command.split(), make(count)]
        runs = [run_once(arguments)]
        while len(runs) < 5 and sum(run.seconds for run in runs) < 1:
            runs.append(run_once(arguments))
        return min(runs, key=lambda run: run.seconds)


def cell(run: Run, is_right: bool, faults: list[str]) -> str:
    if not is_right:
        faults.append(f"status {run.status}: {run.message[-300:]}")
    return f"{run.seconds * 1000:,.0f}{'' if is_right else ' FAILED'}"


def main(word: str = "") -> str | None:
    faults: list[str] = []
    print("| Command | Input | N | ms for N | ms for 10 N | Ratio |\n|---|---|--:|--:|--:|--:|")
    for case in (case for case in CASES if word in f"{case.command} {case.what}"):
        small, large = (measure(case.command, case.make, case.count * times) for times in (1, 10))
        cells = " | ".join(cell(run, run.status == case.status, faults) for run in (small, large))
        command = " ".join(part for part in case.command.split() if not part.startswith(("-o", "out.")))
        print(f"| `{command}` | {case.what} | {case.count:,} | {cells} | {large.seconds / small.seconds:.0f} |", flush=True)
    print("\n| Limit | Most | ms to `check` at it | ms to refuse one more |\n|---|--:|--:|--:|")
    for limit in (limit for limit in LIMITS if word in f"limit {limit.name}"):
        at, past = (measure("check --strict", limit.make, limit.most + more) for more in (0, 1))
        is_named = past.status == 1 and "limit" in past.message
        print(f"| {limit.name} | {limit.most:,} | {cell(at, at.status == 0, faults)} | {cell(past, is_named, faults)} |", flush=True)
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
