"""The commands `run` and `build`."""

import sys
import textwrap
from itertools import groupby
from operator import itemgetter
from typing import Annotated, Any

import typer

from ..builder.answers import answer_rows
from ..builder.prepare import Database
from ..builder.settings import Settings
from ..queries.suite import TIME_LIMIT, load_suite
from ..schema.tables import TABLES
from .inputs import counted, databases_of, finish, skipping_damaged
from .options import Format, FormatOption, Paths, Rules, Weights, builds
from .progress import Reporter
from .render import print_rows, printable, say

_STORED = TABLES["answer"].names
_FIELDS = ("contract", *(name for name in _STORED if name not in ("evidence_id", "date", "period")))
_QUOTED = 120
"""Characters of a quote that the table shows."""

Record = dict[str, Any]


@builds
def run(
    paths: Paths,
    rules: Rules = "default",
    weights: Weights = None,
    every: Annotated[bool, typer.Option("--all", help="Print every candidate value, best first.")] = False,
    format: FormatOption = Format.table,
    time_limit: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0.001, help="How long your own rules may take for a batch."),
    ] = TIME_LIMIT,
    *,
    settings: Settings,
) -> None:
    """Answer the questions for each contract, building its database where needed.

    Example: contractdb run contracts/ --format csv
    """
    suite = load_suite(rules, weights, time_limit)
    order = {question: place for place, question in enumerate(suite.questions)}  # A faulty file stops here.
    prepared = databases_of(paths, settings)

    def read(databases: list[Database]) -> list[Record]:
        records: list[Record] = []
        with Reporter() as reporter:
            for database, rows in answer_rows(databases, suite, settings, reporter):
                found = [dict(zip(_STORED, row, strict=True), contract=database.name) for row in rows]
                found.sort(key=lambda record: (order.get(record["question"], len(order)), record["rank"]))
                records += (record for record in found if every or record["chosen"])
        return records

    records = skipping_damaged(prepared, read)
    if format != Format.table:
        print_rows(_FIELDS, ([record[name] for name in _FIELDS] for record in records), format)
    elif records:
        _print_for_people(records, every)
    finish(prepared)


@builds
def build(paths: Paths, *, settings: Settings) -> None:
    """Write each contract's database, with the default suite's answers stored in it.

    Example: contractdb build contracts/ -o dbs
    """
    prepared = databases_of(paths, settings)
    unchanged = len(prepared.databases) - prepared.built - prepared.refreshed
    say(
        f"{counted(len(prepared.databases), 'database')}: {prepared.built:,} built, "
        f"{prepared.refreshed:,} answered again, {unchanged:,} up to date. "
        f"{counted(len(prepared.failures), 'input')} failed."
    )
    finish(prepared)


def _print_for_people(records: list[Record], every: bool) -> None:
    """A terminal is too narrow to repeat long file names, so there each contract gets a heading."""
    if not sys.stdout.isatty():
        _print_table(records, ["contract", "question", "value"], every)
        return
    for number, (contract, own) in enumerate(groupby(records, itemgetter("contract"))):
        print("\n" * bool(number) + " ".join(printable(contract).split()))
        _print_table(list(own), ["question", "value"], every)


def _print_table(records: list[Record], first: list[str], every: bool) -> None:
    """Notes go below, where they are not squeezed."""
    columns = [*first, "status", "score", *["rank", "chosen"] * every]
    columns += ["page"] * any(record["page"] for record in records) + ["quote"]
    shown = [{**r, "score": _score(r["score"]), "quote": _brief(r["quote"] or "")} for r in records]
    print_rows(columns, ([record[name] for name in columns] for record in shown), Format.table)
    if notes := [[*(r[name] for name in first), note] for r in records if (note := _note(r))]:
        print()
        print_rows([*first, "note"], notes, Format.table)


def _note(record: Record) -> str:
    return "; ".join(filter(None, [record["note"], record["source"] and f"from {record['source']}"]))


def _score(score: float | None) -> str:
    return "" if score is None else f"{score:.2f}"


def _brief(quote: str) -> str:
    """Cut between words, since "July 2…" for July 20 would mislead."""
    return textwrap.shorten(quote, _QUOTED, placeholder=" …", break_on_hyphens=False)
