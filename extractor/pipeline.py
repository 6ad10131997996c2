"""From a file's text to its facts."""

from .facts import Tables
from .options import Options
from .source import Source
from .surface import read_surface


class Extractor:
    """Make one for each process, and use it for many contracts."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.models: dict[str, str] = {}

    def extract(self, source: Source) -> Tables:
        """The rows of each table, in the schema's column order."""
        return read_surface(source, self.options.date_order)[0].tables
