"""The tables of a contract database, the only code that writes them, and migrations."""
