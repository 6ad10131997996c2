import os

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Threads only slow small matrices down, and the tests run several processes at once.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
