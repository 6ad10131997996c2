import textwrap

import pypdfium2
import pytest
from contractdb.errors import InputError
from contractdb.extractor.readers import ocr, read
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(content)}</w:p>"


def test_docx_reads_as_with_all_changes_accepted(sentences, files):
    body = paragraph(
        run("It lasts "),
        "<w:del><w:r><w:delText>one </w:delText></w:r></w:del>",
        run("three ", "<w:strike/>") + run("four ", "<w:dstrike/>") + run("five ", "<w:vanish/>"),
        f"<w:moveFrom>{run('six ')}</w:moveFrom>",
        f"<w:ins>{run('two ')}</w:ins><w:moveTo>{run('years ')}</w:moveTo>",
        run("from ", '<w:vanish w:val="0"/>'),
        f"<w:sdt><w:sdtPr><w:date/></w:sdtPr><w:sdtContent>{run('1 May ')}</w:sdtContent></w:sdt>",
        f'<w:fldSimple w:instr="DOCPROPERTY Year">{run("2020.")}</w:fldSimple>',
    )
    assert sentences(files.docx(body)) == ["It lasts two years from 1 May 2020."]


def test_docx_tables(sentences, files):
    rows = [["Buyer", "Ash Ltd"], ["Start", "1 May 2020"]]
    cells = ("".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in row) for row in rows)
    body = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"
    assert sentences(files.docx(body)) == ["Buyer | Ash Ltd", "Start | 1 May 2020"]


def test_docx_paragraph_numbers_are_the_ones_that_word_shows(files):
    levels = [
        ("upperRoman", "Article %1", ""),
        ("decimal", "%1.%2", "<w:isLgl/>"),
        ("lowerLetter", "(%3)", ""),
    ]
    numbering = "".join(
        f'<w:lvl w:ilvl="{i}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'{legal}<w:lvlText w:val="{text}"/></w:lvl>'
        for i, (style, text, legal) in enumerate(levels)
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{numbering}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    styles = '<w:style w:type="paragraph" w:styleId="H">'
    styles += '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    properties = '<w:pStyle w:val="H"/><w:numPr><w:ilvl w:val="{}"/></w:numPr>'
    body = "".join(
        paragraph(run("x"), properties=properties.format(depth)) for depth in [0, 1, 0, 1, 2, 2, 1]
    )
    lines = [line for line in read(files.docx(body, numbering, styles)).text.splitlines() if line]
    assert lines == [f"{n} x" for n in ["Article I", "1.1", "Article II", "2.1", "(a)", "(b)", "2.2"]]


def test_html_leaves_out_what_is_struck_or_hidden(sentences, files):
    markup = """<html><head><title>T</title>
    <style>p {margin: 0} span.gone {text-decoration: line-through}</style>
    <body><p>It lasts <s>one</s> <del>three</del> <strike>four</strike> <span class="x gone">five</span>
    <font style="TEXT-DECORATION: line-through">six</font> <b style="display: none">ten</b><!-- nine -->
    <ins>two</ins> y<b>ea</b>rs<sup>1</sup> from <input value="1 May 2020">&nbsp;on.
    <script>let a = 1</script>"""
    assert sentences(files.write("a.html", markup)) == ["It lasts two years from 1 May 2020 on."]


@pytest.mark.parametrize("name", ["filing.htm", "filing.txt"])
def test_edgar_html(sentences, files, name):
    markup = """<DOCUMENT>\n<TYPE>EX-10.1\n<SEQUENCE>2\n<FILENAME>d1.htm\n<TEXT>\n<HTML><BODY>
    <TABLE><TR><TD>&nbsp;</TD><TD><P>9.1</P></TD>
    <TD><P><U>Term</U>. The &#147;Term&#148; ends on May 31,</P></TD></TR>
    </TABLE><P ALIGN="center">7</P><HR>
    <P STYLE="page-break-before:always"><P>2024.</P></BODY></HTML></TEXT>"""
    assert sentences(files.write(name, markup)) == ["9.1 Term.", 'The "Term" ends on May 31, 2024.']


def test_html_with_many_unclosed_tags_loses_nothing(sentences, files):
    assert len(sentences(files.write("a.html", "<font size=2>It is so. " * 1500))) == 1500


def test_pdf_pages(files):
    source = read(files.pdf([(72, 700, "First page.")], [], [(72, 700, "Third page.")]))
    assert len(source.page_starts) == 3 and not source.warnings
    assert source.text[source.page_starts[2] :].startswith("Third page.")


def field(name, value, x, y):
    return lambda canvas: canvas.acroForm.textfield(name=name, value=value, x=x, y=y - 3, width=70, height=14)


def test_pdf_form_fields_stand_in_their_blanks(sentences, files):
    page = [
        (72, 700, "It starts on ______________, and lasts for"),
        (340, 700, "months."),
        (72, 670, "Notice period:"),
        (72, 640, "End date:"),
        (72, 590, "Signed: ______________"),
        field("end", "2 May 2022", 72, 626),
        field("start", "1 May 2020", 122, 700),
        field("term", "24", 266, 700),
        field("notice", "60 days", 150, 670),
        field("signed", "", 110, 590),
    ]
    assert sentences(files.pdf(page)) == [
        "It starts on 1 May 2020, and lasts for 24 months.",
        "Notice period: 60 days",
        "End date: 2 May 2022",
        "Signed: ______________",
    ]


def test_pdf_values_drawn_after_the_page_stand_in_their_blanks(sentences, files):
    page = [(72, 700, "It starts on ______________ at noon."), (72, 670, "Date:"), (72, 640, "That is all.")]
    page += [(125, 702, "1 May 2020"), (110, 670, "4/28/2020")]
    assert sentences(files.pdf(page)) == [
        "It starts on 1 May 2020 at noon.",
        "Date: 4/28/2020",
        "That is all.",
    ]


PROSE = [
    f"The {thing} lease starts on 1 May 2020 and goes on for a term of two years, unless the tenant ends it "
    "sooner by notice to the landlord at the address above."
    for thing in ("barn", "field", "mill", "yard")
]


@pytest.mark.parametrize("by_rows", [False, True])
def test_pdf_in_two_columns(sentences, files, by_rows):
    lines = textwrap.wrap(" ".join(PROSE), 48)
    half = (len(lines) + 1) // 2
    page = [(60 + 245 * (i // half), 700 - 13 * (i % half), line) for i, line in enumerate(lines)]
    page = sorted(page, key=lambda item: -item[1]) if by_rows else page
    title = (215, 740, "FOUR LEASES ON ONE PAGE")
    assert sentences(files.pdf([title, *page])) == [title[2], *PROSE]


def test_a_pdf_table_with_wrapped_cells(sentences, files):
    rows = [(["Effective", "Date"], ["1 March", "2021"]), (["Non-Renewal", "Notice"], ["60 days"])]
    page = [
        (60 + 90 * column, 700 - 30 * row - 12 * line, text)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        for line, text in enumerate(cell)
    ]
    assert sentences(files.pdf(page)) == ["Effective Date | 1 March 2021", "Non-Renewal Notice | 60 days"]


def test_a_pdf_table_is_not_taken_for_columns(sentences, files):
    rows = [(f"Start of the {n} lease", f"1 May 2020, or the day of the {n} sale") for n in "abcde"]
    page = [
        (x, 700 - 14 * i, cell) for i, row in enumerate(rows) for x, cell in zip((60, 300), row, strict=True)
    ]
    assert sentences(files.pdf(page)) == [" | ".join(row) for row in rows]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_pdf_with_turned_text(sentences, files, degrees):
    def turn(canvas):
        canvas.setPageRotation(degrees)
        canvas.translate(300, 300)
        canvas.rotate(degrees)

    lines = [(-200, 200 - 13 * i, line) for i, line in enumerate(textwrap.wrap(" ".join(PROSE), 70))]
    assert sentences(files.pdf([turn, *lines])) == PROSE


@pytest.fixture
def scan(files):
    """Draws a picture of a page that says when it was signed."""
    with pypdfium2.PdfDocument(
        files.pdf([(72, 700, "Signed by both parties on 14 March 2021.")])
    ) as document:
        image = ImageReader(document[0].render(scale=2.5).to_pil().copy())
    return lambda canvas: canvas.drawImage(image, 0, 0, 595, 842)


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)


def test_a_scan_names_the_extra(files, scan, no_ocr):
    with pytest.raises(InputError, match=r"a scan .*\[ocr\]"):
        read(files.pdf([scan], [scan, (20, 820, "Envelope 1234")], []))


def test_scanned_pages_in_a_text_pdf_are_noticed(files, scan, no_ocr):
    text = [(72, 700, "It lasts a year.")]
    (warning,) = read(files.pdf(text, [scan], [scan], text, [scan])).warnings
    assert warning.startswith("pages 2-3, 5: scanned, and not read") and "[ocr]" in warning


@pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")
def test_ocr_reads_a_scanned_page(sentences, files, scan):
    source = read(files.pdf([(72, 700, "It lasts a year.")], [scan]))
    assert sentences(source) == ["It lasts a year.", "Signed by both parties on 14 March 2021."]
    assert source.warnings[0].startswith("page 2: read by OCR")


def test_a_typewriter_note_counts_and_a_comment_does_not(sentences, files):
    def annotate(canvas):
        canvas.freeTextAnnotation("1 May 2020", "/Helv 10 Tf", Rect=(110, 697, 180, 711))
        canvas.textAnnotation("Should be 2021?", Rect=(200, 697, 220, 711))

    assert sentences(files.pdf([(72, 700, "Date:"), annotate])) == ["Date: 1 May 2020"]


def test_a_pdf_that_only_forbids_copying_is_read(sentences, files):
    lock = StandardEncryption("", ownerPassword="secret", canCopy=0, canPrint=0)
    assert sentences(files.pdf([(72, 700, "It lasts a year.")], encrypt=lock)) == ["It lasts a year."]
