"""Find, read and rewrite notebook files."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import nbformat

from howgood._errors import InputError
from howgood._files import write_whole

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def find(paths: Iterable[Path]) -> list[Path]:
    """Return the notebooks at or below the paths, leaving out hidden folders."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            inside = [
                notebook
                for notebook in sorted(path.rglob("*.ipynb"))
                if not any(part.startswith(".") for part in notebook.relative_to(path).parts)
            ]
            if not inside:
                raise InputError(f"There is no notebook in {path}.")
            found += inside
        elif not path.exists():
            raise InputError(f"{path} does not exist.")
        elif path.suffix != ".ipynb":
            raise InputError(f"{path} is not a notebook: its name does not end in .ipynb.")
        else:
            found.append(path)
    return list(dict.fromkeys(path.absolute() for path in found))


def read(path: Path) -> Any:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Old notebooks lack cell ids, which does no harm.
            notebook = nbformat.read(path, as_version=4)
            nbformat.validate(notebook)
    except Exception as error:  # nbformat raises all sorts, depending on what is wrong.
        cause = str(error).partition("\n")[0][:200]
        raise InputError(f"{path} is not a valid notebook: {cause}") from None
    return notebook


def store(path: Path, notebook: Any, outputs: Sequence[Sequence[Any]]) -> None:
    """Save the notebook with these outputs, one list for each code cell."""
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, (cell, fresh) in enumerate(zip(code_cells, outputs, strict=True), start=1):
        cell.execution_count = count
        cell.outputs = [nbformat.from_dict(output) for output in fresh]
        for output in cell.outputs:
            # A stored widget would reopen as "model not found", in place of its picture.
            output.get("data", {}).pop(_WIDGET_VIEW, None)
            if "execution_count" in output:
                output.execution_count = count
    notebook.metadata.pop("widgets", None)
    write_whole(path, nbformat.writes(notebook) + "\n")
