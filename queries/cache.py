"""Keeps translated rules on disk, since translating a suite takes longer than running it."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_cache_path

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
    """Changes with any shipped rule or weight, and with the code that translates and runs them."""
    kinds = ("queries/rules/**/*.*", "queries/*.py", "datalog2sql/**/*.py", "datalog2sql/*.lark")
    return digest(file for kind in kinds for file in sorted(_PACKAGE.glob(kind)))


def cached(key: str, make: Callable[[], tuple[str, Iterable[Path]]]) -> str:
    """The text that `make` returns, made again only when one of the files that it names has changed."""
    name = hashlib.sha256(f"{shipped_digest()} {key}".encode(errors="replace")).hexdigest()
    path = user_cache_path("contractdb") / "translations" / f"{name}.json"
    with suppress(OSError, ValueError, KeyError):
        entry = json.loads(path.read_bytes())
        if digest(map(Path, entry["files"])) == entry["digest"]:
            return str(entry["text"])
    text, read = make()
    files = [Path(file).resolve() for file in read]
    with suppress(OSError):  # A cache that cannot be written only costs time.
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            json.dump({"files": list(map(str, files)), "digest": digest(files), "text": text}, draft)
        os.replace(draft.name, path)
    return text
