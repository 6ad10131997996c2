"""What the report shows of each contract: its answers, and its text cut at their evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from ..queries.deadlines import Deadline, deadlines
from ..schema.batch import gather

CONTEXT = 160
"""Characters shown on each side of a clause where the whole text is not."""

_BATCH = 64
_DEADLINES = {  # The label, and the answer whose clause a click goes to.
    "term_end": ("Current term ends", "expiration_date"),
    "notice_opens": ("Notice window opens", "notice_window"),
    "notice_deadline": ("Notice deadline", "notice_period"),
    "send_by": ("Send notice by", "notice_period"),
    "next_deadline": ("Next deadline that can be met", "notice_period"),
}
_ANSWERS = {
    "agreement_date": "Agreement date",
    "effective_date": "Effective date",
    "expiration_date": "End of the first term",
    "renewal_term": "Renewal term",
    "notice_period": "Notice period",
}
_DETAILS = {
    "renewal_kind": "Kind of renewal",
    "max_renewals": "Renewals at most",
    "notice_window": "Earliest notice",
    "delivery_days": "Days until a notice counts",
    "delivery_business_days": "Business days until a notice counts",
    "event": "Undated event",
    "party": "Party",
}
_ANSWER_ROWS = """
SELECT contract, question, value, rule, quote, start_char, end_char, page, status, score, note, source
FROM answer WHERE chosen
"""
_DETAIL_ROWS = (
    "SELECT contract, name, value, rule, quote, start_char, end_char, page FROM detail ORDER BY evidence_id"
)


@dataclass
class Item:
    """A value that can be clicked."""

    name: str
    value: str | None
    rule: str | None = None
    quote: str | None = None
    start: int | None = None
    end: int | None = None
    page: int | None = None
    status: str | None = None
    score: float | None = None
    note: str | None = None
    source: str | None = None
    """The amendment that is quoted. Its offsets are not this text's."""
    label: str = ""
    proof: str = ""

    @property
    def place(self) -> tuple[int, int] | None:
        return None if self.source or self.start is None or self.end is None else (self.start, self.end)


class Passage(NamedTuple):
    text: str | None
    """None stands for text that is left out."""
    places: list[tuple[int, int]]
    """The evidence that it is part of."""


@dataclass
class ContractView:
    deadline: Deadline
    groups: dict[str, list[Item]] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)


def contract_views(
    databases: Sequence[tuple[str, Path]],
    as_of: date,
    within: tuple[int, int],
    proofs: Mapping[Path, Mapping[str, str]],
    *,
    full: bool,
) -> Iterator[ContractView]:
    rows = deadlines(databases, as_of, within)
    for first in range(0, len(databases), _BATCH):
        paths = [path for _, path in databases[first : first + _BATCH]]
        with gather(paths, ["document", "answer", "detail"]) as batch:
            texts = dict(batch.execute("SELECT contract, text FROM document").fetchall())
            answers, details = _items(batch, _ANSWER_ROWS, _ANSWERS), _items(batch, _DETAIL_ROWS, _DETAILS)
        for number, path in enumerate(paths):
            row, stored = rows[first + number], answers[number] + details[number]
            dates = _dates(row, stored)
            for item in dates + answers[number]:  # A proof's first line repeats the value.
                item.proof = proofs.get(path, {}).get(item.name, "").partition("\n")[2].strip("\n")
            groups = {"Deadlines": dates, "Answers": answers[number], "Details": details[number]}
            places = {item.place for item in stored if item.place}
            yield ContractView(row, groups, passages(texts[number], places, full=full))


def passages(text: str, places: set[tuple[int, int]], *, full: bool) -> list[Passage]:
    """Cut a text wherever evidence begins or ends. Evidence may overlap.

    >>> [(part.text, len(part.places)) for part in passages("abcdef", {(1, 4), (3, 5)}, full=True)]
    [('a', 0), ('bc', 1), ('d', 2), ('e', 1), ('f', 0)]
    """
    parts = []
    for start, end in pairwise(sorted({0, len(text), *(edge for place in places for edge in place)})):
        within, part = sorted(place for place in places if place[0] <= start < place[1]), text[start:end]
        if full or within or len(part) < 3 * CONTEXT:
            parts.append(Passage(part, within))
            continue
        head, tail = part[:CONTEXT].rpartition(" ")[0], part[-CONTEXT:].partition(" ")[2]
        parts += [Passage(head, []), Passage(None, []), Passage(tail if end < len(text) else "", [])]
    return parts


def _items(batch: DuckDBPyConnection, query: str, labels: dict[str, str]) -> dict[int, list[Item]]:
    rows: list[tuple[Any, ...]] = [row for row in batch.execute(query).fetchall() if row[1] in labels]
    items = defaultdict(list)
    for contract, *row in sorted(rows, key=lambda row: list(labels).index(row[1])):
        item = Item(*row)
        item.label = labels[item.name]
        items[contract].append(item)
    return items


def _dates(row: Deadline, stored: list[Item]) -> list[Item]:
    items = []
    for name, (label, basis) in _DEADLINES.items():
        if day := getattr(row, name):
            of = next((item for item in stored if item.name == basis), Item(basis, None))
            items.append(
                Item(name, str(day), None, of.quote, of.start, of.end, of.page, source=of.source, label=label)
            )
    return items
