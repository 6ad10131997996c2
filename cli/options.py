"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..builder.settings import DEFAULT_OUT, Settings, options_of
from ..extractor.options import CHOICES


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    jsonl = "jsonl"


Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", readable=False, help="Contracts, databases, or folders of either."),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
Rules = Annotated[str, typer.Option("--rules", metavar="RULES", help="default, paper, or a .dl file.")]
Weights = Annotated[
    Path | None,
    typer.Option("--weights", metavar="FILE", help="Weights for the rules, as `train` writes them."),
]


def _choice(name: str, help: str) -> Any:
    return typer.Option("--" + name.replace("_", "-"), metavar="|".join(CHOICES[name]), help=help)


def _model(stage: str) -> Any:
    help = f"A model for --{stage}, in place of the published one."
    return typer.Option(f"--{stage}-model", metavar="NAME|PATH", help=help)


def _settings(
    out: Annotated[
        Path, typer.Option("-o", "--out", metavar="DIR", help="Where databases go.")
    ] = DEFAULT_OUT,
    jobs: Annotated[
        int | None, typer.Option("-j", "--jobs", metavar="N", min=1, help="Workers; by default one a core.")
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Build on this Dask scheduler.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Build again even where nothing changed.")] = False,
    list_skipped: Annotated[bool, typer.Option("--list-skipped", help="List the skipped files.")] = False,
    scope: Annotated[str | None, _choice("scope", "Parse all sentences, or those about dates.")] = None,
    date_order: Annotated[str | None, _choice("date_order", "How to read 04/03/2021. It is kept.")] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME|DIR", help="The spaCy model.")] = None,
    profile: Annotated[
        str | None, typer.Option(metavar="default|paper", help="A set of models; `paper` is the paper's.")
    ] = None,
    parser: Annotated[str | None, _choice("parser", "What tags and parses.")] = None,
    parser_model: Annotated[str | None, _model("parser")] = None,
    srl: Annotated[str | None, _choice("srl", "What labels semantic roles.")] = None,
    srl_model: Annotated[str | None, _model("srl")] = None,
    coref: Annotated[str | None, _choice("coref", "What resolves references.")] = None,
    coref_model: Annotated[str | None, _model("coref")] = None,
    ner: Annotated[str | None, _choice("ner", "What finds named entities.")] = None,
    ner_model: Annotated[str | None, _model("ner")] = None,
    gpu: Annotated[bool, typer.Option("--gpu", help="Run the models on a GPU.")] = False,
) -> Settings:
    options = options_of(
        profile=profile,
        scope=scope,
        date_order=date_order,
        model=model,
        parser=parser,
        parser_model=parser_model,
        srl=srl,
        srl_model=srl_model,
        coref=coref,
        coref_model=coref_model,
        ner=ner,
        ner_model=ner_model,
        gpu=gpu,
    )
    neural = {options.parser, options.srl, options.coref, options.ner} & {"allennlp", "stanza"}
    return Settings(
        out=out,
        options=options,
        jobs=jobs or (1 if gpu or neural else None),  # Each worker would load gigabytes.
        cluster=cluster,
        force=force,
        list_skipped=list_skipped,
        keep_date_order=date_order is None,
    )


def builds(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of a build, gathered in its keyword `settings`."""
    own = [p for p in inspect.signature(command, eval_str=True).parameters.values() if p.name != "settings"]
    shared = [p.replace(kind=p.KEYWORD_ONLY) for p in inspect.signature(_settings).parameters.values()]

    @functools.wraps(command)
    def with_settings(**given: Any) -> None:
        settings = _settings(**{p.name: given.pop(p.name) for p in shared})
        command(**given, settings=settings)

    with_settings.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    with_settings.__annotations__ = {p.name: p.annotation for p in [*own, *shared]}
    return with_settings
