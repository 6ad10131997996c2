"""Markdown. It is stored as typed, and its marks are left out when it is cleaned."""

from ..source import Source
from .text import decode


def read(data: bytes) -> Source:
    return Source(decode(data), "md")
