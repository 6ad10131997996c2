"""The `setup-allennlp` command."""

import sys
from typing import Annotated

import typer


def setup_allennlp(
    python: Annotated[
        str | None,
        typer.Option(
            metavar="PATH", help="A Python 3.10 to use. By default one is fetched from conda-forge."
        ),
    ] = None,
) -> None:
    """Install AllenNLP in an environment of its own, for --srl, --coref and --ner allennlp.

    It takes a few minutes and about 3 GB. CONTRACTDB_ALLENNLP_DIR chooses the folder.

    Example: contractdb setup-allennlp
    """
    from ..extractor.backends.allennlp_setup import environment, set_up

    print(f"Installing AllenNLP in {environment()}. This takes a few minutes.", file=sys.stderr)
    set_up(python)
    print("AllenNLP is ready. Try: contractdb run PATH --profile paper", file=sys.stderr)
