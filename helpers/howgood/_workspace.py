"""Give a learner a copy of the lessons, and open JupyterLab on it."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from howgood import _paths
from howgood._errors import InputError


def bundled() -> list[Path]:
    return sorted(_paths.NOTEBOOKS.glob("*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Add the notebooks that the folder lacks, and return them. Nothing is overwritten."""
    if folder.resolve() == _paths.NOTEBOOKS:
        raise InputError(f"{folder} holds the course's originals. Choose a folder of your own.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Choose a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    return [
        folder / source.name
        for source in bundled()
        if _create(folder / source.name, source.read_bytes())
    ]


def launch(folder: Path) -> int:
    """Run JupyterLab until the learner stops it, and return its exit code."""
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    command += [
        f"--LabApp.default_url=/lab/tree/{bundled()[0].name}",
        # No news, update check or extension catalogue: they all reach for the network.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # As in a container.
    # A "python3" kernel in the user's home must not win over the one that has howgood.
    environment = os.environ | {"JUPYTER_PREFER_ENV_PATH": "1"}
    with subprocess.Popen(command, env=environment) as lab:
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
