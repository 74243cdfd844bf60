"""Find what nbval would pass without comparing: unrun, exempt and truncated cells, and pictures."""

import base64
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from nbval.plugin import find_comment_markers, find_metadata_tags
from PIL import Image

from howgood._check.numbers import output_text

_EXEMPTIONS = {("skip", True), ("check", False)}
_TRUNCATED = re.compile(
    r"<t[dh]>\.\.\.</t[dh]>"  # a DataFrame as HTML
    r"|^\[\d+ rows x \d+ columns\]$|\bLength: \d+, dtype"  # a DataFrame or a Series as text
    r"|[\d.\]'e],? +\.\.\.,? +[-\d\['TF]|^ +\.\.\.,?$",  # an array
    re.MULTILINE,
)
_THUMBNAIL = (24, 16)
# Another build of the font renderer moves a thumbnail's pixels by less than this, out of 255.
_RENDERING_NOISE = 24


def in_stored_cell(cell: Any) -> Iterator[str]:
    if cell["source"].strip() and cell["execution_count"] is None:
        yield "has no stored result to compare with. Run `howgood check --update` to store one"
    markers = {*find_comment_markers(cell["source"]), *find_metadata_tags(cell["metadata"])}
    if markers & _EXEMPTIONS:
        yield "tells nbval to skip it or to ignore its output, so nothing would check it"
    for output in cell["outputs"]:
        text = output.get("data", {}).get("text/html") or output_text(output)
        if _TRUNCATED.search(text):
            yield "shows a truncated table or array, whose hidden rows go unchecked. Show less"


def in_pictures(stored: Sequence[Any], fresh: Sequence[Any]) -> Iterator[str]:
    """nbval compares a picture's text, never its pixels."""
    for before, after in zip(_pictures(stored), _pictures(fresh), strict=False):
        if before is None or after is None:
            if before is not after:
                yield "has a picture on one run and none on the other"
        elif before.described:
            if np.abs(before.thumbnail() - after.thumbnail()).max() > _RENDERING_NOISE:
                yield "draws a picture that no longer looks like the stored one"
        elif before.image != after.image:
            yield (
                "draws a picture whose pixels differ from the stored one. If only the rendering "
                "differs, show it with `howgood.display.show(figure, alt=...)`, which is "
                "compared by its description and its rough look"
            )


class _Picture:
    def __init__(self, encoded: str, *, described: bool) -> None:
        self.image = Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB")
        self.described = described

    def thumbnail(self) -> np.ndarray:
        return np.asarray(self.image.resize(_THUMBNAIL, Image.Resampling.BILINEAR), dtype=int)


def _pictures(outputs: Sequence[Any]) -> Iterator[_Picture | None]:
    for data in (output["data"] for output in outputs if "data" in output):
        encoded = data.get("image/png") or data.get("image/jpeg")
        described = 'alt="' in data.get("text/html", "")
        yield _Picture(encoded, described=described) if encoded else None
