"""Exercises and questions for lesson 01, "Dog or cat?"."""

import numpy as np
import pandas as pd

from howgood.exercises._cases import PETS
from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question


@exercise(
    cases=[(matrix,) for matrix in PETS],
    hint='The mistakes are `matrix.loc["Dog", "Cat"]` and `matrix.loc["Cat", "Dog"]`. '
    "`matrix.to_numpy().sum()` counts all the pets.",
    mistakes={
        "That is the accuracy: you counted the diagonal. The mistakes are the other cells.": (
            lambda m: np.trace(m) / m.to_numpy().sum()
        ),
        "That is the number of mistakes. Divide it by the number of pets.": (
            lambda m: m.iat[0, 1] + m.iat[1, 0]
        ),
        "You counted the dogs called cat, but not the cats called dog.": (
            lambda m: m.iat[0, 1] / m.to_numpy().sum()
        ),
    },
    praise="Error rate and accuracy always add up to 1.",
)
def error_rate(matrix: pd.DataFrame) -> float:
    """Return the share of all the pets that the model got wrong."""
    mistakes = matrix.loc["Dog", "Cat"] + matrix.loc["Cat", "Dog"]
    return mistakes / matrix.to_numpy().sum()


@exercise(
    cases=[(PETS[0], "Dog"), (PETS[0], "Cat"), (PETS[1], "Dog"), (PETS[2], "Cat")],
    hint="The pets that were called `species` stand in its column: `matrix[species]`.",
    mistakes={
        "You divided by the row total, the pets that really are this species. "
        "The pets that were called this species are in the column.": (
            lambda m, species: m.loc[species, species] / m.loc[species].sum()
        ),
        "You divided by all the pets. Count only those that were called this species.": (
            lambda m, species: m.loc[species, species] / m.to_numpy().sum()
        ),
    },
    praise='Cats are recognised more often, yet "Cat" is the less trustworthy answer: 0.75 '
    "against 0.92. Lesson 04 calls this share precision.",
)
def trust(matrix: pd.DataFrame, species: str) -> float:
    """Of the pets that the model called `species`, return the share that really are."""
    return matrix.loc[species, species] / matrix[species].sum()


@exercise(
    cases=[([[24, 2], [6, 18]],), ([[9, 7], [1, 14]],), ([[30, 3], [12, 4]],)],
    hint="Here the real dogs are the first column: `counts[0][0]` and `counts[1][0]`.",
    mistakes={
        "You read along the rows, but in this layout a row holds the pets given one name.": (
            lambda c: [c[0][0] / sum(c[0]), c[1][1] / sum(c[1])]
        ),
        "Those are the right shares in the other order. Dogs come first.": (
            lambda c: [c[1][1] / (c[0][1] + c[1][1]), c[0][0] / (c[0][0] + c[1][0])]
        ),
    },
    praise="Find the axis that holds the actual class, and the rest follows.",
)
def recognised(counts: list[list[int]]) -> tuple[float, float]:
    """Return the share of dogs recognised and the share of cats. Rows are PREDICTED."""
    dogs = counts[0][0] + counts[1][0]
    cats = counts[0][1] + counts[1][1]
    return counts[0][0] / dogs, counts[1][1] / cats


perfect_score = Question(
    "A colleague's model gets every one of its training photos right. What do you know about "
    "how it will do on new photos?",
    {
        "It will be almost perfect.": "The memoriser was perfect on its training pets too, and "
        "it knew nothing about dogs or cats.",
        "Next to nothing.": "A fine model and a memoriser can both score 100% there. Only "
        "photos that were withheld can tell them apart.",
        "It will do badly, because it must have memorised them.": "It may have, but many good "
        "models also get all their training cases right. This score cannot tell you either way.",
    },
    right="b",
)

bare_matrix = Question(
    "A slide shows [[40, 10], [2, 48]] for Dog and Cat, with no names on the axes. What can you "
    "be sure of?",
    {
        "10 dogs were called cat.": "Only if the rows are the actual class. In the other "
        "layout, 10 cats were called dog.",
        "There were 50 dogs.": "Or 42, if the columns are the actual class. Equal row totals "
        "are a clue, but no proof.",
        "The accuracy is 0.88.": "Transposing leaves the diagonal where it is, so 88 of the 100 "
        "are right in both layouts. For anything else, ask which axis is which.",
    },
    right="c",
)
