"""The rules of `paper`, from the text to the answer."""

import json
import subprocess
import sys

import pytest

MADE = "This Agreement is made as of May 22, 2000."
CASES = [
    # The tables that find the value. A row names one of them.
    ((3, 4, 6), "effective_date", "2000-05-22", 'We agree on May 22, 2000 (the "Effective Date").'),
    ((3,), "agreement_date", "2000-05-22", "Date: May 22, 2000"),
    ((4, 6), "effective_date", "2000-05-22", "This Agreement shall commence on May 22, 2000."),
    ((5,), "effective_date", "2000-05-22", "Fees for the May 22, 2000 Start Date"),
    ((7,), "expiration_date", "2002-05-22", "Expiration Date: May 22, 2002"),
    ((8, 10), "expiration_date", "2002-05-22", "This Agreement expires May 22, 2002."),
    ((9,), "expiration_date", "2002-05-22", "Stock at the May 22, 2002 End Date"),
    ((11,), "expiration_date", "2002-05-22", f"{MADE} It remains in force for two (2) years."),
    ((12, 14), "renewal_term", "P1Y", "This Agreement renews for one year."),
    ((16, 18), "notice_period", "P60D", "A party may terminate it on 60 days' notice."),
]


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    for number, (*_, text) in enumerate(CASES):
        (folder / f"{number}.txt").write_text(text)
    (folder / "none.txt").write_text("The goods arrived on May 22, 2000. Invoices are due in 30 days.")
    command = [sys.executable, "-c", "from contractdb.cli.main import main; main()", "run", str(folder)]
    command += ["-o", str(folder / "dbs"), "-j", "1", "--rules", "paper", "--all", "--format", "jsonl"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [row for row in map(json.loads, output.splitlines()) if row["value"]]


@pytest.mark.parametrize("number", range(len(CASES)))
def test_example(rows, number):
    tables, question, value, _ = CASES[number]
    (row,) = [row for row in rows if (row["contract"], row["question"]) == (f"{number}.txt", question)]
    assert row["value"] == value
    assert row["rule"] in [f"Table {table}" for table in tables]


def test_other_dates_and_periods_are_no_candidates(rows):
    assert [row for row in rows if row["contract"] == "none.txt"] == []
