import csv
import io
import json
import unicodedata

from contractdb.cli.render import print_rows, say
from contractdb.cli.table import table_lines
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

TEXT = st.text(st.sampled_from('=+-@ \t\r\n",a1é漢\x1b\x07\x9b\u202e[]'))


class Terminal(io.StringIO):
    def isatty(self):
        return True


def printed(text, format, stream=io.StringIO):
    file = stream(newline="")
    print_rows(["text", "number"], [(text, -1)], format, file)
    return file.getvalue()


@given(TEXT, st.sampled_from(["table", "csv", "json", "jsonl"]))
def test_nothing_acts_on_a_terminal(text, format):
    shown = set(printed(text, format, Terminal)) - {"\n", "\t"}
    assert not {unicodedata.category(character) for character in shown} & {"Cc", "Cf"}


@given(TEXT)
def test_json_keeps_text_exact(text):
    assert json.loads(printed(text, "json")) == [{"text": text, "number": -1}]


@given(TEXT)
def test_csv_holds_no_formula_and_loses_no_text(text):
    _, (cell, number) = csv.reader(io.StringIO(printed(text, "csv"), newline=""))
    visible = text.translate({0x1B: r"\x1b", 0x07: r"\x07", 0x9B: r"\x9b", 0x202E: r"\u202e"})
    assert cell in (visible, "'" + visible)
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert number == "-1"


def test_a_file_name_cannot_forge_a_line_or_a_colour(capsys):
    say("a\nb\x1b[31m.txt: empty")
    assert capsys.readouterr().err == "a\\nb\\x1b[31m.txt: empty\n"


def test_a_table_wraps_to_the_terminal_and_cuts_nothing(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    quote = "漢字 " * 20 + "x" * 50
    lines = list(table_lines([["value", "quote"], ["2002-05-22", quote]], fit=True))
    assert max(map(cell_len, lines)) == 40
    assert "".join("".join(lines[2:]).split()) == "2002-05-22" + "".join(quote.split())
