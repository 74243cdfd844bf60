"""Choose what a lesson shows on its slides."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import Any, NamedTuple

from teaching.lessons import Lesson, tags
from teaching.rendering import inline, render, tables

_NUMBER = re.compile(r"(?<![\w.])\d[\d,]*\.?\d+%?|(?<![\w.])(?<!Model )\d%?")
_MOST_LETTERS_IN_LARGE_TYPE = 190


class Slide(NamedTuple):
    """`content` is HTML."""

    kind: str
    heading: str
    content: str

    @property
    def is_wordy(self) -> bool:
        return len(re.sub(r"<.*?>", "", self.content)) > _MOST_LETTERS_IN_LARGE_TYPE


def deck(lesson: Lesson) -> str:
    slides: list[Slide] = []
    for (kind, heading), run in groupby(_slides(lesson), key=lambda slide: slide[:2]):
        if kind == "lines":  # A section's short results belong side by side.
            slides.append(Slide(kind, heading, "".join(slide.content for slide in run)))
        else:
            slides += run
    return render("slides.html", lesson=lesson, slides=slides)


def _slides(lesson: Lesson) -> Iterator[Slide]:
    """The guess, every figure and displayed formula, and the cells that are tagged `slide`."""
    heading = ""
    for cell in lesson.cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            heading = cell.source.splitlines()[0].removeprefix("## ")
        if "guess" in tags(cell):
            facts, stop, question = lesson.guess.rpartition(". ")
            yield Slide("guess", "Hands up", f"<p>{inline(f'{facts}{stop}**{question}**')}</p>")
        pieces = _from_code(cell) if cell.cell_type == "code" else _from_prose(cell)
        yield from (Slide(kind, heading, content) for kind, content in pieces)


def _from_prose(cell: Any) -> Iterator[tuple[str, str]]:
    for formula in re.findall(r"^\$\$(.+)\$\$$", cell.source, re.MULTILINE):
        yield "formula", rf"\[{escape(formula)}\]"
    if "slide" not in tags(cell):
        return
    if table := tables(cell.source):
        yield "table rubric" if "rubric" in tags(cell) else "table", table
    for sentence in re.findall(r"^\*\*.+?[.?]\*?(?= |$)", cell.source, re.MULTILINE):
        yield "lines", f'<p class="moral">{inline(sentence)}</p>'


def _from_code(cell: Any) -> Iterator[tuple[str, str]]:
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" in data:
            yield "figure", data["text/html"]
        elif "slide" in tags(cell) and "text/html" in data:
            yield "frame", data["text/html"]
        elif "slide" in tags(cell):
            for line in (output.get("text") or data["text/plain"]).splitlines():
                marked = _NUMBER.sub(r"<b>\g<0></b>", escape(line, quote=False))
                yield "lines", f"<p>{marked}</p>"
