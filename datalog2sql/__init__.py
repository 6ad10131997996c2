"""A Datalog compiler whose target is DuckDB SQL."""
