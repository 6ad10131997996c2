"""The command `explain`."""

from pathlib import Path
from typing import Annotated

import typer

from ..builder.settings import Settings
from ..errors import UsageError
from ..queries import deadlines
from ..queries.suite import load_suite
from ..schema.batch import batch_of_files
from .inputs import one_database
from .options import Rules, Weights, builds
from .render import printable
from .upcoming import AsOf, as_of_day


@builds
def explain(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A contract or its database.")],
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help="Such as expiration_date, or notice_deadline.")
    ],
    rules: Rules = "default",
    weights: Weights = None,
    as_of: AsOf = None,
    *,
    settings: Settings,
) -> None:
    """Print the proof of an answer: rules, arithmetic, quoted clauses, cues and the runner-up.

    Example: contractdb explain msa.pdf expiration_date
    """
    from ..queries.explain import explain as explained

    suite = load_suite(rules, weights)
    known = (*suite.questions, *deadlines.DATES)
    if question not in known:
        raise UsageError(f"{question!r} is not a question; choose one of {', '.join(known)}")
    with batch_of_files([one_database(path, settings).path]) as batch:
        if question in suite.questions:
            print(printable(explained(batch, question, suite)))
        else:
            print(printable(deadlines.explain_deadline(batch, question, as_of_day(as_of))))
