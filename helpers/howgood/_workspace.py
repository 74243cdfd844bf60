"""Give a learner a copy of the lessons, and open JupyterLab on it."""

import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from itertools import count
from pathlib import Path

from howgood import _paths
from howgood._errors import InputError

# A "python3" kernel in the user's home must not win over the one that has howgood.
OWN_KERNEL = {"JUPYTER_PREFER_ENV_PATH": "1"}
# JupyterLab's news, update check and extension catalogue all reach for the network.
NO_NETWORK = [
    "--LabApp.news_url=None",
    f"--LabApp.app_settings_dir={Path(__file__).with_name('lab-settings')}",  # No offer of news.
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def bundled() -> list[Path]:
    return sorted(_paths.NOTEBOOKS.glob("*.ipynb"))


def lesson(number: int) -> Path:
    found = [path for path in bundled() if path.name.startswith(f"{number:02}-")]
    if not found:
        raise InputError(f"There is no lesson {number:02}. The course map lists them.")
    return found[0]


def copy_lessons(folder: Path, content: Callable[[Path], bytes] = Path.read_bytes) -> list[Path]:
    """Add the notebooks that the folder lacks, and return them. Nothing is overwritten."""
    if folder.resolve().is_relative_to(_paths.NOTEBOOKS):
        raise InputError(f"{folder} holds the course's originals. Choose a folder of your own.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Choose a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    return [
        folder / source.name
        for source in bundled()
        if _create(folder / source.name, content(source))
    ]


def copy_afresh(source: Path, folder: Path) -> Path:
    """Put a clean copy of a lesson beside the learner's own, under a name that is free."""
    names = (f"{source.stem}-fresh{f'-{n}' if n > 1 else ''}.ipynb" for n in count(1))
    return next(folder / name for name in names if _create(folder / name, source.read_bytes()))


def launch(folder: Path, first: Path) -> int:
    """Run JupyterLab on the notebook `first` until the learner stops it. Return its exit code."""
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    command += [f"--LabApp.default_url=/lab/tree/{first.relative_to(folder).as_posix()}"]
    command += NO_NETWORK
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # As in a container.
    # So that `!howgood` works in a cell, though nobody activated the environment.
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    with subprocess.Popen(command, env=os.environ | OWN_KERNEL | {"PATH": path}) as lab:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # JupyterLab answers Ctrl+C itself.
        signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
        return lab.wait()


def _create(path: Path, content: bytes) -> bool:
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()  # Half a lesson would be kept as the learner's work next time.
        raise
    return True
