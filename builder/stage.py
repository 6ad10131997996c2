"""The first of a build's two steps: one contract's facts go into a staged file."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, ModelError
from ..extractor.options import Options
from ..extractor.readers import read
from ..schema.connection import blaming, cause
from ..schema.staged import stage
from .find import File, as_text
from .place import sha256, stamp

if TYPE_CHECKING:
    from ..extractor.pipeline import Extractor


@dataclass(frozen=True)
class Stage:
    """A task for a worker."""

    file: File
    name: str
    options: Options
    fingerprint: str
    target: Path
    staged: Path

    def __call__(self) -> None:
        file = self.file
        try:
            before = stamp(file.real)
            source = read(file.real if file.real.suffix == file.given.suffix else file.given)
        except (InputError, OSError) as error:
            raise InputError(f"{file.given}: {cause(error)}") from error
        digest = sha256(file.real)
        if stamp(file.real) != before:
            raise InputError(f"{file.given}: changed while it was read; run the command again")
        extractor = _extractor(self.options)
        try:
            facts = extractor.extract(source)
        except (InputError, ModelError) as error:
            raise InputError(f"{file.given}: {error}") from error
        document = (self.name, as_text(file.real), digest, source.format, source.text)
        meta = {
            "source_stamp": before,
            "extractor": self.fingerprint,
            **{key: str(value) for key, value in asdict(self.options).items() if value is not None},
            **{f"model.{stage}": model for stage, model in extractor.models.items()},
        }
        with blaming(self.target):
            stage(self.staged, {**facts, "document": [document]}, meta)


@lru_cache(maxsize=2)
def _extractor(options: Options) -> "Extractor":
    from ..extractor.pipeline import Extractor

    return Extractor(options)
