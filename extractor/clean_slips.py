"""Mend the slips that typists, scanners and PDF converters leave in and around dates."""

import re

from .clean_lines import MONTHS, NUMBER_WORDS

_MONTH = "|".join(sorted(form for name in MONTHS for form in (name.title(), name.upper())))
_NUMBER = "|".join(sorted(NUMBER_WORDS))
_SPLIT_MONTH = "|".join(rf"{name[0].upper()} {name[1:]}" for name in sorted(MONTHS))
_FOLLOWS_NUMBER = "|".join(f"(?<=(?i:{word}) .)" for word in sorted(NUMBER_WORDS))
_UNIT = "(?i:(?:calendar |business )?(?:day|week|month|year))"
_OPENER = "This|The|It|After|Either|Each|If|Unless|Upon|Thereafter"

_SLIPS = (
    # Typed onto a ruled line: "this _17th_ day of ___August___, 20_04_"
    (rf"_(?<!\w_)_*(\d{{1,4}}(?:st|nd|rd|th)?|(?:{_MONTH})\.?)_+(?!\w)", r"\1"),
    (r"_(?:(?<=\b19_)|(?<=\b20_))_*(\d\d)_*(?!\w)", r"\1"),
    # A day in quotation marks, as in Russian: '"12" August 2015'
    (rf'"(\d\d?)"(?= (?:{_MONTH}),? \d{{4}})', r"\1"),
    # The letter l for the figure 1: "l999", "May 3l, 2002", "one (l) year"
    (r"l(?<!\wl)(?=9\d\d\b|\d?, (?:[1l]9|20)\d\d\b)|l(?<= [123]l)(?=, (?:[1l]9|20)\d\d\b)", "1"),
    (r"\((?<=[a-zA-Z] \()l(\d?\) (?i:day|week|month|year))", r"(1\1"),
    (r"l(?<!\wl)(?=\d(?:st|nd|rd|th) day\b)", "1"),
    # The figure 1 for the letter l: "Apri1", "Ju1y"
    (r"1(?:(?<=\bApri1)\b|(?<=\bJu1)(?=y\b))", "l"),
    # A draft's brackets, left around a month and its day: "[May 4], 1999"
    (rf"\[((?:{_MONTH})\.? \d\d?)\](?=, \d{{4}})", r"\1"),
    # A lost space: "as ofMay 4, 1999", "... in 2018.After that"
    (rf" (of|on|by|from|to|until|through|dated)(?=(?:{_MONTH})\.? \d)", r" \1 "),
    # "a term oftwenty-four (24) months"
    (rf" (of(?!ten \((?!10))|for|within|least|than)(?=(?:{_NUMBER})(?:[- ](?:{_NUMBER}))? ?\(\d)", r" \1 "),
    # A lost bracket: "six 6) months", "six (6 months"
    (rf" (?=\d{{1,3}}\)[ -]{_UNIT})(\d)(?:{_FOLLOWS_NUMBER})", r" (\1"),
    (rf"\((?=\d{{1,3}}[ -]{_UNIT}(?![^(]{{0,60}}\)))(?:{_FOLLOWS_NUMBER})(\d+)", r"(\1)"),
    # A month's first letter, set apart: "J une 22, 2015"
    (rf" (?=[A-S] )(?=(?:{_SPLIT_MONTH})\.?,? \d)(\w) ", r" \1"),
    (rf"\.(?<=[a-z\d]{{3}}\.)(?=(?:{_OPENER}) [a-zA-Z])", ". "),
)
SLIPS = [(re.compile(pattern), mended) for pattern, mended in _SLIPS]
"""Each slip, and the template of its mended form."""
