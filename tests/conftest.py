import os

import pytest
from support import IS_FULL_RUN

from hatproof.cli import collect_rarely


def pytest_configure(config):
    """No test touches the user's cache, nor does any process that a test starts.

    The tests share one of their own, so the library is searched once for all workers and runs.
    """
    os.environ["HATPROOF_CACHE"] = str(config.rootpath / ".pytest_cache" / "hatproof")
    os.environ.pop("HATPROOF_NO_CACHE", None)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each such process would compile hatproof anew
    collect_rarely()


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not IS_FULL_RUN:
        pytest.skip("slow: CI=true runs it")
