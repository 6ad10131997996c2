"""The default suite on invented contracts. They are model-written and model-labelled."""

import json
from pathlib import Path

import pytest
from contractdb.queries.answers import typed
from contractdb.queries.labels import is_complete

FOLDER = Path(__file__).parent / "cases"
BOILERPLATE = (FOLDER / "boilerplate.txt").read_text(encoding="utf-8") * 12
CASES = [
    case | {"text": case["text"].replace("[boilerplate]", BOILERPLATE)}
    for name in ("hard", "wordings", "filings", "long")
    for case in map(json.loads, (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
]
UNANSWERED = set((FOLDER / "unanswered.txt").read_text(encoding="utf-8").split())
"""Cases with a wording that the rules do not read. They must abstain there."""
MISREAD = set((FOLDER / "misread.txt").read_text(encoding="utf-8").split())
"""Cases with a wrong answer, which docs/accuracy.md counts."""


def whole(value):
    return (typed(value)[1] or value) if is_complete(value) else None


@pytest.fixture(scope="module")
def answers(ask):
    return dict(zip((case["id"] for case in CASES), ask([case["text"] for case in CASES]), strict=True))


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[pytest.mark.xfail] * (case["id"] in MISREAD), id=case["id"])
        for case in CASES
    ],
)
def test_the_chosen_answers_are_right(case, answers):
    expected = {question: whole(value) for question, value in case["expect"].items()}
    given = {question: whole(answers[case["id"]][question][0]["value"]) for question in expected}
    if case["id"] in UNANSWERED:
        expected = {question: given[question] and value for question, value in expected.items()}
    assert given == expected


def test_rows_are_ranked_and_quote_the_text(answers):
    for case in CASES:
        assert len(answers[case["id"]]) == 5
        for rows in answers[case["id"]].values():
            assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
            assert [row["chosen"] for row in rows] == [True] + [False] * (len(rows) - 1)
            assert len({row["value"] for row in rows}) == len(rows)
            scores = [row["score"] for row in rows if row["value"]]
            assert scores == sorted(scores, reverse=True)
            assert sum(scores) <= 1.001
            for row in (row for row in rows if row["value"]):
                assert row["rule"]
                assert row["quote"] == case["text"][row["start_char"] : row["end_char"]]
