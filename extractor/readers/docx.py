"""DOCX, as it reads with every tracked change accepted."""

import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import mammoth
from lxml import etree

from ...errors import InputError
from ..source import Source
from . import limits
from .docx_numbering import W, write_numbers
from .html import text_of

_DAMAGED = (
    BadZipFile,
    zlib.error,
    etree.XMLSyntaxError,
    EOFError,
    OSError,
    KeyError,
    ValueError,
    RuntimeError,
)
_OFF = ("0", "false", "off")


def read(data: bytes) -> Source:
    try:
        package = _prepare(data)
        # With no style map, mammoth writes plain paragraphs and adds no list numbers of its own.
        markup = mammoth.convert_to_html(
            package,
            convert_image=lambda image: [],
            include_default_style_map=False,
            include_embedded_style_map=False,
        ).value
    except _DAMAGED as error:
        raise InputError(
            "damaged, cut short or not a Word file; open it in Word and save it as .docx"
        ) from error
    return Source(text_of(markup.replace("\t", " | ")), "docx")


def _prepare(data: bytes) -> BytesIO:
    """The same package with only its XML, with paragraph numbers written out and unseen text removed."""
    with ZipFile(BytesIO(data)) as archive:
        entries = [entry for entry in archive.infolist() if entry.filename.endswith((".xml", ".rels"))]
        limits.check(
            sum(entry.file_size for entry in entries), limits.MAX_MARKUP_BYTES, "bytes when unpacked"
        )
        parts = {}
        for entry in entries:
            with archive.open(entry) as part:  # With a size, no more is unpacked than the archive declares.
                parts[entry.filename] = part.read(entry.file_size)
    parser = etree.XMLParser(resolve_entities=False)
    numbering, styles = (
        etree.fromstring(parts.get(f"word/{name}.xml", b"<none/>"), parser)
        for name in ("numbering", "styles")
    )
    for name in [name for name in parts if name.startswith("word/document") and name.endswith(".xml")]:
        document = etree.fromstring(parts[name], parser)
        _accept_changes(document)
        write_numbers(document, numbering, styles)
        parts[name] = etree.tostring(document)
    package = BytesIO()
    with ZipFile(package, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return package


def _accept_changes(document: etree._Element) -> None:
    """Do what mammoth leaves undone: moved, hidden and doubly struck text, and simple fields."""
    for run in list(document.iter(f"{W}r")):
        marks = (run.find(f"{W}rPr/{W}{name}") for name in ("vanish", "dstrike"))
        if any(mark is not None and mark.get(f"{W}val") not in _OFF for mark in marks):
            run.clear()
    etree.strip_elements(document, f"{W}moveFrom")
    etree.strip_tags(document, f"{W}moveTo", f"{W}fldSimple")
