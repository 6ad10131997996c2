"""The command that writes one self-contained page."""

from pathlib import Path
from typing import Annotated

import typer

from ..builder.settings import Settings
from ..queries.typed_values import read_period
from .exports.files import check_target, save
from .inputs import databases_of, finish
from .options import Paths, builds
from .progress import progress
from .render import say
from .upcoming import AsOf, Within, as_of_day

FULL_UP_TO = 12


@builds
def report(
    paths: Paths,
    to: Annotated[Path, typer.Option(metavar="FILE.html", help="The page to write.")],
    as_of: AsOf = None,
    within: Within = "12m",
    title: Annotated[str, typer.Option(metavar="TEXT", help="A portfolio's heading.")] = "Contract deadlines",
    full: Annotated[
        bool | None,
        typer.Option(
            "--full/--brief",
            help="Whole texts and proofs, which take seconds a contract, or only the clauses and their rules.",
            show_default=f"full for up to {FULL_UP_TO} contracts",
        ),
    ] = None,
    *,
    settings: Settings,
) -> None:
    """Write one HTML page, which works offline, for a contract or a portfolio.

    Example: contractdb report contracts --to report.html
    """
    from .report_contracts import contract_views
    from .report_page import page

    day, window = as_of_day(as_of), read_period(within)
    check_target(to)
    prepared = databases_of(paths, settings)
    databases = [(database.name, database.path) for database in prepared.databases]
    if databases:
        full = len(databases) <= FULL_UP_TO if full is None else full
        views = []
        with progress("Writing the report", len(databases)) as advance:
            for view in contract_views(databases, day, window, full=full):
                views.append(view)
                advance()
        html = page(views, title=title, as_of=day, within=window, failures=prepared.failures)
        save(to, html.encode(errors="replace"), sources=prepared.databases)
        say(f"Wrote {to}.")
    finish(prepared)
