"""Fill a folder with all that the course needs on some platform, to install it with no network."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parents[1]
PINS = ROOT / "helpers" / "howgood" / "tested-versions.txt"


def _linux(machine: str) -> tuple[str, list[str]]:
    # Unlike the tags for macOS, these do not take in the older ones by themselves.
    tags = [f"manylinux_2_{glibc}_{machine}" for glibc in range(28, 4, -1)]
    return f"{machine}-manylinux_2_28", [*tags, f"manylinux2014_{machine}"]


# uv's name for each platform, and pip's tags.
PLATFORMS = {
    "windows": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "mac-arm": ("aarch64-apple-darwin", ["macosx_13_0_arm64"]),
    "mac-intel": ("x86_64-apple-darwin", ["macosx_13_0_x86_64"]),
    "linux": _linux("x86_64"),
    "linux-arm": _linux("aarch64"),
}


@click.command()
@click.argument("platform", type=click.Choice(list(PLATFORMS)))
@click.option(
    "--python",
    default=f"{sys.version_info.major}.{sys.version_info.minor}",
    show_default=True,
    help="The learners' version of Python.",
)
@click.option(
    "--folder",
    type=click.Path(path_type=Path, file_okay=False, resolve_path=True),
    default=ROOT / "wheelhouse",
    help="Where the wheels go.  [default: wheelhouse]",
)
def main(platform: str, python: str, folder: Path) -> None:
    """Download the course's wheels for PLATFORM. One folder can serve several platforms."""
    target, tags = PLATFORMS[platform]
    backend = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]
    with tempfile.TemporaryDirectory() as scratch:
        tools, resolved = Path(scratch, "tools.in"), Path(scratch, "resolved.txt")
        tools.write_text("\n".join([*backend["requires"], "editables"]))  # For `pip install -e`.
        # pip would choose the dependencies for this machine, and so miss the likes of pywinpty.
        _run(
            *("uv", "pip", "compile", "--quiet", "pyproject.toml", tools, "--extra=test"),
            *("--constraint", PINS, "--only-binary=:all:", "--output-file", resolved),
            *(f"--python-platform={target}", f"--python-version={python}"),
        )
        _run(
            *("pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"),
            *(f"--python-version={python}", *(f"--platform={tag}" for tag in tags)),
            *("--requirement", resolved, "--dest", folder),
        )
    _run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ".")
    wheels = list(folder.glob("*.whl"))
    megabytes = sum(wheel.stat().st_size for wheel in wheels) / 1e6
    click.echo(f"{folder} holds {len(wheels)} wheels, {megabytes:.0f} MB.")


def _run(tool: str, *arguments: str | Path) -> None:
    if subprocess.call([sys.executable, "-m", tool, *arguments], cwd=ROOT):
        raise click.ClickException(f"{tool} failed: see the message above.")


if __name__ == "__main__":
    main(prog_name="python run.py wheels")
