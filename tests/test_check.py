"""`howgood check`, run for real on notebooks that are broken in known ways."""

import os
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course import lesson
from howgood import _paths

PLOT = "import matplotlib.pyplot as plt\nplt.bar(['a', 'b'], [1, 2])\nplt.show()"
SHOW = (
    "from matplotlib.figure import Figure\nfrom howgood.display import show\n"
    "figure = Figure()\nfigure.subplots().bar(['a', 'b'], [1, 2])\nshow(figure, alt='Bars')"
)


def ran(source, text=None, **options):
    outputs = [new_output("stream", text=text)] if text else []
    return new_code_cell(source, outputs=outputs, execution_count=1, **options)


def save(path, *cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def replace(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def check_copy(tmp_path, howgood):
    """Check a lesson against a copy of the package and the small data sets."""
    shutil.copytree(_paths._PACKAGE, tmp_path / "helpers/howgood")
    shutil.copytree(_paths.DATASETS, tmp_path / "datasets", ignore=shutil.ignore_patterns("mnist*"))
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "helpers")}
    return lambda number: howgood("check", lesson(number), env=environment)


def test_one_changed_row_of_data_fails(tmp_path, check_copy):
    replace(tmp_path / "datasets/pets.csv", "\n4,Dog,Cat", "\n4,Dog,Dog")
    done = check_copy(1)
    assert done.returncode == 1
    assert "+ 43 of 50 right: accuracy 0.86" in done.stdout
    assert "the prose says 0.84" in done.stdout
    assert "installed   tested" in done.stdout


def test_a_changed_formula_fails(tmp_path, check_copy):
    replace(tmp_path / "helpers/howgood/metrics.py", "predicted) + 1) / 2", "predicted) + 1) / 2.1")
    done = check_copy(3)
    assert done.returncode == 1
    assert "the output differs" in done.stdout


def test_a_changed_number_in_the_prose_fails(tmp_path, howgood):
    path = tmp_path / shutil.copy(lesson(1), tmp_path)
    replace(path, "**0.84**", "**0.85**")
    cell = next(n for n, c in enumerate(nbformat.read(path, 4).cells, 1) if "**0.85**" in c.source)
    done = howgood("check", path.name)
    assert done.returncode == 1
    assert f"{path.name}, cell {cell}: the prose says 0.85" in done.stdout


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (new_code_cell("print(1)"), "has no stored result"),
        (ran("print(1)"), "the output differs"),
        (ran("# NBVAL_SKIP\n1 / 0"), "tells nbval to skip"),
        (ran("print(1)", metadata={"tags": ["nbval-ignore-output"]}), "tells nbval to skip"),
        (ran("1 / 0"), "raised ZeroDivisionError"),
        (ran("import time\ntime.sleep(60)"), "Timeout"),
        (ran("import time\ntry:\n    time.sleep(60)\nexcept BaseException:\n    pass"), "Timeout"),
    ],
    ids=["unrun", "stripped", "skipped", "ignored", "raises", "slow", "swallows its timeout"],
)
def test_a_cell_that_proves_nothing_fails(tmp_path, howgood, cell, cause):
    done = howgood("check", "--timeout", 2, save(tmp_path / "a.ipynb", cell))
    assert done.returncode == 1
    assert f"a.ipynb, cell 1: {cause}" in done.stdout


def test_hidden_rows_fail(tmp_path, howgood):
    sources = ["import pandas as pd\npd.DataFrame(range(99))", "pd.Series(range(99))"]
    sources += ["pd.Series(range(9999)).to_numpy()", "print('Wait ... done')"]
    done = howgood("check", "--update", save(tmp_path / "a.ipynb", *map(new_code_cell, sources)))
    assert [f"cell {n}: shows a truncated" in done.stdout for n in (1, 2, 3, 4)] == [1, 1, 1, 0]


def test_a_changed_picture_fails(tmp_path, howgood):
    path = save(tmp_path / "a.ipynb", new_code_cell(PLOT), new_code_cell(SHOW))
    assert howgood("check", "--update", path).returncode == 0
    assert howgood("check", path).returncode == 0
    replace(path, "[1, 2]", "[2, 1]")
    replace(path, "[1, 2]", "[2, 1]")
    report = howgood("check", path).stdout
    assert "cell 1: draws a picture whose pixels differ" in report
    assert "cell 2: draws a picture that no longer looks" in report


def test_another_course_passes_and_is_left_untouched(tmp_path, howgood):
    folder = tmp_path / "my course"
    save(folder / "week [1].ipynb", ran("print(6 * 7)", "42\n"), new_markdown_cell("It is 42."))
    save(folder / "quiet.ipynb", ran("6 * 7;"), new_code_cell(""))
    save(folder / "words.ipynb", new_markdown_cell("Only words."))
    save(folder / ".ipynb_checkpoints/old.ipynb", ran("1 / 0"))
    (folder / "conftest.py").write_text("raise SystemExit")
    (folder / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option")
    before = snapshot(tmp_path)
    done = howgood("check", folder)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "3 passed, 0 failed")
    assert snapshot(tmp_path) == before


def test_update_stores_outputs_but_never_mends_prose(tmp_path, howgood):
    path = save(tmp_path / "a.ipynb", ran("print(43)", "42\n"), new_markdown_cell("It is 42."))
    done = howgood("check", "--update", path)
    assert done.returncode == 1
    assert "the prose says 42" in done.stdout
    assert nbformat.read(path, 4).cells[0].outputs[0].text == "43\n"


def test_update_leaves_a_notebook_alone_if_a_cell_raises(tmp_path, howgood):
    path = save(tmp_path / "a.ipynb", ran("print(43)", "42\n"), ran("1 / 0"))
    before = path.read_bytes()
    assert howgood("check", "--update", path).returncode == 1
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", ["", '{"cells": [', "[]", '{"nbformat": 4, "cells": 3}'])
def test_a_broken_notebook_is_an_error(tmp_path, howgood, content):
    (tmp_path / "a.ipynb").write_text(content)
    done = howgood("check", ".")
    assert done.returncode == 2
    assert "a.ipynb is not a valid notebook" in done.stderr


@pytest.mark.parametrize(
    ("argument", "cause"), [(".", "no notebook"), ("gone", "does not exist"), ("--update", "needs")]
)
def test_nothing_to_check_is_an_error(howgood, argument, cause):
    done = howgood("check", argument)
    assert done.returncode == 2
    assert cause in done.stderr
