"""Try a learner's function on several inputs, and name the mistake if it is a usual one."""

import dis
import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from howgood.exercises._feedback import Feedback

_Function = Callable[..., Any]
_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST", "POP_TOP"}
_HELP = "For help, put `hint()` or `solution()` in place of `check(...)`."


@dataclass(frozen=True, repr=False)
class Exercise:
    """`cases` are argument tuples. `mistakes` maps a message to a function that makes it."""

    reference: _Function
    cases: Sequence[tuple[Any, ...]]
    clue: str
    mistakes: Mapping[str, _Function]
    praise: str

    def check(self, function: object) -> Feedback:
        """Say whether the function is not attempted, wrong or right."""
        if not callable(function):
            name = self.reference.__name__
            return Feedback("wrong", f"Pass the function itself, as in `check({name})`.")
        if _is_untouched(function):
            return Feedback("not attempted", f"Write your code in place of the dots. {_HELP}")
        results = []
        for case in self.cases:
            try:
                results.append(function(*deepcopy(case)))
            except Exception as error:
                message = f"Your function raised `{type(error).__name__}: {error}` on this input."
                return Feedback("wrong", message, self._shown(case))
        return self._judge(results)

    def hint(self) -> Feedback:
        return Feedback("help", f"Hint: {self.clue}")

    def solution(self) -> Feedback:
        source = inspect.getsource(self.reference)
        without_decorator = source[source.rindex(f"def {self.reference.__name__}(") :]
        return Feedback("help", "One solution:", without_decorator.rstrip())

    def __repr__(self) -> str:
        return "An exercise. Call its check(your_function), hint() or solution()."

    def _judge(self, results: list[Any]) -> Feedback:
        expected = self._results(self.reference)
        if _all_agree(results, expected):
            return Feedback("right", self.praise)
        if all(result is None for result in results):
            return Feedback("wrong", "Your function returns nothing. Does it end with `return`?")
        case, got, wanted = next(
            trial
            for trial in zip(self.cases, results, expected, strict=True)
            if not _agree(trial[1], trial[2])
        )
        evidence = f"{self._shown(case)}\n\nyours:    {_text(got)}\nexpected: {_text(wanted)}"
        return Feedback("wrong", self._diagnose(results, expected), evidence)

    def _diagnose(self, results: list[Any], expected: list[Any]) -> str:
        for message, mistake in self.mistakes.items():
            if _all_agree(results, self._results(mistake)):
                return message
        if _all_agree(results, results[:1] * len(results)):
            return "You get the same answer for every input. Work it out from the arguments."
        if all(isinstance(value, float) for value in expected):
            if _all_agree(results, [100 * value for value in expected]):
                return "That is a percentage. Return a share between 0 and 1."
            for decimals in range(1, 7):
                if _all_agree(results, [round(value, decimals) for value in expected]):
                    return "That is the right number, rounded. Round only when you print."
        return f"Your function gives another answer on this input. {_HELP}"

    def _results(self, function: _Function) -> list[Any]:
        return [function(*deepcopy(case)) for case in self.cases]

    def _shown(self, case: tuple[Any, ...]) -> str:
        names = inspect.signature(self.reference).parameters
        return "\n".join(
            f"{name} = {_text(value)}" for name, value in zip(names, case, strict=True)
        )


def exercise(
    *, cases: Sequence[tuple[Any, ...]], hint: str, mistakes: Mapping[str, _Function], praise: str
) -> Callable[[_Function], Exercise]:
    """Make an exercise of the function below, which is its solution."""
    return lambda reference: Exercise(reference, cases, hint, mistakes, praise)


def _is_untouched(function: object) -> bool:
    """Tell a body of only `...` from one that forgets to return, or returns a constant."""
    if not inspect.isfunction(function):
        return False
    return all(
        step.opname in _DOES_NOTHING and ("CONST" not in step.opname or step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )


def _all_agree(results: Sequence[Any], expected: Sequence[Any]) -> bool:
    return all(map(_agree, results, expected))


def _agree(got: Any, wanted: Any) -> bool:
    if got is None or wanted is None:
        return got is wanted
    if isinstance(got, pd.Series | dict) and isinstance(wanted, pd.Series):
        got = pd.Series(got)
        if not got.index.is_unique or set(got.index) != set(wanted.index):
            return False
        got = got.reindex(wanted.index)
    try:
        ours, theirs = np.asarray(wanted), np.asarray(got)
        if ours.shape != theirs.shape:
            return False
        if ours.dtype.kind in "biuf":
            return np.allclose(theirs, ours, rtol=1e-7, atol=1e-9, equal_nan=True)
        return bool((theirs == ours).all())
    except (TypeError, ValueError):
        return False


def _text(value: Any) -> str:
    if isinstance(value, pd.DataFrame):
        return f"\n{value}"
    if isinstance(value, pd.Series):
        value = value.tolist() if isinstance(value.index, pd.RangeIndex) else value.to_dict()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple | list):
        items = ", ".join(map(_text, value))
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
