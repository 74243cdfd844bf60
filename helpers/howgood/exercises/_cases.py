"""Matrices that the exercises are tried on. None is symmetric, so rows cannot pass for columns."""

from howgood.metrics import from_counts

PETS = [
    from_counts(counts, labels=["Dog", "Cat"])
    for counts in ([[24, 6], [2, 18]], [[9, 1], [7, 14]], [[30, 12], [3, 4]])
]
INVOICES = [
    from_counts(counts, labels=["On time", "Late", "Very late"])
    for counts in (
        [[40, 7, 3], [5, 26, 4], [3, 5, 7]],
        [[70, 7, 3], [3, 10, 2], [1, 1, 3]],
        [[6, 2, 9], [1, 21, 8], [4, 3, 13]],
    )
]
