"""HTML, as a reader sees it: without struck-through or hidden text, and with a table's row on one line."""

import re

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from ...errors import InputError
from ..source import Source
from .text import decode

_UNSEEN_TAGS = {"del", "s", "strike", "script", "style", "template", "title"}
_UNSEEN_STYLE = re.compile(r"line-through|display\s*:\s*none", re.IGNORECASE)
_CLASS_RULE = re.compile(r"\w*\.([\w-]+)")
_PAGE_BREAK = re.compile(r"break-(?:before|after)\s*:\s*(?:always|page)", re.IGNORECASE)
_PAGE_MARK = "\ufdd0"  # A non-character, which passes through inscriptis where a form feed would not.
_BLOCKS = ("p", "div", "br", "li", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6", "center", "blockquote")
_FOOTNOTE_MARK = re.compile(r"[\[(]?\d{1,3}[\])]?")
_SHORT_CELL = 200
_EDGAR_HEADER = re.compile(r"\A\s*<DOCUMENT>.{0,1000}?<TEXT>", re.DOTALL)


def read(data: bytes) -> Source:
    return Source(text_of(decode(data)), "html")


def text_of(markup: str) -> str:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    try:
        root = document_fromstring(_EDGAR_HEADER.sub("", markup).encode(), parser)
    except etree.ParserError:
        return ""
    too_deep = InputError("its HTML is nested too deeply to read; open it in a browser and print it to PDF")
    if parser.error_log.filter_from_fatals():
        raise too_deep
    _drop_unseen(root)
    _flatten_tables(root)
    _keep_layout(root)
    try:
        text: str = Inscriptis(root, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    except RecursionError:
        raise too_deep from None
    return text.replace(_PAGE_MARK, "\f")


def _drop_unseen(root: HtmlElement) -> None:
    classes = _unseen_classes(root)
    for element in root.findall(".//*"):
        if (
            element.tag in _UNSEEN_TAGS
            or _is_footnote_mark(element)
            or "hidden" in element.attrib
            or _UNSEEN_STYLE.search(element.get("style", ""))
            or not classes.isdisjoint(element.get("class", "").split())
        ):
            element.clear(keep_tail=True)
            element.tag = "span"


def _is_footnote_mark(element: HtmlElement) -> bool:
    """A raised number would run into the number before it. That of a fraction stays."""
    if element.tag != "sup" or (element.tail or "").lstrip().startswith(("/", "\N{FRACTION SLASH}")):
        return False
    return _FOOTNOTE_MARK.fullmatch(element.text_content().strip()) is not None


def _unseen_classes(root: HtmlElement) -> set[str]:
    """The classes that the page's own style sheet strikes through, as redlining tools do."""
    classes = set()
    for sheet in root.iter("style"):
        for rule in (sheet.text or "").split("}"):
            selectors, _, body = rule.rpartition("{")
            if "line-through" in body:
                names = (_CLASS_RULE.fullmatch(selector.strip()) for selector in selectors.split(","))
                classes |= {name[1] for name in names if name}
    return classes


def _flatten_tables(root: HtmlElement) -> None:
    """Write each row as "a | b". Laid out in columns, the lines of neighbouring cells would be mixed."""
    for row in root.findall(".//tr"):
        cells = [(cell, text) for cell in row if (text := cell.text_content().strip())]
        for number, (cell, text) in enumerate(cells if len(cells) > 1 else []):
            blocks = list(cell.iter(*_BLOCKS))
            # A long cell keeps its paragraphs, but for the first, which stays beside its label or number.
            for block in blocks if len(text) < _SHORT_CELL else blocks[:1]:
                block.tag, block.tail = "span", " " + (block.tail or "")
            if number:
                cell.text = " | " + (cell.text or "")
    for element in list(root.iter("table", "thead", "tbody", "tfoot", "tr", "td", "th")):
        element.tag = {"table": "p", "td": "span", "th": "span"}.get(element.tag, "div")


def _keep_layout(root: HtmlElement) -> None:
    """Keep page breaks and the values of form fields. Other styles only add spaces, so they go."""
    for element in root.iter(etree.Element):
        if _PAGE_BREAK.search(element.attrib.pop("style", "")) or element.tag == "hr":
            element.text = _PAGE_MARK + (element.text or "")
        if element.tag == "input" and element.get("type", "text") in ("text", "date", "number"):
            element.tag, element.text = "span", f" {element.get('value', '')} "
        if element.tag == "font":  # Old filings leave thousands of these open, one inside the other.
            element.tag = "unwrapped"
    etree.strip_tags(root, "unwrapped")
