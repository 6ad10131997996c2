"""Makes the report's proofs. They take seconds a contract, so workers share them."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path

from ..builder.settings import Settings
from ..builder.workers import Workers, complaint
from ..queries.deadlines import explain_deadlines
from ..queries.suite import load_suite
from ..schema.batch import batch_of_files
from .progress import progress
from .render import say

_default_suite = cache(load_suite)


@dataclass(frozen=True)
class _Prove:
    path: Path
    as_of: date

    def __call__(self) -> dict[str, str]:
        from ..queries.explain import explanations

        with batch_of_files([self.path]) as batch:
            return explanations(batch, _default_suite()) | explain_deadlines(batch, self.as_of)


def proofs(paths: list[Path], as_of: date, settings: Settings) -> dict[Path, dict[str, str]]:
    """For each database, the explanation of each answer and deadline."""
    found = {}
    settings = replace(settings, cluster=None, jobs=0 if len(paths) == 1 else settings.jobs)
    with progress("Proving", len(paths)) as advance, Workers(settings) as workers:
        for path in paths:
            workers.add(_Prove(path, as_of))
        for done, result in workers:
            assert isinstance(done, _Prove)
            if isinstance(result, BaseException):
                say(f"warning: {done.path}: is shown without proofs: {complaint(result)}")
            else:
                found[done.path] = result
            advance()
    return found
