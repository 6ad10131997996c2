"""One contract gives the same sentences in every format and in every ordinary form."""

import textwrap
from html import escape

import pytest
from contractdb.extractor.clean import clean
from contractdb.extractor.readers.text import decode
from contractdb.extractor.source import Source
from hypothesis import given, settings
from hypothesis import strategies as st

PARAGRAPHS = [
    ["KILN SERVICES AGREEMENT"],
    [
        'This Kiln Services Agreement (the "Agreement") is made on Sept. 14, 2019 between '
        'Harrowgate Pottery Inc. and Bell Finch Kilns Ltd. (the "Contractor").'
    ],
    ["1. SERVICES"],
    [
        "1.1 Visits.",
        "The Contractor shall inspect each kiln twice a year.",
        "Visits begin at 9 a.m. on weekdays.",
    ],
    ["2. TERM"],
    [
        "2.1 Initial Term.",
        'This Agreement takes effect on 1 October 2019 (the "Effective Date") and continues for '
        "thirty-six (36) months, unless it is terminated under Section 2.3 of this Agreement.",
    ],
    [
        "2.2 Renewal.",
        "It then renews for successive one-year terms unless either party gives the other 90 days' "
        "notice of non-renewal.",
        "The first renewal term ends on September 30, 2023.",
    ],
    ["2.3 Termination.", "A party may terminate if the other: (a) fails to pay; or (b) ceases to trade."],
]
SENTENCES = [sentence for paragraph in PARAGRAPHS for sentence in paragraph]
TEXTS = [" ".join(paragraph) for paragraph in PARAGRAPHS]
TYPOGRAPHY = [
    ("ff", "ﬀ"),
    ("fi", "ﬁ"),
    ('(the "', "(the “"),
    ('")', "”)"),
    ("'", "’"),
    ("termi", "ter\xadmi"),
]

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def wrapped(width):
    return [textwrap.wrap(text, width) for text in TEXTS]


@seeded
@given(
    width=st.integers(40, 130),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    spacing=st.integers(1, 2),
    blank_lines=st.integers(0, 1),
    indent=st.sampled_from(["", "     ", "\t"]),
    space=st.sampled_from([" ", "  ", "\xa0"]),
    typography=st.sets(st.sampled_from(TYPOGRAPHY)),
    capitals=st.booleans(),
    footer_at=st.integers(1, 30),
)
def test_typed_forms(
    sentences, width, line_end, spacing, blank_lines, indent, space, typography, capitals, footer_at
):
    lines = [line for block in wrapped(width) for line in [*block, *[""] * blank_lines]]
    lines = [indent + line.replace(" ", space) for line in lines]
    lines.insert(footer_at, "\nPage 1 of 2\n\f".replace("\n", line_end))
    text = (line_end * spacing).join(lines)
    for plain, fancy in sorted(typography):
        text = text.replace(plain, fancy)
    if capitals:
        assert sentences(text.upper()) == [sentence.upper() for sentence in SENTENCES]
        return
    assert sentences(text) == SENTENCES
    result = clean(Source(text, "txt"))
    at = result.text.index("September")
    assert text[slice(*result.original(at, at + len("September")))] == "September"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(sentences, files, encoding):
    text = "\n\n".join(TEXTS).replace("'", "’")
    assert sentences(files.write("contract.TXT", text.encode(encoding))) == SENTENCES


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    marks=st.lists(st.tuples(st.integers(1, 60), st.sampled_from("\xad\xa0’“§é€½")), min_size=1, max_size=20),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
)
def test_a_short_text_full_of_marks_is_not_garbled(marks, encoding):
    text = "This Contract becomes effective on September 21, 2021 and lasts two years."
    for at, mark in marks:
        text = text[:at] + mark + text[at:]
    assert decode(text.encode(encoding)) == text


def test_markdown(sentences, files):
    blocks = [f"# {p[0]}" if p[0].isupper() else " ".join([f"**{p[0]}**", *p[1:]]) for p in PARAGRAPHS]
    assert sentences(files.write("contract.md", "\n\n".join(blocks))) == SENTENCES


def test_html(sentences, files):
    markup = "".join("<p>" + escape("\n".join(block)).replace("-\n", "-") + "</p>" for block in wrapped(60))
    assert sentences(files.write("contract.htm", markup)) == SENTENCES


def test_docx(sentences, files):
    body = "".join(f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>" for text in TEXTS)
    assert sentences(files.docx(body)) == SENTENCES


@settings(seeded, max_examples=60)
@given(width=st.integers(40, 100), page_length=st.integers(5, 30))
def test_pdf(sentences, files, width, page_length):
    lines = [line for block in wrapped(width) for line in block]
    pages = [
        [
            *((72, 750 - 14 * i, line) for i, line in enumerate(lines[at : at + page_length])),
            (300, 40, str(number)),
        ]
        for number, at in enumerate(range(0, len(lines), page_length), 1)
    ]
    assert sentences(files.pdf(*pages)) == SENTENCES
