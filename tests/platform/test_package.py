import doctest
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
SOURCE = [
    path.relative_to(ROOT)
    for package in ROOT.glob("*/__init__.py")
    if package.parent.name != "tests"
    for path in package.parent.rglob("*")
    if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
]
MODULES = [path for path in SOURCE if path.suffix == ".py"]


def dotted(path):
    return ".".join(["contractdb", *path.with_suffix("").parts])


def test_the_wheel_gets_every_package_and_data_file():
    assert {dotted(path.parent) for path in MODULES} == set(SETUP["packages"]) - {"contractdb"}
    shipped = {
        path.relative_to(ROOT)
        for package, patterns in SETUP["package-data"].items()
        for pattern in patterns
        for path in ROOT.joinpath(*package.split(".")[1:]).glob(pattern)
    }
    assert set(SOURCE) - set(MODULES) - shipped == set()


@pytest.mark.parametrize("name", sorted(dotted(p) for p in MODULES if b">>> " in (ROOT / p).read_bytes()))
def test_examples_in_docstrings(name):
    module = import_module(name.removesuffix(".__init__"))
    public = {name: getattr(module, name) for name in getattr(module, "__all__", ())}
    failed, tried = doctest.testmod(module, extraglobs=public)
    assert tried
    assert not failed
