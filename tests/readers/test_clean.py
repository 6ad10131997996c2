import doctest

import pytest
from contractdb.extractor import clean as clean_module
from contractdb.extractor import segment as segment_module
from contractdb.extractor.clean import clean
from contractdb.extractor.segment import LONGEST_SENTENCE, segment
from contractdb.extractor.source import Source
from hypothesis import given, settings
from hypothesis import strategies as st


def cleaned(text, format="txt"):
    return clean(Source(text, format)).text


@pytest.mark.parametrize("module", [clean_module, segment_module])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("The “Eﬀective Date” is ﬁxed\u037e it’s 1\xa0May", 'The "Effective Date" is fixed; it\'s 1 May'),
        ("ter\xadmi\u200bnates ２０２１ — non‑renewal", "terminates 2021 - non-renewal"),
        ("for 1½ years at Café™", "for 1½ years at Café™"),
        ("on the 27t h day, the 1s t day and the 3 rd day", "on the 27th day, the 1st day and the 3rd day"),
        ("ends in Decem\xad\nber", "ends in December"),
        ("this _17th_ day of ___August___, 20_04_", "this 17th day of August, 2004"),
        ('made on "12" August 2015', "made on 12 August 2015"),
        ("from May 3l, l999 for one (l) year", "from May 31, 1999 for one (1) year"),
        ("this l6th day of Apri1, until Ju1y 1", "this 16th day of April, until July 1"),
        ("for six 6) months or Ten (10 years.", "for six (6) months or Ten (10) years."),
        ("thirty (30 days) or (about 30) days", "thirty (30 days) or (about 30) days"),
        ("made on [September 12], 2011", "made on September 12, 2011"),
        (
            "a term oftwenty-four (24) months, often (2) times",
            "a term of twenty-four (24) months, often (2) times",
        ),
        ("the 22nd day of J une, 2015, under Exhibit A pr", "the 22nd day of June, 2015, under Exhibit A pr"),
        ("renewed from month to\n\n3\n<PAGE>\n\nmonth after that", "renewed from month to month after that"),
        ("as ofMay 4, 2018.After that it renews", "as of May 4, 2018. After that it renews"),
        (
            "see clause (l) of file_2004_a, and www.This.example",
            "see clause (l) of file_2004_a, and www.This.example",
        ),
        ("ends in Decem- ber", "ends in December"),
        ("ENDS IN DECEM-\nBER", "ENDS IN DECEMBER"),
        ("a one-\nyear term", "a one-year term"),
        ("thirty-\nsix or six-\nteen days", "thirty-six or sixteen days"),
        ("notice of non-\nrenewal", "notice of non-renewal"),
        ("the then-\ncurrent term auto-\nmatically ends", "the then-current term automatically ends"),
        ("a three-\nor five-year term", "a three- or five-year term"),
        ("ends on 2021-\n06-30", "ends on 2021-06-30"),
        ("ends on 6/30/\n2021", "ends on 6/30/2021"),
        ("It ends on Sept.\n2, 2021.", "It ends on Sept. 2, 2021."),
        ("It ends on March 3,\n2021.", "It ends on March 3, 2021."),
        ("It ends on March 3\n2021.", "It ends on March 3 2021."),
        ("It ends on 3\nMarch 2021.", "It ends on 3 March 2021."),
        ("It ends on the Expiry\nDate.", "It ends on the Expiry Date."),
        ("> > It ends on March\n> > 3, 2021.", "It ends on March 3, 2021."),
        ("ｔｗｏ （２） years．", "two (2) years."),
        (
            "It is made\nby Ashby\nFlour and\nElm on 9\nMay\n2017.",
            "It is made by Ashby Flour and Elm on 9 May 2017.",
        ),
        ("Date: May 5, 1999 17\n\fEXHIBIT A", "Date: May 5, 1999\nEXHIBIT A"),
        (
            "1  The lease shall end on\n2  May\n3\n4  30, 2024, if not\n5  renewed.",
            "The lease shall end on May 30, 2024, if not renewed.",
        ),
        (
            "1 Ash pays the rent.\n2 Elm keeps the roof.\n3 Oak waits.",
            "1 Ash pays the rent.\n2 Elm keeps the roof.\n3 Oak waits.",
        ),
        ("the «\u202fTerm\u202f» of 9 daysʼ length", 'the "Term" of 9 days\' length'),
        ("It lasts 24\nMonths.", "It lasts 24 Months."),
    ],
)
def test_characters_words_and_wraps(typed, plain):
    assert cleaned(typed) == plain


FURNITURE = [
    "7",
    "- 7 -",
    "-7-\n\f",
    "Page 7",
    "PAGE 7 OF 9",
    "[Page 7]",
    "Widget template v4 - revised 12 January 2018     Page 7/9\n\f",
    "Widget Deed | 48817263v2 | page 7",
    "Contd...7\n\n:: 7 ::",
    "7 of 9",
    "7/9",
    "7 | P a g e",
    "vii",
    "A-7",
    "<PAGE>   8",
    "--- Page 7 ---",
    "7\n\n--------------------",
    "7\n\nSource: WIDGET CORP, 10-K, 3/2/2019\n\n\n\n",
    "7\n4810-2266-9173v2",
    "Widget Supply Agreement - Page 7 of 9",
    "Page 7 of 9 | Widget Corp",
    "Confidential",
    "CONFIDENTIAL TREATMENT REQUESTED",
    "Widget Corp - Proprietary and Confidential",
    "7\n\fWidget Supply Agreement",
    "Widget Supply Agreement\n\n7\n\n\fExecution Version",
    "\fMaster Terms v2.1 (rev. 03/2019)",
    "© 2018 Widget Corp. All rights reserved.\n\n7",
    "Seller ____ Page 2/9\nForm of 05.06.2017\n\f",
    "2\nEnvelope ID: 7C41\n\fEXECUTION COPY",
    "__________\nPrinted 18 February 2023 | Sheet 1 of 2\n\f",
    "Initials: ____ ____\n\nPage 7",
    "[***] Certain information has been omitted and filed\nseparately with the Commission.\n\n7",
]


@pytest.mark.parametrize("furniture", FURNITURE)
def test_a_footer_anywhere_in_a_sentence_is_dropped(furniture):
    words = [
        "The",
        "lease",
        "runs",
        "for",
        "a",
        "term",
        "of",
        "thirty",
        "(30)",
        "months",
        "and",
        "then",
        "ends",
        "on",
        "May",
        "31,",
        "2024",
        "at",
        "noon.",
    ]
    for at in range(3, len(words)):
        text = " ".join(words[:at]) + f"\n\n{furniture}\n\n" + " ".join(words[at:])
        assert cleaned(text) == " ".join(words)


@pytest.mark.parametrize(
    "text",
    [
        "It needs notice of\n30\ndays.",
        "It needs notice of\n\n30\n\nbusiness days.",
        "It ends on\n\n7\n\nMay 2020.",
        "It ends on May\n\n7\n\n2020.",
        "It ends on May 7,\n\n2020\n\nat noon.",
        "It ends as set out in Section\n\n12\n\nof the lease.",
        "It runs for a term of 12\n\n\n\n\n\nmonths.",
        "Notice (days):\n45",
        "The lease ends on\n\fJanuary 7, 2020\n\nat noon.",
        "The lease ends on the\n\n\fExpiry Date\n\nunless it is renewed.",
    ],
)
def test_content_that_looks_like_a_footer_stays(text):
    assert cleaned(text) == " ".join(text.split())


def test_running_headers_go_but_the_first_stays():
    pages = [
        f"Widget Lease {n}\nClause {w} holds.\nIt is {w} long.\nIt has {w} parts."
        for n, w in enumerate("abcde")
    ]
    assert cleaned("\n\f".join(pages)).count("Widget Lease") == 1


def test_a_heading_at_a_pages_foot_is_no_footer():
    assert "ARTICLE X" in cleaned(
        "Write to us at Elm Street,\n\nARTICLE X\nCONFIDENTIALITY\n\f(a) Keep it secret."
    )


def test_the_numbers_of_a_list_are_no_line_numbers():
    text = "1 is against the law here;\n2 harms the other party;\n3 is untrue in any part."
    assert cleaned(text).split() == text.split()


def test_a_repeated_date_field_is_no_footer():
    assert (
        cleaned("\n\f".join(f"Signed for {who}.\nDate: 5 May 2020" for who in ("Ash", "Elm", "Oak"))).count(
            "2020"
        )
        == 3
    )


def test_a_footer_that_ran_into_each_pages_text_is_cut_off():
    ends = ["for a term of", "and ends on", "with notice of", "and is paid by"]
    starts = ["The lease runs", "two years", "May 5, 2020", "ten days"]
    pages = [
        f"{a} {b} Widget Lease Final Form {n}" for n, (a, b) in enumerate(zip(starts, ends, strict=True), 1)
    ]
    assert cleaned("\n\n\n\n\n\n".join([*pages, "cheque."])) == (
        "The lease runs for a term of two years and ends on May 5, 2020 with notice of ten days "
        "and is paid by cheque."
    )


def test_a_clause_about_confidential_treatment_is_no_legend():
    text = "Confidential Information filed with the Commission shall be redacted."
    assert cleaned(text) == text


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Start Date:\n1 May 2020\nTerm:\n\ntwo years", "Start Date: 1 May 2020\nTerm: two years"),
        (
            "Start Date\n1 May 2020\nInitial Term\n24 months",
            "Start Date | 1 May 2020\nInitial Term | 24 months",
        ),
        ("Date:\nName: A. Reed", "Date:\nName: A. Reed"),
        ("SUPPLY AGREEMENT\n1 May 2020", "SUPPLY AGREEMENT\n1 May 2020"),
        ("Start\t1 May 2020\nEnd:\t2 May 2021", "Start | 1 May 2020\nEnd: 2 May 2021"),
        (
            "Start ...... 1 May 2020\nTerm . . . 2 years\nNotice . 6 days",
            "Start | 1 May 2020\nTerm | 2 years\nNotice | 6 days",
        ),
        ("Dated ...... 2020\nMade on ...... May 2020", "Dated ...... 2020\nMade on ...... May 2020"),
        ("Title\tTitle\n4/24/18\t4/25/18\nDate\tDate", "Title | Title\n4/24/18 | 4/25/18 Date | Date"),
        ("the Tenant    Ash Ltd\nthe Term    six years", "the Tenant | Ash Ltd\nthe Term | six years"),
        ("**Term** the year from May\n**Start** 1 May 2020", "Term | the year from May\nStart | 1 May 2020"),
        (
            "Notice - one given well before expiry\nTerm - 2 years",
            "Notice - one given well before expiry\nTerm - 2 years",
        ),
        ("9.1\tTerm.\tIt lasts.", "9.1 Term. It lasts."),
        ("| Start | End |\n|---|:-:|\n| 1 May 2020 | 2 May 2021 |", "Start | 1 May 2020\nEnd | 2 May 2021"),
        (
            "Start         End\n-----         ---\n1 May 2020    2 May 2021",
            "Start | 1 May 2020\nEnd | 2 May 2021",
        ),
        (
            "Buyer\tStart\tTerm\nAsh Ltd\t1 May 2020\t2 years",
            "Buyer | Ash Ltd\nStart | 1 May 2020\nTerm | 2 years",
        ),
        ("Buyer | Ash Ltd\nStart | 1 May 2020", "Buyer | Ash Ltd\nStart | 1 May 2020"),
        ("Due | Sum\n1 May 2020 | 5\n1 May 2021 | 6", "Due | Sum\n1 May 2020 | 5\n1 May 2021 | 6"),
    ],
)
def test_a_label_stays_with_its_value(typed, plain):
    assert cleaned(typed) == plain


def test_markdown_marks_go_but_blanks_and_redactions_stay():
    text = (
        "## 2. Term\n\n> It lasts ~~one~~ **two** _years_ from [the start](#s), [***] or [***], ____ 2020\\."
    )
    assert cleaned(text, "md") == "2. Term\nIt lasts two years from the start, [***] or [***], ____ 2020."


PIECES = [
    *'\n\n\n   \t\f\r|-.:;()"*_ﬁ\xad\xa0\0',
    "7",
    "9.1",
    "Term",
    "May",
    "of",
    "the",
    "days",
    "(a)",
    "Page 2",
]
PIECES += ["ARTICLE I", "Inc.", "This", "----", "Exhibit A", "Confidential", "\n\n\n\n\n", "Date:", "t h"]


@settings(derandomize=True, max_examples=1500, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=30),
    st.sampled_from(["txt", "md"]),
)
def test_any_text_cleans_and_its_offsets_lead_back(text, format):
    result = clean(Source(text, format))
    assert "  " not in result.text and "\n\n" not in result.text and result.text == result.text.strip()
    for at, character in enumerate(result.text):
        start, end = result.original(at, at + 1)
        assert 0 <= start <= end <= len(text)
        if character.isalnum() and text[start:end].isascii():
            assert character in text[start:end]
    layout = segment(result.text)
    spans = [(s.start, s.end) for s in layout.sentences]
    assert "".join("".join(result.text[a:b].split()) for a, b in spans) == "".join(result.text.split())
    for sentence in layout.sentences:
        assert 0 < sentence.end - sentence.start <= LONGEST_SENTENCE
        if sentence.section is not None:
            section = layout.sections[sentence.section]
            assert section.start <= sentence.start and sentence.end <= section.end
