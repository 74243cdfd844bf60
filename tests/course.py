"""The bundled lessons, for the tests that read them."""

import nbformat

from howgood import _paths

LESSONS = [path for path in sorted(_paths.NOTEBOOKS.glob("[01]*.ipynb")) if path.name[:2] != "00"]


def lesson(number):
    return LESSONS[number - 1]


def cells(path):
    return nbformat.read(path, as_version=4).cells


def tagged(path, tag):
    return [cell for cell in cells(path) if tag in cell.metadata.get("tags", [])]


def printed(path):
    """Return all the stored output as one line of text."""
    outputs = [output for cell in cells(path) for output in cell.get("outputs", [])]
    texts = [output.get("text") or output.data["text/plain"] for output in outputs]
    return " ".join(" ".join(texts).split())
