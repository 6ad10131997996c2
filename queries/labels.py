"""Known answers, from CUAD as published, from a simple CSV file, or from a file of tiny cases."""

import difflib
import hashlib
import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ..errors import InputError, UsageError
from .answers import typed
from .tabular import read_table

_COLUMNS = {
    "agreement_date": "Agreement Date",
    "effective_date": "Effective Date",
    "expiration_date": "Expiration Date",
    "renewal_term": "Renewal Term",
    "notice_period": "Notice Period To Terminate Renewal",
}
_OFTEN_UNMARKED = ("agreement_date", "effective_date")
_DAYS = {"y": 365.25, "m": 365.25 / 12, "w": 7.0, "d": 1.0}
_TOLERANCE = 0.01
"""The paper's bound on the relative difference between two periods that count as equal."""


@dataclass(frozen=True)
class Label:
    contract: Path
    question: str
    values: tuple[str | float, ...]
    """Each value that counts as right; a period as its length in days. Empty where none can be given."""
    has_clause: bool = True

    def accepts(self, value: str | None) -> bool:
        if value is None or (length := _length(value)) is None:
            return value in self.values
        return any(isinstance(v, float) and abs(length - v) <= _TOLERANCE * v for v in self.values)

    @property
    def filer(self) -> str:
        """Contracts of one filer share their wording, so cross-validation keeps them together."""
        return _key(self.contract.name)[:8]


def is_complete(value: str | None) -> bool:
    """Whether a candidate gives a whole value, rather than part of a date or a reason for none."""
    return value is not None and not re.fullmatch(r"\?\w+|\d{4}(-\d\d)?", value)


def read_cuad(folder: Path, pdf: bool = False) -> list[Label]:
    """The labels of the contracts that the folder holds."""
    table, texts = folder / "master_clauses.csv", folder / f"full_contract_{'pdf' if pdf else 'txt'}"
    if not (table.is_file() and texts.is_dir()):
        raise InputError(f"{folder}: not CUAD's layout; it needs {table.name} and the folder {texts.name}")
    columns = ["Filename", *(name + part for name in _COLUMNS.values() for part in ("", "-Answer"))]
    rows = {_key(row["Filename"]): row for _, row in read_table(table, columns)}
    files = {_key(path.name): path for path in sorted(texts.rglob("*")) if path.is_file()}
    labels = []
    for key, name in _matched(files, rows):
        for question, column in _COLUMNS.items():
            answer, marked = rows[name][f"{column}-Answer"], rows[name][column] != "[]"
            values = tuple(_cuad_values(answer))
            if values or marked or not (answer or question in _OFTEN_UNMARKED):
                labels.append(Label(files[key], question, values, marked))
    return labels


def read_labels(path: Path, contracts: Path, questions: Collection[str]) -> list[Label]:
    """A CSV file with the columns contract, question and value. An empty value says that there is none."""
    from .corrections import parse_value

    labels = []
    for line, row in read_table(path, ("contract", "question", "value")):
        question, contract = row["question"].lower().replace(" ", "_"), contracts / row["contract"]
        if question not in questions:
            raise InputError(f"{path}:{line}: {row['question']!r} is not one of {', '.join(questions)}")
        if not contract.is_file():
            raise InputError(f"{path}:{line}: there is no {contract}; name its folder with --contracts")
        try:
            value = parse_value(question, row["value"])
        except UsageError as error:
            raise InputError(f"{path}:{line}: {error}") from error
        labels.append(_label(contract, question, value))
    return labels


def read_cases(path: Path, folder: Path) -> list[Label]:
    """Tiny contracts with their answers, one JSON object a line. Their texts are written into the folder."""
    labels = []
    try:
        cases = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        folder.mkdir(parents=True, exist_ok=True)
        for case in cases:
            text = case["text"].encode()
            contract = folder / f"{hashlib.sha256(text).hexdigest()[:16]}.txt"
            contract.write_bytes(text)
            labels += [_label(contract, question, value or "") for question, value in case["expect"].items()]
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: each line must be a JSON object with `text` and `expect`") from error
    return labels


def _label(contract: Path, question: str, value: str) -> Label:
    values = (_length(value) or value,) if value and is_complete(value) else ()
    return Label(contract, question, values, has_clause=bool(value))


def _length(value: str) -> float | None:
    period = typed(value)[1]
    return period and period[0] * _DAYS["m"] + period[1]


def _key(name: str) -> str:
    stem = re.sub(r"\.(pdf|txt)\W*$", "", unicodedata.normalize("NFKD", name).lower())
    return re.sub(r"[^a-z0-9]", "", stem)


def _matched(files: Collection[str], rows: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each file with its row. A few of CUAD's names differ between the two by more than punctuation."""
    spare = [name for name in rows if name not in files]
    for key in files:
        if key in rows:
            yield key, key
        elif close := difflib.get_close_matches(key, spare, n=1, cutoff=0.85):
            spare.remove(close[0])
            yield key, close[0]


def _cuad_values(answer: str) -> Iterator[str | float]:
    answer = answer.lower()
    if "perpetual" in answer:
        yield "perpetual"
    for written in re.finditer(r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b", answer):
        first, second, year = map(int, written.groups())
        month, day = (first, second) if first <= 12 else (second, first)
        # CUAD is about contracts filed since the 1990s. A spreadsheet has cut or moved some centuries.
        year = year if year >= 1950 else year % 100 + (1900 if year % 100 >= 50 else 2000)
        with suppress(ValueError):
            yield date(year, month, day).isoformat()
    for length in re.finditer(r"(\d+(?:\.\d+)?)\)?\s*(year|month|week|day)", answer):
        yield float(length[1]) * _DAYS[length[2][0]]
