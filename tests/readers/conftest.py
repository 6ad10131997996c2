"""Small files in each format, made from paragraphs of text."""

import io
import zipfile

import pytest
from contractdb.extractor.clean import clean
from contractdb.extractor.readers import read
from contractdb.extractor.segment import segment
from contractdb.extractor.source import Source
from reportlab.pdfgen.canvas import Canvas

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def sentences_of(source):
    if isinstance(source, str):
        source = Source(source, "txt")
    elif not isinstance(source, Source):
        source = read(source)
    text = clean(source).text
    return [text[s.start : s.end].replace("\n", " ") for s in segment(text).sentences]


class Files:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def docx(self, body, numbering="", styles=""):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", f"<w:document {W}><w:body>{body}</w:body></w:document>")
            archive.writestr("word/numbering.xml", f"<w:numbering {W}>{numbering}</w:numbering>")
            archive.writestr("word/styles.xml", f"<w:styles {W}>{styles}</w:styles>")
        return self.write("contract.docx", data.getvalue())

    def pdf(self, *pages, **options):
        """Each page is a list of (x, y, text), or of functions that draw on the canvas."""
        data = io.BytesIO()
        canvas = Canvas(data, **options)
        for page in pages:
            canvas.setFont("Helvetica", 10)
            for item in page:
                item(canvas) if callable(item) else canvas.drawString(*item)
            canvas.showPage()
        canvas.save()
        return self.write("contract.pdf", data.getvalue())


@pytest.fixture(scope="session")
def sentences():
    """The clean sentences of a text, a Source or a file."""
    return sentences_of


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    return Files(tmp_path_factory.mktemp("files"))
