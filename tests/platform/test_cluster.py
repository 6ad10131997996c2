import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

pytest.importorskip("distributed", reason="needs the cluster extra")

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
DIE_ONCE = "os.path.exists('died') or (os.mkdir('died'), os.kill(os.getpid(), signal.SIGKILL))"


@contextmanager
def dask(*arguments, env=None):
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", "scheduler.json"]
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as child:
        try:
            yield child
        finally:
            child.kill()


def scheduler_address():
    for _ in range(1200):
        try:
            return json.loads(Path("scheduler.json").read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.1)
    pytest.fail("the scheduler did not start")


def test_a_cluster_that_loses_a_worker_answers_as_this_machine_does(cli, build, write, faulty):
    for year in range(2001, 2007):
        write(f"in/{year}.txt", f"May 22, {year}")
    build("in", out="local")
    environment = faulty("open", "2004.txt", DIE_ONCE)
    with ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port", "0"))
        address = scheduler_address()
        worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", "."]
        workers = [stack.enter_context(dask(*worker, env=environment)) for _ in range(2)]

        result = cli("run", "in", "-o", "dbs", "--cluster", address, "--all", "--format", "json")
        assert [worker.poll() for worker in workers].count(-signal.SIGKILL) == 1
        assert result.status == 0
        assert result.rows == cli("run", "local", "--all", "--format", "json").rows

        Path("dbs/2002.duckdb").unlink()
        assert "1 built, 0 answered again, 5 up to date" in (
            cli("build", "in", "-o", "dbs", "--cluster", address).err
        )


def test_results_do_not_depend_on_the_number_of_workers(cli, build, write):
    for year in range(2001, 2019):
        write(f"in/{year}.txt", f"May 22, {year}")
    build("in", out="one")
    two = cli("run", "in", "-o", "two", "-j", "2", "--all", "--format", "json")
    assert len(two.values("expiration_date")) == 18
    assert two.rows == cli("run", "one", "--all", "--format", "json").rows
