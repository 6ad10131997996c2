"""`eval` and `train`, and the files that they read."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from contractdb.errors import InputError
from contractdb.queries.fit import Example, fit
from contractdb.queries.labels import read_cuad, read_labels
from contractdb.queries.suite import QUESTIONS
from contractdb.queries.weights import read_weights

SCORER = Path(__file__).parents[3] / "shared/bin/score_cuad.py"
COLUMNS = (
    "Agreement Date",
    "Effective Date",
    "Expiration Date",
    "Renewal Term",
    "Notice Period to Terminate Renewal",
)
MADE = "This Agreement is made on May 22, 2000. "
CONTRACTS = {
    "Alder_1": (
        MADE + "It lasts two years. It renews for 12 months at a time.",
        "5/22/2000",
        "",
        "5/22/2002",
        "1 year",
        "",
    ),
    "Birch_2": (MADE + "It lasts three years.", "5/22/2000", "5/23/2000", "[]/[]/[]", "", ""),
    "Cedar_3": (MADE + "It continues in perpetuity.", "22/5/2000", "", "", "", "30 days"),
}


def write_cuad(folder, columns=COLUMNS, answer="-Answer", rename=lambda name: name):
    (folder / "full_contract_txt").mkdir(parents=True)
    with (folder / "master_clauses.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["Filename", *(column + part for column in columns for part in ("", answer))])
        for name, (text, *labels) in CONTRACTS.items():
            (folder / "full_contract_txt" / f"{name} Supply Agreement.txt").write_text(text)
            cells = (cell for label in labels for cell in ("['clause']" if label else "[]", label))
            table.writerow([rename(f"{name} Supply Agreement.pdf"), *cells])
    return folder


def test_cuad_is_read_whatever_its_headers_and_slightly_different_names(tmp_path):
    def read(folder):
        return [(x.contract.name, x.question, x.values, x.has_clause) for x in read_cuad(folder)]

    loose = write_cuad(
        tmp_path / "b",
        [c.upper() for c in COLUMNS],
        "- Answer",
        lambda name: name.replace("Supply", "Suply") + "'",
    )
    assert read(loose) == read(write_cuad(tmp_path / "a"))
    assert ("Cedar_3 Supply Agreement.txt", "agreement_date", ("2000-05-22",), True) in read(loose)


def test_eval_gives_accuracy_and_the_rules_that_solve(cli, tmp_path):
    status, out, _ = cli("eval", write_cuad(tmp_path / "cuad"))
    rows = [line.split() for line in out.splitlines()]
    assert status == 0
    assert ["agreement_date", "3", "100.0"] in [row[:3] for row in rows]
    assert ["expiration_date", "start", "plus", "term", "1", "0"] in rows


@pytest.mark.skipif(not SCORER.exists(), reason="the independent scorer is in ../shared")
def test_eval_agrees_with_the_independent_scorer(cli, tmp_path):
    cuad = write_cuad(tmp_path / "cuad")
    _, out, _ = cli("eval", cuad, "--format", "json", "--answers", "answers.jsonl")
    scored = subprocess.run(
        [sys.executable, SCORER, cuad, "answers.jsonl", "--json"], capture_output=True, check=True
    )
    theirs = json.loads(scored.stdout)
    assert len(json.loads(out)) == 6
    for row in json.loads(out):
        question = row.pop("question")
        assert row == {name: theirs[question][name] for name in row}


def test_train_learns_from_a_csv_file_and_cross_validation_scores_it(cli):
    Path("own.dl").write_text(
        '.include "facts.dl"\n.decl wait(value: Period, evidence: Int)\n.output wait\n'
        ".decl wait_cue(evidence: Int)\n"
        '@name("a period") wait(P, Id) :- period(Id, P).\n'
        '@name("early") @weight("0.5") wait_cue(Id) :- context(Id, _, Before, _), Before ~ `early`.\n'
    )
    for n in range(2, 22):
        Path(f"{n}.txt").write_text(f"Pay early in 1 day. Pay late in {n} days.")
    Path("labels.csv").write_text(
        "contract,question,value\n" + "".join(f"{n}.txt,wait,{n} days\n" for n in range(2, 22))
    )
    common = ("labels.csv", "--rules", "own.dl", "-j", 1)

    def top1(*more):
        return json.loads(cli("eval", *common, "--format", "json", *more)[1])[0]["top1"]

    assert top1() == 0
    assert cli("train", *common, "--to", "fitted.csv")[0] == 0
    assert read_weights(Path("fitted.csv"))["wait", "early"] < 0
    assert top1("--weights", "fitted.csv") == top1("--folds", 2) == 100


def test_fitting_keeps_fixed_and_unseen_weights_and_shrugs_off_one_bad_label():
    good = Example([({"a": 1.0, "fixed": 1.0}, True), ({"b": 1.0}, False)], False)
    impossible = Example([({"never": 1.0}, True), ({"a": 1.0}, False)], False)
    priors = {"a": 0.0, "b": 0.0, "fixed": 0.5, "unseen": 2.0, "never": -12.0}
    clean = fit([good] * 20, priors, {"fixed", "never"})
    assert clean["a"] > 1 > -0.5 > clean["b"]
    assert (clean["fixed"], clean["unseen"]) == (0.5, 2.0)
    assert fit([*[good] * 20, impossible], priors, {"fixed", "never"}) == clean


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a.txt,expiry,2020-01-01", "labels.csv:2: 'expiry' is not one of"),
        ("b.txt,effective_date,2020-01-01", "labels.csv:2: there is no"),
        ("a.txt,effective_date,04/03/2021", "labels.csv:2: "),
    ],
)
def test_a_faulty_label_names_its_line(tmp_path, row, message):
    (tmp_path / "a.txt").touch()
    (tmp_path / "labels.csv").write_text(f"contract,question,value\n{row}\n")
    with pytest.raises(InputError, match=message):
        read_labels(tmp_path / "labels.csv", tmp_path, QUESTIONS)


def test_labels_saved_by_a_spreadsheet_read_the_same(tmp_path):
    (tmp_path / "é.txt").touch()
    text = "My labels;;\r\n\r\nContract;Question;Value\r\né.txt;Effective date;9 March 2021\r\n;;\r\n"
    (tmp_path / "labels.csv").write_bytes(text.encode("utf-16"))
    (label,) = read_labels(tmp_path / "labels.csv", tmp_path, QUESTIONS)
    assert (label.question, label.values) == ("effective_date", ("2021-03-09",))
