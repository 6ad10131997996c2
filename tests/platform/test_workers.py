import os
from functools import partial
from pathlib import Path

import pytest
from contractdb.builder.settings import Settings
from contractdb.builder.workers import Workers


@pytest.mark.parametrize(
    ("count", "megabytes", "jobs", "expected"),
    [
        (0, 1, 2, []),
        (9, 1, 2, [9]),
        (40, 1, 1, [40]),
        (40, 1, 2, [20, 20]),
        (400, 1, 2, [100] * 4),
        (30, 18, 1, [10] * 3),
        (2, 480, 8, [1, 1]),
    ],
)
def test_batches_are_even_and_fit_in_memory(count, megabytes, jobs, expected):
    paths = [Path(str(number)) for number in range(count)]
    for path in paths:
        with path.open("wb") as file:
            file.truncate(megabytes * 10**6)
    with Workers(Settings(jobs=jobs)) as workers:
        shares = workers.shares(paths, Path)
    assert [len(share) for share in shares] == expected
    assert sorted(path for share in shares for path in share) == sorted(paths)


@pytest.mark.parametrize("own", [None, "glibc.malloc.arena_max=2"])
def test_only_workers_get_the_allocators_settings_and_a_users_own_win(own, monkeypatch):
    monkeypatch.delenv("GLIBC_TUNABLES", raising=False)
    if own:
        monkeypatch.setenv("GLIBC_TUNABLES", own)
    with Workers(Settings(jobs=1)) as workers:
        workers.add(partial(os.getenv, "GLIBC_TUNABLES"))
        ((_, seen),) = workers
    assert seen.startswith(own or "glibc.malloc.hugetlb=")
    assert os.getenv("GLIBC_TUNABLES") == own
