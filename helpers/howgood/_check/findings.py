"""What a check finds, and where."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Finding:
    """`cell` counts every cell from the top of the notebook, starting at 1. 0 is no one cell."""

    cell: int
    message: str

    def __str__(self) -> str:
        return f"cell {self.cell}: {self.message}" if self.cell else self.message
