"""How much a reader takes. Each limit is far above any real contract."""

from ...errors import InputError

MAX_FILE_BYTES = 200_000_000
MAX_MARKUP_BYTES = 25_000_000
"""For a text or HTML file, and for the unpacked XML of a DOCX."""
MAX_PAGES = 3_000
MAX_SCANNED_PAGES = 300
MAX_CHARACTERS = 5_000_000


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(f"over the limit of {limit:,} {unit}; split it, or leave out its attachments")
