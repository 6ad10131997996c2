"""Carrying out a build: contracts are staged one by one, and finished in batches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import InputError, ModelError, UsageError
from ..schema.connection import shown
from ..schema.header import Header
from .refresh import Finish, Job
from .settings import Observer, Settings
from .stage import Stage
from .workers import FEW, Workers, complaint, fullness, size

_PART = 1 / 3
"""Of a batch, for new contracts: their worker holds a model too, and an interruption loses them."""


def execute(
    stages: Sequence[Stage], refreshes: Sequence[Job], settings: Settings, observer: Observer
) -> Iterator[tuple[Path, Header | str]]:
    """Yield each database with its new header, or with the reason why it has none."""
    if not stages and len(refreshes) <= FEW:
        settings = replace(settings, jobs=0, cluster=None)
    observer.begin("Building" if stages else "Answering", 2 * len(stages) + len(refreshes), slow=True)
    unstaged = len(stages)
    ready: list[Job] = []
    with Workers(settings) as workers:
        for share in workers.shares(refreshes, _facts):
            workers.add(Finish(share))
        for stage in sorted(stages, key=lambda stage: -size(stage.file.real)):  # Workers end together.
            workers.add(stage)
        for task, result in workers:
            if isinstance(result, ModelError | UsageError):  # It would be the same for every contract.
                raise result
            if isinstance(task, Stage):
                unstaged -= 1
                observer.advance(2 if result else 1)
                if result:
                    yield task.target, _message(task.file.given, result)
                else:
                    ready.append(Job(task.target, task.file.real, task.staged))
                if not unstaged or (unstaged >= FEW // 2 and fullness([*map(_facts, ready)]) >= _PART):
                    for share in [ready] if unstaged else workers.shares(ready, _facts):
                        workers.add(Finish(share), first=True)
                    ready = []
            elif isinstance(task, Finish):
                if isinstance(result, BaseException) and len(task.jobs) > 1:  # Halve it to find the cause.
                    workers.add(Finish(task.jobs[::2]), first=True)
                    workers.add(Finish(task.jobs[1::2]), first=True)
                    continue
                observer.advance(len(task.jobs))
                for job in task.jobs:
                    if job.staged:
                        job.staged.unlink(missing_ok=True)
                    outcome: Header | BaseException | str
                    outcome = result if isinstance(result, BaseException) else result[job.target]
                    if not isinstance(outcome, Header):
                        outcome = _message(job.source or job.target, outcome)
                    yield job.target, outcome


def _message(path: Path, error: BaseException) -> str:
    return str(error) if isinstance(error, InputError) else f"{shown(path)}: {complaint(error)}"


def _facts(job: Job) -> Path:
    return job.staged or job.target
