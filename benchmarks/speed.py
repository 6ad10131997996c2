"""Measure contractdb's speed and size, and print the table of docs/performance.md.

    python benchmarks/speed.py CUAD_DIR

It needs Linux or macOS, the `test` extra and a quiet machine.
"""

import argparse
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

CONTRACTDB = [sys.executable, "-m", "contractdb"]
QUERY = "SELECT question, count(value) FROM answer WHERE chosen GROUP BY ALL"
OPEN_FILES = 1024
MEGABYTE = 1e6

BASELINE = """
import sys, time, pathlib, spacy
from contractdb.extractor.backends.spacy_models import find_model
nlp = spacy.load(find_model("en_core_web_sm"))
start = time.process_time()
for path in pathlib.Path(sys.argv[1]).iterdir():
    nlp(path.read_text(encoding="utf-8"))
print(time.process_time() - start)
"""


@dataclass
class Measured:
    wall: float
    cpu: float
    """Of the process and all its workers."""
    peak: float
    """The memory of its largest process, in bytes."""
    memory: list[int]
    """That of its largest worker, each second."""
    output: str


def measure(*command: object, watch: bool = False) -> Measured:
    print(" ".join(str(part) for part in command[2:]).strip()[:100].splitlines()[0], file=sys.stderr)
    memory = []
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        start = time.perf_counter()
        child = subprocess.Popen([str(part) for part in command], stdout=output)
        while True:
            ended, status, usage = os.wait4(child.pid, os.WNOHANG if watch else 0)
            if ended:
                break
            memory.append(largest_worker(child.pid))
            time.sleep(1)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"failed with status {child.returncode}")
        output.seek(0)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Measured(wall, usage.ru_utime + usage.ru_stime, peak, memory, output.read())


def largest_worker(pid: int) -> int:
    try:
        return max((worker.memory_info().rss for worker in psutil.Process(pid).children()), default=0)
    except psutil.Error:
        return 0


def sample(folder: Path, count: int) -> list[Path]:
    """Evenly spaced by size, so that the sample's average is near the corpus's."""
    files = sorted(folder.rglob("*.txt"), key=lambda path: (path.stat().st_size, path.name))
    if len(files) < count:
        sys.exit(f"{folder} holds only {len(files)} .txt files")
    return [files[(2 * n + 1) * len(files) // (2 * count)] for n in range(count)]


def copies(databases: list[Path], folder: Path, count: int) -> Path:
    """Hard links, which spare the disk. contractdb opens each as a file of its own."""
    folder.mkdir()
    for number in range(count):
        os.link(databases[number % len(databases)], folder / f"{number}.duckdb")
    return folder


def row(what: str, measured: str, target: str, met: bool | None) -> None:
    print(
        f"| {what} | {measured} | {target} | {'' if met is None else 'yes' if met else '**no**'} |",
        flush=True,
    )


def values(run: Measured) -> list[tuple[object, ...]]:
    return [(row["contract"], row["question"], row["value"], row["status"]) for row in json.loads(run.output)]


def two_at_once(work: Path) -> float:
    """Two cores that are threads of one physical core do far less than twice the work."""
    (work / "few").mkdir()
    for path in sample(work / "in", 3):
        os.link(path, work / "few" / path.name)

    def wall(_: object) -> float:
        return measure(sys.executable, "-c", BASELINE, work / "few").wall

    alone = wall(None)
    with ThreadPoolExecutor(2) as pool:
        return 2 * alone / max(pool.map(wall, range(2)))


class Round(NamedTuple):
    baseline: float
    """Seconds of CPU."""
    dates: Measured
    full: Measured
    two: Measured


def one_round(work: Path) -> Round:
    """Runs that are compared stand next to each other, since a shared machine's speed drifts."""

    def run(out: str, *options: str) -> Measured:
        shutil.rmtree(work / out, ignore_errors=True)
        return measure(*CONTRACTDB, "run", work / "in", "-o", work / out, "--format", "json", *options)

    return Round(
        float(measure(sys.executable, "-c", BASELINE, work / "in").output),
        run("dates", "-j", "1", "--scope", "dates"),
        run("dbs", "-j", "1"),
        run("two", "-j", "2"),
    )


def spread(ratios: list[float], digits: int) -> str:
    return f"{statistics.median(ratios):.{digits}f} ({min(ratios):.{digits}f} to {max(ratios):.{digits}f})"


def building(work: Path, count: int, repeats: int) -> None:
    rounds = [one_round(work) for _ in range(repeats)]
    baselines = [each.baseline / count for each in rounds]
    row(
        "Baseline: stock `en_core_web_sm`, loading left out",
        f"{spread(baselines, 2)} s of CPU a contract",
        "",
        None,
    )
    for what, runs, target in [
        ("`run` from files", [each.full for each in rounds], 0.45),
        ("The same with `--scope dates`", [each.dates for each in rounds], 0.15),
    ]:
        ratios = [run.cpu / each.baseline for run, each in zip(runs, rounds, strict=True)]
        seconds = statistics.median(run.cpu for run in runs) / count
        measured = f"{spread(ratios, 3)} of the baseline; {seconds:.2f} s of CPU a contract"
        row(f"{what}, start-up included", measured, f"≤ {target}", statistics.median(ratios) <= target)
    _, dates, full, two = rounds[-1]
    same = sum(a == b for a, b in zip(values(full), values(dates), strict=True))
    row("Answers that `--scope dates` leaves the same", f"{same} of {5 * count}", "all", same == 5 * count)
    gains = [each.full.wall / each.two.wall for each in rounds]
    alike = "the same" if full.output == two.output else "other"
    measured = f"{spread(gains, 2)} times as fast, {alike} output"
    row("`-j 2` against `-j 1`", measured, "≥ 1.7", statistics.median(gains) >= 1.7)
    ceiling = f"{two_at_once(work):.2f} times the work of one"
    row("The limit to that here: two copies of the baseline at once", ceiling, "", None)
    sizes = [
        statistics.mean(path.stat().st_size for path in (work / out).iterdir()) / MEGABYTE
        for out in ("dbs", "dates")
    ]
    row(
        "An average database",
        "{:.2f} MB; {:.2f} MB with `--scope dates`".format(*sizes),
        "≤ 1.5 MB",
        sizes[0] <= 1.5,
    )
    row("A worker's peak memory", f"{full.peak / MEGABYTE:.0f} MB", "≤ 1 GB", full.peak <= 1e9)


def starting(database: Path) -> None:
    commands = {
        "duckdb": [sys.executable, "-c", "import duckdb"],
        "`sql` on one file": [*CONTRACTDB, "sql", database, QUERY],
        "`run` on a built file": [*CONTRACTDB, "run", database],
    }
    rounds = [{what: measure(*command).wall for what, command in commands.items()} for _ in range(7)]
    times = {what: statistics.median(walls[what] for walls in rounds) for what in commands}
    bare = times.pop("duckdb")
    for what, wall in times.items():
        row(what, f"{wall / bare:.1f} times `import duckdb`; {wall:.2f} s", "≤ 3 times", wall <= 3 * bare)


def reading(work: Path, databases: list[Path], many: int) -> None:
    few = 368
    folders = [copies(databases, work / f"copies-{count}", count) for count in (few, many)]
    measure(*CONTRACTDB, "upcoming", databases[0])  # Fills the cache of translations.
    for name, *arguments in (["sql", QUERY], ["upcoming", "--as-of", "2020-01-01"]):
        small, large = (measure(*CONTRACTDB, name, folder, *arguments).wall for folder in folders)
        row(f"`{name}` over {few} databases", f"{small:.1f} s", "≤ 3 s", small <= 3)
        growth = (large / many) / (small / few)
        measured = f"{large:.1f} s; {growth:.2f} times as long a database"
        row(f"`{name}` over {many:,}, within {OPEN_FILES:,} open files", measured, "linear", growth <= 1.2)
    again = measure(*CONTRACTDB, "build", folders[0], "--force", "-j", "1").cpu / few
    row(
        f"The default suite run and stored again, over {few}",
        f"{again:.3f} s of CPU a contract",
        "≤ 0.1 s",
        again <= 0.1,
    )


def whole_corpus(folder: Path, work: Path) -> None:
    built = measure(*CONTRACTDB, "build", folder, "-o", work / "corpus", "-j", "1", watch=True)
    steps = len(built.memory)
    quarters = [statistics.median(built.memory[n * steps // 4 : (n + 1) * steps // 4]) for n in range(4)]
    measured = f"peak {built.peak / MEGABYTE:.0f} MB; median by quarter, " + ", ".join(
        f"{q / MEGABYTE:.0f}" for q in quarters
    )
    flat = quarters[-1] <= 1.1 * quarters[0]
    row("One worker's memory over the whole corpus", measured, "≤ 1 GB, flat", flat and built.peak <= 1e9)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    names = [line for line in info.read_text().splitlines() if "model name" in line] if info.exists() else []
    return names[0].partition(": ")[2] if names else platform.processor()


def main() -> None:
    import resource

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cuad", type=Path, help="CUAD's folder, or any folder of .txt contracts")
    parser.add_argument("--contracts", type=int, default=40, help="how many to build")
    parser.add_argument("--rounds", type=int, default=3, help="how often to build them; the median counts")
    parser.add_argument("--copies", type=int, default=5000, help="the size of the large folder")
    parser.add_argument("--memory", action="store_true", help="only watch one worker build the whole corpus")
    given = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads would inflate the baseline's CPU time.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # A checkout then keeps its bytecode, as an install does.
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    folder = next(given.cuad.glob("full_contract_txt"), given.cuad)
    files = sample(folder, given.contracts)
    size = statistics.mean(path.stat().st_size for path in files)
    print(f"{processor()}, {os.cpu_count()} cores, Python {platform.python_version()}.", end=" ")
    print("\n" if given.memory else f"{len(files)} contracts of {size / 1000:.0f} kB on average.\n")
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        measure(
            *CONTRACTDB, "build", files[0], "-o", work / "warm"
        )  # Fetches the model and translates the rules.
        if given.memory:
            return whole_corpus(folder, work)
        (work / "in").mkdir()
        for path in files:
            (work / "in" / path.name).write_bytes(path.read_bytes())
        building(work, len(files), given.rounds)
        databases = sorted((work / "dbs").iterdir(), key=lambda path: path.stat().st_size)
        starting(databases[len(databases) // 2])
        reading(work, databases, given.copies)


if __name__ == "__main__":
    main()
