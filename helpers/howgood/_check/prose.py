"""Hold each number in a notebook's Markdown against what the code computes.

The fewer numbers that can vouch for it, the fewer stale ones slip through. So a short number
must come from its own section. `docs/checking.md` gives the rules.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from howgood._check import numbers
from howgood._check.findings import Finding
from howgood._check.numbers import Number

_MARKER = re.compile(r"<!--\s*(given|elsewhere):(.*?)-->", re.DOTALL)
_HEADING = re.compile(r"#{1,6}\s")
_DIGITS_BEYOND_COINCIDENCE = 3


def audit(cells: Sequence[Any]) -> Iterator[Finding]:
    computed = [_computed(cell) for cell in cells]
    anywhere = [number for found in computed for number in found]
    for section in _sections(cells):
        has_output = any(cells[index].get("outputs") for index in section)
        nearby = [number for index in section for number in computed[index]]
        for index in section:
            if cells[index]["cell_type"] == "markdown":
                messages = _audit(
                    cells[index]["source"], nearby if has_output else anywhere, anywhere
                )
                yield from (Finding(index + 1, message) for message in dict.fromkeys(messages))


def marked(source: str, kind: str) -> list[Number]:
    """Return the numbers that the cell lists as "given" or as computed "elsewhere"."""
    lists = [listed for name, listed in _MARKER.findall(source) if name == kind]
    return numbers.in_text(" ".join(lists))


def _audit(source: str, nearby: list[Number], anywhere: list[Number]) -> Iterator[str]:
    quoted = numbers.in_markdown(source)
    given, elsewhere = marked(source, "given"), marked(source, "elsewhere")
    for number in given + elsewhere:
        if number not in quoted:
            yield f"a comment lists {number.text}, which the prose does not quote"
    for number in quoted:
        if number in given or any(map(number.agrees_with, nearby)):
            continue
        if not any(map(number.agrees_with, anywhere)):
            yield (
                f"the prose says {number.text}, but the code gives no such number"
                f"{_closest(number, nearby)}. If nothing computes it, add "
                f"<!-- given: {number.text} -->"
            )
        elif number not in elsewhere and number.significant_digits < _DIGITS_BEYOND_COINCIDENCE:
            yield (
                f"the prose says {number.text}, but the code in this section gives no such number"
                f"{_closest(number, nearby)}. If it comes from another section, add "
                f"<!-- elsewhere: {number.text} -->"
            )


def _closest(number: Number, candidates: list[Number]) -> str:
    def as_share(candidate: Number) -> Any:
        return candidate.value / 100 if candidate.percent else candidate.value

    if not candidates:
        return ""
    closest = min(candidates, key=lambda candidate: abs(as_share(candidate) - as_share(number)))
    return f" (the closest is {closest.text})"


def _computed(cell: Any) -> list[Number]:
    if cell["cell_type"] != "code":
        return []
    return numbers.in_outputs(cell["outputs"]) + numbers.in_code(cell["source"])


def _sections(cells: Sequence[Any]) -> list[list[int]]:
    """Start a section at each cell that opens with a heading."""
    sections: list[list[int]] = [[]]
    for index, cell in enumerate(cells):
        if cell["cell_type"] == "markdown" and _HEADING.match(cell["source"].lstrip()):
            sections.append([])
        sections[-1].append(index)
    return sections
