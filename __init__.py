"""Contracts as DuckDB files of facts, with answers derived by Datalog rules."""
