"""What a reader returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    """A file's text as read. It is stored unchanged, and every offset points into it."""

    text: str
    format: str
    page_starts: tuple[int, ...] = ()
    """The offset at which each page begins; empty where the format has no pages."""
    warnings: tuple[str, ...] = ()
    """What could not be read, such as a scanned page in a text PDF."""
