"""The command `train`."""

from pathlib import Path
from typing import Annotated

import typer

from ..builder.settings import Settings
from ..errors import UsageError
from ..queries.suite import load_suite
from ..queries.weights import write_weights
from .inputs import counted
from .labelled import Contracts, Sources, corpus_of, labels_of
from .options import Rules, builds
from .progress import progress
from .render import say


@builds
def train(
    sources: Sources,
    to: Annotated[Path, typer.Option("--to", metavar="FILE", help="Where the weights go.")] = Path(
        "weights.csv"
    ),
    rules: Rules = "default",
    contracts: Contracts = None,
    adjust: Annotated[
        bool, typer.Option("--adjust", help="Start from the current weights, not from the rules' priors.")
    ] = False,
    *,
    settings: Settings,
) -> None:
    """Fit the weights of rules and cues to labels. Use the result with --weights.

    Example: contractdb train labels.csv --contracts contracts/ --adjust --to weights.csv
    """
    from ..queries import train as training

    if to.is_dir() or not to.parent.is_dir() or any(to.resolve() == source.resolve() for source in sources):
        raise UsageError(
            f"{to}: cannot take the weights; give --to a file of its own in a folder that exists"
        )
    suite = load_suite(rules)
    labels = labels_of(sources, contracts, suite, settings)
    with corpus_of(labels, suite, settings) as corpus, progress("Fitting", training.ROUNDS) as step:
        weights = training.train(suite, corpus, labels, suite.fitted() if adjust else {}, step)
        write_weights(weights, to)
        say(f"{to}: {counted(len(weights), 'weight')} from {counted(len(labels), 'label')}.")
