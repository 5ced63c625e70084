import os

# Set before NumPy or torch loads: thread pools only slow down work this small.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# Each file goes to the first free process, so short ones come last and both finish together.
SLOWEST_FIRST = (
    "tests/deploy/test_pods.py",
    "tests/cli/test_manual.py",
    "tests/test_packaging.py",
    "tests/service/",
    "tests/page/",
    "tests/test_cuda.py",
    "tests/compress/",
    "tests/generate/",
    "tests/release1/",
    "",
)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [*map(item.nodeid.startswith, SLOWEST_FIRST)].index(True))
