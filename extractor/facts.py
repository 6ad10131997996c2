"""The rows that an extraction produces, in one id space."""

from collections.abc import Sequence
from typing import Any

from .clean import CleanText

Tables = dict[str, list[tuple[Any, ...]]]

TABLES = (
    *("warning", "page", "span"),
    *("verb", "noun", "phrase", "num", "date", "period", "arg", "synonym", "coref", "overlap"),
    *("section", "sentence", "token", "context", "quantity", "incomplete", "num_note"),
    *("definition", "term_use", "name"),
)


class Facts:
    """Rows by table, in the schema's column order."""

    def __init__(self, cleaned: CleanText) -> None:
        self.tables: Tables = {name: [] for name in TABLES}
        self._original = cleaned.original
        self._spans = self.tables["span"]
        self._last_id = 0

    def new_id(self) -> int:
        """An id for a thing that stands nowhere in the text."""
        self._last_id += 1
        return self._last_id

    def place(self, start: int, end: int) -> int:
        """An id for the thing at `start:end` of the clean text. Its span points into the text as read."""
        self._last_id += 1
        self._spans.append((self._last_id, *self._original(start, end)))
        return self._last_id

    def place_all(self, offset: int, starts: Sequence[int], ends: Sequence[int]) -> int:
        """Consecutive ids for many things, whose places count from `offset`. Returns the first."""
        first = self._last_id + 1
        for start, end in zip(starts, ends, strict=True):
            self.place(offset + start, offset + end)
        return first

    def add(self, table: str, *row: Any) -> None:
        self.tables[table].append(row)
