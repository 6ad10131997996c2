"""A new question is one rule file."""

import math
import re
from pathlib import Path

import duckdb
import pytest
from contractdb.errors import InputError, UsageError
from contractdb.queries.suite import load_suite

ROOT = Path(__file__).parents[2]
TEXT = """This Agreement is effective on 1 March 2022 for two years. It renews for one-year terms unless
a party gives notice of non-renewal 90 days before the term ends.
Customer shall pay each invoice within forty-five (45) days.
A party may terminate this Agreement if the other fails to cure a breach within twenty (20) days after notice.
Customer may terminate this Agreement for convenience on six months' written notice."""
TWO_PERIODS = """
.include "facts.dl"
.decl length(value: Period, evidence: Int)
.output length
@name("any period") length(P, Id) :- period(Id, P), days(P) > 0.
"""


def rule_file(folder, text):
    path = folder / "own.dl"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("question", "value"), [("payment_term", "P45D"), ("cure_period", "P20D"), ("convenience_notice", "P6M")]
)
def test_the_examples_answer_their_own_question_alone(ask, question, value):
    (answers,) = ask([TEXT], ROOT / "examples" / f"{question}.dl")
    assert {name: rows[0]["value"] for name, rows in answers.items()} == {question: value}


def test_the_tutorial_runs(ask, tmp_path):
    blocks = re.findall(r"```datalog\n(.*?)```", (ROOT / "docs/questions.md").read_text("utf-8"), re.DOTALL)
    (answers,) = ask([TEXT], rule_file(tmp_path, "\n".join(blocks)))
    assert (answers["payment_term"][0]["value"], answers["payment_term"][0]["rule"]) == (
        "P45D",
        "pay within a period",
    )


def test_without_weights_the_first_of_equals_is_chosen_and_with_them_it_is_a_conflict(ask, tmp_path):
    rules = rule_file(tmp_path, TWO_PERIODS)
    assert [row["value"] for row in ask([TEXT], rules)[0]["length"]] == ["P90D", "P45D", "P20D"]
    (tmp_path / "own.weights.csv").write_text("Question;Feature;Weight\r\nlength;any period;2,5\r\n")
    assert ask([TEXT], rules)[0]["length"][0]["status"] == "conflict"


def test_a_changed_include_is_translated_again(ask, tmp_path):
    rules = rule_file(tmp_path, '.include "part.dl"')
    for limit, value in ((0, "P90D"), (90, None)):
        (tmp_path / "part.dl").write_text(TWO_PERIODS.replace("> 0", f"> {limit}"))
        assert ask([TEXT], rules)[0]["length"][0]["value"] == value


def test_a_file_can_add_to_the_default_questions(ask, tmp_path):
    rules = rule_file(
        tmp_path,
        '.include "default.dl"\n@name("sundown") @weight("9")\n'
        "expiration_date(Value, Id) :- date_at(Id, Value, Lead, _), Lead ~ ` sundown comes on $`.",
    )
    (answers,) = ask(["This Agreement is made on 1 May 2020. Sundown comes on 2 June 2024."], rules)
    assert len(answers) == 5
    assert answers["expiration_date"][0]["value"] == "2024-06-02"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p(1).", "asks no question"),
        (".decl p(x: Int)\n.output p\np(1).", "is not a question"),
        (TWO_PERIODS.replace("@name", '@weight("much") @name'), "own.dl:5: the weight 'much'"),
        (TWO_PERIODS.replace("@name", '@status("sure") @name'), "the status 'sure'"),
    ],
)
def test_a_faulty_file_names_its_fault(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load_suite(rule_file(tmp_path, text)).ranked()


def test_weights_for_other_rules_are_refused(tmp_path):
    (tmp_path / "w.csv").write_text("question,feature,weight\nwidth,any period,1\n")
    with pytest.raises(InputError, match="no row names a rule or cue"):
        load_suite(rule_file(tmp_path, TWO_PERIODS), tmp_path / "w.csv").ranked()


def test_a_missing_file_is_a_wrong_call():
    with pytest.raises(UsageError, match="no such rule file"):
        load_suite("defualt")


def test_the_translation_runs_as_printed_on_one_database(cli):
    Path("a.txt").write_text(TEXT)
    assert cli("build", "a.txt", "-o", ".")[0] == 0
    _, sql, _ = cli("translate", "default")
    with duckdb.connect("a.duckdb", read_only=True) as con:
        rows = con.execute(sql).fetchall()
    assert any({"expiration_date", "2024-03-01"} <= set(row) for row in rows)


def test_a_fallback_rule_counts_only_where_no_weightier_rule_finds_the_value(ask, tmp_path):
    exact = '@name("exact") @weight("2") length(P, Id) :- period(Id, P), days(P) = 45.'
    loose = '@name("loose") @weight("-5") length(P, Id) :- period(Id, P), days(P) > 0.'
    looser = '@name("looser") @weight("-9") length(P, Id) :- period(Id, P), days(P) > 0.'
    head = TWO_PERIODS.split("@name")[0]
    (answers,) = ask([TEXT], rule_file(tmp_path, "\n".join([head, exact, loose, looser])))
    odds = {"P45D": math.exp(2), "P90D": math.exp(-5), "P20D": math.exp(-5)}
    shares = {value: round(own / (1 + sum(odds.values())), 4) for value, own in odds.items()}
    assert {row["value"]: row["score"] for row in answers["length"]} == pytest.approx(shares, rel=0.02)
