"""A multiple-choice question."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from howgood.exercises._feedback import Feedback, Outcome


@dataclass(frozen=True, repr=False)
class Question:
    """`options` maps each answer to its explanation. `right` is the letter of the right one."""

    text: str
    options: Mapping[str, str]
    right: str

    def answer(self, letter: object = "?") -> Feedback:
        """Show the question, and explain the chosen answer."""
        explanations = dict(zip(ascii_lowercase, self.options.values(), strict=False))
        chosen = str(letter).strip(" ().").lower()
        outcome: Outcome
        if chosen in explanations:
            outcome = "right" if chosen == self.right else "wrong"
            message = explanations[chosen]
        else:
            outcome = "not attempted"
            message = f"Put one of the letters {', '.join(explanations)} between the quotes."
        listed = [f"{key}) {text}" for key, text in zip(explanations, self.options, strict=True)]
        return Feedback(outcome, message, question=(self.text, *listed))

    def __repr__(self) -> str:
        return repr(self.answer())
