"""Times mpm3d and the same model in Taichi, one after the other, and prints them side by side."""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import taichi as ti  # type: ignore[import-untyped, import-not-found, unused-ignore]
from taichi_model import Run, simulate

ROOT = Path(__file__).resolve().parent.parent
TOLERANCE = 0.003  # of the box; two random starts of 65,536 particles differ by about 0.001


@dataclass
class Row:
    device: str
    grid: int
    frames: int
    rung: str
    taichi_version: str
    ours_us: float
    taichi_us: float


def processor() -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return found[1] if found else "CPU"


def run_ours(
    program: Path, arch: str, grid: int, frames: int, threads: int
) -> tuple[str, str, Run]:
    """The device's name, the rung's name and its run."""
    where = ["--device", "gpu"] if arch == "cuda" else ["--rung", "cpu"]
    with tempfile.TemporaryDirectory() as folder:
        finished = subprocess.run(
            [str(program), *where, "--grid", str(grid), "--frames", str(frames), "--json"]
            + ["--size", "16x16", "--out", f"{folder}/unused.png"],
            env={**os.environ, "OMP_NUM_THREADS": str(threads)},
            capture_output=True,
            text=True,
            check=False,
        )
    if finished.returncode != 0:
        sys.exit(f"{program} failed: {finished.stderr.strip() or finished.stdout.strip()}")
    report = json.loads(finished.stdout)
    rung = report["rungs"][-1]
    device = report["device"]["name"] if arch == "cuda" else f"{processor()}, {threads} threads"
    return device, rung["name"], Run(rung["time_us"], rung["center_of_mass"])


def compare(program: Path, arch: str, grid: int, frames: int, threads: int) -> Row:
    device, rung, ours = run_ours(program, arch, grid, frames, threads)
    theirs = simulate(arch, grid, frames, threads)
    apart = math.dist(ours.center_of_mass, theirs.center_of_mass)
    # Fewer particles scatter more.
    if not apart <= TOLERANCE * max(1.0, (64 / grid) ** 1.5):
        sys.exit(f"grid {grid} on {device}: the centres of mass are {apart:.4f} apart")
    version = ".".join(map(str, ti.__version__))
    times = round(ours.time_us, 1), round(theirs.time_us, 1)
    return Row(device, grid, frames, rung, version, *times)


def table(rows: list[Row]) -> str:
    lines = [
        "| device | grid | frames | rung | mpm3d, µs | Taichi, µs | version | times as fast |",
        "| --- | ---: | ---: | --- | ---: | ---: | --- | ---: |",
    ]
    for row in rows:
        lines.append(
            f"| {row.device} | {row.grid} | {row.frames} | `{row.rung}` | {row.ours_us:,.1f} "
            f"| {row.taichi_us:,.1f} | {row.taichi_version} | {row.taichi_us / row.ours_us:.1f} |"
        )
    return "\n".join(lines) + "\n"


def publish(new: Row) -> None:
    """Adds a row to results.json, in place of one for the same device and grid, and to the page."""
    results = ROOT / "bench" / "results.json"
    rows = [Row(**fields) for fields in json.loads(results.read_text())]
    rows = [row for row in rows if (row.device, row.grid) != (new.device, new.grid)] + [new]
    rows.sort(key=lambda row: (row.rung == "cpu", row.device, row.grid))
    results.write_text(json.dumps([asdict(row) for row in rows], indent=1) + "\n")
    readme = ROOT / "bench" / "README.md"
    between_markers = re.compile(r"(?<=<!-- taichi -->\n).*?(?=<!-- /taichi -->)", re.DOTALL)
    page = between_markers.sub(lambda _: table(rows), readme.read_text(encoding="utf-8"))
    readme.write_text(page, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "bin" / "mpm3d")
    parser.add_argument("--cuda", type=int, nargs="*", default=[64, 128, 256], metavar="GRID")
    parser.add_argument("--cpu", type=int, nargs="*", default=[64], metavar="GRID")
    parser.add_argument("--frames", type=int, default=125)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--publish", action="store_true", help="add the rows to bench/README.md")
    options = parser.parse_args()
    if not options.program.is_file():
        sys.exit(f"{options.program} is missing; build it with: scripts/run mpm3d --list")

    cases = [("cuda", grid) for grid in options.cuda] + [("cpu", grid) for grid in options.cpu]
    rows = []
    for arch, grid in cases:
        rows.append(compare(options.program, arch, grid, options.frames, options.threads))
        print(table(rows), flush=True)
        if options.publish:
            publish(rows[-1])


if __name__ == "__main__":
    main()
