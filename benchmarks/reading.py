"""Show that time and memory grow in step with a contract's length, whatever the text is like.

    python benchmarks/reading.py [--extract]

It reads, cleans and segments texts of 1, 10 and 50 times a usual contract (55,000 characters), each in a
new process. With --extract it runs the whole extractor on them. A growth of 1.0 is linear.
"""

import argparse
import io
import random
import resource
import tempfile
import textwrap
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from html import escape
from multiprocessing import get_context
from pathlib import Path

from contractdb.extractor.clean import clean
from contractdb.extractor.options import Options
from contractdb.extractor.readers import read
from contractdb.extractor.segment import segment
from reportlab.pdfgen.canvas import Canvas

USUAL = 55_000
SCALES = (1, 10, 50)
CLAUSES = [
    "The Supplier shall deliver the goods to the sites that the Buyer names in each order.",
    "Each party shall keep the other's information secret, and use it only as this Agreement allows.",
    "The Buyer shall pay each invoice within thirty (30) days after it receives the invoice.",
    "Neither party is liable for a delay caused by: (a) fire; (b) flood; or (c) an act of government.",
    "The Supplier warrants that the goods are new, and that they meet the agreed specification.",
]


def contract(rng: random.Random) -> str:
    number = f"{rng.randint(1, 20)}.{rng.randint(1, 9)}"
    return f"{number} General Terms. {' '.join(rng.sample(CLAUSES, 4))}\n\n"


def date(rng: random.Random) -> str:
    return f"A payment is due on March {rng.randint(1, 28)}, {rng.randint(1990, 2040)}. "


def as_pdf(text: str) -> bytes:
    data = io.BytesIO()
    canvas = Canvas(data)
    lines = [line for paragraph in text.split("\n\n") for line in textwrap.wrap(paragraph, 85)]
    for at in range(0, len(lines), 50):
        for row, line in enumerate([*lines[at : at + 50], f"Page {at // 50 + 1}"]):
            canvas.drawString(50, 790 - 14 * row, line)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def as_docx(text: str) -> bytes:
    body = "".join(f"<p><r><t>{escape(paragraph)}</t></r></p>" for paragraph in text.split("\n\n"))
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", f'<document xmlns="{space}"><body>{body}</body></document>')
    return data.getvalue()


def as_html(text: str) -> bytes:
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n")).encode()


KINDS: dict[str, tuple[Callable[[random.Random], str], str, Callable[[str], bytes]]] = {
    "contract, TXT": (contract, ".txt", str.encode),
    "no full stop": (lambda rng: rng.choice(CLAUSES).lower()[:-1] + " ", ".txt", str.encode),
    "a date in every sentence": (date, ".txt", str.encode),
    "contract, PDF": (contract, ".pdf", as_pdf),
    "contract, DOCX": (contract, ".docx", as_docx),
    "contract, HTML": (contract, ".html", as_html),
}


def measure(warm_up: Path, path: Path, extract: bool) -> tuple[float, float]:
    """CPU seconds, and the megabytes by which the process's peak grew, once everything is loaded."""
    work = _extractor() if extract else lambda source: segment(clean(source).text)
    before = _peak()
    work(read(warm_up))
    start = time.process_time()
    work(read(path))
    return time.process_time() - start, _peak() - before


def _extractor():
    from contractdb.extractor.pipeline import Extractor

    return Extractor(Options()).extract


def _peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def write(path: Path, kind: str, length: int) -> None:
    piece, _, encode = KINDS[kind]
    rng, pieces = random.Random(0), []
    while length > 0:
        pieces.append(piece(rng))
        length -= len(pieces[-1])
    path.write_bytes(encode("".join(pieces)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extract", action="store_true")
    extract = parser.parse_args().extract
    print("| Text | " + " | ".join(f"{scale}×" for scale in SCALES) + " | Growth, 10× to 50× |")
    print("|---" * (len(SCALES) + 2) + "|")
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, pool:
        for kind, (_, suffix, _) in list(KINDS.items())[: 3 if extract else None]:
            warm_up, path = Path(folder, "small" + suffix), Path(folder, "large" + suffix)
            write(warm_up, kind, 2000)
            results = []
            for scale in SCALES:
                pool.submit(write, path, kind, USUAL * scale).result()
                results.append(pool.submit(measure, warm_up, path, extract).result())
            cells = [f"{seconds:.3g} s, {megabytes:.0f} MB" for seconds, megabytes in results]
            growth = results[2][0] / results[1][0] / (SCALES[2] / SCALES[1])
            print(f"| {kind} | {' | '.join(cells)} | {growth:.2f} |", flush=True)


if __name__ == "__main__":
    main()
