"""Links amendments to their contracts, and keeps the copied values up to date.

The contract holds a copy of the amendment's values, so that its file stands alone. The amendment holds the
contract's path, so that a change to it can be passed on. Both paths are relative, so a folder can be moved.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError, UsageError
from ..queries.corrections import amendment_rows
from ..schema.corrections import AMENDS, amended_databases, read_copies, record, withdraw, write_copies
from ..schema.store import reading, updating
from ..schema.values import Row
from .refresh import revising


def link(amendment: Path, base: Path) -> None:
    if amendment.resolve() == base.resolve():
        raise UsageError("a contract cannot amend itself")
    if originals := bases_of(base):
        raise UsageError(f"{base} is itself an amendment; link to {originals[0]}, which it amends")
    with reading(amendment) as con:
        if read_copies(con):
            raise UsageError(
                f"{amendment} has amendments of its own; name the amendment first, then its contract"
            )
        rows, recorded = amendment_rows(con), _relative(base, amendment) in amended_databases(con)
    if not recorded:
        with updating(amendment) as con:
            record(con, AMENDS, _relative(base, amendment))
    with revising(base) as con:
        write_copies(con, read_copies(con) | {_relative(amendment, base): rows})


def unlink(amendment: Path, base: Path) -> None:
    """The amendment's database need not exist any more."""
    key = _relative(amendment, base)
    with reading(base) as con:
        linked = key in read_copies(con)
    recorded = amendment.exists() and _relative(base, amendment) in _recorded_bases(amendment)
    if not linked and not recorded:
        raise UsageError(f"{amendment} is not linked to {base}")
    with revising(base) as con:
        write_copies(con, {database: rows for database, rows in read_copies(con).items() if database != key})
    if recorded:
        with updating(amendment) as con:
            withdraw(con, AMENDS, _relative(base, amendment))


def bases_of(amendment: Path) -> list[Path]:
    """The databases of the contracts that it is linked to, as far as they exist."""
    return [path for base in _recorded_bases(amendment) if (path := _beside(amendment, base)).exists()]


def sync_links(databases: Iterable[Path]) -> list[str]:
    """Bring these databases, and the contracts that they amend, up to date with their amendments.

    Returns a message for each link that could not be followed. Its last copy stays in force.
    """
    problems: list[str] = []
    for base in dict.fromkeys(path for given in databases for path in (given.resolve(), *bases_of(given))):
        try:
            with reading(base) as con:
                stored = read_copies(con)
            fresh = {key: _fresh_copy(base, key, problems) or rows for key, rows in stored.items()}
            if fresh != stored:
                with revising(base) as con:
                    write_copies(con, {key: fresh.get(key, rows) for key, rows in read_copies(con).items()})
        except InputError as error:
            problems.append(f"{error} (its amendments were not copied again)")
    return problems


def _fresh_copy(base: Path, key: str, problems: list[str]) -> list[Row] | None:
    try:
        with reading(_beside(base, key)) as con:
            return amendment_rows(con)
    except InputError as error:
        problems.append(f"{base}: keeps the last values of an amendment that cannot be read: {error}")
        return None


def _recorded_bases(amendment: Path) -> list[str]:
    with reading(amendment) as con:
        return amended_databases(con)


def _relative(path: Path, holder: Path) -> str:
    return Path(os.path.relpath(path.resolve(), holder.resolve().parent)).as_posix()


def _beside(holder: Path, relative: str) -> Path:
    return (holder.resolve().parent / relative).resolve()
