"""PDF: its text, the values typed into it, and its scanned pages."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate, groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ...errors import InputError
from ..source import Source
from . import limits, ocr
from .pdf_layout import Word, page_text

_WORD = re.compile(r"[^\s\ufffe\x02]*[\ufffe\x02]|[^\s\ufffe\x02]+")
_LINE_END_HYPHENS = "\ufffe\x02"
"""What PDFium writes for a hyphen and the line end after it."""
_TEXT_FIELDS = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_STAMP_LENGTH = 300
"""A scanned page may carry this much real text, such as an e-signature service's stamp."""
_OUTLINED_LETTERS = 300
_INSTALL_OCR = "install contractdb's ocr extra (pip install 'contractdb[ocr]')"


def read(data: bytes) -> Source:
    try:
        with pdfium.PdfDocument(data) as document:
            limits.check(len(document), limits.MAX_PAGES, "pages")
            document.init_forms()
            pages, scans = _read_pages(document)
            warnings = _read_scans(document, pages, scans)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("protected by a password; save a copy without one") from error
        raise InputError("damaged, cut short or not a PDF; copy or download it again") from error
    pages = [text + "\n\f" for text in pages]
    return Source("".join(pages), "pdf", (0, *accumulate(map(len, pages[:-1]))), warnings)


def _read_pages(document: pdfium.PdfDocument) -> tuple[list[str], list[int]]:
    """Each page's text, and the indexes of the scanned pages."""
    pages, scans = [], []
    characters = 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            limits.check(characters, limits.MAX_CHARACTERS, "characters")
            pages.append(page_text(list(_lines(text)), list(_typed_values(document, page))))
            if len(pages[-1]) < _STAMP_LENGTH and _is_picture(page, has_text=bool(pages[-1])):
                scans.append(index)
    return pages, scans


def _lines(page: pdfium.PdfTextPage) -> Iterator[list[Word]]:
    """The page's lines, in the order in which they were drawn."""
    count = page.count_chars()
    text = page.get_text_range()
    if len(text) != count:  # PDFium left out or merged characters, so its indexes would not match.
        text = "".join(chr(min(raw.FPDFText_GetUnicode(page, i), 0x10FFFF) or 32) for i in range(count))
    turns = round(raw.FPDFText_GetCharAngle(page, count // 2) / 1.5708) % 4 if count else 0
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    handle = page.raw
    line: list[Word] = []
    done = 0
    for match in _WORD.finditer(text):
        start, end = match.span()
        if line and ("\n" in text[done:start] or text[done - 1] in _LINE_END_HYPHENS):
            yield line
            line = []
        raw.FPDFText_GetLooseCharBox(handle, start, first)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, last)
        word = match[0][:-1] + "-" if text[end - 1] in _LINE_END_HYPHENS else match[0]
        if not word.isascii():
            word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        line.append(_upright(word, first, last, turns))
        done = end
    if line:
        yield line


def _upright(text: str, first: raw.FS_RECTF, last: raw.FS_RECTF, turns: int) -> Word:
    """A word's place as the reader sees it, on a page whose text is turned clockwise by right angles."""
    if turns == 0:
        return Word(text, first.left, last.right, first.bottom, first.top)
    if turns == 1:
        return Word(text, -first.top, -last.bottom, first.left, first.right)
    if turns == 2:
        return Word(text, -first.right, -last.left, -first.top, -first.bottom)
    return Word(text, first.bottom, last.top, -first.right, -first.left)


def _typed_values(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> Iterator[Word]:
    """Filled form fields, and text added with a viewer's typewriter tool."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        box = raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, box)
        value = " ".join(_value(document, annotation).split())
        raw.FPDFPage_CloseAnnot(annotation)
        if value:
            yield Word(value, box.left, box.right, min(box.bottom, box.top), max(box.bottom, box.top))


def _value(document: pdfium.PdfDocument, annotation: raw.FPDF_ANNOTATION) -> str:
    form, kind = document.formenv, raw.FPDFAnnot_GetSubtype(annotation)
    if raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
        return ""
    if kind == raw.FPDF_ANNOT_WIDGET and form:
        field = raw.FPDFAnnot_GetFormFieldType(form, annotation)
        if field in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
            return "☒" if raw.FPDFAnnot_IsChecked(form, annotation) else "☐"
        if field not in _TEXT_FIELDS:
            return ""
        get, arguments = raw.FPDFAnnot_GetFormFieldValue, (form, annotation)
    elif kind in (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET):
        key = b"Contents" if kind == raw.FPDF_ANNOT_FREETEXT else b"V"
        get, arguments = raw.FPDFAnnot_GetStringValue, (annotation, key)
    else:
        return ""
    buffer = ctypes.create_string_buffer(get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return buffer.raw[:-2].decode("utf-16-le", "replace")


def _is_picture(page: pdfium.PdfPage, *, has_text: bool) -> bool:
    """Whether a page with little or no text is mostly an image, or has its letters drawn as outlines."""
    area = paths = 0
    for item in page.get_objects():
        paths += item.type == raw.FPDF_PAGEOBJ_PATH
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = item.get_bounds()
            # Inside a form object the bounds are not the page's, so the pixels have to speak.
            is_large = item.level > 0 and min(item.get_px_size()) > 600
            area += page.get_width() * page.get_height() if is_large else (right - left) * (top - bottom)
    enough = page.get_width() * page.get_height() * (0.4 if has_text else 0.1)
    return bool(area > enough) or (not has_text and paths > _OUTLINED_LETTERS)


def _read_scans(document: pdfium.PdfDocument, pages: list[str], scans: list[int]) -> tuple[str, ...]:
    """Put the scanned pages' text into `pages` if OCR is installed, and say what was done."""
    if not scans:
        return ()
    if not ocr.is_installed():
        if not any(pages[index] for index in set(range(len(pages))) - set(scans)):
            raise InputError(f"a scan with no text; {_INSTALL_OCR}")
        return (f"{_name_pages(scans)}: scanned, and not read; {_INSTALL_OCR}, then build with --force",)
    limits.check(len(scans), limits.MAX_SCANNED_PAGES, "scanned pages")
    for index in scans:
        with closing(document[index]) as page:
            pages[index] = page_text(ocr.read_lines(page), []) or pages[index]
    return (f"{_name_pages(scans)}: read by OCR, which can misread digits; check dates against the scan",)


def _name_pages(indexes: list[int]) -> str:
    """Such as "pages 2-4, 9"."""
    runs = [[i + 1 for _, i in run] for _, run in groupby(enumerate(indexes), lambda pair: pair[1] - pair[0])]
    names = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
    return f"page {names}" if len(indexes) == 1 else f"pages {names}"
