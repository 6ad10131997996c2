"""From the paths that a user gave to databases that are up to date."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..extractor.options import Options
from ..queries.suite import load_suite
from ..schema.batch import EarlyBatch
from ..schema.connection import blaming, connect
from ..schema.header import Header, Headers, MergedError
from ..schema.migrations import current_format
from ..schema.scratch import scratch_for, sweep
from .find import File, Found, as_text, find
from .place import Places, sha256, source_has_changed
from .refresh import Job
from .settings import Observer, Settings
from .stage import Stage

_CHECKED_AT_ONCE = 256


class Database(NamedTuple):
    name: str
    """What the `contract` column says. No two in one run are the same."""
    path: Path
    source: Path | None
    """The contract's file, if that is what was given."""
    header: Header

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.header.warnings


@dataclass
class Prepared:
    databases: list[Database] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    built: int = 0
    refreshed: int = 0


def prepare(
    paths: Iterable[Path],
    settings: Settings,
    observer: Observer | None = None,
    *,
    refresh: bool = True,
    early: EarlyBatch | None = None,
) -> Prepared:
    """Build the contracts that changed and, with `refresh`, answer again where only the rules did.

    `early` is filled from the databases as they are checked.
    """
    observer = observer or Observer()
    found = find(paths, settings.out)
    plan = _Plan(found, settings, observer, refresh)
    if early:
        plan.survey(Headers(early.con, early.copy))
    else:
        with connect() as con:
            plan.survey(Headers(con))
    plan.sweep()
    if plan.stale or plan.refreshes:
        try:
            plan.carry_out()
        finally:
            plan.sweep()
    prepared = plan.prepared
    prepared.databases = plan.databases()
    if refresh and (linked := [database.path for database in prepared.databases if database.header.linked]):
        from .links import sync_links

        prepared.warnings += sync_links(linked)
    prepared.warnings += [f"{d.name}: {warning}" for d in prepared.databases for warning in d.warnings]
    return prepared


class _Plan:
    def __init__(self, found: Found, settings: Settings, observer: Observer, refresh: bool) -> None:
        self._found, self._settings, self._observer, self._refresh = found, settings, observer, refresh
        self._digest = load_suite().digest if refresh else None
        usual = asdict(Options())
        self._asked = {name: str(v) for name, v in asdict(settings.options).items() if v != usual[name]}
        self._contracts: dict[Path, File] = {}
        self._given: dict[Path, File] = {}
        self._headers: dict[Path, Header] = {}
        self.stale: dict[Path, Options] = {}
        self.refreshes: list[Job] = []
        self.prepared = Prepared(skipped=found.skipped)

    def survey(self, headers: Headers) -> None:
        found = self._found
        for failure in found.failures:
            self._fail(failure)
        self._observer.begin("Checking", len(found.contracts) + len(found.databases))
        places = Places(headers, self._settings.out, found.contracts)
        for files in _slices(found.contracts):
            headers.read_ahead(list({path for file in files for path in places.likely(file)}))
            for file in files:
                with self._checking(file):
                    self._add_contract(file, *places.claim(file))
        sources = {as_text(file.real) for file in found.contracts}
        for files in _slices([file for file in found.databases if file.real not in self._contracts]):
            headers.read_ahead([file.real for file in files])
            for file in files:
                with self._checking(file):
                    self._add_database(file, headers.read(file.real), sources)

    def sweep(self) -> None:
        """Clear the places where an interrupted run of the same command can have left something."""
        if self._contracts or self._refresh:
            for folder in {self._settings.out, *(path.parent for path in [*self._contracts, *self._given])}:
                sweep(folder)

    def carry_out(self) -> None:
        from .execute import execute

        with ExitStack() as stack:
            stages = self._stages(stack) if self.stale else []
            for path, outcome in execute(stages, self.refreshes, self._settings, self._observer):
                if isinstance(outcome, str):
                    self._headers.pop(path, None)
                    self._fail(outcome)
                    continue
                self._headers[path] = outcome
                self.prepared.built += path in self.stale
                self.prepared.refreshed += path not in self.stale

    def databases(self) -> list[Database]:
        files = {**self._given, **self._contracts}
        names = {
            path: files[path].name if path in self._contracts else header.name
            for path, header in self._headers.items()
        }
        uses = Counter(names.values())
        return sorted(
            Database(
                name if uses[name] == 1 else as_text(files[path].given.as_posix()),
                path,
                files[path].real if path in self._contracts else None,
                self._headers[path],
            )
            for path, name in names.items()
        )

    @contextmanager
    def _checking(self, file: File) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if isinstance(error, MergedError) and file.in_folder and file in self._found.databases:
                self.prepared.skipped.append(f"{file.given}: a merged export")
            else:
                self._fail(str(error))
        self._observer.advance()

    def _add_contract(self, file: File, path: Path, header: Header | None) -> None:
        options = self._settings.options
        if header and self._settings.keep_date_order and options.date_order == "auto":
            options = replace(options, date_order=header.meta.get("date_order", "auto"))
        if (
            header is None
            or self._settings.force
            or header.meta.get("extractor") != options.fingerprint()
            or header.sha256 != sha256(file.real)
        ):
            self.stale[path] = options
        elif self._outdated(path, header) or (header.path != as_text(file.real) and self._may_refresh(path)):
            self.refreshes.append(Job(path, file.real, seen=header))
        self._contracts[path] = file
        if header:
            self._headers[path] = header

    def _add_database(self, file: File, header: Header, sources: set[str]) -> None:
        if file.in_folder and header.path in sources:
            self.prepared.skipped.append(f"{file.given}: another database of a contract in this run")
            return
        if source_has_changed(header):
            self.prepared.warnings.append(
                f"{header.path}: changed since {file.given} was built; build it again"
            )
        if any(header.meta.get(name) != value for name, value in self._asked.items()):
            self.prepared.warnings.append(
                f"{file.given}: built with other options; name its contract instead"
            )
        self._given[file.real], self._headers[file.real] = file, header
        if self._outdated(file.real, header) or (self._settings.force and self._may_refresh(file.real)):
            self.refreshes.append(Job(file.real, seen=header))

    def _outdated(self, path: Path, header: Header) -> bool:
        old_rules = header.meta.get("rules_digest") != self._digest
        return header.version < current_format() or (old_rules and self._may_refresh(path))

    def _may_refresh(self, path: Path) -> bool:
        """A read-only archive stays usable."""
        return self._refresh and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)

    def _stages(self, stack: ExitStack) -> list[Stage]:
        out = self._settings.out.resolve()
        if out.is_file():
            raise InputError(f"{self._settings.out}: a file, where -o needs a folder; name another")
        with blaming(self._settings.out):
            out.mkdir(parents=True, exist_ok=True)
        staging = stack.enter_context(scratch_for(out / os.urandom(8).hex()))
        stages = []
        for number, (path, options) in enumerate(self.stale.items()):
            file, old = self._contracts[path], self._headers.get(path)
            name = old.name if old else file.name
            stages.append(Stage(file, name, options, options.fingerprint(), path, staging / str(number)))
        return stages

    def _fail(self, message: str) -> None:
        self.prepared.failures.append(message)
        self._observer.fail(message)


def _slices(files: list[File]) -> Iterator[list[File]]:
    return (files[start : start + _CHECKED_AT_ONCE] for start in range(0, len(files), _CHECKED_AT_ONCE))
