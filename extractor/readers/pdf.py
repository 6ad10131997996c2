"""PDF."""

from itertools import accumulate

import pypdfium2 as pdfium

from ..source import Source


def read(data: bytes) -> Source:
    with pdfium.PdfDocument(data) as document:
        pages = [
            page.get_textpage().get_text_range().replace("\r\n", "\n").replace("\ufffe", "-\n") + "\n\f"
            for page in document
        ]
    return Source("".join(pages), "pdf", (0, *accumulate(map(len, pages[:-1]))))
