"""Run the course from a fresh clone, with nothing but Python and pip.

    python run.py start    open the course
    python run.py test     run the tests, the notebooks included

Any other arguments go to `howgood`. The first run installs everything into `.venv`.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
PINS = "helpers/howgood/tested-versions.txt"
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON_WITH_PINNED_WHEELS = (3, 14)


def install() -> None:
    """Fill `.venv`, unless it was already filled here from the same requirements."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / PINS).read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / "howgood-installed"
    if stamp.exists() and stamp.read_text() == digest and Path(PYTHON).exists():
        return
    print("Installing the course into .venv. This takes a few minutes, once.", flush=True)
    pins = ["-c", PINS] if sys.version_info[:2] <= NEWEST_PYTHON_WITH_PINNED_WHEELS else []
    for command in (
        [sys.executable, "-m", "venv", str(VENV)],
        [PYTHON, "-m", "pip", "install", *pins, "-e", ".[test]"],
    ):
        if subprocess.call(command, cwd=ROOT):
            sys.exit("The installation failed: see the message above. It is safe to try again.")
    stamp.write_text(digest)


def main(arguments: list[str]) -> int:
    if not arguments:
        print(__doc__)
        return 2
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    install()
    if arguments[0] == "test":
        child = subprocess.Popen([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    else:
        child = subprocess.Popen([PYTHON, "-m", "howgood", *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The child answers Ctrl+C itself.
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
