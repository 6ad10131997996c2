"""Write out Word's automatic paragraph numbers, which a DOCX stores only as a recipe."""

import re
from collections import defaultdict
from dataclasses import dataclass

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_ROMAN = [(100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")]
_PLACEHOLDER = re.compile(r"%([1-9])")


@dataclass(frozen=True)
class _Level:
    start: int = 1
    style: str = "decimal"
    pattern: str = ""
    """Such as "%1.%2" or "(%3)"."""
    legal: bool = False
    """Whether outer levels are shown in digits too, as in "Section 2.1" under "Article II"."""


@dataclass(frozen=True)
class _List:
    counter: str
    """Lists that share a definition go on counting from one another."""
    levels: dict[int, _Level]
    restarts: dict[int, int]


def write_numbers(document: etree._Element, numbering: etree._Element, styles: etree._Element) -> None:
    lists = _lists(numbering)
    style_by_id = {style.get(f"{W}styleId", ""): style for style in styles.iter(f"{W}style")}
    counters: dict[str, dict[int, int]] = defaultdict(dict)
    for paragraph in document.iter(f"{W}p"):
        list_id = _setting(paragraph, "numId", style_by_id)
        depth = int(_setting(paragraph, "ilvl", style_by_id) or 0)
        listing = lists.get(list_id)
        if not listing or depth not in listing.levels or paragraph.find(f"{W}pPr/{W}rPr/{W}del") is not None:
            continue
        counts = counters[listing.counter]
        following = counts[depth] + 1 if depth in counts else listing.levels[depth].start
        counts[depth] = listing.restarts.pop(depth, following)
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        run = etree.Element(f"{W}r")
        etree.SubElement(run, f"{W}t").text = _label(listing.levels, depth, counts) + " "
        paragraph.insert(1, run)


def _value(element: etree._Element, *path: str) -> str:
    found = element.find("/".join(W + name for name in path))
    return "" if found is None else found.get(f"{W}val", "")


def _setting(paragraph: etree._Element, name: str, styles: dict[str, etree._Element]) -> str:
    """A paragraph's list or depth: its own, or else its style's."""
    value, style_id = _value(paragraph, "pPr", "numPr", name), _value(paragraph, "pPr", "pStyle")
    seen = set()
    while not value and style_id in styles and style_id not in seen:
        seen.add(style_id)
        value, style_id = _value(styles[style_id], "pPr", "numPr", name), _value(styles[style_id], "basedOn")
    return value


def _lists(numbering: etree._Element) -> dict[str, _List]:
    definitions = {d.get(f"{W}abstractNumId"): _levels(d) for d in numbering.iter(f"{W}abstractNum")}
    lists = {}
    for instance in numbering.iter(f"{W}num"):
        definition = _value(instance, "abstractNumId")
        restarts = {
            int(override.get(f"{W}ilvl", 0)): int(start)
            for override in instance.iter(f"{W}lvlOverride")
            if (start := _value(override, "startOverride"))
        }
        levels = definitions.get(definition, {}) | _levels(instance)
        lists[instance.get(f"{W}numId", "")] = _List(definition, levels, restarts)
    return lists


def _levels(element: etree._Element) -> dict[int, _Level]:
    return {
        int(level.get(f"{W}ilvl", 0)): _Level(
            int(_value(level, "start") or 0),
            _value(level, "numFmt"),
            _value(level, "lvlText")[:100],
            level.find(f"{W}isLgl") is not None,
        )
        for level in element.iter(f"{W}lvl")
    }


def _label(levels: dict[int, _Level], depth: int, counts: dict[int, int]) -> str:
    own = levels[depth]

    def number(placeholder: re.Match[str]) -> str:
        index = int(placeholder[1]) - 1
        level = levels.get(index, _Level())
        in_digits = own.legal and index < depth
        return _spell(counts.get(index, level.start), "decimal" if in_digits else level.style)

    return "•" if own.style == "bullet" else _PLACEHOLDER.sub(number, own.pattern)


def _spell(number: int, style: str) -> str:
    if style.endswith("Letter") and 0 < number < 400:
        repeats, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) * (repeats + 1)
    elif style.endswith("Roman") and 0 < number < 400:
        text = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            text += letters * count
    else:
        text = f"{number:02}" if style == "decimalZero" else str(number)
    return text.upper() if style.startswith("upper") else text
