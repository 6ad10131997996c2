"""What `eval` and `train` share: from labels to batches of their contracts."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..builder.settings import Settings
from ..builder.workers import size
from ..errors import InputError
from ..queries.labels import Label, read_cases, read_cuad, read_labels
from ..queries.suite import Suite
from ..schema.batch import batch_of_files
from ..schema.many import cores
from .inputs import databases_of, finish

if TYPE_CHECKING:
    from ..queries.train import Corpus

_PART_BYTES = 250_000_000
"""The databases of one batch, at most. Each batch costs a second of planning in every round."""
_MOST_AT_ONCE = 4

Sources = Annotated[
    list[Path],
    typer.Argument(
        metavar="LABELS...",
        help="A folder in CUAD's layout, a CSV file (contract, question, value), or a .jsonl file of cases.",
    ),
]
Contracts = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder of a CSV file's contracts; by default the file's own."),
]


def labels_of(
    sources: Sequence[Path], contracts: Path | None, suite: Suite, settings: Settings, pdf: bool = False
) -> list[Label]:
    labels = []
    for source in sources:
        if source.is_dir():
            labels += read_cuad(source, pdf)
        elif source.suffix.lower() == ".jsonl":
            labels += read_cases(source, settings.out / "cases")
        else:
            labels += read_labels(source, contracts or source.parent, suite.questions)
    labels = [label for label in labels if label.question in suite.questions]
    if not labels:
        raise InputError(f"{sources[0]}: no label for any of {', '.join(suite.questions)}")
    return labels


@contextmanager
def corpus_of(labels: Sequence[Label], suite: Suite, settings: Settings) -> Iterator["Corpus"]:
    """The labelled contracts, built where needed. The exit status tells of any that failed."""
    from ..queries.train import Corpus, Part

    files = {label.contract.resolve(): label.contract for label in labels}
    prepared = databases_of(files.values(), settings, refresh=False)
    databases = prepared.databases
    count = math.ceil(sum(size(database.path) for database in databases) / _PART_BYTES)
    with ExitStack() as stack:
        parts = [
            Part(
                stack.enter_context(batch_of_files([database.path for database in share], suite.tables)),
                [files[database.source or database.path] for database in share],
            )
            for share in (databases[start::count] for start in range(count))
        ]
        yield Corpus(parts, min(settings.jobs or cores(), _MOST_AT_ONCE))
    finish(prepared)
