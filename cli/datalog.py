"""The command `datalog`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .render import printable


class Stage(StrEnum):
    strata = "strata"
    magic = "magic"
    sql = "sql"


class Pass(StrEnum):
    prune = "prune"
    linearise = "linearise"
    magic = "magic"


def datalog(
    program: Annotated[Path, typer.Argument(metavar="PROGRAM.dl", help="The program.")],
    fact_dir: Annotated[
        Path, typer.Option("-F", "--fact-dir", metavar="DIR", help="Where each input's NAME.facts is.")
    ] = Path("."),
    output_dir: Annotated[
        Path, typer.Option("-D", "--output-dir", metavar="DIR", help="Where NAME.csv goes; - prints it.")
    ] = Path("."),
    include_dir: Annotated[
        list[Path] | None, typer.Option("-I", "--include-dir", metavar="DIR", help="A folder of includes.")
    ] = None,
    explain: Annotated[
        str | None, typer.Option(metavar="FACT", help="Print this fact's proof and probability instead.")
    ] = None,
    show: Annotated[Stage | None, typer.Option(help="Print this stage of the translation instead.")] = None,
    disable: Annotated[list[Pass] | None, typer.Option(help="Skip a pass of the optimiser.")] = None,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="Stop evaluating after this long; 0 never stops.")
    ] = 60,
) -> None:
    """Run any Datalog program, with Soufflé's files: tab-separated NAME.facts in, NAME.csv out.

    Example: contractdb datalog paths.dl -F facts -D out
    """
    from ..datalog2sql import compiler, parse_file
    from ..datalog2sql.standalone import Job

    parsed = parse_file(program, search_path=include_dir or ())
    skipped = [each.value for each in disable or ()]
    job = Job(parsed, fact_dir, lambda line: print(printable(line), file=sys.stderr), time_limit, skipped)
    if show is not None:
        text = compiler.show(parsed, show.value, disable=skipped) + "\n"
    elif explain is not None:
        text = job.explain(explain)
    else:
        text = job.run(None if output_dir == Path("-") else output_dir)
    sys.stdout.write(printable(text) if sys.stdout.isatty() else text)
