"""Contracts as DuckDB files of facts, with answers derived by Datalog rules."""

from contractdb.contract import Answer, Contract, build, open
from contractdb.errors import ContractDBError, InputError, ModelError, UsageError

__all__ = ["Answer", "Contract", "ContractDBError", "InputError", "ModelError", "UsageError", "build", "open"]
