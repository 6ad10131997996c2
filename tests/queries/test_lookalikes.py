"""Words that look like the contract's own day or term but are not, beside ones that are. Model-written."""

from pathlib import Path

import pytest

BOILERPLATE = "\n\n" + (Path(__file__).parent / "cases" / "boilerplate.txt").read_text(encoding="utf-8") * 12
PARTIES = 'between Alder Corp. ("Seller") and Birch LLC ("Buyer").\n\n'
MADE = f'This Supply Agreement (this "Agreement") is made as of February 10, 2021 {PARTIES}'


def clauses(frame, question, endings):
    return [(MADE + frame.format(words) + BOILERPLATE, question, value) for words, value in endings.items()]


def signed(block, value):
    opening = f"This Supply Agreement is entered into as of the date of the last signature {PARTIES}"
    return opening + BOILERPLATE + block, "agreement_date", value


CASES = [
    *clauses(
        "Term. This Agreement shall continue for two years {}.",
        "expiration_date",
        {
            "from the date of the last delivery": None,
            "from the date of last payment": None,
            "from the date of the last signature": "2023-02-10",
            "from the date of last party signing": "2023-02-10",
            "after the Term": None,
            "after this Agreement expires or is terminated": None,
            "after this Agreement takes effect": "2023-02-10",
        },
    ),
    *clauses(
        "Term. This Agreement shall remain in effect {}.",
        "expiration_date",
        {
            "until the plant has run without fault for a period of 180 days": None,
            "for as long as is necessary to repay the costs of the two-year trial": None,
            "until it is determined by a survey that the mine is spent": None,
            "until determined by either party": "perpetual",
            "until the leak is permanently sealed": None,
            "permanently": "perpetual",
            "until we have given you our consent": None,
            "until either party provides sixty days' written notice": "perpetual",
            "unless sooner terminated under clauses 5.2, 5.3, or 5.4, until June 30, 2024": "2024-06-30",
            "for the period of the works plus 120 days": None,
        },
    ),
    *clauses(
        "Term. This Agreement shall expire {}.",
        "expiration_date",
        {
            "upon termination of the agreement between Buyer and its landlord": None,
            "on the last date of the month occurring two years after the date hereof": "2023-02-28",
            "on the first December 31 after the date hereof": "2021-12-31",
            "on the first January 15 following the Effective Date": "2022-01-15",
        },
    ),
    *clauses(
        "This Agreement shall become effective {}.",
        "effective_date",
        {
            "on the date specified by Buyer in a notice": None,
            "on the date set out in the first Purchase Order": None,
            "on the effective date of the Merger": None,
            "as of the Effective Date of the Franchise Agreement": None,
            "on the same day as the launch": None,
            "upon the execution and delivery of the Escrow Agreement": None,
            "upon the execution and delivery of this Agreement": "2021-02-10",
            "on the effective date of the Agreement": "2021-02-10",
            "as of the day and year last set forth below": "2021-02-10",
        },
    ),
    *clauses(
        '"Effective Date" means {}.',
        "effective_date",
        {
            "the date specified by Seller in writing": None,
            "the date set forth in each Order": None,
            "the date set forth in the preamble": "2021-02-10",
            "the end of the calendar day on March 31, 2021": "2021-03-31",
        },
    ),
    *clauses(
        "Term. This Agreement lasts for two years. {} it shall renew for successive periods of one year.",
        "renewal_term",
        {"If not terminated by mutual consent,": "P1Y", "By mutual consent": None},
    ),
    *(
        signed(f"By: /s/ Ida Marsh Name: Ida Marsh Title: {title} Date: May 3, 2021", "2021-05-03")
        for title in ("VP, Business Development", "Head of Distribution", "Director of Procurement")
    ),
    *(
        signed(f"{firm} By: /s/ Ida Marsh Date: May 3, 2021", "2021-05-03")
        for firm in ("ALDER INCORPORATED", "PORT COMMISSION", "Witness: /s/ Tom Vale")
    ),
    signed("By: /s/ Ida Marsh for Alder Corporation Date: May 3, 2021", "2021-05-03"),
    signed("By: /s/ Ida Marsh\n\nInstallation Date: May 3, 2021", None),
    signed("By: /s/ Ida Marsh\n\nWitness: /s/ Tom Vale Date: May 3, 2021", None),
    (
        f"This Agreement is effective as of May 3, 2021 {PARTIES}{BOILERPLATE}By: /s/ [***]\n\n[***]\n",
        *("agreement_date", "2021-05-03"),
    ),
]


@pytest.fixture(scope="module")
def answers(ask):
    return ask([text for text, *_ in CASES])


@pytest.mark.parametrize("number", range(len(CASES)))
def test_the_chosen_value(answers, number):
    text, question, value = CASES[number]
    assert answers[number][question][0]["value"] == value, text.replace(BOILERPLATE, " ")[100:]
