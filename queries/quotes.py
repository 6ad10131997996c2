"""Finds the words to quote for a piece of evidence: its sentence, cut down where that is long."""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from duckdb import DuckDBPyConnection

REACH = 400
"""The most characters that a quote takes from either side of the evidence."""

_PLACES = """
WITH cited AS (
    SELECT span.*
    FROM (SELECT unnest(from_json(?, '[["INTEGER"]]')) AS key)
    JOIN span ON span.contract = key[1] AND span.id = key[2]
), sentences AS (SELECT span.* FROM sentence JOIN span USING (contract, id))
SELECT c.contract, c.id, c.start_char, c.end_char,
       coalesce(min(s.start_char), c.start_char), greatest(max(s.end_char), c.end_char), max(page.number)
FROM cited c
LEFT JOIN sentences s
  ON s.contract = c.contract AND s.start_char <= c.start_char AND c.start_char < s.end_char
LEFT JOIN page ON page.contract = c.contract AND page.start_char <= c.start_char
GROUP BY c.contract, c.id, c.start_char, c.end_char
"""


class Quote(NamedTuple):
    text: str
    start_char: int
    end_char: int
    page: int | None


def quotes(batch: DuckDBPyConnection, cited: Collection[tuple[int, int]]) -> dict[int, dict[int, Quote]]:
    """For each (contract, id) that has a span, its quote."""
    texts = dict(batch.execute("SELECT contract, text FROM document").fetchall())
    found: dict[int, dict[int, Quote]] = defaultdict(dict)
    for contract, id_, start, end, first, last, page in batch.execute(
        _PLACES, [json.dumps(list(cited))]
    ).fetchall():
        text = texts[contract]
        if first < start - REACH:
            first = text.find(" ", start - REACH, start) + 1 or start
        if last > end + REACH:
            last = max(text.rfind(" ", end, end + REACH), end)
        found[contract][id_] = Quote(text[first:last], first, last, page)
    return found
