"""Plain words, contexts and defined terms: the facts that need no model."""

import subprocess
import sys

import pytest
from contractdb.extractor.source import Source
from contractdb.extractor.surface import surface_facts


def facts(text):
    return surface_facts(Source(text, "txt"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A non-renewal under Section 9.2.", " a non renewal under section 9.2 . "),
        (
            "The Buyer’s “Term” and the parties' 'Start Date'",
            ' the buyer " term " and the parties " start date " ',
        ),
        ("Give thirty (30) days' notice", " give <period> notice "),
        ("For two (2) additional years", " for additional <period> "),
        ("For a further year", " for further <period> "),
        ("For two (2) successive one-year terms", " for two ( 2 ) successive <period> terms "),
        ("For a one-year-term", " for a <period> term "),
        ("Between three and six months", " between <period> and <period> "),
        ("On this 5th day of May, 2001, or [***]", " on <date> , or <redacted> "),
        ("From 1 May 2020-2 May 2021", " from <date> - <date> "),
        (
            "On the five-year anniversary, then from year to year",
            " on the <anniversary> , then from <recurring> ",
        ),
        ("Until the fifth contract year", " until the <nth> contract year "),
        ("Pay $5 or 5% to ____", " pay <money> or <percent> to <blank> "),
        ("Type <period> here", " type < period > here "),
    ],
)
def test_plain_words(text, words):
    assert [row[3] for row in facts(text)["sentence"]] == [words]


def test_a_context_is_the_sentence_around_the_value():
    found = facts("Two years pass, then 2 further years")
    assert [row[2:] for row in found["context"]] == [
        (" ", " pass , then further <period> "),
        (" <period> pass , then further ", " "),
    ]


def test_a_context_is_cut_at_a_whole_word():
    ((_, _, before, after),) = facts("goods and " * 90 + "two years" + " and goods" * 90)["context"]
    assert 590 < len(before) <= 600
    assert 590 < len(after) <= 600
    assert set(before.split(" ")) == set(after.split(" ")) == {"", "goods", "and"}


@pytest.mark.parametrize(
    ("text", "definitions"),
    [
        ('It starts today (the "Effective Date").', [("effective date", "parenthesis")]),
        ("It starts today (the 'Start Date').", [("start date", "parenthesis")]),
        ("It starts today (the Effective Date).", [("effective date", "parenthesis")]),
        ("Acme sells (hereinafter Seller) to us (Section 2).", [("seller", "parenthesis")]),
        ('Acme, hereinafter referred to as "Seller," sells.', [("seller", "parenthesis")]),
        (
            'It renews (each a "Renewal Term" and, with the first, the "Term").',
            [("renewal term", "parenthesis"), ("term", "parenthesis")],
        ),
        ('That day shall be the "Start Date".', [("start date", "parenthesis")]),
        ('"Term" means two years.', [("term", "means")]),
        ('The "Start Date" of this Agreement shall be May 1.', [("start date", "means")]),
        ("The Notice Period shall mean 30 days.", [("notice period", "means")]),
        ("THE NOTICE PERIOD SHALL MEAN 30 DAYS.", [("notice period", "means")]),
        ("(b) Non-Renewal Notice: 45 days", [("non renewal notice", "label")]),
        ("Contract end | 16 May 2024", [("contract end", "label")]),
        ('The goods come "as is" at 12:30.', []),
        ("The parties agree as follows: none.", []),
    ],
)
def test_definitions(text, definitions):
    assert [row[1:3] for row in facts(text)["definition"]] == definitions


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        ('"Start Date" means today. Pay by the start date.', ["start date"]),
        ('"Term" means a year. No term ends the Term or its Terms.', ["term"]),
        ('It renews (a "Renewal Term"). All Renewal Terms count.', ["renewal term"]),
        ("On the Effective Date the Initial Term begins.", ["effective date", "initial term"]),
        ("PAY BY THE EFFECTIVE DATE, NOT ANY LATER DATE.", ["effective date"]),
        ("Time is short, and the launch date is near.", []),
    ],
)
def test_uses_of_terms(text, uses):
    assert [row[1] for row in facts(text)["term_use"]] == uses


def test_spans_point_into_the_text_as_read():
    text = "The ﬁrst  term ends on Novem-\r\nber\xa030, 2021."
    found = facts(text)
    spans = {row[0]: text[row[1] : row[2]] for row in found["span"]}
    assert [spans[row[0]] for row in found["date"]] == ["Novem-\r\nber\xa030, 2021"]


def test_pages_and_warnings_are_kept():
    found = surface_facts(Source("One page.\nTwo pages.", "pdf", (0, 10), ("page 3 is a scan",)))
    assert (found["page"], found["warning"]) == ([(1, 0, 10), (2, 10, 20)], [("page 3 is a scan",)])


def test_no_model_is_imported():
    script = (
        "import sys, contractdb.extractor.surface; sys.exit('spacy' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("4. Duration One (1) Year.", ""),
        ("4. Notice Forty-Five (45) Days.", ""),
        ("4. NOTICE ONE HUNDRED AND TWENTY (120) DAYS.", ""),
        ("4. Phase Two (1) The mill delivers.", "Phase Two"),
        ("4. Milestone (1) The mill delivers.", "Milestone"),
    ],
)
def test_a_number_repeated_in_brackets_is_a_quantity_and_no_heading(text, heading):
    assert facts(text)["section"][0][3] == heading


@pytest.mark.parametrize(
    ("text", "sentences", "dates"),
    [
        ("2011. 3. 14.", [" <date> . "], ["2011-03-14"]),
        ("It is dated 2011. 03. 04. Pay now.", [" it is dated <date> . ", " pay now . "], ["2011-03-04"]),
        ('Made 2011. 3. 14. (the "Start").', [' made <date> ( the " start " ) . '], ["2011-03-14"]),
        ("Term: 2011. 3. 14. ~ 2012. 3. 13", [" term : <date> ~ <date> "], ["2011-03-14", "2012-03-13"]),
        (
            "It runs between 2011. 3. 14. and 2012. 3. 13.",
            [" it runs between <date> and <date> . "],
            ["2011-03-14", "2012-03-13"],
        ),
    ],
)
def test_a_date_with_dots_and_spaces_stays_whole(text, sentences, dates):
    found = facts(text)
    assert [row[3] for row in found["sentence"]] == sentences
    assert [str(row[1]) for row in found["date"]] == dates


@pytest.mark.parametrize(
    "text",
    [
        "The mill opened in 2011. 3. 1. Payment is due.",
        "It ends in March 2011. 3. 2. To renew, write.",
        "It ends in March 2011. 3. 2. and 3. 3. apply.",
        "It lasts until 2011. 3. 2. 1. Fees are due.",
        "It lasts until 2011. 3. 14 days later it is void.",
        "Order no. 2011. 3. 14, of flour, is void.",
        "It ends on 2011. 13. 3.",
        "It ends on 2011. 2. 30.",
    ],
)
def test_a_year_before_a_clause_number_is_no_date(text):
    assert facts(text)["date"] == []


@pytest.mark.parametrize(
    "opening", ["b) Buyer", "b)Buyer", "iii.Buyer", "· Buyer", "- Buyer", 'c. "Buyer"', "eBuyer"]
)
def test_a_list_item_or_a_name_begins_a_sentence(opening):
    assert len(facts(f"It lasts for two years. {opening} pays monthly.")["sentence"]) == 2
