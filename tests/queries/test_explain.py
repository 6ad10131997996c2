import pytest
from contractdb.errors import UsageError
from contractdb.queries.explain import explain, explanations
from contractdb.queries.proof_text import in_words
from contractdb.queries.suite import load_suite

TEXT = """HOSTING AGREEMENT

This Agreement is made as of March 9, 2021 (the "Effective Date") between Alder Inc. and Birch LLC.

7. TERM

7.1 Initial Term. This Agreement continues for two (2) years from the Effective Date.

7.2 Renewal. It then renews automatically for periods of [***] each.

7.3 Warranty. The warranty expires on June 30, 2021.
"""


@pytest.fixture(scope="module")
def texts(batch_of):
    with batch_of([TEXT]) as batch:
        return explanations(batch, load_suite())


def test_a_computed_date_shows_rules_arithmetic_clauses_cues_and_runner_up(texts):
    text = texts["expiration_date"]
    assert text.startswith("expiration_date: 2023-03-09 (computed, score ")
    for part in (
        "rule: start plus term",
        "2021-03-09 + 2 years = 2023-03-09",
        "> This Agreement continues for two (2) years from the Effective Date.",
        "section 7.1 Initial Term",
        "rule: defined as the effective date",
        "> This Agreement is made as of March 9, 2021",
        "this contract is the subject",
        "Runner-up: 2021-06-30",
        "something else is the subject",
    ):
        assert part in text


def test_an_abstention_says_what_is_missing(texts):
    assert "redacted or left blank" in texts["renewal_term"]
    assert "periods of [***] each" in texts["renewal_term"]
    assert "No rule for this question matches" in texts["notice_period"]


def test_a_doubt_between_values_names_the_likeliest_and_then_its_rival(batch_of):
    text = "This Agreement expires on May 1, 2003. This Agreement expires on May 1, 2004."
    with batch_of([text]) as batch:
        proof = explain(batch, "expiration_date", load_suite())
    assert proof.startswith("expiration_date: no value (conflict)")
    assert "The likeliest is 2003-05-01 (stated, score 0." in proof
    assert "Runner-up: 2004-05-01" in proof


def test_a_day_that_does_not_exist_is_no_doubt_between_values(batch_of):
    with batch_of(["This Agreement expires on February 30, 2003."]) as batch:
        proof = explain(batch, "expiration_date", load_suite())
    assert "a value that cannot be" in proof
    assert "likeliest" not in proof


def test_an_unknown_question_lists_the_known(batch_of):
    with batch_of([TEXT]) as batch, pytest.raises(UsageError, match="expiration_date"):
        explain(batch, "expiry", load_suite())


def test_periods_are_spelled_out():
    assert in_words("2021-03-09 + P18M - P1D, P1Y15D") == "2021-03-09 + 18 months - 1 day, 1 year 15 days"


def test_an_end_is_no_surer_than_the_start_that_it_is_counted_from(ask, batch_of, tmp_path):
    text = "This Agreement takes effect on 1 May 2021. This Agreement lasts for two years from its start."
    doubtful = tmp_path / "doubtful.dl"
    doubtful.write_text(
        '.include "default.dl"\n'
        '@name("rival") @weight("1") effective_date("2021-06-01", Id) :- date(Id, _).\n'
    )
    (answers,) = ask([text], doubtful)
    start, end = answers["effective_date"][0], answers["expiration_date"][0]
    assert (start["value"], end["value"]) == ("2021-05-01", "2023-05-01")
    assert end["score"] <= start["score"] < 0.95
    with batch_of([text]) as batch:
        assert f"multiplied by {start['score']:.2f}" in explain(
            batch, "expiration_date", load_suite(doubtful)
        )


def test_a_heading_that_repeats_the_terms_name_is_no_earlier_end(batch_of):
    text = """This Agreement is effective as of March 9, 2021.

7.1 Initial Term. This Agreement continues for two (2) years (the "Initial Term").
"""
    with batch_of([text]) as batch:
        proof = explain(batch, "expiration_date", load_suite())
    assert proof.startswith("expiration_date: 2023-03-09")
    assert "its section gives an end before it" not in proof
