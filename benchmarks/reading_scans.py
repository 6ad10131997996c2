"""Turn the ten shortest PDFs of a folder into pictures, and count the answers that OCR leaves the same.

    python benchmarks/reading_scans.py CUAD_DIR/full_contract_pdf

It needs the ocr extra. The pictures are clean and straight, at 200 dots to the inch: real scans are worse.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2

DOTS_PER_INCH = 200
CONTRACTS = 10


def page_count(path: Path) -> int:
    with pypdfium2.PdfDocument(path) as document:
        return len(document)


def photograph(source: Path, target: Path) -> None:
    with pypdfium2.PdfDocument(source) as document:
        first, *rest = (page.render(scale=DOTS_PER_INCH / 72).to_pil().convert("L") for page in document)
        first.save(target, "PDF", save_all=True, append_images=rest, resolution=DOTS_PER_INCH)


def answers(paths: list[Path], out: Path) -> dict[tuple[str, str], str | None]:
    command = [
        Path(sys.executable).with_name("contractdb"),
        "run",
        *paths,
        "-o",
        out,
        "-j1",
        "--format=jsonl",
    ]
    rows = map(json.loads, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines())
    return {(row["contract"], row["question"]): row["value"] for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    pdfs = sorted(path for path in parser.parse_args().folder.rglob("*") if path.suffix.lower() == ".pdf")
    chosen = sorted(pdfs, key=page_count)[:CONTRACTS]
    with tempfile.TemporaryDirectory() as folder:
        scans = [Path(folder, path.name) for path in chosen]
        for path, scan in zip(chosen, scans, strict=True):
            photograph(path, scan)
        typed, scanned = answers(chosen, Path(folder, "typed")), answers(scans, Path(folder, "scanned"))
    valued = [key for key, value in typed.items() if value is not None]
    print(f"{len(chosen)} contracts, {sum(map(page_count, chosen))} pages")
    print(f"the same answer: {sum(typed[key] == scanned[key] for key in typed)} of {len(typed)}")
    print(f"of those with a value: {sum(typed[key] == scanned[key] for key in valued)} of {len(valued)}")
    print(f"another value: {sum(scanned[key] not in (None, typed[key]) for key in typed)}")


if __name__ == "__main__":
    main()
