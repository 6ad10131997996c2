"""The commands by which a person corrects answers and links amendments."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from ..builder import links
from ..builder.refresh import revising
from ..builder.settings import Settings
from ..errors import UsageError
from ..queries.corrections import DETAILS, parse_question, parse_value
from ..queries.suite import load_suite
from ..schema.batch import gather
from ..schema.corrections import AMENDS, record, withdraw
from ..schema.store import reading
from .inputs import databases_of, finish, one_database
from .options import Format, FormatOption, Paths, Rules, builds
from .render import print_rows, say

Database = Annotated[Path, typer.Argument(metavar="DB", help="A contract's database, or the contract.")]
Amendment = Annotated[Path, typer.Argument(metavar="AMENDMENT_DB", help="The amendment, or its database.")]
Base = Annotated[
    Path, typer.Argument(metavar="BASE_DB", help="The contract that it amends, or its database.")
]
Question = Annotated[str, typer.Argument(help=f"A question, or one of {', '.join(DETAILS)}.")]

_VALUES = """
SELECT question, value FROM answer WHERE chosen UNION ALL SELECT name, value FROM detail WHERE name IN ?
"""
_CORRECTIONS = """
SELECT contract, question, value, note, strftime(set_at, '%Y-%m-%dT%H:%M:%SZ'),
       if(state = 'active' AND source_sha256 <> sha256 AND question <> ?, 'stale', state)
FROM correction JOIN document USING (contract) ORDER BY contract, id
"""
_MASKED = """
SELECT DISTINCT question FROM amendment JOIN correction USING (question)
WHERE state = 'active' AND amendment.value NOT IN ('', correction.value)
  AND question NOT IN ('agreement_date', 'effective_date')
ORDER BY ALL
"""


@builds
def set_value(
    database: Database,
    question: Question,
    value: Annotated[str, typer.Argument(help="Such as 2027-05-22, '90 days', P2Y, perpetual or none.")],
    note: Annotated[str, typer.Option(metavar="TEXT", help="Why, or where the value comes from.")] = "",
    rules: Rules = "default",
    *,
    settings: Settings,
) -> None:
    """Record a person's value. It flows on through the rules and survives every rebuild.

    Example: contractdb set contract-dbs/msa.duckdb effective_date 2025-06-16 --note "acceptance certificate"
    """
    question = parse_question(question, load_suite(rules).questions)
    value = parse_value(question, value)
    path = one_database(database, settings).path
    with _showing_changes(path), revising(path) as con:
        record(con, question, value, note)
    say(f"Set {question} to {value or 'none'}.")
    _pass_on(path)


@builds
def unset(database: Database, question: Question, rules: Rules = "default", *, settings: Settings) -> None:
    """Withdraw a correction, so that the extracted value counts again. It stays in the history.

    Example: contractdb unset contract-dbs/msa.duckdb effective_date
    """
    question = parse_question(question, load_suite(rules).questions)
    path = one_database(database, settings).path
    with _showing_changes(path), revising(path) as con:
        if not withdraw(con, question):
            raise UsageError(f"{database}: {question} has no correction")
    say(f"Withdrew the correction of {question}.")
    _pass_on(path)


@builds
def link(amendment: Amendment, base: Base, *, settings: Settings) -> None:
    """Let an amendment's values override those of its contract. The latest amendment wins.

    Example: contractdb link contract-dbs/msa-amendment.duckdb contract-dbs/msa.duckdb
    """
    amending, amended = one_database(amendment, settings), one_database(base, settings)
    with _showing_changes(amended.path):
        links.link(amending.path, amended.path)
    say(f"Linked {amending.name} to {amended.name}.")
    with reading(amended.path) as con:
        for (question,) in con.execute(_MASKED).fetchall():
            say(f"The corrected {question} still wins over the amendment's; unset it if it is out of date.")


@builds
def unlink(amendment: Amendment, base: Base, *, settings: Settings) -> None:
    """Take an amendment's values out of its contract again.

    Example: contractdb unlink contract-dbs/msa-amendment.duckdb contract-dbs/msa.duckdb
    """
    amended = one_database(base, settings)
    path = one_database(amendment, settings).path if amendment.exists() else amendment
    with _showing_changes(amended.path):
        links.unlink(path, amended.path)
    say(f"Unlinked {amendment.name} from {amended.name}.")


@builds
def corrections(
    paths: Paths,
    labels: Annotated[
        bool, typer.Option("--labels", help="Print the answers in force as labels for train: CSV by default.")
    ] = False,
    format: FormatOption = Format.table,
    *,
    settings: Settings,
) -> None:
    """List corrections and links with their history, or export them as labels.

    Example: contractdb corrections contract-dbs --labels > labels.csv
    """
    prepared = databases_of(paths, settings)
    with gather([database.path for database in prepared.databases], ["document_head", "correction"]) as batch:
        found = batch.execute(_CORRECTIONS, [AMENDS]).fetchall()
    rows = [(prepared.databases[number].name, *rest) for number, *rest in found]
    columns = ["contract", "question", "value", "note", "set_at", "state"]
    if labels:
        rows = [row[:3] for row in rows if row[-1] == "active" and row[1] not in (AMENDS, *DETAILS)]
        columns, format = columns[:3], Format.csv if format is Format.table else format
    print_rows(columns, rows, format)
    finish(prepared)


@contextmanager
def _showing_changes(path: Path) -> Iterator[None]:
    """Says which values the enclosed change moved."""
    before = _values(path)
    yield
    after = _values(path)
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    for name in changed:
        say(f"{name}: {before.get(name) or 'none'} -> {after.get(name) or 'none'}")
    if not changed:
        say("No value changed.")


def _values(path: Path) -> dict[str, str | None]:
    with reading(path) as con:
        return dict(con.execute(_VALUES, [list(DETAILS)]).fetchall())


def _pass_on(path: Path) -> None:
    for problem in links.sync_links([path]):
        say(problem)
