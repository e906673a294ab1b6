"""The installed tree that the wheel carries."""

import ctypes
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

PREFIX = Path(__file__).resolve().parent / "prefix"
EXECUTABLE = PREFIX / "bin" / "openmqi"


def load() -> None:
    """Loads the libraries, so that a later `import ibmmq` or `import pymqi` needs no LD_LIBRARY_PATH."""
    for name in ("libmqm_r.so", "libmqic_r.so"):
        ctypes.CDLL(str(PREFIX / "lib64" / name))


def run_command() -> NoReturn:
    """Becomes the command that this console script is named for."""
    # Python ignores these, and that would be inherited.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(EXECUTABLE, sys.argv)
