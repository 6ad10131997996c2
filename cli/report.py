"""The command that writes one self-contained page."""

from pathlib import Path
from typing import Annotated

import typer

from ..builder.settings import Settings
from ..queries.typed_values import read_period
from .exports.files import check_target, save
from .inputs import databases_of, finish
from .options import Paths, builds
from .render import say
from .upcoming import AsOf, Within, as_of_day

PROOFS_UP_TO = 10
TEXTS_UP_TO = 50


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
            help="Whole texts and proofs, at seconds a contract, or only clauses and rules.",
            show_default=f"proofs for up to {PROOFS_UP_TO} contracts, texts for up to {TEXTS_UP_TO}",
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
    from .report_proofs import proofs

    day, window = as_of_day(as_of), read_period(within)
    check_target(to)
    prepared = databases_of(paths, settings)
    databases = [(database.name, database.path) for database in prepared.databases]
    if databases:
        with_proofs = len(databases) <= PROOFS_UP_TO if full is None else full
        with_texts = len(databases) <= TEXTS_UP_TO if full is None else full
        proved = proofs([path for _, path in databases], day, settings) if with_proofs else {}
        views = list(contract_views(databases, day, window, proved, full=with_texts))
        html = page(views, title=title, as_of=day, within=window, failures=prepared.failures)
        save(to, html.encode(errors="replace"), sources=prepared.databases)
        say(f"Wrote {to}.")
    finish(prepared)
