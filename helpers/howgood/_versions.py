"""Set the installed libraries beside the ones that produced the stored outputs."""

from importlib import metadata
from pathlib import Path


def tested() -> dict[str, str]:
    lines = Path(__file__).with_name("tested-versions.txt").read_text("utf-8").splitlines()
    return dict(line.split("==") for line in lines if "==" in line)


def installed(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def table() -> str:
    rows = [("library", "installed", "tested", "")]
    for name, version in tested().items():
        found = installed(name) or "missing"
        rows.append((name, found, version, "" if found == version else "differs"))
    return "\n".join("  {:<14}{:<12}{:<10}{}".format(*row).rstrip() for row in rows)
