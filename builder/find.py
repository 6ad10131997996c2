"""Finding the contracts and databases under the paths that a user gave."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..extractor.readers import SUFFIXES
from ..schema.connection import cause

DATABASE_SUFFIX = ".duckdb"
_REPORT = b'<meta name="generator" content="contractdb">'
_WANTED = {*SUFFIXES, ".doc", DATABASE_SUFFIX}
"""An old Word file is likely a contract, so it is refused with a remedy and not skipped."""


class File(NamedTuple):
    name: str
    """From the folder that was given, with forward slashes."""
    given: Path
    """As the user would write it."""
    real: Path
    in_folder: bool


@dataclass
class Found:
    contracts: list[File] = field(default_factory=list)
    databases: list[File] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def find(paths: Iterable[Path], out: Path) -> Found:
    found = Found()
    seen: dict[Path, Path] = {}
    for path in paths:
        for file in _files(path, out, found):
            if file.real not in seen:
                seen[file.real] = file.given
                is_database = file.given.suffix.lower() == DATABASE_SUFFIX
                (found.databases if is_database else found.contracts).append(file)
            elif seen[file.real] != file.given:
                found.skipped.append(f"{file.given}: the same file as {seen[file.real]}")
    return found


def as_text(path: str | Path) -> str:
    """A file's name may hold bytes that are not UTF-8, which DuckDB refuses. They become %XX."""
    return "".join(f"%{ord(c) - 0xDC00:02X}" if "\udc80" <= c <= "\udcff" else c for c in os.fspath(path))


def _files(path: Path, out: Path, found: Found) -> list[File]:
    if os.path.isdir(path):
        failures = len(found.failures)
        files = [
            File(as_text(file.relative_to(path).as_posix()), file, file.resolve(), True)
            for file in _walk(path, {out.resolve()}, found)
        ]
        if not files and len(found.failures) == failures:
            found.failures.append(f"{path}: holds no contract or database; {_formats()}")
        return files
    if os.path.isfile(path):
        return [File(as_text(path.name), path, path.resolve(), False)]
    problem = "not an ordinary file; save the contract as one" if os.path.exists(path) else None
    found.failures.append(f"{path}: {problem or 'no such file or folder; check the name'}")
    return []


def _walk(folder: Path, shunned: set[Path], found: Found) -> Iterator[Path]:
    """The wanted files, in order. The output folder is not entered, nor is any folder twice."""
    shunned.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        found.failures.append(f"{folder}: {cause(error)}")
        return
    for entry in entries:
        if entry.name.startswith(".contractdb-"):
            continue
        if entry.name.startswith((".", "~$")):
            found.skipped.append(f"{entry}: {'hidden' if entry.name[0] == '.' else 'a lock file of Word'}")
        elif os.path.isdir(entry):
            if entry.resolve() not in shunned:
                yield from _walk(entry, shunned, found)
        elif entry.suffix.lower() not in _WANTED:
            found.skipped.append(f"{entry}: {_formats()}")
        elif _is_report(entry):
            found.skipped.append(f"{entry}: a report that contractdb wrote")
        elif os.path.isfile(entry):
            yield entry
        else:
            found.failures.append(f"{entry}: a broken link, or not a readable file; repair or remove it")


def _is_report(path: Path) -> bool:
    if path.suffix.lower() in (".html", ".htm") and os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            return _REPORT in file.read(200)
    return False


def _formats() -> str:
    return f"contractdb reads {', '.join(sorted(SUFFIXES))}"
