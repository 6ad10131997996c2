import re
from pathlib import Path

import pytest
import typer
from contractdb.cli.main import COMMANDS, make_app
from contractdb.schema.tables import TABLES

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
SAMPLE = """
3. Price. The yearly fee (the "Fee") is $12,000. The Fee is first due on ________, 2000.
"""


def page(name):
    return PAGES[ROOT / "docs" / name]


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    assert re.search(rf"`contractdb {name}[ `]", page("commands.md"))
    command = typer.main.get_command(make_app(name)).commands[name]
    assert command.help
    manual = "\n".join(PAGES.values())
    options = [p.opts for p in command.params if p.opts[0].startswith("-")]
    assert [flags for flags in options if not any(re.search(rf"{f}(?![\w-])", manual) for f in flags)] == []


def test_every_table_is_documented():
    assert [name for name in TABLES if not re.search(rf"`{name}[(`]", page("schema.md"))] == []


def test_the_ten_queries_find_rows(cli, build, write):
    contract = write("in/msa.txt")
    contract.write_text(contract.read_text() + SAMPLE)
    build("in")
    queries = blocks("schema.md", "sql")
    assert len(queries) == 10
    for number, query in enumerate(queries):
        result = cli("sql", "dbs/msa.duckdb" if number < 7 else "dbs", query, "--format", "json")
        assert result.status == 0, result.err
        assert result.rows, query


def test_the_python_example_runs(capsys):
    Path("examples").symlink_to(ROOT / "examples")
    exec(blocks("python.md", "python")[0], {})
    assert re.match(r"\d{4}-\d\d-\d\d (stated|computed) ", capsys.readouterr().out)


def test_links_between_pages_lead_somewhere():
    links = [(path, link) for path, text in PAGES.items() for link in re.findall(r"\]\(([^):#]+)[#)]", text)]
    assert [(path.name, link) for path, link in links if not (path.parent / link).exists()] == []
