"""Details, and how overrides flow through the default suite. All cases run as one batch."""

from datetime import date, datetime

import pytest
from contractdb.extractor.source import Source
from contractdb.extractor.surface import surface_facts
from contractdb.queries.suite import load_suite
from contractdb.schema.batch import batch_of_facts

TERM = """SERVICES AGREEMENT

This Agreement is made as of March 1, 2024 (the "Effective Date") between Alder, Inc. and Birch LLC.

1. Term. This Agreement commences on the Effective Date and continues for two (2) years. """
YEARLY = TERM + "It renews automatically for successive one-year terms unless a party gives notice "
PLAIN = YEARLY + "at least 60 days before the term ends.\n\n9. Notices. "
ONCE = TERM + "It shall renew automatically for one additional term of three years."


def case(text, corrected=None, amended=(), **expected):
    return text, corrected or {}, amended, expected


CASES = [
    case(
        TERM, renewal_kind="none", term_start="2024-03-01", term_length="P2Y", party="Alder, Inc.; Birch LLC"
    ),
    case(
        PLAIN,
        renewal_kind="automatic",
        max_renewals=None,
        notice_window=None,
        delivery_days=None,
        assumed=None,
    ),
    case(ONCE, renewal_kind="once", assumed=None),
    case(
        TERM + "It shall renew automatically for a further year.", renewal_kind="once", assumed="max_renewals"
    ),
    case(
        TERM + "It renews for a further year unless ended 30 days before the end of the then-current term.",
        renewal_kind="automatic",
        max_renewals=None,
    ),
    case(TERM + "It renews automatically for up to four (4) successive one-year terms.", max_renewals="4"),
    case(TERM + "It renews automatically for successive two (2) year terms.", max_renewals=None),
    case(
        TERM + "It renews automatically for successive one-year terms, up to a maximum of three renewals.",
        renewal_kind="automatic",
        max_renewals="3",
    ),
    case(
        TERM + "It renews automatically for successive one-year terms. It shall not renew more than twice.",
        max_renewals="2",
    ),
    case(
        TERM + "Birch may renew this Agreement for two further periods of one year.",
        renewal_kind="option",
        max_renewals="2",
    ),
    case(TERM + "This Agreement may be extended only by mutual written agreement.", renewal_kind="mutual"),
    case(
        TERM + "It renews automatically for successive one-year terms, but not beyond June 30, 2030.",
        caveat="a limit on the whole term is not applied",
    ),
    case(
        TERM + "It renews automatically for one further term of three years, "
        "and after that for successive one-year terms.",
        renewal_kind="automatic",
        caveat="later renewals seem to have another length",
    ),
    case(TERM + "This Agreement shall not automatically renew.", renewal_kind="none"),
    case(
        TERM + "It shall renew for successive one-year terms unless the parties mutually agree otherwise.",
        renewal_kind="automatic",
    ),
    case(TERM + "This Agreement will automatically renew.", renewal_kind="automatic"),
    case(TERM + "\n\nRenewal Term: 12 months", renewal_kind="automatic", assumed="renewal_kind"),
    case(
        YEARLY + "no earlier than 120 days and no later than 60 days before the term ends.",
        notice_window="P120D",
    ),
    case(YEARLY + "between three and six months before the term ends.", notice_window="P6M"),
    case(YEARLY + "at least twenty (20) business days before the term ends.", notice_days="business"),
    case(
        PLAIN
        + "A notice is deemed given one day after it is sent by courier, or five (5) days after mailing.",
        delivery_days="5",
    ),
    case(
        PLAIN + "Notices are deemed received on the third business day after posting.",
        delivery_business_days="3",
    ),
    case(PLAIN + "A notice is deemed served 48 hours after posting.", delivery_days="2"),
    case(
        PLAIN + "Goods sent are deemed accepted unless Birch gives notice ten days after delivery.",
        delivery_days=None,
    ),
    case(
        "This Agreement shall continue for three (3) years from the first commercial sale of the Product.",
        event="the first commercial sale of the product",
    ),
    case(
        "This Agreement shall remain in force until the last patent expires.", event="the last patent expires"
    ),
    case(
        "Exhibit 10.4\n\nEXECUTION COPY DESIGN, SUPPLY AND SUPPORT AGREEMENT\n\n"
        "This agreement is between Mara Voss, "
        'an individual, and Elm Mills Ltd., a subsidiary of Oak Holdings plc, of Reno, NV 89501 ("Elm").',
        title="DESIGN, SUPPLY AND SUPPORT AGREEMENT",
        party="Mara Voss; Elm Mills Ltd.",
    ),
    case(
        "ORDER FORM\n\nCustomer: Alder Tools, Inc.\nSupplier: Birch Freight GmbH\n",
        title="ORDER FORM",
        party="Alder Tools, Inc.; Birch Freight GmbH",
    ),
    case(
        "Amendment No. 2 to Lease Agreement\n\nPARTIES\n\n(1) ALDER LIMITED, registered in England and Wales "
        '(the "Landlord"); and\n\n(2) BIRCH LLP (the "Tenant").',
        title="Amendment No. 2 to Lease Agreement",
        party="ALDER LIMITED; BIRCH LLP",
    ),
    case("SUPPLY AGREEMENT Supply Agreement\n\nAlder sells.", title="SUPPLY AGREEMENT"),
    case(
        TERM + "Any renewal of this Agreement requires the written consent of both sides.",
        renewal_kind="mutual",
    ),
    case(
        YEARLY + "60 days before expiry. Notice may not be given more than 90 days before expiry.",
        notice_window="P90D",
    ),
    case(
        PLAIN + "Notices must be in writing. They are deemed delivered two days after dispatch.",
        delivery_days="2",
    ),
    case(PLAIN, {"renewal_term": "P2Y"}, renewal_kind="automatic", assumed=None),
    case(PLAIN, {"renewal_term": ""}, renewal_kind="none", renewal_term=None),
    case(PLAIN, {"expiration_date": "2026-12-31"}, term_start=None),
    case(PLAIN, {"renewal_kind": "option", "title": "Ours"}, renewal_kind="option", title="Ours"),
    case(ONCE, {"renewal_kind": "automatic"}, renewal_kind="automatic", max_renewals=None),
    case(ONCE, {"max_renewals": "3"}, renewal_kind="automatic", max_renewals="3"),
    case(
        "This Agreement commences on March 1, 2024 and continues for two (2) years.",
        {"effective_date": "2024-06-01"},
        expiration_date="2026-06-01",
    ),
    case(
        "This Agreement continues for two (2) years.",
        {"effective_date": "2024-06-01"},
        expiration_date="2026-06-01",
    ),
    case(
        PLAIN,
        amended=[
            (None, "notice_period", "P9D", "stated"),
            (date(2025, 1, 1), "notice_period", "P5D", "stated"),
        ],
        notice_period="P9D",
    ),
    case(
        PLAIN,
        amended=[(date(2025, 1, 1), "expiration_date", "perpetual", "inferred")],
        expiration_date="2026-03-01",
    ),
    case(
        PLAIN,
        {"notice_period": "P1M"},
        [(date(2025, 1, 1), "notice_period", "P5D", "stated")],
        notice_period="P1M",
    ),
]


def tables(text, corrected, amended):
    return {
        **surface_facts(Source(text, "txt")),
        "document": [("a.txt", "a.txt", "", "txt", text)],
        "correction": [
            (n, *pair, "", datetime(2027, 1, 4), "", "active") for n, pair in enumerate(corrected.items(), 1)
        ],
        "amendment": [(n, "b.duckdb", "b.txt", "", *row, *[None] * 5) for n, row in enumerate(amended, 1)],
    }


@pytest.fixture(scope="module")
def results():
    suite = load_suite()
    with batch_of_facts([tables(*each[:3]) for each in CASES], suite.tables) as batch:
        return suite.run(batch)


@pytest.mark.parametrize("number", range(len(CASES)))
def test_case(results, number):
    rows = [*results[number]["detail"], *(row for row in results[number]["answer"] if row[5] and row[1])]
    text, *_, expected = CASES[number]
    found = {name: "; ".join(row[1] for row in rows if row[0] == name) or None for name in expected}
    assert found == expected, text
