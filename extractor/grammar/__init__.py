"""A grammar of the dates, periods and amounts of legal English. Patterns match lower-case text."""
