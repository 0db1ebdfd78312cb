"""Builds the site, and runs Playwright's tests of it, which are in site/tests."""

import os
import shutil
import subprocess

import pytest
from support import ROOT

MISSING = [program for program in ("npm", "chromium", "make") if not shutil.which(program)]


@pytest.mark.slow
@pytest.mark.skipif(bool(MISSING) and not os.environ.get("CI"), reason=f"needs {', '.join(MISSING)}")
def test_the_site_in_chromium():
    # The packages for tests include the site's, and pip must not run beside other tests.
    build = ["make", "--assume-old=.venv/installed-site", "site"]
    for command, folder in ((build, ROOT), (["npm", "test"], ROOT / "site")):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=1800)
        assert done.returncode == 0, done.stdout + done.stderr
