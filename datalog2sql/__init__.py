"""A Datalog compiler whose target is DuckDB SQL.

>>> evaluate("edge(1, 2). edge(2, 3). two(X, Z) :- edge(X, Y), edge(Y, Z).")
{'two': [(1, 3)]}

Names load on first use, so that running a stored `Query` imports neither lark nor sqlglot.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .compiler import evaluate, translate
    from .diagnostics import DatalogError
    from .parser import parse, parse_file
    from .partition import Partition
    from .proofs import Prover, prove
    from .query import Query
    from .values import Period

__all__ = [
    "DatalogError",
    "Partition",
    "Period",
    "Prover",
    "Query",
    "evaluate",
    "parse",
    "parse_file",
    "prove",
    "translate",
]

_MODULES = {
    "DatalogError": "diagnostics",
    "Partition": "partition",
    "Period": "values",
    "Prover": "proofs",
    "Query": "query",
    "evaluate": "compiler",
    "parse": "parser",
    "parse_file": "parser",
    "prove": "proofs",
    "translate": "compiler",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
