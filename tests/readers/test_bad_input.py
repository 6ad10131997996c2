import io
import os
import subprocess
import sys
import zipfile

import pypdfium2
import pytest
from contractdb.errors import InputError
from contractdb.extractor.readers import limits, read
from hypothesis import given, settings
from hypothesis import strategies as st

OLD_WORD = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
PAGE = [(72, 700, "It lasts a year.")]
PARAGRAPH = "<w:p><w:r><w:t>It lasts a year.</w:t></w:r></w:p>"


def refusal(path):
    with pytest.raises(InputError) as caught:
        read(path)
    message = str(caught.value)
    assert "; " in message and "\n" not in message, "one line, with the cause and the remedy"
    return message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.pdf", b"", "empty"),
        ("a.txt", b" \r\n\f ", "no text"),
        ("a.html", b"<!-- -->", "no text"),
        ("a.html", b"<body><img src=scan.png>", "no text"),
        ("a.html", b"<div>It is so. " * 5000, "nested too deeply"),
        ("a.txt", bytes(range(256)) * 9, "not text"),
        ("a.doc", OLD_WORD, "save it as .docx"),
        ("a.docx", OLD_WORD, "password-protected"),
        ("a.docx", b"{\\rtf1 It lasts.}", "RTF"),
        ("a.docx", b"It lasts a year.", "not a Word file"),
        ("a.pdf", b"<html>Please sign in</html>", "not a PDF"),
        ("a.pdf", b"\x89PNG\r\n", "an image"),
        ("a.xlsx", b"PK\x03\x04", "not a format"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_bad_file_gets_its_cause(files, name, content, cause):
    assert cause in refusal(files.write(name, content))


def test_the_wrong_extension(files):
    assert "end in .pdf" in refusal(files.write("a.txt", files.pdf(PAGE).read_bytes()))
    assert "end in .docx" in refusal(files.write("a.pdf", files.docx(PARAGRAPH).read_bytes()))


def test_a_file_cut_short(files):
    for path in (files.pdf(PAGE), files.docx(PARAGRAPH)):
        assert "cut short" in refusal(files.write(path.name, path.read_bytes()[:300]))


def test_a_password(files):
    assert "password" in refusal(files.pdf(PAGE, encrypt="secret"))


def test_a_missing_file_and_a_pipe(tmp_path):
    assert "cannot be opened" in refusal(tmp_path / "a.txt")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "a.txt")
        assert "not an ordinary file" in refusal(tmp_path / "a.txt")


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.booleans(), st.floats(0, 0.999), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_is_read_or_refused(files, is_pdf, where, noise):
    path = files.pdf(PAGE, invariant=True) if is_pdf else files.docx(PARAGRAPH)
    data = path.read_bytes()
    at = int(where * len(data))
    path.write_bytes(data[:at] + noise + data[at + len(noise) :])
    try:
        assert read(path).text.strip()
    except InputError as error:
        assert "; " in str(error)


def huge_file(path):
    with path.open("wb") as file:
        file.truncate(3_000_000_000)


def long_text(path):
    path.write_text("word " * (limits.MAX_CHARACTERS // 5 + 1))


def many_pages(path):
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(limits.MAX_PAGES + 1):
            document.new_page(600, 800).close()
        document.save(path)


def swollen_docx(path):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * (8 * limits.MAX_MARKUP_BYTES))
    path.write_bytes(data.getvalue())


CAPPED_READ = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (200_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
from contractdb.errors import InputError
from contractdb.extractor.readers import read
try:
    read(pathlib.Path(sys.argv[1]))
except InputError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("a.pdf", huge_file, "200,000,000 bytes"),
        ("a.html", huge_file, "25,000,000 bytes"),
        ("a.txt", long_text, "5,000,000 characters"),
        ("a.pdf", many_pages, "3,000 pages"),
        ("a.docx", swollen_docx, "25,000,000 bytes when unpacked"),
    ],
)
def test_past_a_limit_comes_a_refusal_within_200_mb_and_5_cpu_seconds(tmp_path, name, make, limit):
    make(tmp_path / name)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED_READ, tmp_path / name], capture_output=True, text=True
    )
    assert f"over the limit of {limit};" in done.stdout, done.stderr
