"""Read a scanned page with RapidOCR, which the ocr extra installs together with its models."""

from functools import cache
from importlib.util import find_spec
from typing import Any

import pypdfium2 as pdfium

from ...errors import InputError
from .pdf_layout import Line, Word

_LONGER_SIDE = 2000
"""In pixels: about 180 to the inch on office paper, and a bound on memory for any other size."""


def is_installed() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


@cache
def _engine() -> Any:
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        raise InputError(f"OCR cannot start ({error}); on Linux, install libgl1 and libglib2.0-0") from error
    return RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1})


def read_lines(page: pdfium.PdfPage) -> list[Line]:
    """The page's lines from top to bottom."""
    scale = _LONGER_SIDE / max(*page.get_size(), 1)
    result = _engine()(page.render(scale=scale).to_numpy(), use_cls=False)
    pieces = []
    for box, text in zip(result.boxes, result.txts, strict=True) if result.txts else ():
        (left, bottom), (right, top) = (
            (box * (1, -1)).min(axis=0) / scale,
            (box * (1, -1)).max(axis=0) / scale,
        )
        pieces.append(Word(text, left, right, bottom, top))
    lines: list[list[Word]] = []
    for piece in sorted(pieces, key=lambda piece: -piece.middle):
        if not lines or lines[-1][0].middle - piece.middle > piece.height / 2:
            lines.append([])
        lines[-1].append(piece)
    split = (
        [word for piece in sorted(line, key=lambda p: p.left) for word in _words(piece)] for line in lines
    )
    return [line for line in split if line]


def _words(piece: Word) -> list[Word]:
    """A piece's words, each with an equal share of its width."""
    texts = piece.text.split()
    width = (piece.right - piece.left) / max(len(texts), 1)
    return [
        piece._replace(text=text, left=piece.left + i * width, right=piece.left + (i + 1) * width)
        for i, text in enumerate(texts)
    ]
