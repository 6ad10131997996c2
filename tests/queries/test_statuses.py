"""Each answer says how it was reached, or why there is none."""

import pytest

MADE = "This Agreement is made as of May 22, 2000 between Alder Inc. and Birch LLC. "
AMENDED = "This Amendment is made on June 9, 2025. "
FILLER = "\n\nThe Supplier shall pack the goods with care and deliver them to the Customer's dock." * 60
CASES = [
    (MADE + "It shall remain effective for two (2) years.", "expiration_date", "2002-05-22", "computed"),
    (
        MADE + "It shall remain effective for two (2) years." + FILLER,
        "expiration_date",
        "2002-05-22",
        "computed",
    ),
    (MADE, "effective_date", "2000-05-22", "inferred"),
    (MADE, "agreement_date", "2000-05-22", "stated"),
    (MADE, "expiration_date", None, "not_found"),
    (MADE + "This Agreement expires in June 2003.", "expiration_date", "2003-06", "partial"),
    (MADE + "The term of this Agreement is [***] years.", "expiration_date", None, "redacted"),
    (MADE + "This Agreement ends when the bridge is complete.", "expiration_date", None, "event"),
    (MADE + "This Agreement lasts three years from the first sale.", "expiration_date", None, "event"),
    (MADE + "The term of this Agreement is two (3) years.", "expiration_date", None, "conflict"),
    (MADE + "This Agreement expires on February 30, 2003.", "expiration_date", None, "conflict"),
    (
        MADE + "This Agreement expires on May 1, 2003. This Agreement expires on May 1, 2004.",
        "expiration_date",
        None,
        "conflict",
    ),
    (
        MADE + "This Agreement continues until terminated by either party.",
        "expiration_date",
        "perpetual",
        "stated",
    ),
    (MADE + "The term of this Agreement is 9,000 years.", "expiration_date", None, "conflict"),
    (
        MADE + "Its term is one year. It may be renewed for one-year terms by mutual written agreement.",
        *("renewal_term", None, "not_found"),
    ),
    (
        MADE + "Its term is three years. It renews automatically for successive periods of the same length.",
        *("renewal_term", "P3Y", "stated"),
    ),
    (
        AMENDED + "The Term is hereby extended for an additional two (2) years.",
        *("expiration_date", None, "not_found"),
    ),
    (
        AMENDED + "The term of the Agreement is five years from the Effective Date.",
        *("expiration_date", None, "event"),
    ),
    (
        MADE + "It takes effect on the first day of the month in which it is signed.",
        "effective_date",
        None,
        "event",
    ),
    (
        MADE + "It ends on the day before its third anniversary or on May 22, 2003, whichever comes first.",
        *("expiration_date", "2003-05-21", "computed"),
    ),
    (MADE + "Its term is two years less one day.", "expiration_date", "2002-05-21", "computed"),
    (MADE + "Its term is two years less one month.", "expiration_date", None, "not_found"),
    (
        AMENDED + "The Agreement shall no longer renew and expires on May 31, 2027.",
        *("expiration_date", "2027-05-31", "stated"),
    ),
]
ASSUMED = "This Agreement is effective on 04/03/2021 and continues for two years."


@pytest.fixture(scope="module")
def answers(ask):
    texts = [ASSUMED, *dict.fromkeys(text for text, *_ in CASES)]
    return dict(zip(texts, ask(texts), strict=True))


@pytest.mark.parametrize(("text", "question", "value", "status"), CASES, ids=range(len(CASES)))
def test_value_and_status(answers, text, question, value, status):
    chosen = answers[text][question][0]
    assert (chosen["value"], chosen["status"]) == (value, status)


def test_an_assumed_day_order_is_noted_on_what_follows_from_it(answers):
    for question in ("effective_date", "expiration_date"):
        assert answers[ASSUMED][question][0]["note"] == "day order assumed"
