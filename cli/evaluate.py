"""The command `eval`."""

from pathlib import Path
from typing import Annotated

import typer

from ..builder.settings import Settings
from ..errors import UsageError
from ..queries import evaluate as scoring
from ..queries.suite import load_suite
from .labelled import Contracts, Sources, corpus_of, labels_of
from .options import Format, FormatOption, Rules, Weights, builds
from .progress import progress
from .render import print_rows


@builds
def evaluate(
    sources: Sources,
    rules: Rules = "default",
    weights: Weights = None,
    contracts: Contracts = None,
    pdf: Annotated[bool, typer.Option("--pdf", help="Read CUAD's PDFs instead of its text files.")] = False,
    folds: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=2, max=20, help="Cross-validate: refit for each of N groups of filers."
        ),
    ] = None,
    fit_with: Annotated[
        list[Path] | None,
        typer.Option(metavar="LABELS", help="More labels for every fold's fit; they are not scored."),
    ] = None,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the scored candidates, as JSON lines.")
    ] = None,
    format: FormatOption = Format.table,
    *,
    settings: Settings,
) -> None:
    """Score a suite against labels. As a table, also show which rules solve which answers, and calibration.

    Example: contractdb eval CUAD_v1 --rules paper
    """
    from ..queries import train as training

    if folds and weights:
        raise UsageError("--folds fits its own weights; leave out --weights")
    if fit_with and not folds:
        raise UsageError("--fit-with needs --folds")
    if answers and (answers.is_dir() or not answers.parent.is_dir()):
        raise UsageError(f"{answers}: cannot take the answers; give --answers a file in a folder that exists")
    suite = load_suite(rules, weights)
    labels = labels_of(sources, contracts, suite, settings, pdf)
    extra = labels_of(fit_with, contracts, suite, settings) if fit_with else []
    with corpus_of(labels + extra, suite, settings) as corpus:
        if folds:
            with progress("Cross-validating", folds * training.ROUNDS) as step:
                rankings = training.cross_validate(suite, corpus, labels, extra, folds, step)
        else:
            rankings = training.rankings(suite, corpus)
        if answers:
            _write(rankings, answers)
        print_rows(scoring.ACCURACY, scoring.accuracy(labels, rankings), format)
        if format == Format.table:
            print("\nLabelled answers that each rule derives")
            print_rows(scoring.SOLVED, scoring.solved(labels, rankings), format)
            print("\nChosen answers by score")
            print_rows(scoring.CALIBRATION, scoring.calibration(labels, rankings), format)


def _write(rankings: scoring.Rankings, path: Path) -> None:
    rows = (
        (contract.name, question, candidate.value, candidate.score, rank, rank == 1)
        for (contract, question), ranking in rankings.items()
        for rank, candidate in enumerate(ranking, 1)
    )
    with path.open("w", encoding="utf-8") as file:
        print_rows(("contract", "question", "value", "score", "rank", "chosen"), rows, Format.jsonl, file)
