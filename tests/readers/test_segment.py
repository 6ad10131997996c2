import pytest
from contractdb.extractor.segment import LONGEST_SENTENCE, segment


@pytest.mark.parametrize(
    "marked",
    [
        "Ash Inc. and Elm Co. Ltd. sign Order No. 5 on Sept. 2, 2021 at 9 a.m. Eastern Time.",
        "It binds J. R. Reed of St. Louis, U.S.A. (the Buyer).",
        "It binds Ash Inc. ¦ The term is short.",
        "It binds Ash Inc. ¦ Elm shall pay.",
        "It ends at 5 p.m. ¦ Either party may renew.",
        "IT BINDS ASH INC. AND ELM LLC. ¦ IT ENDS SOON.",
        "It runs Jan. 7, 2019-Dec. 6, 2020. ¦ 144 pallets will move.",
        "It is made on the 16 day of August. 2012 and starts on April. 1st 2013.",
        "It ends on 31. 12. 2020, starts on 3. March 2019 and is dated: 3. März 2019.",
        "It runs from 2021. September 15. until 2024. September 14.",
        "It began in 2021. ¦ September 15, 2024 is its end.",
        "It ends on August 31. ¦ Then it renews.",
        "It ends on the last day of May. ¦ Then it renews.",
        "Prices are in Schedule B. ¦ Buyer pays them.",
        'It is called the "Term." ¦ It may be renewed.',
        "It ends on the earlier of: (a) May 1, 2020; or (b) the sale.",
        "It ends on the earlier of:\n(a) May 1, 2020;\n(b) the sale; or\n(c) The Closing. ¦ It may renew.",
        "It ends on the earlier of:\n- May 1, 2020\n- the sale",
        "It ends on this date:\nMay 1, 2020.",
        "9.1 Term. ¦ It lasts. ¦ 9.2 Renewal. ¦ It renews under Section 9.1 Term Limits.",
        "ARTICLE IX TERM AND TERMINATION ¦ 9.1 Term ¦ This Agreement lasts.",
        "SUPPLY AGREEMENT ¦ THIS SUPPLY AGREEMENT is made today.",
        "2. Term ¦ A) The term is short.",
        "3. Initial Term: 24 months",
        "3. Initial Term. Two years.",
        "9. Term. ¦ One (1) year from the date hereof, renewing for like terms unless a party objects.",
        "They agree as follows: ¦ 1. Term. ¦ It lasts.",
    ],
)
def test_sentences(marked):
    text = marked.replace(" ¦ ", " ")
    assert [text[s.start : s.end] for s in segment(text).sentences] == marked.split(" ¦ ")


def paths(text):
    """For each sentence that starts with "It", the numbers and headings of the sections around it."""
    layout = segment(text)
    found = []
    for sentence in layout.sentences:
        index, path = sentence.section, []
        while index is not None:
            section = layout.sections[index]
            path.insert(0, f"{section.number} {section.heading}".strip())
            index = section.parent
        if text.startswith("It", sentence.start):
            found.append(" > ".join(path))
    return found


def test_sections_nest():
    text = (
        "Exhibit 10.1\nARTICLE II\nTERM\n2.1 Initial term. It lasts. (a) Renewal. It renews.\n"
        "2.2 Notice: A party writes. It counts.\nARTICLE III - FEES\nIt costs.\n"
        "IN WITNESS WHEREOF they sign. It is done.\nEXHIBIT A\nPRICES\n1. Term. It differs."
    )
    assert paths(text) == [
        "ARTICLE II TERM > 2.1 Initial term",
        "ARTICLE II TERM > 2.1 Initial term > (a) Renewal",
        "ARTICLE II TERM > 2.2 Notice",
        "ARTICLE III FEES",
        "IN WITNESS WHEREOF",
        "EXHIBIT A PRICES > 1 Term",
    ]


def test_letters_hold_the_numbers_that_start_again_under_them():
    text = "A. FEES\n1. Price. It costs.\nB. TERMINATION\n1. Notice. It ends.\nC. NOTICES\nIt is sent."
    assert paths(text) == ["A FEES > 1 Price", "B TERMINATION > 1 Notice", "C NOTICES"]


def test_an_article_may_be_abbreviated():
    assert paths("Art. 6 - Duration. It lasts.") == ["Art. 6 Duration"]


def test_exhibits_in_a_table_of_contents_do_not_hold_the_contract():
    text = (
        "CONTENTS\n"
        + "A line of the cover.\n" * 60
        + "EXHIBIT A Prices\nEXHIBIT B Sites\n1. Term. It lasts.\n"
    )
    assert paths(text + "A line of the body.\n" * 300) == ["1 Term"]


@pytest.mark.parametrize("unit", ["and so on ", "x", "one thing; "])
def test_an_endless_sentence_is_cut(unit):
    text = (unit * 3000).strip()
    spans = [(s.start, s.end) for s in segment(text).sentences]
    assert max(end - start for start, end in spans) <= LONGEST_SENTENCE
    assert "".join(text[start:end] for start, end in spans).replace(" ", "") == text.replace(" ", "")
