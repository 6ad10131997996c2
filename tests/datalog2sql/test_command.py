"""`contractdb datalog`, and Soufflé's file conventions."""

import io
import sys
from pathlib import Path

import pytest
from contractdb.cli.main import main

COPY = ".decl a, b(n: number, s: symbol) .input a b(n, s) :- a(n, s). .output b"


@pytest.fixture
def datalog(tmp_path, monkeypatch, capsys):
    """Runs the command on a program and its files, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(program, files=None, *args):
        for name, content in {"p.dl": program, **(files or {})}.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setattr(sys, "argv", ["contractdb", "datalog", "p.dl", *args])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_facts_in_and_csv_out(datalog):
    program = """.decl a, A(f: float, d: Date, p: Period, s: symbol) .decl unused(x: number)
        .input a, A, unused
        b(f * 2, d + p, p, s) :- a(f, d, p, s) ; A(f, d, p, s). yes() :- a(_, _, _, _). no() :- !yes().
        .output b, yes, no .printsize b"""
    files = {"in/a.facts": '1.5\t2000-01-31\tP1M\t"a" b \n', "in/other": "0.05\t2000-01-01\tP1Y2W\t"}
    program = program.replace(".input a, A,", '.input A(filename="other") .input a,')
    assert datalog(program, files, "-F", "in", "-D", "out") == (0, "b\t2\n", "")
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {
        "b.csv": '0.1\t2001-01-15\tP1Y14D\t\n3\t2000-02-29\tP1M\t"a" b \n',
        "yes.csv": "()\n",
        "no.csv": "",
    }


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ("", "\ufeff1\tx y\r\n\r\n 2 \té\r\n1\tx y"),
        ("", "1\tx y\r2\té\r\t\r"),
        ('IO=file, delimiter=", "', "0x1, x y\n2, é\n"),
        ("headers=true", "n\ts\n1\tx y\n2\té\n"),
        ('columns="2:0"', "x y\t-\t1\né\t-\t2\n"),
        ("rfc4180=true", '1,"x y"\n"2",é\n'),
    ],
)
def test_layouts_of_a_fact_file(options, facts, datalog):
    assert datalog(COPY.replace(".input a", f".input a({options})"), {"a.facts": facts}) == (0, "", "")
    assert Path("b.csv").read_text(encoding="utf-8") == "1\tx y\n2\té\n"


def test_layouts_of_an_output(datalog):
    program = COPY + '(filename="sub/b.txt", rfc4180=true, headers=true) .output b(IO=stdout, delimiter="|")'
    _, printed, _ = datalog(program, {"a.facts": '1\tsay "a,b"\n'})
    assert Path("sub/b.txt").read_text() == 'n,s\n1,"say ""a,b"""\n'
    assert printed == f'{"-" * 15}\nb\n{"=" * 15}\n1|say "a,b"\n{"=" * 15}\n'


def test_standard_input(datalog, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"7\tz\n")))
    assert "\n7\tz\n" in datalog(COPY.replace(".input a", ".input a(IO=stdin)"), {}, "-D", "-")[1]


def test_further_columns_are_ignored_with_a_warning(datalog):
    status, _, errors = datalog(COPY, {"a.facts": "1\tx\ty\n2\tx\ty\n"})
    assert (status, errors.count("warning"), Path("b.csv").read_text()) == (0, 1, "1\tx\n2\tx\n")


@pytest.mark.parametrize(
    ("program", "facts", "message"),
    [
        (COPY, None, "a.facts: No such file"),
        (COPY, "1\tx\n1.5\ty\n", 'a.facts:2:1: error: expected Int, such as 1234, not "1.5"'),
        (COPY, "n\ts\n1\tx\n", "add headers=true"),
        (COPY.replace(".input a", ".input a(headers=true)"), "s\tn\n2\t1\n", 'add columns="1:0"'),
        (COPY, '"1"\t"x"\n', "add rfc4180=true"),
        (COPY, "1,x\n", 'expected 2 values separated by "\\t", found 1'),
        (COPY, "1\té".encode("utf-16"), "not UTF-8"),
        (COPY + "(IO=sqlite)", "", "IO=sqlite is not supported"),
        (COPY + '(filename="../b.csv")', "", "inside the output folder"),
        (COPY + ' .output a(filename="b.csv")', "", "b is written to b.csv too"),
        (COPY + " b(n + 1, s) :- b(n, s).", "1\tx", "time limit of 0.3 s"),
        (COPY + " b(n, s) :- c(n).", "", "p.dl:1:84: error: unknown relation c"),
    ],
)
def test_a_failure_is_a_message_and_writes_nothing(program, facts, message, datalog):
    limit = "0.3" if "time limit" in message else "60"
    status, printed, errors = datalog(
        program, {} if facts is None else {"a.facts": facts}, "--time-limit", limit
    )
    assert (status, printed, Path("b.csv").exists()) == (1, "", False)
    assert message in errors


def test_explain(datalog):
    program = """.decl edge(a: symbol, b: symbol) .input edge(headers=true)
@name("step") path(A, B) :- edge(A, B).
path(A, C) :- path(A, B), edge(B, C)."""
    files = {"edge.facts": "a\tb\tprob\nx\ty\t0.5\ny\tz\t0.5\n"}
    assert datalog(program, files, "--explain", 'path("x", "z")')[1].splitlines() == [
        'path("x", "z")  [rule, p.dl:3]',
        '  path("x", "y")  [step, p.dl:2]',
        '    edge("x", "y")  [input, probability 0.5]',
        '  edge("y", "z")  [input, probability 0.5]',
        "Probability of the best proof: 0.25",
    ]
    assert datalog(program, files, "--explain", 'path("z", "x")') == (
        1,
        "",
        'path("z", "x") cannot be derived\n',
    )


def test_show_and_disable(datalog):
    program = '#include "e.dl"\np(A, B) :- e(A, B). p(A, C) :- p(A, B), p(B, C). r(B) :- p(1, B). .output r'
    files = {"lib/e.dl": "e(1, 2)."}
    assert "#demand(1)" in datalog(program, files, "-I", "lib", "--show", "magic")[1]
    assert "#demand" not in datalog(program, files, "-I", "lib", "--show", "magic", "--disable", "magic")[1]
    assert datalog(program, files, "-I", "lib", "--show", "sql")[1].startswith("WITH RECURSIVE")
