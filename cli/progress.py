"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

from ..builder.settings import Observer
from .render import say

if TYPE_CHECKING:
    from rich.progress import Progress

_BRIEF = 0.5
"""Seconds. Shorter work shows no bar."""
_LOG_EVERY = 30.0


class Reporter(Observer):
    """Shows the progress of one activity after another, and each failure as it happens."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def begin(self, activity: str, total: int, *, slow: bool = False) -> None:
        self.__exit__()
        self._activity, self._total, self._done = activity, total, 0
        self._since = time.monotonic()
        if slow and sys.stderr.isatty():
            self._show_bar()

    def advance(self, steps: int = 1) -> None:
        self._done += steps
        waited = time.monotonic() - self._since
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=self._done)
        elif waited > _BRIEF and sys.stderr.isatty():
            self._show_bar()
        elif waited > _LOG_EVERY:
            say(f"{self._activity}: {self._done / self._total:.0%}")
            self._since += waited

    def fail(self, message: str) -> None:
        say(message)

    def _show_bar(self) -> None:
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn

        console = Console(stderr=True, soft_wrap=True)
        columns = (SpinnerColumn(), *Progress.get_default_columns())
        self._bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
        self._bar.add_task(self._activity, total=self._total, completed=self._done)
        self._bar.start()


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[..., None]]:
    """Gives a function to call after each step."""
    with Reporter() as reporter:
        reporter.begin(description, total)
        yield reporter.advance
