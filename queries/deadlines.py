"""Runs rules/deadlines.dl over stored answers: the running term, the dates for notice, and what to check."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from ..schema.batch import EarlyBatch, gather
from .cache import RULES, cached

if TYPE_CHECKING:
    from ..datalog2sql import Partition, Query
    from ..datalog2sql.provenance import Plan

COLUMNS = (
    "contract",
    "title",
    "parties",
    "renewal_kind",
    "term_end",
    "notice_opens",
    "notice_deadline",
    "send_by",
    "days_left",
    "missed",
    "needs_review",
    "next_deadline",
)
DATES = ("term_end", "notice_opens", "notice_deadline", "send_by", "next_deadline")
TABLES = ("answer", "detail", "warning", "correction", "amendment")
"""The stored tables that the rules read, beside `document`."""

_GATHERED = ("document_head", *TABLES)
_PROGRAM = RULES / "deadlines.dl"
_INPUTS = """
CREATE OR REPLACE TABLE chosen_answer AS
    SELECT contract, question, coalesce(value, '') AS value, status,
           coalesce(score, 1.0) AS score, coalesce(note, '') AS note
    FROM answer WHERE chosen;
CREATE OR REPLACE TABLE document_hash AS SELECT contract, sha256 FROM document;
"""
_LINKED_AMENDMENTS = """
SELECT contract FROM document
WHERE sha256 IN (SELECT sha256 FROM amendment)
  AND contract IN (SELECT contract FROM correction WHERE question = 'amends' AND state = 'active')
"""


@dataclass(frozen=True)
class Deadline:
    """Where one contract stands on one day."""

    contract: str
    title: str | None
    parties: str | None
    renewal_kind: str | None
    term_end: date | None
    notice_opens: date | None
    notice_deadline: date | None
    send_by: date | None
    next_deadline: date | None
    """After a missed deadline, the first that can still be met."""
    days_left: int | None
    """Until the notice deadline or, where there is none, the term's end."""
    renews: bool
    """Whether another term follows the running one unless someone acts."""
    reasons: tuple[str, ...]
    standing: str
    """running, ended, open-ended, undated, or amendment for one whose contract is in the same set."""
    listed: bool
    identity: str
    """Stays the same through corrections, renewals and a move of the folder."""

    @property
    def missed(self) -> bool:
        return self.notice_deadline is not None and (self.days_left or 0) < 0

    @property
    def needs_review(self) -> str | None:
        return "; ".join(self.reasons) or None

    @property
    def wants_a_look(self) -> bool:
        """That a contract runs until terminated is why it has no date, but is no doubt."""
        return len(self.reasons) > (self.standing == "open-ended")

    def row(self) -> tuple[Any, ...]:
        return tuple(getattr(self, column) for column in COLUMNS)


def early_batch() -> EarlyBatch:
    return EarlyBatch(_GATHERED)


def deadlines(
    databases: Sequence[tuple[str, Path]],
    as_of: date,
    within: tuple[int, int],
    early: EarlyBatch | None = None,
) -> list[Deadline]:
    """One row for each (name, database), in the order given. `within` is in months and days."""
    paths = [path for _, path in databases]
    with early.con if early and early.narrow_to(paths) else gather(paths, _GATHERED) as batch:
        return deadlines_of_batch(batch, [name for name, _ in databases], as_of, within)


def deadlines_of_batch(
    batch: DuckDBPyConnection, names: Sequence[str], as_of: date, within: tuple[int, int]
) -> list[Deadline]:
    _add_inputs(batch, as_of, within)
    derived: dict[object, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for relation, rows in cached("deadlines", _translate).run(batch).items():
        for number, *values in rows:
            derived[number][relation].append(values[-1])
    for number, name, value in batch.execute(
        "SELECT contract, name, value FROM detail ORDER BY contract, evidence_id, value"
    ).fetchall():
        derived[number][name].append(value)
    for (number,) in batch.execute(_LINKED_AMENDMENTS).fetchall():
        kept = {name: derived[number][name] for name in ("title", "party", "parties")}
        derived[number] = defaultdict(list, kept, standing=["amendment"])
    return [_deadline(name, derived[number]) for number, name in enumerate(names)]


def most_urgent_first(rows: Iterable[Deadline]) -> list[Deadline]:
    """By days left. Then come the contracts without a date, those that want a look before the others."""
    order = ("running", "undated", "open-ended", "ended", "amendment")
    return sorted(rows, key=lambda row: (order.index(row.standing), row.days_left or 0, row.contract))


def explain_deadline(batch: DuckDBPyConnection, name: str, as_of: date) -> str:
    """How one of DATES comes about, for a batch of one contract that holds TABLES."""
    return explain_deadlines(batch, as_of)[name]


def explain_deadlines(batch: DuckDBPyConnection, as_of: date) -> dict[str, str]:
    """The explanations of all DATES, from one evaluation of the rules."""
    from ..datalog2sql.proofs import PlannedProver
    from .deadlines_text import explanation

    (row,) = deadlines_of_batch(batch, [""], as_of, (0, 0))
    with PlannedProver(_proof_plan(batch), batch, _partition()) as prover:
        proofs = {name: prover.prove(name, fact) for name in DATES for fact in prover.facts(name)}
    return {name: explanation(batch, row, name, proofs.get(name), as_of) for name in DATES}


def _deadline(name: str, derived: dict[str, list[Any]]) -> Deadline:
    def one(relation: str) -> Any:
        return next(iter(derived[relation]), None)

    return Deadline(
        contract=name,
        title=one("title"),
        parties=one("parties") or "; ".join(derived["party"]) or None,
        renewal_kind=one("renewal_kind"),
        days_left=one("days_left"),
        renews=bool(derived["renews_after"]),
        reasons=tuple(dict.fromkeys(derived["review"])),
        standing=one("standing"),
        listed=bool(derived["listed"]),
        identity="\n".join([name, *sorted(party.casefold() for party in derived["party"])]),
        **{relation: one(relation) for relation in DATES},
    )


def _add_inputs(batch: DuckDBPyConnection, as_of: date, within: tuple[int, int]) -> None:
    batch.execute(_INPUTS)
    batch.execute("CREATE OR REPLACE TABLE as_of AS SELECT ?::DATE AS day", [as_of])
    batch.execute("CREATE OR REPLACE TABLE horizon AS SELECT to_months(?) + to_days(?) AS length", within)


def _partition() -> "Partition":
    from ..datalog2sql import Partition

    return Partition(column="contract", table="document", shared=("as_of", "horizon"))


def _translate() -> tuple["Query", list[Path]]:
    from ..datalog2sql import parse_file, translate

    program = parse_file(_PROGRAM)
    return translate(program, partition=_partition()), list(map(Path, program.files))


def _proof_plan(batch: DuckDBPyConnection) -> "Plan":
    def make() -> tuple["Plan", list[Path]]:
        from ..datalog2sql import parse_file
        from ..datalog2sql.proofs import whole_plan

        program = parse_file(_PROGRAM)
        return whole_plan(program, batch, _partition()), list(map(Path, program.files))

    return cached("proofs of deadlines", make)
