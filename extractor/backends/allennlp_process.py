"""A long-lived worker process that answers JSON lines, and is started again after it dies or hangs."""

import json
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any

from ...errors import ModelError


class Refused(ModelError):
    """The worker could not do what was asked, and is still running."""


class Worker:
    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self.loaded: set[object] = set()
        """What the running process has loaded. It is emptied when the process ends."""

    def ask(self, request: object, timeout: float) -> Any:
        """The result of one request. The process is started first if there is none."""
        process = self._process or self._start()
        reply: list[bytes] = []
        # In a thread, because writing to a stuck process can block as well as reading from it.
        exchange = threading.Thread(target=_exchange, args=(process, request, reply), daemon=True)
        try:
            exchange.start()
            exchange.join(timeout)
        except BaseException:  # After Ctrl-C, the late reply must not be taken for the next request's.
            self.stop()
            raise
        if exchange.is_alive():
            self.stop()
            raise ModelError(
                f"the AllenNLP worker gave no answer in {timeout:g} seconds and was stopped; "
                "run again, or raise CONTRACTDB_ALLENNLP_TIMEOUT"
            )
        if not reply or not reply[0].endswith(b"\n"):
            cause = self._cause_of_death(process)
            self.stop()
            raise ModelError(
                f"the AllenNLP worker died ({cause}); run again, with a lower -j if memory ran out"
            )
        answer = json.loads(reply[0])
        if "error" in answer:
            raise Refused(" ".join(answer["error"].split())[:300])
        return answer["result"]

    def stop(self) -> None:
        if self._process:
            self._finalizer()
        self._process = None
        self.loaded.clear()

    def _start(self) -> subprocess.Popen[bytes]:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        try:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, stderr=self._log)
        except OSError as error:
            self._log.close()
            raise ModelError(
                f"cannot start AllenNLP ({error.strerror}); run `contractdb setup-allennlp`"
            ) from error
        self._finalizer = weakref.finalize(self, _end, self._process, self._log)
        return self._process

    def _cause_of_death(self, process: subprocess.Popen[bytes]) -> str:
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        if (process.returncode or 0) < 0:
            return f"signal {-process.returncode}"
        self._log.seek(0)
        last_words = self._log.read()[-2000:].decode(errors="replace").strip().rpartition("\n")[2]
        return last_words[:200] or f"exit status {process.returncode}"


def _exchange(process: subprocess.Popen[bytes], request: object, reply: list[bytes]) -> None:
    assert process.stdin and process.stdout
    with suppress(OSError, ValueError):  # The process is gone, which the missing reply shows.
        process.stdin.write(json.dumps(request).encode() + b"\n")
        process.stdin.flush()
        reply.append(process.stdout.readline())


def _end(process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
    process.kill()
    process.wait()
    for file in (process.stdin, process.stdout, log):
        with suppress(OSError):
            if file:
                file.close()
