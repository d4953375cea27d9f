"""`python -m tfconfig`, for when pip's folder of programs is not on PATH."""

import importlib.metadata
import os
import signal
import subprocess
import sys

files = importlib.metadata.files("tfconfig") or []
program = str(next(file.locate() for file in files if file.name in ("tfconfig", "tfconfig.exe")))
if os.name != "nt":
    os.execv(program, [program, *sys.argv[1:]])
# Windows has no exec. Ctrl-C reaches the program too, which decides what it means.
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call([program, *sys.argv[1:]]))
