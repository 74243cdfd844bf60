"""A pytest plugin that makes nbval strict. Load it with `-p howgood._check.plugin`."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import groupby
from typing import Any

import pytest
from nbval.plugin import IPyNbCell

from howgood._check import gaps, prose
from howgood._check.findings import Finding

# What differs from run to run and means nothing. Digits are never sanitized.
SANITIZE = {
    r"(?<=;base64,)[A-Za-z0-9+/=]+": "",
    r"(?<= at 0x)[0-9a-fA-F]+": "",
    r"\bT_[0-9a-f]{5}": "T_",  # the ids in a pandas Styler
    r"model_id='[0-9a-f]+'": "model_id=''",
}


class Audit(pytest.Item):
    """The last test of each notebook: its prose, and all that nbval lets through."""

    def __init__(self, *, cells: list[IPyNbCell], **options: Any) -> None:
        super().__init__(**options)
        self._ran = {id(item.cell): item for item in cells}
        self._cells = cells[0].parent.nb.cells

    def findings(self) -> list[Finding]:
        return sorted({*self._gaps(), *prose.audit(list(map(self._refreshed, self._cells)))})

    def runtest(self) -> None:
        if findings := self.findings():
            pytest.fail("\n".join(f"{self.path.name}, {found}" for found in findings), False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, f"{self.path.name}: prose and gaps"

    def _gaps(self) -> Iterator[Finding]:
        for number, cell in enumerate(self._cells, start=1):
            if cell.cell_type == "code":
                fresh = self._refreshed(cell)["outputs"]
                for message in (*gaps.in_stored_cell(cell), *gaps.in_pictures(cell.outputs, fresh)):
                    yield Finding(number, message)

    def _refreshed(self, cell: Any) -> Any:
        item = self._ran.get(id(cell))
        if item is None or item.test_outputs is None:
            return cell
        return {**cell, "outputs": item.test_outputs}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    audited: list[pytest.Item] = []
    for parent, group in groupby(items, key=lambda item: item.parent):
        siblings: list[Any] = list(group)
        audited += siblings
        if parent is not None and isinstance(siblings[0], IPyNbCell):
            audited.append(Audit.from_parent(parent, name="prose and gaps", cells=siblings))
    items[:] = audited


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, None, None]:
    if not isinstance(item, IPyNbCell):
        return (yield)
    notebook = item.parent
    notebook.sanitize_patterns.update(SANITIZE)
    # As in JupyterLab: without history, a trailing semicolon does not hide a cell's value.
    notebook.kernel.execute_cell_input = partial(notebook.kernel.kc.execute, stop_on_error=False)
    try:
        return (yield)
    finally:
        if notebook.timed_out:
            # Left set, this flag turns every later mismatch into an expected failure.
            notebook.timed_out = False
            seconds = item.config.option.nbval_cell_timeout
            item.raise_cell_error(f"Timeout: still running after {seconds:g} seconds")
