import pytest
from contractdb.extractor.names import find_names
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "It is between Alder Mills, Inc. and Birch (UK) Limited.",
            ["Alder Mills, Inc.", "Birch (UK) Limited"],
        ),
        ("It is between MARA VOSS and Tom de Wit, an individual.", ["MARA VOSS", "Tom de Wit"]),
        (
            'It is between Hale and Hearty Co., Ltd. ("Hale") and eFern GmbH.',
            ["Hale and Hearty Co., Ltd.", "eFern GmbH"],
        ),
        ("It was sold to e-lantern, Inc. last year.", ["e-lantern, Inc."]),
        ("This Support and Hosting Agreement binds them.", ["Support and Hosting Agreement"]),
        ("AMENDMENT NO. 2 TO THE LEASE", ["AMENDMENT NO. 2 TO THE LEASE"]),
        ("The Company shall keep all Confidential Information after the Effective Date.", []),
        ('It is a Delaware Corporation (the "Holding Company").', []),
    ],
)
def test_names(text, names):
    assert [text[start:end] for start, end, _ in find_names(text)] == names


WORDS = 'Alder Inc. inc LLC Company and of the The between This , ( ) " No. # 2 & - . ... İ A B.V. a'


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_names_lie_in_order_within_the_text(text):
    edges = [edge for start, end, _ in find_names(text) for edge in (start, end)]
    assert edges == sorted(set(edges))
    assert all(0 <= edge <= len(text) for edge in edges)
