"""The second of a build's two steps: the default suite's answers are stored, and the file is published."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from ..errors import ContractDBError, InputError, UsageError
from ..queries.suite import Suite, load_suite
from ..schema.batch import batch_of_files
from ..schema.connection import blaming, connect, shown, unoptimised
from ..schema.header import Header, attached_header
from ..schema.staged import store_staged
from ..schema.store import Draft, clear_results, drafting, store_location, store_results
from ..schema.values import Facts
from .find import as_text
from .place import belongs_to, route


class Job(NamedTuple):
    target: Path
    source: Path | None = None
    staged: Path | None = None
    """New facts. Without them, the stored ones are used."""
    seen: Header | None = None
    """The target's header when it was checked."""


@dataclass(frozen=True)
class Finish:
    """A task for a worker. It takes many databases, since planning the rules costs more than running them."""

    jobs: Sequence[Job]

    def __call__(self) -> dict[Path, Header | InputError]:
        suite = _default_suite()
        outcomes: dict[Path, Header | InputError] = {}
        drafts: list[tuple[Job, Draft]] = []
        with connect() as con, unoptimised(con), ExitStack() as locks:
            # Every process locks in the same order, so that two builds never wait for each other.
            for job in sorted(self.jobs, key=lambda job: job.target):
                try:
                    drafts.append((job, locks.enter_context(_draft_of(con, job))))
                except InputError as error:
                    outcomes[job.target] = error
            results = _results(suite, drafts)
            for job, draft in drafts:
                try:
                    outcomes[job.target] = _publish(job, draft, suite, results[job.target])
                except InputError as error:
                    outcomes[job.target] = error
        return outcomes


@contextmanager
def revising(path: Path) -> Iterator[DuckDBPyConnection]:
    """Change a database and store the answers that follow, in one atomic write."""
    suite = load_suite()
    with connect() as con, drafting(con, path) as draft:
        with draft.edit():
            yield con
        job = Job(path)
        _publish(job, draft, suite, _results(suite, [(job, draft)])[path])


def refresh(path: Path) -> None:
    with revising(path):
        pass


def _default_suite() -> Suite:
    """Translated already, so that a fault in the rules stops the build and is blamed on no contract."""
    suite = load_suite()
    try:
        suite.tables  # noqa: B018
    except ContractDBError as error:
        raise UsageError(str(error)) from error
    return suite


@contextmanager
def _draft_of(con: DuckDBPyConnection, job: Job) -> Iterator[Draft]:
    with blaming(job.target):
        job.target.parent.mkdir(parents=True, exist_ok=True)
    with drafting(con, job.target, create=job.staged is not None, seen=job.seen) as draft:
        if draft.old and job.source and not belongs_to(draft.old, job.target, job.source):
            raise InputError(f"{shown(job.source)}: another build took its database's name; try again")
        if job.staged:
            draft.clear()
        yield draft


def _results(suite: Suite, drafts: Sequence[tuple[Job, Draft]]) -> dict[Path, Facts]:
    if not drafts:
        return {}
    drafts = sorted(drafts, key=lambda each: each[1].old is None)  # A new file has no rows to read yet.
    files = [draft.path for _, draft in drafts if draft.old]
    staged = {number: job.staged for number, (job, _) in enumerate(drafts) if job.staged}
    try:
        with batch_of_files(files, suite.tables, staged) as batch:
            results = suite.run(batch)
    except InputError as error:  # It names a scratch file.
        raise InputError(f"{shown(drafts[0][1].target)}: {str(error).partition(': ')[2]}") from error
    return {job.target: results[number] for number, (job, _) in enumerate(drafts)}


def _publish(job: Job, draft: Draft, suite: Suite, results: Facts) -> Header:
    meta = {"rules": suite.name, "rules_digest": suite.digest}
    if job.source:
        meta["source"] = route(draft.target, job.source)
    with draft.edit() as con:
        if job.staged:
            store_staged(con, job.staged)
        else:
            clear_results(con, meta)
            if job.source:
                store_location(con, as_text(job.source))
        store_results(con, results, meta)
        header = attached_header(con, "draft", draft.target)
    draft.publish()
    return header
