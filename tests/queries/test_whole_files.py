"""What else stands in a contract's file leaves its answers alone. The texts are model-written."""

from pathlib import Path

import pytest
from contractdb.queries.suite import QUESTIONS

BOILERPLATE = (Path(__file__).parent / "cases" / "boilerplate.txt").read_text(encoding="utf-8") * 12
SIGNED = (
    "\n\nIN WITNESS WHEREOF, the parties have signed below.\n\n"
    "ALDER CORP.\nBy: /s/ Ida Marsh\n\nBIRCH LLC\nBy: /s/ Tom Vale\n\n"
)
PARTIES = 'between Alder Corp. ("Seller") and Birch LLC ("Buyer").\n\n'

CONTRACTS = {
    "start not stated": (
        f'SUPPLY AGREEMENT\n\nThis Supply Agreement (the "Agreement") is made on May 12, 2019 {PARTIES}'
        "1. Term. This Agreement shall be for a term of five years from the date hereof.\n\n",
        ("2019-05-12", "2019-05-12", "2024-05-12", None, None),
    ),
    "only effective": (
        f'SUPPLY AGREEMENT\n\nThis Supply Agreement (the "Agreement") is effective as of May 12, 2019 '
        f"{PARTIES}1. Term. This Agreement continues until either party terminates it.\n\n",
        ("2019-05-12", "2019-05-12", "perpetual", None, None),
    ),
    "letter": (
        "May 12, 2019\n\nBirch LLC\n4 Mill Lane\n\nDear Sirs:\n\nWe agree to supply you on these terms.\n\n"
        "1. Term. This Agreement shall last for three years from the date first written above. It renews "
        "automatically for successive two-year terms unless a party gives notice at least 45 days before "
        "the term ends.\n\n",
        ("2019-05-12", "2019-05-12", "2022-05-12", "P2Y", "P45D"),
    ),
}

RIVAL = (
    'is made as of August 3, 2020 (the "Effective Date") between Alder Corp. and Cedar Bank, N.A.\n\n'
    "1. Term. The initial term of this Agreement begins on the Effective Date and ends on December 31, 2026. "
    "This Agreement shall automatically renew for successive one-year terms unless either party gives "
    "written notice at least ninety (90) days before the end of the then-current term.\n\n"
    "CEDAR BANK, N.A.\nBy: /s/ Una Roe\nDate: August 5, 2020\n"
)
HEADINGS = [
    "Definitions",
    "Orders",
    "Prices",
    "Payment",
    "Warranties",
    "Insurance",
    "Term",
    "Renewal",
    "Termination",
    "Notices",
]
CONTENTS = "TABLE OF CONTENTS\n\n" + "".join(
    f"{n // 5 + 1}.{n % 5 + 1} {heading} {'.' * 50} {n + 1}\n\n" for n, heading in enumerate(HEADINGS * 9)
)
LEGEND = (
    "Certain portions of this exhibit, marked by brackets, have been omitted and filed separately with the "
    "Securities and Exchange Commission under a request for confidential treatment.\n\n"
)

SURROUNDINGS = {
    "nothing": ("", SIGNED),
    "contents": (CONTENTS, SIGNED),
    "cover": ("Alder Corp.\n\nBirch LLC\n\nConfidential\n\n" * 15 + CONTENTS + "Exhibit 10\n\n", SIGNED),
    "legends": (LEGEND * 12, SIGNED),
    "exhibit": ("", f'{SIGNED}EXHIBIT B\n\nThis Escrow Agreement (this "Agreement") {RIVAL}'),
    "no heading": ("", f"{SIGNED}ESCROW AGREEMENT\n\nThis Agreement {RIVAL}"),
    "no 'this'": ("", f'{SIGNED}Annex 2\n\nEscrow Agreement (the "Agreement"), which {RIVAL}'),
    "form": ("", f"{SIGNED}Schedule 4\n\nForm of Escrow Agreement\n\nThe deposit {RIVAL}"),
    "parties in clause 1": (
        "",
        f"{SIGNED}1. PARTIES\n\nThis Agreement {RIVAL.replace('1. Term', '2. Term')}",
    ),
    "unsigned": ("", f'\n\nEXHIBIT B\n\nThis Escrow Agreement (this "Agreement") {RIVAL}'),
    "amendment of the price": (
        "",
        f"{SIGNED}FIRST AMENDMENT\n\nThis First Amendment is made as of August 3, 2020 "
        f'(the "Effective Date") {PARTIES}1. The price is raised to $40 a ton.{SIGNED}',
    ),
}
FILES = [(contract, around) for contract in CONTRACTS for around in SURROUNDINGS]

MAIN = (
    f'SUPPLY AGREEMENT\n\nThis Supply Agreement (the "Agreement") is made on May 12, 2019 {PARTIES}'
    "{}\n\n" + BOILERPLATE + SIGNED
)
TWO_YEARS = MAIN.format("1. Term. This Agreement lasts for two years from the date hereof.")
DATED_END = MAIN.format("1. Term. This Agreement expires on June 30, 2021.")
AMENDMENT = "AMENDMENT NO. {0}\n\nThis Amendment No. {0} is made on {1} " + PARTIES + "1. {2}" + SIGNED
FIRST = AMENDMENT.format(1, "March 2, 2021", "The term of the Agreement is hereby extended to June 30, 2023.")
SECOND = AMENDMENT.format(2, "April 4, 2023", "The Agreement shall now expire on December 31, 2024.")
RENEWS = (
    "It renews automatically for successive {} terms unless a party objects {} days before the term ends."
)
RENEWING = MAIN.format("1. Term. This Agreement expires on June 30, 2021. " + RENEWS.format("two-year", 90))
SHORTER = AMENDMENT.format(
    1, "March 2, 2021", "The last sentence of Section 1 now reads: " + RENEWS.format("six-month", 30)
).replace("It renews", "This Agreement renews")
ORDER = (
    'ORDER FORM\n\nThis Order Form (the "Order") is entered into on May 12, 2019 '
    f"{PARTIES}It is governed by the attached terms.\n\nSeats: 40{SIGNED}"
)

# The rest of a file may hold a part of the contract itself.
OWN_PARTS = [
    (TWO_YEARS + FIRST, "expiration_date", "2023-06-30"),
    (TWO_YEARS + FIRST, "effective_date", "2019-05-12"),
    (DATED_END + FIRST, "expiration_date", "2023-06-30"),
    (DATED_END + FIRST + SECOND, "expiration_date", "2024-12-31"),
    (DATED_END + SECOND + FIRST, "expiration_date", "2024-12-31"),
    (DATED_END + FIRST.replace("March 2, 2021", "________, 20__"), "expiration_date", "2021-06-30"),
    (
        TWO_YEARS
        + AMENDMENT.format(
            1,
            "March 2, 2021",
            'Section 1 is replaced with the following: "This Agreement lasts until October 31, 2025."',
        ),
        *("expiration_date", "2025-10-31"),
    ),
    (
        DATED_END
        + AMENDMENT.format(1, "March 2, 2021", "The term of the Agreement is extended by one year."),
        *("expiration_date", "2022-06-30"),
    ),
    (
        DATED_END + AMENDMENT.format(1, "March 2, 2021", "The discount is extended to March 31, 2021."),
        *("expiration_date", "2021-06-30"),
    ),
    (
        DATED_END + AMENDMENT.format(1, "March 2, 2021", "This Amendment shall expire on May 1, 2021."),
        *("expiration_date", "2021-06-30"),
    ),
    (
        DATED_END
        + AMENDMENT.format(1, "March 2, 2021", "The term of the Agreement is extended by one year.")
        + AMENDMENT.format(2, "April 4, 2022", "The term of the Agreement is extended by two years."),
        *("expiration_date", None),
    ),
    (
        RENEWING + AMENDMENT.format(1, "March 2, 2023", "The term of the Agreement is extended by one year."),
        *("expiration_date", None),
    ),
    (RENEWING + SHORTER, "renewal_term", "P6M"),
    (RENEWING + SHORTER, "notice_period", "P30D"),
    (RENEWING + SHORTER, "expiration_date", "2021-06-30"),
    (RENEWING + FIRST, "renewal_term", "P2Y"),
    (RENEWING + FIRST, "notice_period", "P90D"),
    (
        MAIN.format("1. Term. See Exhibit C.")
        + f'EXHIBIT B\n\nThis Escrow Agreement (this "Agreement") {RIVAL}\n'
        + "EXHIBIT C\n\nThis Agreement expires on June 30, 2021.",
        *("expiration_date", "2021-06-30"),
    ),
    (
        MAIN.format("1. Term. See Exhibit A.")
        + "Exhibit A Term\n\nExhibit B Escrow Agreement\n\n"
        + "EXHIBIT A\n\nThis Agreement expires on June 30, 2021.",
        *("expiration_date", "2021-06-30"),
    ),
    (
        MAIN.format("1. The term of this Agreement is set out in Exhibit A.")
        + "EXHIBIT A\n\nPricing Agreement\n\nThis Agreement expires on June 30, 2021.",
        *("expiration_date", "2021-06-30"),
    ),
    (
        f"SIGNATURE PAGE\n\nThe parties accept this Agreement.{SIGNED}This Agreement {RIVAL}",
        *("expiration_date", "2026-12-31"),
    ),
    (ORDER + f'This Master Agreement (this "Agreement") {RIVAL}', "renewal_term", "P1Y"),
    (ORDER + f'This Master Agreement (this "Agreement") {RIVAL}', "agreement_date", "2019-05-12"),
    (
        "June 9, 2022\n\nDear Ms Roe,\n\nA copy is enclosed.\n\nYours truly,\n\n/s/ Ida Marsh\n\n"
        f'This Escrow Agreement (this "Agreement") {RIVAL}',
        *("expiration_date", "2026-12-31"),
    ),
]

# Exhibits are named, or a page is signed, before a term clause that sounds like a contract's first sentence.
INTERRUPTIONS = [
    "Exhibit A - Products\n\nExhibit B - Prices\n\nExhibit C - Form of Order\n\n",
    "Schedule 1 Delivery Points\n\n",
    "Initialled for the Seller\nBy: /s/ Ida Marsh\n\n",
]
TERM_CLAUSES = [
    'This Agreement is effective June 1, 2019 (the "Effective Date"). It expires on June 30, 2021.',
    'This Agreement is effective June 30, 2019 (the "Start Date") and lasts two (2) years (the "Term").',
    'This Agreement is effective from June 1, 2019 to June 30, 2021 (the "Initial Term").',
    "This Agreement is effective from June 1, 2019 until June 30, 2021 unless ended sooner by the Buyer.",
    "This Agreement is effective June 1, 2019 as between the parties. It expires on June 30, 2021.",
]
OWN_PARTS += [
    (
        MAIN.format(
            "1. Supply. " + "The Seller shall deliver the goods. The Buyer shall pay for them. " * 16 + "\n\n"
            f"{interruption}2. Term. {clause}\n\n3. Law. Ohio law governs."
        ),
        *("expiration_date", "2021-06-30"),
    )
    for interruption in INTERRUPTIONS
    for clause in TERM_CLAUSES
]
OWN_PARTS.append(
    (
        MAIN.format(
            f"1. Supply. {BOILERPLATE}{SIGNED}Exhibit C Form of Escrow Agreement\n\n"
            "2. Term. This Agreement expires on June 30, 2021."
        ),
        *("expiration_date", "2021-06-30"),
    )
)
# Where no clause has a number, the last of these cannot be told from another contract's opening.
OWN_PARTS += [
    (
        MAIN.format(f"{BOILERPLATE}\n\n{interruption}Term\n\n{clause}"),
        *("expiration_date", "2021-06-30"),
    )
    for interruption in INTERRUPTIONS
    for clause in TERM_CLAUSES[:-1]
]


@pytest.fixture(scope="module")
def answers(ask):
    texts = [
        SURROUNDINGS[around][0] + CONTRACTS[contract][0] + BOILERPLATE + SURROUNDINGS[around][1]
        for contract, around in FILES
    ]
    return ask(texts + [text for text, *_ in OWN_PARTS])


@pytest.mark.parametrize(("contract", "around"), FILES)
def test_the_answers_are_the_contracts_own(answers, contract, around):
    rows = answers[FILES.index((contract, around))]
    assert tuple(rows[question][0]["value"] for question in QUESTIONS) == CONTRACTS[contract][1]


@pytest.mark.parametrize("number", range(len(OWN_PARTS)))
def test_its_own_parts_are_read(answers, number):
    _, question, value = OWN_PARTS[number]
    assert answers[len(FILES) + number][question][0]["value"] == value


def test_a_note_tells_of_an_amendment(ask):
    unread = AMENDMENT.format(1, "March 2, 2021", "The term of the Agreement will run a season longer.")
    price = AMENDMENT.format(1, "March 2, 2021", "The price is raised to $40 a ton.")
    rows = ask([DATED_END + amendment for amendment in (FIRST, unread, price)])
    assert [each["expiration_date"][0]["note"] for each in rows] == [
        "from an amendment in the same file",
        "an amendment in the same file may change it",
        None,
    ]
