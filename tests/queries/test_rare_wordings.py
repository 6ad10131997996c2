"""Kinds of clause that the fitted cases hold only once, in other words. No weight is fitted on these."""

import pytest

MADE = 'This Lease is made on 10 February 2021 (the "Effective Date"). '
SIGNED = "This Licence is dated 10 February 2021. "
YEARLY = MADE + "This Lease lasts for two years. It renews automatically for successive one-year terms"
YEARS = MADE + '"Lease Year" means each period of twelve months from the Effective Date. '

CASES = [
    (
        MADE
        + "The term of this Lease is three years. This Lease shall then automatically renew upon the same "
        "terms and conditions.",
        *("renewal_term", "P3Y"),
    ),
    (YEARS + "This Lease expires at the end of Lease Year 4.", "expiration_date", "2025-02-10"),
    (YEARS + "This Lease continues until the close of Lease Year 12.", "expiration_date", "2033-02-10"),
    (
        MADE + "This Lease shall expire on the 30 September next following the Effective Date.",
        *("expiration_date", "2021-09-30"),
    ),
    (
        MADE + '"Contract Year" means a calendar year. This Lease continues for three Contract Years.',
        *("expiration_date", None),  # The broken first year may or may not count.
    ),
    (
        MADE + "This Lease continues until terminated, but the Tenant may not terminate it during the first "
        "eighteen months.",
        *("expiration_date", "perpetual"),
    ),
    (
        MADE + "This Lease runs for six years, with 31 March 2024 as the long stop.",
        *("expiration_date", "2024-03-31"),
    ),
    (MADE + "This Lease expires on 31 March 2026 (to be agreed).", "expiration_date", None),
    ("This Licence commences on 1 April 2022 [TBC].", "effective_date", None),
    (MADE + "This Lease lasts for five years (TBD).", "expiration_date", None),
    ("This Licence commences on 1 April 2022 and ends on [TBC].", "effective_date", "2022-04-01"),
    (
        SIGNED + "This Licence commences on the first day of the calendar quarter following its signature.",
        *("effective_date", "2021-04-01"),
    ),
    (
        SIGNED + "This Licence commences upon delivery of the keys, but not later than 3 August 2021.",
        *("effective_date", None),
    ),
    (
        SIGNED + "This Licence commences on the opening of the store, which is expected on 3 August 2021.",
        *("effective_date", None),
    ),
    (SIGNED + "Clause 12 shall apply from 3 August 2021.", "effective_date", "2021-02-10"),
    (
        MADE + "This Lease lasts for two years. Schedule B to this Lease shall renew for six-month periods.",
        *("renewal_term", None),
    ),
    (YEARLY + ". The rent is payable 20 days before each renewal.", "notice_period", None),
    (
        YEARLY
        + " unless either party gives notice of non-renewal at least 30 days (or 120 days in the case of "
        "the Initial Term) before the end of the term.",
        *("notice_period", "P120D"),
    ),
    (YEARS + "This Lease expires at the end of Lease Year Four.", "expiration_date", "2025-02-10"),
    (
        MADE + "The first Lease Year ends on 30 June 2022. This Lease ends with the close of Lease Year 3.",
        *("expiration_date", "2024-06-30"),
    ),
    (
        MADE + "This Lease begins on the Effective Date and subject to clause 8.2, shall continue for three "
        "years and indefinitely after that until terminated.",
        *("expiration_date", "2024-02-10"),
    ),
    (
        MADE + "This Lease will remain in force unless sooner terminated under clause 9, until 30 June 2024.",
        *("expiration_date", "2024-06-30"),
    ),
    (
        MADE + "This Lease continues through the day prior the third anniversary of the Effective Date.",
        *("expiration_date", "2024-02-09"),
    ),
    (
        "This Licence shall commence on delivery and conclude on 31 October 2024.",
        *("agreement_date", None),
    ),
    (
        MADE + "This Lease lasts for five years. Before then the parties shall decide whether to extend it "
        "for two years.",
        *("renewal_term", None),
    ),
    (
        MADE + "This Lease runs for the time that the works take. The Tenant may renew this Lease for one "
        "further term that shall begin on 1 May 2026 and end on 30 April 2029.",
        *("expiration_date", None),
    ),
    (
        MADE + "This Lease lasts for ten years. The Tenant may renew it for five years. At least nine months "
        "before the term ends the Landlord will give notice of any defects in the Tenant's repairs.",
        *("notice_period", None),
    ),
    (
        SIGNED + "This Licence lasts for two years after the Effective Time. It is signed in view of the "
        "Effective Time of the Acquisition.",
        *("expiration_date", None),
    ),
    (
        SIGNED + "Nothing in this Licence is of any effect until the regulator approves it.",
        *("effective_date", None),
    ),
    (
        SIGNED + '"Effective Date" means the date of this Licence. Orders are priced from the Effective Date '
        "and with [***] users as the base.",
        *("effective_date", "2021-02-10"),
    ),
    (
        "1 February 2021\nSUPPLY CONTRACT\nThis Supply Contract is entered into as of 10 February 2021 by "
        "Alder Ltd and Birch LLC.",
        *("agreement_date", "2021-02-10"),
    ),
    (SIGNED + "This Licence shall no longer be in force from 1 May 2024.", "effective_date", "2021-02-10"),
    (
        SIGNED + "This Licence takes effect on the date stated in Schedule 2.",
        *("effective_date", None),
    ),
    (
        "LEASE\nContract Date  Start Date  End Date\n4 May 2021  1 June 2021  31 May 2024",
        *("expiration_date", "2024-05-31"),
    ),
    (
        MADE + "The Tenant may extend this Lease for two years past its 31 March 2025 expiry.",
        *("expiration_date", "2025-03-31"),
    ),
    (
        MADE + "The Tenant shall not grant any licence unless such licence is for a term of two years.",
        *("expiration_date", None),
    ),
    (
        "This Lease, first signed on 4 May 2015, is hereby restated on 10 February 2021 by Alder and Birch.",
        *("agreement_date", "2021-02-10"),
    ),
    (
        SIGNED + "Annex 2 holds the House Rules, edition 7, effective 3 August 2019.",
        "effective_date",
        "2021-02-10",
    ),
    (
        MADE + "This Lease lasts for two years.\nRent for the last year: 10 February 2022, 9 February 2023",
        *("expiration_date", "2023-02-09"),
    ),
    (
        MADE + "Should the building be sold, this Lease will expire on 30 June 2022.",
        *("expiration_date", None),
    ),
    (MADE + "This Lease may be ended with a notice period of six months.", "expiration_date", None),
]


@pytest.fixture(scope="module")
def answers(ask):
    return ask([text for text, *_ in CASES])


@pytest.mark.parametrize("number", range(len(CASES)))
def test_the_chosen_value(answers, number):
    text, question, value = CASES[number]
    assert answers[number][question][0]["value"] == value, text
