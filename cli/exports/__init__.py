"""Deadlines as files for other programs: calendars and spreadsheets."""
