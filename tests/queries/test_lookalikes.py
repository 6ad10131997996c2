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
            "on March 1, 2021 or upon approval, whichever occurs last": None,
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
    *clauses(
        "Term. This Agreement shall {}.",
        "expiration_date",
        {
            "be held in escrow until the Effective Date": None,
            "remain subject to board approval until March 1, 2021": None,
            "remain confidential for five years": None,
            "not be terminated until March 1, 2022": None,
            "expire if Buyer places no order for a period of twelve months": None,
            "continue unless sooner ended by Buyer for a period of three years": "2024-02-10",
            "terminate on June 30, 2021 if the Closing has not occurred by then": None,
            "expire on June 30, 2024 if not sooner terminated": "2024-06-30",
            "expire on June 30, 2024 if still in effect": "2024-06-30",
            "continue for ten years or the life of the Patents, whichever is longer": None,
            "continue for ten years or the life of the Patents, whichever is shorter": "2031-02-10",
            "continue until the latter of June 30, 2025 or completion of the works": None,
            "continue for five years or until the works are complete, if later": None,
            "continue for five years or such longer period as any Order remains open": None,
            "continue for five years or such longer period as the parties agree": "2026-02-10",
            "continue for five years, at 3% or inflation, whichever is greater": "2026-02-10",
            "continue until the last Patent expires and for two years thereafter": None,
            "continue until the last Patent expires or, if no Patent issues, for ten years": None,
            "continue for three years from the first anniversary of the Effective Date": None,
            "expire on the first business day after December 31, 2023": None,
            "expire at the first annual meeting held after December 15, 2023": None,
            "cease to have effect after December 31, 2023": "2023-12-31",
            "continue until the notes due December 31, 2030 are repaid": None,
            "continue for so long as the five-year Lease remains in effect": None,
            "continue until the close of business on May 1, 2024 and is not renewable": "2024-05-01",
            "not expire on June 30, 2024": None,
            "continue for a trial period of three months followed by a term of two years": None,
            "continue until the works are complete, which is expected to take two years": None,
            "not take effect until March 1, 2021, and shall then continue for two years": "2023-03-01",
            "have no force until March 1, 2021, and shall then continue for two years": "2023-03-01",
        },
    ),
    *clauses(
        "{}.",
        "expiration_date",
        {
            "Term. This Section 7 shall expire on March 1, 2022": None,
            "Term. The obligations in Section 7 of this Agreement shall continue for two years": None,
            "The term is five years or the duration of the Project, whichever is greater": None,
            "The term is five years or the duration of the Project, whichever is less": "2026-02-10",
            "The term is thirty-six months. It begins on the date of installation": None,
            "The term is thirty-six months. The term will not begin until the Pump is installed": None,
            "The term is thirty-six months. It begins on the Effective Date": "2024-02-10",
            "The term consists of a six-month pilot and a three-year production phase": None,
            "Term. The first year of this Agreement shall end on December 31, 2021": None,
            "Term. Buyer's right to terminate this Agreement shall expire on December 31, 2021": None,
            "The offer to enter into this Agreement expires on March 1, 2021": None,
            "Term. This Agreement no longer ends on 30 June 2024": None,
            "Term. This Agreement runs until the bonds maturing 1 May 2031 have been redeemed": None,
            "Term. This Agreement ends on the first Friday following 1 May 2024": None,
            "Term. This Agreement runs until the survey is done, estimated to take nine months": None,
            "Term. This Agreement is of no further force after 31 May 2024": "2024-05-31",
            "Term. This Agreement runs for as long as the mine operates plus six months afterwards": None,
            "This shall be an exclusive three-year contract": "2024-02-10",
            "Buyer understands that this is a fixed 24-month contract": "2023-02-10",
            "Buyer has a lease of its plant. This is a ten-year lease": None,
        },
    ),
    *clauses(
        "{}.",
        "effective_date",
        {
            "Section 7 of this Agreement shall take effect on March 1, 2022": "2021-02-10",
            "This Agreement is governed by the Incoterms in force on January 1, 2020": "2021-02-10",
            "The second year of this Agreement shall commence on February 10, 2022": "2021-02-10",
            "This Agreement shall be in force on April 1, 2021": "2021-04-01",
            "The assignment of this Agreement shall be effective on July 1, 2021": "2021-02-10",
            "The novation of this Agreement to Cedar Ltd takes effect on 1 July 2022": "2021-02-10",
            "This Agreement supersedes the licence which commenced on 1 May 2015": "2021-02-10",
            "The Goods shall meet the standards in effect as at 1 June 2019": "2021-02-10",
            "This Agreement takes effect on March 1, 2021 or such later date as the permit is issued": None,
        },
    ),
    *clauses(
        "Term. This Agreement lasts for two years. {}.",
        "renewal_term",
        {
            "Buyer may renew it if sales exceed the target for six successive months": None,
            "It renews unless discontinued by either party for one year": "P1Y",
            "Buyer may renew it at the prices in force over the previous six months": None,
            "It renews for a period equal to the preceding two-year term": "P2Y",
            "If it is not renewed, Buyer may sell its stock for six months": None,
            "If it is renewed, Seller shall waive the fee for three months": None,
            "If Buyer elects to renew, Seller shall supply the Products for a further three years": "P3Y",
            "The Term shall be extended by one day for each day of delay": None,
            "It may be renewed three times for a total term of eight years": None,
            "It may be renewed for up to three additional years in one-year increments": "P1Y",
            "Buyer may renew it annually for up to five years": "P1Y",
            "Buyer may extend it to five years": None,
            "Buyer may renew it at any time after the first eighteen months": None,
            "Buyer's option to renew shall remain open for three months": None,
            "That two-year period, with any extension, is the Term": None,
            "It renews for further such two-year periods": "P2Y",
            "The Term is extended by one week for every week of suspension": None,
            "The Tenant may prolong it to a total of ten years": None,
            "The right to extend may be exercised within ninety days": None,
            "It may be extended by up to six years in increments of three years": "P3Y",
        },
    ),
    *clauses(
        "Term. This Agreement lasts for two years. It renews for successive one-year terms unless {}.",
        "notice_period",
        {
            "Buyer has been in default for thirty days before the end of the term": None,
            "a party gives notice within the last sixty days of the term": None,
            "terminated for breach on thirty days' notice": None,
            "cancelled for material default upon ten days notice": None,
            "a party objects during the last three months of the term": None,
            "Buyer opts out for any reason sixty days before the end of the term": "P60D",
        },
    ),
    *(
        signed(f"By: /s/ Ida Marsh Name: Ida Marsh Title: {title} Date: May 3, 2021", "2021-05-03")
        for title in ("VP, Business Development", "Head of Distribution", "Director of Procurement")
    ),
    *(
        signed(f"{firm} By: /s/ Ida Marsh Date: May 3, 2021", "2021-05-03")
        for firm in ("ALDER INCORPORATED", "PORT COMMISSION", "Witness: /s/ Tom Vale")
    ),
    signed("This Agreement must be signed by May 3, 2021.", None),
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


def test_an_end_before_the_start_has_a_note(ask):
    texts = [f"{MADE}This Agreement shall expire on February 1, {year}." for year in (2020, 2022)]
    before, after = (answer["expiration_date"][0] for answer in ask(texts))
    assert (before["value"], before["note"]) == ("2020-02-01", "before the effective date")
    assert (after["value"], after["note"]) == ("2022-02-01", None)


@pytest.mark.xfail(strict=True, reason="the heading of the term outweighs the cues against it")
@pytest.mark.parametrize(
    "clause",
    [
        "The Tenant's option to cancel this Agreement lapses on 1 May 2022.",
        "The exclusivity given under this Agreement continues for two years.",
    ],
)
def test_the_end_of_a_right_under_the_heading_of_the_term_is_not_the_contracts(ask, clause):
    [(text, question, value)] = clauses("Term. {}", "expiration_date", {clause: None})
    assert ask([text])[0][question][0]["value"] == value
