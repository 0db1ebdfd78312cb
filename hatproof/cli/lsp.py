"""`hatproof lsp`."""

import os
import signal
import sys
from argparse import Namespace

from ..editor.server import serve


def run(_: Namespace) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # or Ctrl-C would wait for the next line of input
    return serve(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))  # the server closes what it is given
