"""Keeps translated rules on disk, since translating a suite takes longer than running it."""

import hashlib
import os
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

from platformdirs import user_cache_path

T = TypeVar("T")

RULES = Path(__file__).parent / "rules"
_PACKAGE = Path(__file__).parent.parent


def digest(files: Iterable[Path]) -> str:
    """A hash of the files' contents, wherever they lie."""
    hashed = hashlib.sha256()
    for file in files:
        hashed.update(hashlib.sha256(file.read_bytes()).digest())
    return hashed.hexdigest()


@cache
def shipped_digest() -> str:
    """Changes with any shipped rule or weight, with the tables, and with the code that runs the rules."""
    kinds = (
        "queries/rules/**/*.*",
        "queries/*.py",
        "datalog2sql/**/*.py",
        "datalog2sql/*.lark",
        "schema/tables.sql",
    )
    return digest(file for kind in kinds for file in sorted(_PACKAGE.glob(kind)))


def cached(key: str, make: Callable[[], tuple[T, Iterable[Path]]]) -> T:
    """The value that `make` returns, made again only when one of the files that it names has changed."""
    name = hashlib.sha256(f"{shipped_digest()} {key}".encode(errors="replace")).hexdigest()
    path = user_cache_path("contractdb") / "translations" / f"{name}.pickle"
    with suppress(Exception), path.open("rb") as entry:  # A damaged pickle may raise anything.
        names, stored_digest = pickle.load(entry)
        if digest(map(Path, names)) == stored_digest:
            stored: T = pickle.load(entry)
            return stored
    value, read = make()
    files = [Path(file).resolve() for file in read]
    with suppress(OSError):  # A cache that cannot be written only costs time.
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            pickle.dump((list(map(str, files)), digest(files)), draft)
            pickle.dump(value, draft)
        os.replace(draft.name, path)
    return value
